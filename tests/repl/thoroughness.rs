//! `test --coverage` and `test --mutate`.

use crate::{Folder, assert_has, assert_lacks};

const SET: &str = r#"fn bolt(name, harm) { spell(name).cost(1).cast(|| damage(foe.hero, harm)); }
bolt("Spark", 2);
spell("Smite").id(900001).cost(2).cast(target("enemy minion attack<=3", |m| {
    if m.health > 4 {
        damage(m, 5);
    } else {
        damage(m, 1);
    }
    if you.hand.len() == 0 { draw(1); }
}));
"#;

const WEAK: &str = "scenario smite\nsandbox\nadd p1 hand Smite\nadd p2 board River Crocolisk as c\nplay Smite -> c\nexpect c.health == 2\n";

fn set(scenarios: &str) -> Folder {
    let folder = Folder::new();
    folder.write("set/cards.rhai", SET);
    folder.write("set/tests/all.scenario", scenarios);
    folder
}

/// What is listed, without the code.
fn listed(output: &str) -> Vec<&str> {
    let lines = output.lines().filter_map(|line| line.strip_prefix("set/cards.rhai:"));
    lines.map(|line| line.split("    ").next().unwrap()).collect()
}

#[test]
fn coverage_lists_the_lines_and_branches_that_never_ran() {
    let ran = set(WEAK).run("--pack set test --coverage", "");
    let expected = [
        "1: not reached: damage(foe.hero, harm)); }",
        "4: never true: if m.health > 4 {",
        "5: not reached: damage(m, 5);",
        "9: never false: if you.hand.len() == 0 { draw(1); }",
    ];
    assert_eq!((ran.status, listed(&ran.stdout)), (0, expected.to_vec()));
    assert_has(&ran.stdout, "coverage: 3 of 5 lines (60%), 2 of 4 branches (50%)\n");
}

#[test]
fn mutation_lists_just_the_changes_that_no_expectation_notices() {
    let folder = set(&format!("{WEAK}save out.json\n"));
    let ran = folder.run("--pack set test --mutate", "");
    let expected = [
        "2:15: Spark: `2` -> `3`, which no scenario reaches",
        "3:48: Smite: without `enemy`",
        "3:54: Smite: without `minion`",
        "3:67: Smite: `<=` -> `<`",
        "3:69: Smite: `3` -> `4`",
        "4:17: Smite: `>` -> `>=`",
        "4:19: Smite: `4` -> `5`",
        "5:19: Smite: `5` -> `6`, which no scenario reaches",
        "9:23: Smite: `==` -> `!=`",
        "9:26: Smite: `0` -> `1`",
        "9:35: Smite: `1` -> `2`",
    ];
    assert_eq!((ran.status, listed(&ran.stdout)), (0, expected.to_vec()));
    assert_has(&ran.stdout, "12 changes: 1 noticed, 11 unnoticed");
    assert_eq!(folder.read("set/cards.rhai"), SET);

    let stronger = WEAK
        .replace("play Smite", "add p1 board Wisp as own\nreject play Smite -> own\nplay Smite");
    let ran = set(&stronger).run("--pack set test --mutate=all --only smite", "");
    assert_lacks(&ran.stdout, "`enemy`");
    assert_lacks(&ran.stdout, "Spark:");
    assert_has(&ran.stdout, "3:32: Smite: `2` -> `3`");
    assert_lacks(&ran.stdout, "900002");
}

#[test]
fn nothing_is_mutated_while_a_scenario_fails() {
    let ran = set(&WEAK.replace("== 2", "== 1")).run("--pack set test --mutate", "");
    assert_eq!(ran.status, 1);
    assert_has(&ran.stderr, "nothing is mutated");
}
