//! What each command does.

use super::{Driver, Folder, ZAP, assert_has, assert_lacks};

fn sandbox() -> Driver {
    let mut repl = Driver::new("classic");
    repl.run("sandbox mage warrior");
    repl
}

#[test]
fn a_failed_comparison_shows_both_sides_also_within_and() {
    let mut repl = sandbox();
    let error =
        repl.error(r#"expect p1.mana == 10 && (p2.hero.health + 1 < 30 && current == "p1")"#);
    assert_has(&error, "left:  31  (p2.hero.health + 1)\n  right: 30");
    assert_lacks(&error, "left:  10");
    assert_has(&repl.error("expect p1.mana"), "is 10, not true or false");
    repl.error("expect damage(p2.hero, 1) == ()");
    repl.run("expect p2.hero.health == 30");
}

#[test]
fn reject_counts_only_what_the_rules_refuse_and_changes_nothing() {
    let mut repl = sandbox();
    repl.run("reject undo; add p1 hand Fireball; set p1.mana = 3; reject play Fireball -> p2.hero; reject pick 1; reject redo");
    assert_has(&repl.error("reject play Firebal -> p2.hero"), "did you mean `Fireball`");
    assert_has(&repl.error("reject ned"), "not well formed");
    assert_has(&repl.error("reject show"), "not well formed");
    assert_has(&repl.error("reject play"), "the card is missing; usage: play REF");
    assert_has(&repl.error("reject attack"), "the card is missing");
    assert_has(&repl.error("reject end"), "the rules allow it");
    repl.run(r#"expect current == "p1""#);
}

#[test]
fn undo_skips_what_only_reads_and_a_new_command_forgets_redo() {
    let mut repl = sandbox();
    repl.run("set p1.mana = 5; eval damage(p2.hero, 3); eval p1.mana; show; moves; undo");
    repl.run("expect p2.hero.health == 30 && p1.mana == 5; redo; expect p2.hero.health == 27");
    repl.run("undo; end; reject redo; sandbox; undo; expect current == \"p2\"");
}

#[test]
fn undo_takes_back_the_bots_replies_and_their_generators() {
    let mut repl = Driver::new("classic");
    repl.run("new basic-mage basic-mage --seed 4; bot p2 random");
    while repl.0.game().unwrap().turn() < 9 {
        repl.attempt("end").or_else(|_| repl.attempt("1")).unwrap();
    }
    let before = repl.0.game().unwrap().clone();
    let first = repl.run("end");
    assert_has(&first, "p2 ends the turn");
    repl.run("undo");
    assert_eq!(repl.0.game().unwrap(), &before);
    assert_eq!(repl.run("end"), first);
}

#[test]
fn the_inputs_of_a_game_with_bots_and_numbers_replay_as_a_scenario() {
    for pack in cardwright::packs::built_in_names().iter().map(String::as_str) {
        let mut repl = Driver::new(pack);
        repl.run(&format!("new; 1; 1; undo; {}", crate::bots_in(pack)));
        assert!(repl.0.game().unwrap().outcome().is_some());
        let mut again = Driver::new(pack);
        for input in repl.0.inputs() {
            assert!(
                input.command.parse::<u32>().is_err() && !input.command.starts_with("bot"),
                "{}",
                input.command
            );
            again
                .attempt(&input.command)
                .unwrap_or_else(|failure| panic!("{pack}: {}: {failure}", input.command));
        }
        assert_eq!(again.run("log"), repl.run("log"), "{pack}");
    }
}

#[test]
fn a_reload_is_not_undone_and_a_broken_one_keeps_the_old_cards() {
    let folder = Folder::new();
    let mut repl = Driver::new(folder.write("zap.rhai", ZAP));
    repl.run("sandbox; add p1 hand Zap; play Zap -> p2.hero; expect p2.hero.health == 28");
    folder.write("zap.rhai", ZAP.replace("t, 2", "t, 7"));
    repl.run("reload; expect p2.hero.health == 28; undo; play Zap -> p2.hero; expect p2.hero.health == 23");
    folder.write("zap.rhai", "spell(");
    assert_has(&repl.error("reload"), "zap.rhai:1");
    repl.run("undo; play Zap -> p2.hero; expect p2.hero.health == 23");
}

#[test]
fn a_script_that_is_saved_by_halves_costs_the_game_nothing() {
    let folder = Folder::new();
    let mut repl = Driver::new(folder.write("zap.rhai", ZAP));
    repl.run("sandbox; add p1 hand Zap");
    folder.write("zap.rhai", "");
    repl.attempt("reload").ok();
    folder.write("zap.rhai", ZAP);
    repl.run("reload; play Zap -> p2.hero; expect p2.hero.health == 28");
}

#[test]
fn a_save_holds_a_pending_question_and_a_bad_one_leaves_the_game_alone() {
    let (folder, mut repl) = (Folder::new(), sandbox());
    let file = folder.path("my game.json").display().to_string();
    repl.run(&format!(
        "add p1 hand Fireball; play Fireball; save \"{file}\"; sandbox; load {file}; pick p2.hero"
    ));
    folder.write("my game.json", &folder.read("my game.json")[..50]);
    assert_has(&repl.error(&format!("load {file}")), "my game.json");
    repl.run("expect p2.hero.health == 24");
}

#[test]
fn names_may_be_unquoted_and_in_any_case() {
    let mut repl = sandbox();
    repl.run("ADD p2 board chillwind yeti AS yeti # a comment; add p1 hand “Fireball”; Play fireball -> Chillwind Yeti");
    repl.run("expect yeti.zone == “graveyard”");
}

#[test]
fn slips_get_suggestions_and_usage() {
    let mut repl = sandbox();
    assert_has(&repl.error("atack x -> y"), "did you mean `attack`");
    assert_has(&repl.error("add p1 hand Firebal"), "did you mean `Fireball`");
    assert_has(&repl.error("set p1.mana == 3"), "usage: set");
    assert_has(&repl.error("new --sed 3"), "unknown option `--sed`");
    assert_has(&repl.error("99"), "no option 99");
    assert_has(&Driver::new("classic").error("end"), "no game yet");
}

#[test]
fn a_move_named_like_a_command_is_meant_while_it_is_on_offer() {
    let folder = Folder::new();
    let script = r#"
        counter("saved").of("player");
        action("save").run(|| { you.saved += 1; });
        action("undo").run(|| { you.saved = 9; });
        stage("main").moves(["save", "undo"]);
        turn(["main"]);
    "#;
    let mut repl = Driver::new(folder.write("game.rhai", script));
    repl.run(
        "new; save; expect p1.saved == 1; undo; expect p1.saved == 9; :undo; expect p1.saved == 1",
    );
    assert_has(&repl.run("help save"), "`:save`");
}

#[test]
fn log_as_json_is_one_object_for_each_line_of_the_trace() {
    let mut repl = sandbox();
    repl.run("power -> p2.hero");
    let text = |line: &str| {
        serde_json::from_str::<serde_json::Value>(line).unwrap()["text"]
            .as_str()
            .unwrap()
            .to_owned()
    };
    let from_json: Vec<String> = repl.run("log --json").lines().map(text).collect();
    assert_eq!(from_json, repl.run("log").lines().map(str::trim).collect::<Vec<_>>());
    assert!(from_json.iter().any(|line| line.contains("1 damage")));
}

#[test]
fn a_hint_finds_the_winning_move_and_changes_nothing() {
    let mut repl = sandbox();
    repl.run("add p1 hand Fireball; set p2.hero.health = 6");
    let before = repl.0.game().unwrap().clone();
    assert_has(repl.run("hint greedy").lines().nth(1).unwrap(), "play Fireball -> p2.hero");
    assert_eq!(repl.0.game().unwrap(), &before);
}

#[test]
fn a_panic_costs_one_command() {
    struct Fragile(cardwright_engine::Pack, std::sync::atomic::AtomicBool);
    impl cardwright_repl::Library for Fragile {
        fn load(&self) -> Result<cardwright_engine::Pack, String> {
            assert!(!self.1.swap(true, std::sync::atomic::Ordering::Relaxed), "injected");
            Ok(self.0.clone())
        }

        fn paths(&self) -> Vec<std::path::PathBuf> {
            Vec::new()
        }
    }
    let fragile = || Fragile(cardwright::packs::load(&["classic"]).unwrap(), false.into());
    let mut repl = Driver(cardwright_repl::Session::new(fragile()).unwrap());
    repl.run("sandbox; set p1.mana = 3");
    assert_has(&repl.error("reload"), "internal error: injected");
    repl.run("expect p1.mana == 3; undo; expect p1.mana == 10");

    let mut runner = cardwright_repl::scenario::Runner::new(fragile()).unwrap();
    let text = "scenario first\nreload\nscenario second\nsandbox\nend";
    let cases = cardwright_repl::scenario::Case::all_in("a.scenario".as_ref(), text);
    assert_has(&runner.run(&cases[0]).failure.unwrap(), "a.scenario:2: internal error");
    assert_eq!(runner.run(&cases[1]).failure, None);
}

#[test]
fn a_name_with_a_backslash_is_taken_as_it_is_printed() {
    let folder = Folder::new();
    let script = folder.write("odd.rhai", r#"minion("A\\B").cost(1).stats(1, 1);"#);
    let mut driver = Driver::new(script);
    for line in
        ["sandbox", r#"add p1 hand "A\\B""#, r#"why "A\\B""#, r#"card "A\\B""#, r#"play "A\\B""#]
    {
        assert!(driver.attempt(line).is_ok(), "{line}");
    }
}
