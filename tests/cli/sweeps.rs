//! `--sweep`, `--split`, and figures that must not mislead.

use serde_json::{Value, json};

use crate::Folder;
use crate::sim::{race, timeless};

fn each(list: &Value, pointer: &str) -> Value {
    list.as_array().unwrap().iter().map(|it| it.pointer(pointer).unwrap().clone()).collect()
}

#[test]
fn a_sweep_has_a_run_for_each_value_of_a_setting_or_a_stat() {
    let here = race();
    let sweep = here.run("sim --pack race --games 10 --sweep goal=2..4,9 --json").json();
    assert_eq!(each(&sweep["runs"], "/values/0"), json!(["2", "3", "4", "9"]));
    assert_eq!(each(&sweep["runs"], "/length/median"), json!([2, 3, 4, 9]));

    here.write(
        "steps.rhai",
        r#"stat("stride"); patch("Crawl").stride(1).cast(|| you.score += me.stride);"#,
    );
    let both =
        "sim --pack race --pack steps.rhai --games 10 --sweep Crawl.stride=2,3 --sweep goal=6,12";
    assert_eq!(
        each(&here.run(&format!("{both} --json")).json()["runs"], "/length/median"),
        json!([3, 6, 2, 4])
    );
    assert!(
        here.run(&format!("{both} --csv -"))
            .succeeds()
            .contains("Crawl.stride=3 goal=12,turns,,,4.0")
    );
    assert!(here.run(&format!("{both} --html -")).succeeds().contains("<polyline"));
    assert!(here.run(both).succeeds().contains("Crawl.stride  goal  Games"));
}

#[test]
fn a_sweep_that_cannot_be_says_why() {
    let here = race();
    for (options, status, message) in [
        ("goal", 2, "NAME=3..6"),
        ("goal=6..3", 2, "the smaller first"),
        ("goal=1..9999999999", 2, "at most 400 runs"),
        ("goal=1,1", 2, "given twice"),
        ("gaol=1,2", 1, "did you mean `goal`?"),
        ("Crowl.cost=1,2", 1, "did you mean `Crawl`?"),
        ("Crawl.speed=1,2", 2, "has no stat `speed`"),
        ("Crawl.cost=low,high", 2, "a whole number"),
        ("goal=1,2 --set goal=3", 2, "both set and swept"),
    ] {
        here.run(&format!("sim --pack race --sweep {options}")).fails(status, message);
    }
}

#[test]
fn sweeps_and_splits_merge_to_the_whole() {
    let here = race();
    let sim = "sim fair fast --pack race --games 90 --sweep goal=5,12 --split p1.hand[0].name";
    let shards: Vec<String> =
        (1..=3).map(|it| here.run(&format!("{sim} --shard {it}/3")).succeeds()).collect();
    let without_times = |report: Value| {
        serde_json::to_string_pretty(&report)
            .unwrap()
            .lines()
            .filter(|it| !it.contains("seconds"))
            .collect::<String>()
    };
    here.write("all", shards.concat());
    let merged = here.run("merge all --json").json();
    assert_eq!(
        each(&merged["runs"][1]["split"]["groups"], "/value"),
        json!(["Crawl", "Leap", "Walk"])
    );
    assert_eq!(without_times(merged), without_times(here.run(&format!("{sim} --json")).json()));

    here.write("some", shards[..2].concat());
    here.run("merge some").fails(1, "shard 3/3 is missing");
    here.write(
        "other",
        here.run(&format!("{} --shard 3/3", sim.replace("5,12", "5,13"))).succeeds(),
    );
    here.run("merge some other").fails(1, "not from the same sweep");
}

#[test]
fn a_run_that_stops_by_the_clock_can_be_repeated() {
    let here = race();
    let timed = here.run("sim fair fast --pack race --seconds 0.2 --json").json();
    let again =
        here.run(&format!("sim fair fast --pack race --games {} --json", timed["games"])).json();
    assert_eq!(timeless(timed), timeless(again));
}

#[test]
fn games_are_split_by_whether_a_card_is_in_the_kingdom() {
    let here = Folder::new();
    let report =
        here.run("sim --pack dominion --bots smithy --games 40 --split Smithy --json").json();
    let groups = &report["split"]["groups"];
    assert_eq!(each(groups, "/value"), json!(["false", "true"]));
    assert_eq!(groups[0]["games"].as_u64().unwrap() + groups[1]["games"].as_u64().unwrap(), 40);
    assert_eq!(
        [0, 1].map(|group| groups[group]["decks"].to_string().contains("Smithy")),
        [false, true]
    );
    here.run("sim --pack dominion --split Smithi").fails(2, "Smithi");
}

#[test]
fn identical_cards_have_no_impact() {
    let here = Folder::new();
    let cards: String = (1..=15).map(|it| format!("2 Twin {it}\n")).collect();
    here.write("twins.rhai", "for n in 1..=15 { minion(`Twin ${n}`).cost(3).stats(3, 3); }");
    here.write("twins.txt", format!("# Class: mage\n{cards}"));
    let (mut held, mut clear) = (0, 0);
    for seed in 0..10 {
        let report = here
            .run(&format!("sim twins.txt --pack twins.rhai --games 1000 --seed {seed} --json"))
            .json();
        let cards = report["decks"]
            .as_array()
            .unwrap()
            .iter()
            .flat_map(|it| it["cards"].as_array().unwrap());
        for card in cards.filter(|it| it["name"] != "The Coin") {
            let [low, high] = ["low", "high"].map(|end| card["impact"][end].as_f64().unwrap());
            (held, clear) = (
                held + u32::from(low < 0.0 && high > 0.0),
                clear + u32::from(card["clear"] == true),
            );
        }
    }
    assert!(
        (274..=296).contains(&held) && clear <= 2,
        "{held} of 300 hold zero, and {clear} are clear"
    );
}

#[test]
fn a_card_that_is_never_played_is_flagged_and_not_scored() {
    let here = Folder::new();
    here.write("dear.rhai", r#"patch("Fireball").cost(11);"#);
    let sim = "sim basic-mage --pack dear.rhai --games 100";
    let report = here.run(&format!("{sim} --json")).json();
    let flagged: Vec<_> = report["decks"][0]["cards"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|it| it["unplayed"] == true)
        .collect();
    assert!(
        matches!(flagged[..], [card] if card["name"] == "Fireball" && card["impact"].is_null()),
        "{flagged:?}"
    );
    assert!(here.run(&format!("{sim} --csv -")).succeeds().contains("Fireball,,,,,unplayed"));
}

#[test]
fn a_draft_says_how_often_each_card_was_taken_when_it_could_be() {
    let here = Folder::new();
    let script = r#"
        zone("deck").common().pile().stocked_with("Gem", "Rock", "Rock", "Rock");
        zone("row").common().visible_to("everyone");
        zone("kept").visible_to("everyone");
        card_type("thing"); thing("Gem"); thing("Rock");
        setup(|| put(top(2), "row"));
        action("grab").card("row").finishes().run(|c| { put(c, "kept"); win(if c == "Gem" { you } else { foe }); });
        stage("main").moves(["grab"]);
        turn(["main"]);
        bot("keen").prefers("grab", "Gem");
    "#;
    here.write("draft/game.rhai", script);
    let report = here.run("sim --pack draft --bots keen --games 200 --json").json();
    let gem = &report["decks"][0]["cards"][0]["taking"];
    assert!((0.4..0.6).contains(&gem["taken"]["value"].as_f64().unwrap()), "{gem}");
    assert_eq!(
        [
            &gem["taken_when_offered"]["value"],
            &gem["win_rate_when_taken"]["value"],
            &gem["first_turn"]
        ],
        [1.0; 3]
    );
}
