use cardwright::packs::{Packs, built_in_names};
use cardwright_engine::{Pack, Severity};

use crate::{cardwright, classic_and};

#[test]
fn the_shipped_packs_raise_no_alarm() {
    for name in built_in_names() {
        let packs = Packs::resolve([&name]).unwrap();
        let report = Pack::check(&packs.sources().unwrap());
        let enough = packs.load().unwrap().cards().len().min(40);
        assert_eq!(report.findings, [], "{name}");
        assert!(report.cards_played >= enough && report.games_played > 0, "{name}");
    }
}

#[test]
fn each_crash_comes_with_a_scenario_that_reproduces_it() {
    let script = r#"spell("On Empty").cost(1).cast(|| damage(foe.board[0], 1));
spell("On Full").cost(1).cast(|| damage(foe, 7 / foe.room));
spell("No Deck").cost(1).cast(|| damage(foe, draw(1)[0].cost));
spell("Full Hand").cost(30).cast(|| damage(foe, 10 / (10 - foe.hand.len())));
minion("Last Words").cost(1).stats(1, 99).deathrattle(|| damage(foe, you.weapon.attack));
minion("Next Turn").cost(1).stats(0, 99).at_start(|| damage(foe, you.secrets[3].cost));"#;
    let (status, output, _) =
        cardwright("check --json --pack extra.rhai", &[("extra.rhai", script)]);
    let report: serde_json::Value = serde_json::from_str(&output).unwrap();
    let findings = report["findings"].as_array().unwrap();
    let lines: Vec<_> = findings.iter().map(|finding| finding["line"].as_u64().unwrap()).collect();
    assert_eq!((status, lines), (1, vec![1, 2, 3, 4, 5, 6]), "{output}");
    assert_eq!(
        findings[0]["scenario"],
        "sandbox\nadd p1 hand \"On Empty\" as tried\nplay \"On Empty\"\n"
    );
    for finding in findings {
        let files = [("extra.rhai", script), ("crash", finding["scenario"].as_str().unwrap())];
        let (status, _, errors) = cardwright("run crash --pack extra.rhai", &files);
        assert!(
            status == 1 && errors.contains(finding["message"].as_str().unwrap()),
            "{finding}\n{errors}"
        );
    }
}

#[test]
fn a_closure_that_cannot_word_or_draw_the_table_is_a_warning_at_its_line() {
    let script = r#"zone("board").visible_to("everyone"); card_type("unit").face(|c| `${6 / c.cost}`);
card_look(|c| #{ colour: if c.name == "Imp" { "blurple" } else { "red" } });
card_look(|c| #{ note: you.board[2].name });
layout(["board"]).status(|| p2.board[0].name);
unit("Wolf").cost(1); unit("Imp").cost(0); setup(|| { create(["Wolf", "Imp"], "board"); });
action("prevail").run(|| win(you)); stage("main").moves(["prevail"]); turn(["main"]);"#;
    let (status, output, _) = cardwright("check --json --pack game.rhai", &[("game.rhai", script)]);
    let report: serde_json::Value = serde_json::from_str(&output).unwrap();
    let findings = report["findings"].as_array().unwrap();
    let lines: Vec<_> = findings.iter().map(|finding| finding["line"].as_u64().unwrap()).collect();
    assert_eq!((status, lines), (0, vec![4, 1, 2, 3]), "{output}");
    assert!(findings[2]["message"].as_str().unwrap().contains("unknown colour `blurple`"));
}

#[test]
fn a_card_that_never_does_anything_is_only_a_warning() {
    let script = r#"spell("Blank").cost(1).cast(|| {});
spell("Picky").cost(1).cast(|| if count("minion") > 99 { draw(1); });
minion("Deaf").cost(1).stats(1, 1).after("summon", "minion attack>99", || draw(1));
spell("Rare").cost(1).cast(|| if you.hero.health < 10 && exists("enemy taunt") { draw(1); });"#;
    let report = Pack::check(&classic_and(script));
    let found: Vec<_> = report
        .findings
        .iter()
        .map(|found| (found.severity, found.diagnostic.location.as_ref().unwrap().line))
        .collect();
    assert_eq!(found, [1, 2, 3].map(|line| (Severity::Warning, line)));
    let (status, output, _) = cardwright("check --pack extra.rhai", &[("extra.rhai", script)]);
    assert!(
        status == 0 && output.contains("extra.rhai:1:1: warning: `Blank` never does anything"),
        "{output}"
    );
}

#[test]
fn illegal_decks_are_told_along_with_the_mistakes_in_scripts() {
    let files = [
        ("mine/cards.rhai", r#"spell("A").cost(1).cast(|| drwa(1));"#),
        ("mine/decks/bad.txt", "3x Fireball\n"),
    ];
    let (status, output, _) = cardwright("check --pack mine", &files);
    assert!(
        status == 1 && output.contains("cards.rhai:1:28: error") && output.contains("bad.txt:1"),
        "{output}"
    );
    assert_eq!(cardwright("cards --pack mine", &files[1..]).0, 0);
}

#[test]
fn a_game_that_gets_stuck_is_found() {
    let game = r#"counter("left").of("game").starts_at(9);
action("take").finishes().requires(|| game.left > 0).run(|| game.left -= 1);
stage("main").moves(["take"]);
turn(["main"]);"#;
    let (status, output, _) = cardwright("check --pack mine", &[("mine/game.rhai", game)]);
    assert!(
        status == 1 && output.contains("game.rhai:3:1: error: p2 has no legal move"),
        "{output}"
    );
}

#[test]
fn questions_that_never_end_are_found() {
    let script = r#"spell("Volley").cost(0).cast(|| loop { heal(target("character"), 1); });
stage("again", || { heal(target("character"), 1); then("again"); });
spell("Refrain").cost(0).cast(|| then("again"));"#;
    let findings = Pack::check(&classic_and(script)).findings;
    let found: Vec<_> =
        findings.iter().map(|found| (found.severity, found.diagnostic.cards.concat())).collect();
    assert_eq!(found, ["Volley", "Refrain"].map(|card| (Severity::Error, card.to_owned())));
}
