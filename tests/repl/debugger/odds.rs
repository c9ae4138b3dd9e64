//! `odds`, against figures that are worked out apart from the engine.

use super::classic_with;
use crate::{Driver, Folder, assert_has};

/// The odds of an expression after a spell with this body, against one big minion, `x`.
fn odds_of(body: &str, expression: &str) -> String {
    let folder = Folder::new();
    let mut repl =
        classic_with(&folder, &format!(r#"spell("Gamble").cost(0).cast(|| {{ {body} }});"#));
    repl.run(r#"sandbox; add p2 board "War Golem" as x; add p1 hand Gamble"#);
    repl.run(&format!("odds {expression} after play Gamble"))
}

#[test]
fn one_wisp_dies_to_the_missiles_seven_times_in_eight_and_nothing_changes() {
    let mut repl = Driver::new("classic");
    repl.run(r#"sandbox mage mage; add p2 board Wisp as w; add p1 hand "Arcane Missiles""#);
    let before = repl.0.game().unwrap().clone();
    assert_eq!(
        repl.run(r#"odds w.zone == "graveyard" after play "Arcane Missiles""#),
        "7/8 = 87.5%\n"
    );
    assert_eq!(repl.run("odds p1.mana == 9 after play Arcane Missiles"), "1/1 = 100.0%\n");
    assert_eq!(repl.run("odds p1.mana == 9 after end"), "0/1 = 0.0%\n");
    assert_has(&repl.error("odds p1.hero.name after end"), "true or false");
    assert_has(&repl.error("odds true"), "usage");
    assert_eq!(repl.0.game().unwrap(), &before);

    repl.run("chance manual; play Arcane Missiles");
    assert_eq!(repl.run("odds w.zone == \"graveyard\" after pick p2.hero"), "3/4 = 75.0%\n");
    assert_eq!(repl.run("odds w.zone == \"graveyard\""), "7/8 = 87.5%\n");
}

#[test]
fn eight_missiles_at_a_full_board_are_counted_exactly() {
    let mut repl = Driver::new("classic");
    repl.run(r#"sandbox; add p1 hand "Avenging Wrath""#);
    (0..7).for_each(|_| drop(repl.run(r#"add p2 board "War Golem"; set p2.board[-1].health = 9"#)));
    // (7/8)^8: no minion can die, so each missile has eight targets.
    assert_eq!(
        repl.run(r#"odds p2.hero.health == 30 after play "Avenging Wrath""#),
        "5764801/16777216 = 34.4%\n"
    );
}

#[test]
fn a_script_s_loops_and_statements_merge_too() {
    let shot =
        r#"damage(target_random("enemy character"), 0); if roll(2) == 1 { damage(foe.hero, 1); }"#;
    let bodies = [
        format!("for i in 0..20 {{ {shot} }}"),
        format!("let i = 0; while i < 20 {{ {shot} i += 1; }}"),
        shot.repeat(20),
    ];
    for body in bodies {
        // 20 choose 10, of 2^20.
        assert_eq!(odds_of(&body, "p2.hero.health == 20"), "46189/262144 = 17.6%\n", "{body}");
    }
}

#[test]
fn equal_states_with_different_work_left_do_not_merge() {
    let cases = [
        // A sum in a variable: 27 of 216 throws make 10.
        (
            "let sum = 0; for i in 0..3 { sum += roll(6); } damage(foe.hero, sum);",
            "p2.hero.health == 20",
            "1/8",
        ),
        // The same in a closure that shares the variable with the interpreter.
        (
            "let sum = 0; let add = || { sum += roll(6); }; for i in 0..3 { add.call(); } damage(foe.hero, sum);",
            "p2.hero.health == 20",
            "1/8",
        ),
        // A value that waits on the stack while a later question is asked.
        (
            "damage(foe.hero, roll(6) + { for i in 0..2 { roll(2); } roll(6) });",
            "p2.hero.health == 23",
            "1/6",
        ),
        // The length of a loop: (1/2 + 1/4 + 1/8) / 3.
        (
            "for i in 0..roll(3) { if roll(2) == 1 { damage(foe.hero, 1); } }",
            "p2.hero.health == 30",
            "7/24",
        ),
        // A remembered pick, and one that only a closure remembers.
        (
            r#"let t = target_random("enemy character"); for i in 0..2 { roll(2); } damage(t, 1);"#,
            "x.health == 6",
            "1/2",
        ),
        (
            "let f = || 0; for i in 0..2 { let n = roll(2) + f.call(); f = || n; } roll(2); damage(foe.hero, f.call());",
            "p2.hero.health == 27",
            "1/2",
        ),
        // A filter.
        (
            r#"let f = except(target_random("enemy character")); roll(2); roll(2); damage(["enemy character", f], 1);"#,
            "x.health == 6",
            "1/2",
        ),
        ("if random([1, 2], [1, 3]) == 1 { destroy(foe.board[0]); }", "p2.board.len() == 0", "1/4"),
    ];
    for (body, expression, fraction) in cases {
        assert_eq!(odds_of(body, expression).split(' ').next(), Some(fraction), "{body}");
    }
}

#[test]
fn fractions_outgrow_machine_words() {
    let odds = odds_of(
        "for i in 0..100 { if roll(3) == 1 { return; } } damage(foe.hero, 1);",
        "p2.hero.health == 29",
    );
    assert_has(
        &odds,
        "1267650600228229401496703205376/515377520732011331036461129765621272702107522001 = ",
    );
}

#[test]
fn endless_chance_is_sampled_with_an_interval_around_the_truth() {
    let odds = odds_of(
        "let n = 0; while roll(2) == 1 { n += 1; } if n % 2 == 1 { damage(foe.hero, 1); }",
        "p2.hero.health == 29",
    );
    assert_has(&odds, "sampled");
    let percents: Vec<f64> = odds
        .split([' ', '(', ')'])
        .filter_map(|word| word.strip_suffix('%')?.parse().ok())
        .collect();
    let [_, 95.0, low, high] = percents[..] else { panic!("{odds}") };
    assert!(low < 100.0 / 3.0 && 100.0 / 3.0 < high && high - low < 2.0, "{odds}");
}

#[test]
fn a_player_s_question_on_the_way_ends_that_branch_and_is_mentioned() {
    let odds = odds_of(
        r#"if roll(2) == 1 { target("character"); } damage(foe.hero, 1);"#,
        "p2.hero.health == 29",
    );
    assert_has(&odds, "1/2 = 50.0%\n");
    assert_has(&odds, "a player must decide");
}

#[test]
fn draws_across_stages_and_other_packs_work() {
    let mut repl = Driver::new("classic");
    repl.run(
        "sandbox; add p2 deck Wisp; add p2 deck Wisp; add p2 deck Fireball; eval shuffle(p2.deck)",
    );
    assert_eq!(repl.run(r#"odds p2.hand[0].name == "Wisp" after end"#), "2/3 = 66.7%\n");
    for pack in ["skirmish", "twilight"] {
        let odds = Driver::new(pack)
            .run("sandbox; odds winner == \"p1\" after eval if roll(6) > 4 { win(p1) }");
        assert_eq!(odds.lines().last(), Some("1/3 = 33.3%"), "{pack}");
    }
}

#[test]
fn the_host_can_abandon_the_work() {
    let mut repl = Driver::new("classic");
    repl.run("sandbox; chance manual; eval roll(6) + roll(6)");
    let asked = std::cell::Cell::new(0);
    let odds = repl.0.game().unwrap().odds("true", &|| asked.replace(asked.get() + 1) < 10);
    assert_has(&odds.unwrap_err().to_string(), "abandoned");
    assert_eq!(asked.get(), 11);
}
