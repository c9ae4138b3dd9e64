//! Why a trigger stays quiet, a card is no target, or an aura misses it; and the odds of a number.

use super::classic_with;
use crate::{Driver, Folder, assert_has, assert_lacks};

#[test]
fn each_event_is_put_down_to_the_word_the_zone_or_the_silence() {
    let mut repl = Driver::new("classic");
    repl.run("sandbox; add p1 hand Knife Juggler as j; add p1 hand Wisp; play Wisp; play j");
    repl.run("eval summon(\"Sheep\", foe); eval summon(\"Frog\"); eval silence(j); eval summon(\"Boar\")");
    let answer = repl.run("why not j triggers");
    let lines: Vec<&str> = answer.lines().skip(2).map(str::trim).collect();
    assert_eq!(
        lines,
        [
            "summon of p1's Wisp: it works only in play, and its zone is hand",
            "summon of p1's Knife Juggler: the word `other` does not fit: it is the acting card itself",
            "summon of p2's Sheep: the word `my` does not fit: it is p2's, and `you` is p1",
            "summon of p1's Frog: it triggered",
            "summon of p1's Boar: it is silenced",
        ]
    );
    assert_has(&repl.run("why not Frog triggers"), "p1's Frog has no triggers");
    assert_has(&repl.error("why not Frgo triggers"), "unknown card or label");
}

#[test]
fn closures_own_words_deaths_secrets_and_effects_are_accounted_for() {
    let script = r#"filter_word("very big", "attack>=6");
        minion("Picky").cost(1).stats(1, 9).after("damage", "very big minion", || {})
            .after("damage", ["minion", |m| m.health > 50], || {}).after("heal", || {});"#;
    let mut repl = classic_with(&Folder::new(), script);
    let answer =
        repl.run("sandbox; add p1 board Picky as p; eval damage(p, 1); why not p triggers");
    assert_has(&answer, "the word `very big` does not fit: its attack is 1");
    assert_has(&answer, "the filter's closure gives false");
    assert_has(&answer, "there has been no `heal` event lately");

    let answer = repl.run(
        "add p1 board Loot Hoarder as h; eval silence(h); eval destroy(h); why not h triggers",
    );
    assert_has(&answer, "death of p1's Loot Hoarder: it is silenced");
    let answer = repl
        .run("add p1 secrets Eye for an Eye as eye; eval damage(p1.hero, 1); why not eye triggers");
    assert_has(&answer, "a secret does not answer in its own player's turn");
    let answer = repl.run("add p1 hand Corruption; add p2 board Wisp as w; play Corruption -> w; end; why not w triggers");
    assert_has(&answer, "Corruption: after(\"turn start\", \"my\")");
    assert_has(&answer, "turn start of p2: the word `my` does not fit");
}

#[test]
fn a_target_is_refused_by_the_word_that_it_fails() {
    let mut repl = Driver::new("classic");
    repl.run("sandbox; add p1 hand Execute; add p2 board Wisp as w; add p2 hand Wisp as held; add p1 hand Moonfire");
    assert_has(
        &repl.run("why not play Execute -> w"),
        "p2's Wisp: the word `damaged` does not fit",
    );
    assert_has(
        &repl.run("why not play Execute -> p2.hero"),
        "the word `minion` does not fit: its type is hero",
    );
    assert_has(&repl.run("why not play Execute"), "p2's Wisp: the word `damaged` does not fit");
    assert_has(
        &repl.run("why not play Moonfire -> held"),
        "a filter with no zone means in play: its zone is hand",
    );
    repl.run("add p2 board Boar; eval target(\"enemy minion\")");
    assert_has(&repl.run("why not pick p2.hero"), "the word `minion` does not fit");

    let mut repl = Driver::new("hearts");
    repl.run("sandbox --set passing=none; add p1 hand 2C; add p2 hand 3C");
    assert_has(&repl.run("why not play 3C"), "the word `my` does not fit");
}

#[test]
fn an_aura_says_why_it_misses() {
    let mut repl = Driver::new("classic");
    repl.run("sandbox; add p1 board Dire Wolf Alpha as wolf; add p1 board Wisp as near; add p1 board Boar as far");
    assert_has(&repl.run("why not far gets wolf"), "the word `adjacent` does not fit");
    assert_has(&repl.run("why not near gets auras"), "Dire Wolf Alpha: it applies");
    assert_has(&repl.run("why not far.attack"), "`adjacent`");
    assert_has(&repl.run("why far.attack"), "auras that miss it");
    assert_lacks(&repl.run("why far.health; why near.attack"), "auras that miss it");
    assert_has(
        &repl.run("add p1 hand Raid Leader as held; why not far gets held"),
        "its zone is hand",
    );
    assert_has(&repl.run("eval silence(wolf); why not near gets wolf"), "it is silenced");
}

#[test]
fn a_number_has_an_exact_distribution_and_mean() {
    let mut repl = Driver::new("classic");
    let answer = repl.run("sandbox; odds p1.mana after eval you.mana = roll(2) + roll(3)");
    let rows: Vec<String> = answer
        .lines()
        .map(|line| line.replace('█', "").split_whitespace().collect::<Vec<_>>().join(" "))
        .collect();
    assert_eq!(
        rows,
        ["2 1/6 = 16.7%", "3 1/3 = 33.3%", "4 1/3 = 33.3%", "5 1/6 = 16.7%", "mean 7/2 = 3.5"]
    );
    let bars: Vec<usize> = answer.lines().map(|line| line.matches('█').count()).collect();
    assert_eq!(bars, [12, 24, 24, 12, 0]);
    assert_has(&repl.run("odds p1.mana after eval 1"), "mean 10\n");
    assert_has(
        &repl.error("odds if p1.mana == 1 { 1 } else { true } after eval you.mana = roll(2)"),
        "must be",
    );
    let sampled = repl.run("odds p1.mana after eval for i in 0..201 { you.mana = roll(2) }");
    assert_has(&sampled, "mean about 1.");
}
