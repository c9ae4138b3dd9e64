//! What a person is told of hidden cards, against a bot and in the hot seat.

use crate::{Folder, assert_has, assert_lacks};

/// p2 holds a Pitfall, which does this when p1 walks.
fn play(deed: &str, args: &str, input: &str) -> String {
    let folder = Folder::new();
    let script = format!(
        r#"
        zone("hand").visible_to("owner");
        event("step");
        card_type("trap");
        trap("Pitfall").after("step", "enemy", || {{ {deed}; }}).while_in("hand");
        setup(|| create("Pitfall", p2));
        action("walk").finishes().run(|| emit("step", you));
        stage("main").moves(["walk"]);
        turn(["main"]);
        "#
    );
    folder.write("traps/game.rhai", script);
    let ran = folder.run(&format!("--pack traps {args}"), input);
    [ran.stdout, ran.stderr].concat()
}

#[test]
fn a_hidden_cards_error_is_told_only_on_request() {
    for args in ["--bot random", "--hot-seat"] {
        let told = play(r#"throw "oops""#, args, "walk\nreject walk\n");
        assert_has(&told, "a script failed");
        ["Pitfall", "oops", "game.rhai"].iter().for_each(|word| assert_lacks(&told, word));
    }
    assert_lacks(&play(r#"throw "oops""#, "--hot-seat", "walk\nwhy error\nwhy not walk\n"), "oops");
    assert_has(&play(r#"throw "oops""#, "--bot random", "walk\nwhy error\n"), "in Pitfall: oops");
    assert_has(&play(r#"throw "oops""#, "--bot off", "walk\n"), "in Pitfall: oops");
    assert_has(&play("", "--bot off", "why error\n"), "no script error has been cut short");
}

#[test]
fn a_bots_question_and_its_failure_name_no_card() {
    let told = play(
        r#"confirm("spring Pitfall"); throw "oops""#,
        "--bot random",
        "walk\npick x\nwalk\nlog\n",
    );
    assert_has(&told, "a script failed");
    assert_has(&told, "it is not p1's decision");
    assert_lacks(&told, "Pitfall");
}

#[test]
fn a_hidden_card_that_asks_is_named_only_to_one_who_sees_everything() {
    let ask = r#"as_player(foe, || confirm("go on"))"#;
    let told = play(ask, "--bot random", "walk\nmoves\nshow\n");
    assert_has(&told, "p1: go on");
    assert_lacks(&told, "Pitfall");
    assert_has(&play(ask, "--bot off", "walk\n"), "p1 (Pitfall): go on");
}
