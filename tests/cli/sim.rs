//! `sim` and `compare`, mostly on a small game whose results are easy to reason about.

use std::fs;
use std::process::Stdio;

use serde_json::{Value, json};

use crate::{Folder, Outcome};

/// Players draw a card and play one for its points, and the first to 12 wins.
const RACE: &str = r#"
    players(1, 4);
    setting("goal", 12);
    zone("deck").pile().refills_from("graveyard");
    zone("hand").visible_to("owner");
    zone("graveyard").visible_to("everyone");
    counter("score").of("player");
    card_type("step");
    deck_rules().size(6).defaults(["slow"]);
    step("Crawl").cast(|| you.score += 1);
    step("Walk").cast(|| you.score += 2);
    step("Leap").cast(|| you.score += 6);
    step("Trip").cast(|| if you.score == 3 { you.score /= you.score - 3; });
    action("play").card("my hand").aims().finishes().run(|c| { play(c); if you.score >= game.goal { win(you); } });
    setup(|| for p in cards("player") { draw(p, 1); });
    stage("draw", || draw(1));
    stage("main").moves(["play"]);
    turn(["draw", "main"]);
"#;

pub fn race() -> Folder {
    let here = Folder::new();
    here.write("race/game.rhai", RACE);
    for (deck, cards) in [
        ("slow", "6 Crawl"),
        ("fair", "3 Crawl\n3 Walk"),
        ("fast", "4 Crawl\n1 Walk\n1 Leap"),
        ("clumsy", "4 Crawl\n2 Trip"),
    ] {
        here.write(&format!("race/decks/{deck}.txt"), cards);
    }
    here
}

pub fn timeless(mut report: Value) -> Value {
    assert!(report.as_object_mut().unwrap().remove("seconds").unwrap().as_f64().unwrap() > 0.0);
    report
}

fn numbers(list: &Value) -> Vec<u64> {
    list.as_array().unwrap().iter().map(|number| number.as_u64().unwrap()).collect()
}

#[test]
fn decks_take_turns_to_go_first_and_seats_without_decks_do_not() {
    let here = race();
    // Between two decks of Crawls, whoever goes first wins in the 23rd turn.
    let seats = here.run("sim --pack race --players 2 --games 10 --json").json();
    assert_eq!(
        [&seats["games"], &seats["wins"], &seats["draws"], &seats["errors"], &seats["moves"]],
        [&json!(10), &json!([10, 0]), &json!(0), &json!(0), &json!(230)]
    );
    let mirror = here.run("sim slow --pack race --games 11 --json").json();
    assert_eq!(mirror["wins"], json!([6, 5]));
    assert_eq!(mirror["first_player_advantage"]["value"], 0.5);
    assert_eq!(
        [&mirror["length"]["median"], &mirror["length"]["histogram"]],
        [&json!(23), &json!([11])]
    );
    assert_eq!(
        here.run("sim slow fair --pack race --games 10 --json").json()["wins"],
        json!([0, 10])
    );
}

#[test]
fn more_decks_than_seats_play_all_pairings() {
    let report = race().run("sim slow fair fast --pack race --players 2 --games 600 --json").json();
    assert_eq!(numbers(&report["wins"])[0], 0);
    assert_eq!(numbers(&report["wins"]).iter().sum::<u64>(), 600);
    for (a, b) in [(0, 1), (0, 2), (1, 2)] {
        let [one, other] = [&report["matrix"][a][b], &report["matrix"][b][a]];
        assert_eq!([&one["games"], &other["games"]], [200, 200]);
        assert!(
            (one["value"].as_f64().unwrap() + other["value"].as_f64().unwrap() - 1.0).abs() < 1e-9
        );
    }
    let cards = &report["decks"][2]["cards"];
    let leap = cards.as_array().unwrap().iter().find(|card| card["name"] == "Leap").unwrap();
    assert!(leap["played"]["value"].as_f64() <= leap["drawn"]["value"].as_f64());
    assert!(
        leap["win_rate_when_played"]["value"].as_f64()
            > report["decks"][2]["win_rate"]["value"].as_f64()
    );
}

#[test]
fn any_number_may_play_and_settings_apply() {
    let here = race();
    assert_eq!(here.run("sim --pack race --players 1 --games 5 --json").json()["wins"], json!([5]));
    assert_eq!(
        here.run("sim slow --pack race --players 4 --games 8 --json").json()["wins"],
        json!([2, 2, 2, 2])
    );
    assert_eq!(here.run("sim slow --pack race --set goal=2 --games 4 --json").json()["moves"], 12);
}

#[test]
fn bots_stay_with_their_decks() {
    let report = Folder::new().run("sim basic-mage --bots random,greedy --games 20 --json").json();
    assert!(numbers(&report["wins"])[1] >= 19, "{}", report["wins"]);
}

#[test]
fn results_depend_on_the_seed_and_not_on_the_threads() {
    let here = race();
    for games in ["--games 2000", "--games 30 --bots greedy,mcts:20"] {
        let run = |options: &str| {
            timeless(
                here.run(&format!("sim fair fast --pack race --json {games} {options}")).json(),
            )
        };
        assert_eq!(run("--seed 5 --threads 1"), run("--seed 5 --threads 3"));
        assert_ne!(run("--seed 5")["decks"], run("--seed 6")["decks"]);
    }
}

#[test]
fn a_script_error_is_counted_apart_and_saved_to_be_run_again() {
    let here = race();
    let sim = here.run("sim clumsy slow --pack race --games 200 --json");
    let report: Value = serde_json::from_str(&sim.stdout).unwrap();
    let errors = report["errors"].as_u64().unwrap();
    assert!((1..200).contains(&errors));
    assert_eq!(
        (sim.status, &report["draws"], numbers(&report["wins"]).iter().sum::<u64>()),
        (Some(1), &json!(0), 200 - errors)
    );
    assert_eq!(report["failures"][0]["games"], errors);

    let command = sim
        .stderr
        .lines()
        .find_map(|line| line.strip_prefix("  to see it again: cardwright "))
        .unwrap();
    let again = here.run(command);
    assert_eq!(again.status, Some(1));
    assert!(
        again.stderr.contains("game.rhai:13:") && again.stderr.contains("Trip"),
        "{}",
        again.stderr
    );
}

#[test]
fn a_game_is_found_again_by_its_number() {
    let here = race();
    fs::copy(here.path("race/decks/fast.txt"), here.path("my deck.txt")).unwrap();
    let sim = |options: &str| {
        Outcome::of(
            here.command(&format!("sim fair --pack race --seed 9 --set goal=9 {options}"))
                .arg("my deck.txt"),
        )
    };
    let mut before = vec![0, 0];
    for game in 1..=6 {
        let wins = numbers(&sim(&format!("--games {game} --json")).json()["wins"]);
        let seat = (usize::from(wins[0] == before[0]) + game - 1) % 2 + 1;
        here.write(
            "game.scenario",
            format!(
                "{}expect winner == \"p{seat}\"\n",
                sim(&format!("--record {game}")).succeeds()
            ),
        );
        here.run("run game.scenario --pack race").succeeds();
        assert!(sim(&format!("--open {game}")).succeeds().contains(&format!("p{seat} wins")));
        before = wins;
    }
}

#[test]
fn a_patch_is_told_from_noise() {
    let here = race();
    here.write("nerf.rhai", "step(\"Leap\").cast(|| you.score += 3);");
    here.write("words.rhai", "patch(\"Leap\").text(\"Far.\");");
    let compare = |patch: &str| {
        here.run(&format!("compare fair fast --pack race --games 400 --json --patch {patch}"))
            .json()
    };
    let (nerf, words) = (compare("nerf.rhai"), compare("words.rhai"));
    let changes = |report: &Value| report["comparison"]["changes"].as_array().unwrap().clone();
    assert_eq!([&changes(&nerf)[0]["verdict"], &changes(&nerf)[1]["verdict"]], ["up", "down"]);
    assert_eq!(
        changes(&nerf)[1]["after"],
        nerf["comparison"]["patched"]["decks"][1]["win_rate"]["value"]
    );
    assert!(
        changes(&words)
            .iter()
            .all(|change| change["verdict"] == "noise" && change["change"]["value"] == 0.0)
    );
    for (patch, wins) in
        [("", &nerf["wins"]), ("--pack nerf.rhai", &nerf["comparison"]["patched"]["wins"])]
    {
        assert_eq!(
            &here.run(&format!("sim fair fast --pack race {patch} --games 400 --json")).json()["wins"],
            wins
        );
    }
}

#[test]
fn names_stay_text_in_every_output() {
    let here = race();
    here.write("race/odd.rhai", r#"step("=1+1 <img src=x>\x1b[2J").key("=1+1 <img src=x>\x1b[2J").cast(|| you.score += 1);"#);
    here.write(
        "race/odd-setup.rhai",
        r#"setup(|| draw(create("=1+1 <img src=x>\x1b[2J", p1.deck)));"#,
    );
    here.write("@<b>.txt", "6 Walk");
    let table = here
        .run("sim fast @<b>.txt --pack race --games 50 --csv out.csv --html out.html")
        .succeeds();
    let [csv, html] =
        ["out.csv", "out.html"].map(|file| fs::read_to_string(here.path(file)).unwrap());
    assert!(table.contains("=1+1 <img src=x>\\u{1b}[2J"));
    assert!(csv.contains(",'@<b>,'=1+1 <img") && !csv.contains(",=") && !csv.contains(",@"));
    assert!(html.contains("@&lt;b&gt;") && html.contains("&lt;img src=x&gt;"));
    assert!(
        ["<b>", "<img", "<script", "http:", "https:"].iter().all(|markup| !html.contains(markup))
    );
    assert!([table, csv, html].iter().all(|text| !text.contains('\x1b')));
}

#[test]
fn misuse_is_refused_before_any_game() {
    let here = race();
    for (options, status, message) in [
        ("--bots gready", 2, "did you mean `greedy`?"),
        ("slow fair --players 2 --bots random,greedy,mcts", 2, "only 2 can play"),
        ("--players 5", 2, "1 to 4 players"),
        ("--games 0", 2, "the number of games"),
        ("--threads 0", 2, "--threads"),
        ("--shard 0/2", 2, "I from 1 to N"),
        ("--record 0", 2, "there is no game 0"),
        ("--json --csv -", 2, "only one of"),
        ("--set gaol=3", 1, "did you mean `goal`?"),
        ("--html nowhere/report.html", 1, "its folder does not exist"),
        ("sloww", 1, "slow"),
    ] {
        here.run(&format!("sim --pack race {options}")).fails(status, message);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_reports_the_games_that_have_finished() {
    let here = race();
    let mut command =
        here.command("sim slow fair --pack race --games 100000000000 --threads 1 --json");
    let child = command.stdout(Stdio::piped()).spawn().unwrap();
    // Its handler is in place once the main, command, signal, progress and playing threads all run.
    while fs::read_dir(format!("/proc/{}/task", child.id())).unwrap().count() < 5 {
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    assert!(
        std::process::Command::new("sh")
            .args(["-c", &format!("kill -INT {}", child.id())])
            .status()
            .unwrap()
            .success()
    );
    let output = child.wait_with_output().unwrap();
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!((output.status.code(), &report["interrupted"]), (Some(130), &json!(true)));
    assert_eq!(report["wins"], json!([0, report["games"]]));
}

#[test]
fn a_profile_counts_each_closures_calls_and_changes_no_result() {
    let here = race();
    let sim = "sim slow fair --pack race --games 10 --threads 2";
    let mut profiled = here.run(&format!("{sim} --json --profile")).json();
    let profile = profiled.as_object_mut().unwrap().remove("profile").unwrap();
    let moves = profiled["moves"].clone();
    assert_eq!(timeless(profiled), timeless(here.run(&format!("{sim} --json")).json()));
    let calls = |code: &str| {
        let line = RACE.lines().position(|line| line.contains(code)).unwrap() + 1;
        let mut scripts = profile["scripts"].as_array().unwrap().iter();
        scripts
            .find(|script| script["location"]["line"] == line)
            .map(|script| script["calls"].clone())
    };
    assert_eq!(
        [calls("action(\"play\")"), calls("setup("), calls("Leap")],
        [Some(moves), Some(json!(10)), None]
    );
    let table = here.run(&format!("{sim} --profile")).stdout;
    assert!(
        table.contains("game.rhai:14  |c| { play(c);") && table.contains("Going first"),
        "{table}"
    );
}
