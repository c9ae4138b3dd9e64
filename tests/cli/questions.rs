//! `balance`, `optimize` and `combos`.

use serde_json::{Value, json};

use crate::Folder;
use crate::sim::timeless;

/// A race in which a card's fair cost is a third of its points.
const SPRINT: &str = r#"
    zone("deck").pile().refills_from("graveyard");
    zone("hand").visible_to("owner");
    zone("graveyard").visible_to("everyone");
    counter("score").of("player").range(-99, 999);
    stat("points");
    card_type("step").stats("points");
    deck_rules().size(18).copies(2).defaults(["plain"]);
    for n in 1..=24 { step(`Step ${n}`).cost(1 + n % 4).stats(3 * (1 + n % 4) + n % 3); }
    action("play").card("my hand").finishes().requires(|c| c.cost < 9)
        .run(|c| { play(c); you.score += c.points - 3 * c.cost + 2; if you.score >= 18 { win(you); } });
    action("rest").finishes().requires(|| !exists("my hand cost<9"));
    stage("draw", || draw(1));
    stage("main").moves(["play", "rest"]);
    turn(["draw", "main"]);
    turn_limit(60);
"#;

const SET: &str = r#"
    step("Bargain").cost(1).stats(10);
    step("Swindle").cost(4).stats(7);
    step("Honest").cost(6).stats(19);
    step("Twin").cost(2).stats(7);
    step("Ornament").cost(9).stats(28);
"#;

fn sprint() -> Folder {
    let here = Folder::new();
    here.write("sprint/game.rhai", SPRINT);
    here.write("set.rhai", SET);
    here.write(
        "sprint/decks/plain.txt",
        (1..=9).map(|it| format!("2 Step {it}\n")).collect::<String>(),
    );
    here
}

fn named<'a>(report: &'a Value, name: &str) -> &'a Value {
    report["cards"].as_array().unwrap().iter().find(|card| card["name"] == name).unwrap()
}

#[test]
fn balance_ranks_a_set_and_finds_what_its_cards_should_cost() {
    let report = sprint()
        .run("balance --pack sprint --pack set.rhai --bots random --games 12000 --json")
        .json();
    let verdicts = ["Bargain", "Swindle", "Honest", "Twin", "Ornament"]
        .map(|it| &named(&report, it)["verdict"]);
    assert_eq!(verdicts, ["strong", "weak", "fair", "fair", "unplayed"], "{report}");
    assert_eq!(
        ["Bargain", "Swindle", "Honest"].map(|it| &named(&report, it)["suggested_cost"]),
        [3, 2, 6],
        "{report}"
    );
    assert_eq!([&report["cards"][0]["name"], &report["cards"][4]["name"]], ["Bargain", "Ornament"]);
    assert_eq!(named(&report, "Twin")["against"], "Step 1");
    let games = |name| named(&report, name)["effect"]["games"].as_u64().unwrap();
    assert!(games("Honest") > games("Bargain"), "the open verdict gets more games: {report}");
}

#[test]
fn a_patched_card_is_measured_against_itself_as_it_was() {
    let here = sprint();
    // Step 2 is above the pool's mean, so this brings it to about there.
    here.write(
        "nerf.rhai",
        r#"patch("Step 2").points(10); patch("Step 3").text("Only its words change.");"#,
    );
    let balance = "balance --pack sprint --pack nerf.rhai --bots random --games 4000 --json";
    let (own, pool) = (here.run(balance).json(), here.run(&format!("{balance} --pool")).json());
    assert_eq!(
        ["Step 2", "Step 3"].map(|it| &named(&own, it)["verdict"]),
        ["weak", "fair"],
        "{own}"
    );
    assert_eq!(
        [&named(&own, "Step 2")["against"], &named(&pool, "Step 2")["against"]],
        [&json!("Step 2 (before)"), &Value::Null]
    );
    assert_eq!(named(&pool, "Step 2")["verdict"], "fair", "{pool}");
}

#[test]
fn optimize_prints_a_legal_list_that_beats_the_start() {
    let here = sprint();
    let list = here
        .run("optimize plain --pack sprint --pack set.rhai --bots random --games 3000")
        .succeeds();
    assert!(
        list.contains("2x (1) Bargain")
            && !list.contains(") Swindle")
            && list.contains("It beats plain"),
        "{list}"
    );
    here.write("best.txt", list);
    let report = here.run("sim best.txt plain --pack sprint --pack set.rhai --json").json();
    assert!(report["wins"][0].as_u64().unwrap() > 700, "{}", report["wins"]);
}

#[test]
fn each_search_repeats_from_its_seed_and_games_and_has_every_output() {
    let here = sprint();
    for (command, header) in [
        ("balance --bots random", "run,measure"),
        ("optimize --bots random", "run,measure"),
        ("combos", "cards,kind"),
    ] {
        let command = format!("{command} --pack sprint --pack set.rhai --seed 3");
        let timed =
            here.run(&format!("{command} --seconds 0.4 --json --csv a.csv --html a.html")).json();
        let again =
            here.run(&format!("{command} --games {} --threads 1 --json", timed["games"])).json();
        assert_eq!(timeless(timed), timeless(again), "{command}");
        let [csv, html] =
            ["a.csv", "a.html"].map(|it| std::fs::read_to_string(here.path(it)).unwrap());
        assert!(csv.starts_with(header) && html.contains("<h2>"), "{command}");
    }
}

#[test]
fn a_question_that_does_not_suit_the_game_says_so() {
    let here = sprint();
    here.write("empty.rhai", "");
    here.run("balance --pack dominion").fails(2, "the players of this game bring none");
    here.run("optimize --pack hearts").fails(2, "the players of this game bring none");
    here.run("balance Firebal").fails(1, "did you mean `Fireball`?");
    here.run("balance Sheep").fails(2, "no deck may hold Sheep");
    here.run("combos --pack empty.rhai").fails(2, "declares and patches no card");
    here.run("balance --seconds 0").fails(2, "above 0");
}

/// The kind and the cards of each combo, whose scenario must do what it says.
fn combos(here: &Folder, packs: &str, options: &str) -> Vec<String> {
    let report = here.run(&format!("combos {packs} {options} --json")).json();
    let check = |combo: &Value| {
        here.write("combo", combo["scenario"].as_str().unwrap());
        let outcome = here.run(&format!("run combo {packs}"));
        let is_runaway = outcome.status == Some(1) && outcome.stderr.contains("does not end");
        assert!(
            if combo["kind"] == "runaway" { is_runaway } else { outcome.status == Some(0) },
            "{combo}\n{}",
            outcome.stderr
        );
        let mut cards: Vec<&str> =
            combo["cards"].as_array().unwrap().iter().filter_map(Value::as_str).collect();
        cards.sort_unstable();
        format!("{}: {}", combo["kind"].as_str().unwrap(), cards.join(" + "))
    };
    report["combos"].as_array().unwrap().iter().map(check).collect()
}

#[test]
fn combos_finds_loops_of_two_and_three_cards_and_no_larger_forms_of_them() {
    let here = Folder::new();
    let script = r#"
        spell("Boomerang").class("rogue").cost(1).cast(|| { gain_armor(1); create("Boomerang"); });
        minion("Teller").class("rogue").cost(3).stats(1, 1).after("play", ["my", "Boomerang"], || gain_mana(1));
        spell("Toll").class("priest").cost(2).cast(|| { damage(foe.hero, 1); create("Toll"); });
        minion("Bell").class("priest").cost(1).stats(1, 1).aura(["my hand", "Toll"], #{ cost: -1 });
        minion("Rope").class("priest").cost(1).stats(1, 1).after("play", ["my", "Toll"], || gain_mana(1));
        minion("Ping").class("druid").cost(9).stats(1, 9).after("damage", "self", || heal(me, 1));
        minion("Pong").class("druid").cost(9).stats(1, 1).after("heal", |c| c == "Ping", |c| damage(c, 1));
        minion("Bystander").cost(1).stats(1, 1);
    "#;
    here.write("loops.rhai", script);
    for legend in ["Teller", "Bell", "Rope"] {
        here.write(&format!("{legend}.rhai"), format!("patch({legend:?}).rarity(\"legendary\");"));
    }
    let packs = "--pack loops.rhai --pack Teller.rhai --pack Bell.rhai --pack Rope.rhai";
    let found =
        combos(&here, packs, "Boomerang Teller Toll Bell Rope Ping Pong Bystander --games 60");
    let broken: Vec<_> = found.iter().filter(|it| !it.starts_with("burst")).collect();
    assert_eq!(
        broken,
        ["loop: Boomerang + Teller", "loop: Bell + Rope + Toll", "runaway: Ping + Pong"]
    );
}

#[test]
fn combos_finds_a_new_cards_loop_with_an_old_one_and_a_known_burst() {
    let here = Folder::new();
    here.write("spark.rhai", r#"spell("Spark").class("mage").cost(1).cast(|| { damage(foe.hero, 1); create("Spark"); });"#);
    assert_eq!(
        combos(&here, "--pack spark.rhai", "--games 10")[0],
        "loop: Sorcerer's Apprentice + Spark"
    );
    here.write("roar.rhai", r#"patch("Savage Roar").cost(3);"#);
    assert_eq!(
        combos(&here, "--pack roar.rhai", "--games 10")[0],
        "burst: Force of Nature + Savage Roar"
    );
}
