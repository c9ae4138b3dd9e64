//! `cardwright test`.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use super::{Folder, ZAP, assert_has, assert_lacks};

const HITS: &str = "scenario Zap hits\nsandbox mage mage\nadd p1 hand \"Zap\"\nplay Zap -> p2.hero\nexpect p2.hero.health < 30\n";
const SNAPSHOT: &str = "set/tests/snapshots/zap.snap";

fn pack() -> Folder {
    let folder = Folder::new();
    folder.write("set/cards.rhai", ZAP);
    folder.write("set/tests/zap.scenario", HITS);
    folder
}

#[test]
fn a_snapshot_is_written_only_when_asked_and_then_catches_a_change() {
    let folder = pack();
    let first = folder.run("test --pack set", "");
    assert_eq!(first.status, 0);
    assert_has(&first.stdout, "no snapshot yet");
    assert!(!folder.path(SNAPSHOT).exists());
    assert_eq!(folder.run("test --pack set --update", "").status, 0);
    assert_eq!(folder.run("test --pack set", "").stdout, "1 passed, 0 failed\n");

    let stored = folder.read(SNAPSHOT);
    folder.write("set/cards.rhai", ZAP.replace("t, 2", "t, 3"));
    let changed = folder.run("test --pack set", "");
    assert_eq!((changed.status, folder.read(SNAPSHOT)), (1, stored));
    assert_has(&changed.stdout, "FAILED Zap hits\n  set/tests/zap.scenario:1: ");
    let marked = |mark: char, words: &str| {
        changed.stdout.lines().any(|line| line.trim().starts_with(mark) && line.contains(words))
    };
    assert!(marked('-', "2 damage") && marked('+', "3 damage"), "{}", changed.stdout);
    assert_eq!(folder.run("test --pack set --no-snapshots", "").status, 0);
    assert_eq!(folder.run("test --pack set --update", "").status, 0);
    assert_has(&folder.read(SNAPSHOT), "3 damage");
}

#[test]
fn it_goes_on_after_each_kind_of_failure() {
    let folder = pack();
    let failing = "scenario wrong\nsandbox\nexpect 1 == 2\nscenario open\nsandbox\nadd p1 hand Zap\nplay Zap\n\
                   scenario from nothing\nend\nscenario unasked\nsandbox\npick 1\nscenario at the mulligan\nnew\n";
    folder.write("set/tests/a.scenario", failing);
    let ran = folder.run("test --pack set", "");
    assert_eq!((ran.status, ran.stdout.lines().last()), (1, Some("2 passed, 4 failed")));
    for (name, line) in [("wrong", 3), ("open", 7), ("from nothing", 9), ("unasked", 12)] {
        assert_has(&ran.stdout, &format!("FAILED {name}\n  set/tests/a.scenario:{line}: "));
    }
}

#[test]
fn an_update_keeps_the_traces_of_scenarios_that_failed_or_did_not_run() {
    let folder = pack();
    let named = |name: &str| HITS.replace("Zap hits", name);
    folder.write(
        "set/tests/zap.scenario",
        [named("one"), named("two"), named("three").replace("< 30", "== 28")].concat(),
    );
    folder.write("set/tests/other.scenario", HITS);
    folder.run("test --pack set --update", "");
    folder.write("set/cards.rhai", ZAP.replace("t, 2", "t, 3"));
    let ran = folder.run("test --pack set --update --filter T set/tests/zap.scenario", "");
    assert_eq!(ran.stdout.lines().last(), Some("1 passed, 1 failed"));
    let updated: Vec<bool> = folder
        .read(SNAPSHOT)
        .split("\nscenario ")
        .skip(1)
        .map(|part| part.contains("3 damage"))
        .collect();
    assert_eq!(updated, [false, true, false]);
    assert_has(&folder.read("set/tests/snapshots/other.snap"), "2 damage");
    assert_eq!(folder.run("test --pack set --filter nothing", "").status, 1);
}

#[test]
fn a_file_as_people_have_it_matches_the_same_snapshot() {
    let folder = pack();
    folder.run("test --pack set --update", "");
    let untidy = format!(
        "\u{feff}{}",
        HITS.replace("\"Zap\"", "“ZAP”").replace("play ", "\tplay\t").replace('\n', "  \r\n")
    );
    folder.write(
        "set/tests/zap.scenario",
        untidy.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>(),
    );
    folder.write(SNAPSHOT, folder.read(SNAPSHOT).replace('\n', "\r\n"));
    assert_eq!(folder.run("test --pack set", "").stdout, "1 passed, 0 failed\n");
}

#[test]
fn the_packs_own_cards_that_no_scenario_uses_are_listed() {
    let folder = pack();
    folder.write(
        "set/more.rhai",
        ZAP.replace("Zap", "Zip") + r#"minion("Plain").cost(1).stats(1, 1);"#,
    );
    folder.write("set/tests/filler.scenario", "sandbox\nadd p1 deck Zip\neval draw(1)\n");
    let ran = folder.run("test --pack set", "");
    assert_has(&ran.stdout, "exercises 1 card with a script:\n  Zip\n");
    assert_lacks(&ran.stdout, "FAILED");
}

#[test]
fn watch_runs_again_when_a_script_is_saved() {
    let folder = pack();
    let mut child = folder
        .command("test --pack set --watch")
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let mut totals = BufReader::new(child.stdout.take().unwrap())
        .lines()
        .map(Result::unwrap)
        .filter(|line| line.ends_with("failed"));
    let first = totals.next();
    std::fs::rename(
        folder.write("new.tmp", ZAP.replace("damage", "heal")),
        folder.path("set/cards.rhai"),
    )
    .unwrap();
    let second = totals.next();
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!([first.unwrap(), second.unwrap()], ["1 passed, 0 failed", "0 passed, 1 failed"]);
}

#[test]
fn a_scenario_may_begin_with_the_colon_that_any_command_takes() {
    let folder = Folder::new();
    folder.write(
        "two.scenario",
        "scenario a\nsandbox\nexpect true\n:scenario b\nsandbox\nexpect true\n",
    );
    assert_has(&folder.run("test --no-snapshots two.scenario", "").stdout, "2 passed");
}
