//! `--shard` and `merge`.

use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};

use crate::sim::{race, timeless};
use crate::{Folder, Outcome};

/// Two shards of a comparison with script errors, in the first version of the format. Never rewrite it.
const VERSION_1: &str = include_str!("../fixtures/shards-v1.json");

fn report(outcome: Outcome) -> Value {
    timeless(serde_json::from_str(&outcome.stdout).unwrap_or_else(|_| panic!("{}", outcome.stderr)))
}

#[test]
fn merged_shards_are_exactly_the_whole_run() {
    let here = race();
    here.write("nerf.rhai", "step(\"Leap\").cast(|| you.score += 3);");
    for command in ["sim", "compare --patch nerf.rhai"] {
        let command = format!(
            "{command} fair fast clumsy --pack race --players 2 --games 101 --seed 4 --bots greedy,random"
        );
        for shard in 1..=3 {
            here.write(
                &format!("{shard}.json"),
                here.run(&format!("{command} --shard {shard}/3")).stdout,
            );
        }
        let whole = report(here.run(&format!("{command} --json")));
        assert!(whole["errors"].as_u64() > Some(0));
        assert_eq!(report(here.run("merge 3.json 1.json 2.json --json")), whole);
        assert_eq!(
            here.run("merge 3.json 1.json 2.json --csv -").stdout,
            here.run(&format!("{command} --csv -")).stdout
        );
    }
}

#[test]
fn a_missing_doubled_mismatched_or_damaged_shard_is_refused() {
    let here = race();
    here.write("extra.rhai", "step(\"Hop\");");
    here.write("mine/fast.txt", "6 Leap");
    let shard = |options: &str| here.run(&format!("sim --pack race {options}")).succeeds();
    let second = shard("fair fast --games 20 --shard 2/2");
    here.write("1.json", shard("fair fast --games 20 --shard 1/2"));
    here.write("2.json", &second);
    here.run("merge 1.json").fails(1, "shard 2/2 is missing");
    here.run("merge 1.json 2.json 1.json").fails(1, "shard 1/2 is given twice");
    let edited = |key: &str, value: Value| {
        let mut shard: Value = serde_json::from_str(&second).unwrap();
        *shard.pointer_mut(key).unwrap() = value;
        shard.to_string()
    };
    for (other, message) in [
        (shard("fair fast --games 20 --shard 2/2 --seed 1"), "another seed (1, not 0)"),
        (shard("fair fast --games 22 --shard 2/2"), "another number of games"),
        (shard("fast fair --games 20 --shard 2/2"), "another list of decks"),
        (shard("fair mine/fast.txt --games 20 --shard 2/2"), "other cards in its decks"),
        (shard("fair fast --games 20 --shard 2/2 --bots greedy"), "another list of bots"),
        (shard("fair fast --games 20 --shard 2/2 --set goal=5"), "another list of settings"),
        (shard("fair fast --games 20 --shard 2/2 --pack extra.rhai"), "another set of scripts"),
        (shard("fair fast --games 20 --shard 2/3"), "is shard 2/3"),
        (shard("fair fast --games 20 --json"), "is not a shard"),
        (second[..second.len() / 2].to_owned(), "is cut short"),
        (String::new(), "is empty"),
        (edited("/version", json!(2)), "version 2 of the shard format"),
        (edited("/wins", json!([10, 10])), "is damaged"),
        (edited("/matchups", json!([])), "is damaged"),
    ] {
        here.write("other.json", other);
        here.run("merge 1.json other.json").fails(1, message);
    }
}

#[test]
fn the_first_format_still_opens() {
    let here = Folder::new();
    here.write("shards.json", VERSION_1);
    let merged = report(here.run("merge shards.json --json"));
    assert_eq!(
        [&merged["games"], &merged["wins"], &merged["errors"]],
        [&json!(40), &json!([11, 19, 0]), &json!(10)]
    );
    assert_eq!(merged["comparison"]["patched"]["wins"], json!([18, 11, 0]));
}

#[test]
fn the_manuals_example_runs_under_gnu_parallel() {
    let version = Command::new("parallel").arg("--version").output();
    if !version.is_ok_and(|version| version.stdout.starts_with(b"GNU parallel")) {
        return eprintln!("skipped: GNU parallel is not installed");
    }
    let manual = include_str!("../../docs/simulation.md");
    let example = manual.split("```sh\n").nth(1).and_then(|rest| rest.split("```").next()).unwrap();
    let programs = Path::new(env!("CARGO_BIN_EXE_cardwright")).parent().unwrap().to_owned();
    let path = std::env::join_paths(
        [programs].into_iter().chain(std::env::split_paths(&std::env::var_os("PATH").unwrap())),
    )
    .unwrap();
    let here = Folder::new();
    let merged = Outcome::of(
        Command::new("sh")
            .args(["-ec", example])
            .env("PATH", path)
            .env("HOME", here.path(""))
            .current_dir(here.path("")),
    );
    assert_eq!(report(merged), report(here.run("sim miracle-rogue handlock --games 400 --json")));
}
