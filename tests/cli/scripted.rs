//! Bots that a pack declares, and bots that change seats.

use crate::Folder;

const BAZAAR: &str = r#"
    zone("deck").common().pile();
    zone("hand").visible_to("owner");
    zone("bin").common().visible_to("everyone");
    stat("rank");
    card_type("tile").starts_in("deck").stats("rank");
    for rank in 1..=9 { tile(`T${rank}`).stats(rank); }
    setup(|| deal(4));
    action("lay").card("my hand").run(|c| put(c, "bin"));
    action("sort").run(|| if confirm("throw some away") { put(ask_cards("throw", "my hand", 0), "bin"); });
    action("bet").option([1, 2, 3]).finishes().run(|n| win(you));
    stage("main").moves(["lay", "sort", "bet"]);
    turn(["main"]);
"#;

fn bazaar(bots: &str) -> Folder {
    let here = Folder::new();
    here.write("bazaar/game.rhai", BAZAAR);
    here.write("bazaar/bots.rhai", bots);
    here
}

fn commands(here: &Folder, bot: &str, game: u32) -> Vec<String> {
    let record = here.run(&format!("sim --pack bazaar --bots {bot} --record {game}")).succeeds();
    record.lines().skip(3).map(str::to_owned).collect()
}

#[test]
fn the_first_wish_that_can_be_met_decides() {
    let here = bazaar(
        r#"
        bot("high").prefers("lay", |c| if you.hand.len() > 2 { c.rank }).prefers("bet", 2);
        bot("tidy").prefers("sort", || you.hand.len() == 4).answers("throw some", true)
            .answers("throw", |c| you.hand.all(|other| other.rank >= c.rank)).otherwise("high");
        "#,
    );
    for game in 1..=5 {
        let high = commands(&here, "high", game);
        assert!(
            high.len() == 3
                && high[0] > high[1]
                && high[1].starts_with("lay T")
                && high[2] == "bet 2",
            "{high:?}"
        );
        let tidy = commands(&here, "tidy", game);
        assert_eq!(
            (&tidy[..2], tidy.len()),
            (&["sort", "pick yes"].map(str::to_owned)[..], 6),
            "{tidy:?}"
        );
        assert_eq!((&tidy[4], &tidy[5]), (&high[0], &high[2]));
    }
}

#[test]
fn a_script_sees_only_a_guess_at_the_hidden_cards() {
    let here = bazaar(
        r#"bot("peek").prefers("bet", 1, || game.deck[0].rank % 2 == 1).prefers("bet", 2);"#,
    );
    let is_right = |game: u32| {
        here.write("peek", format!("new --seed {game}\neval game.deck[0].rank % 2"));
        let is_odd = here.run("run peek --pack bazaar").succeeds().trim_end().ends_with('1');
        is_odd == (commands(&here, "peek", game) == ["bet 1"])
    };
    assert!(!(1..=16).all(is_right));
}

#[test]
fn mistakes_in_a_bot_name_their_line() {
    for (script, message) in [
        (r#"bot("a").prefers("bett");"#, "unknown move `bett`"),
        (r#"bot("a").prefers("lay", "T11");"#, "T11"),
        (r#"bot("a").otherwise("gredy");"#, "did you mean `greedy`?"),
        (r#"bot("a").otherwise("b"); bot("b").otherwise("a");"#, "falls back on itself"),
        (r#"bot("mcts");"#, "already means something"),
        (r#"bot("big one");"#, "call it `big-one`"),
        (r#"bot("a").prefers("lay", |c| c.name);"#, "must give true, false, a number or ()"),
        (r#"bot("a").prefers("lay", |c| { put(c, "bin"); true });"#, "put"),
    ] {
        let outcome = bazaar(script).run("sim --pack bazaar --bots a --games 1");
        let said = format!("{}{}", outcome.stdout, outcome.stderr);
        assert!(
            outcome.status == Some(1) && said.contains(message) && said.contains("bots.rhai:1:"),
            "{script}: {said}"
        );
    }
    bazaar(r#"bot("steady");"#)
        .run("sim --pack bazaar --bots stedy")
        .fails(2, "did you mean `steady`?");
}

#[test]
fn smithy_beats_big_money_as_often_as_it_is_known_to() {
    let sim = "sim --pack dominion --bots smithy,big-money --set kingdom=Smithy --json --games";
    let report = Folder::new().run(&format!("{sim} 600 --rotate")).json();
    for (deck, known) in [(0, 0.572), (1, 0.159)] {
        let rate = &report["decks"][deck]["win_rate"];
        assert!((rate["value"].as_f64().unwrap() - known).abs() < 0.05, "{rate}");
    }
    assert_eq!(report["decks"][0]["going_first"]["games"], 300);
    assert!(report["first_player_advantage"].is_object());
    let bought = |deck: usize| {
        report["decks"][deck]["cards"]
            .as_array()
            .unwrap()
            .iter()
            .find(|it| it["name"] == "Smithy")
            .cloned()
    };
    assert!(
        bought(0).unwrap()["taking"]["copies_per_game"].as_f64().unwrap() > 1.0
            && bought(1).is_none()
    );

    let seated = Folder::new().run(&format!("{sim} 10")).json();
    assert!(seated["first_player_advantage"].is_null());
}
