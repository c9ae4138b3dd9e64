//! `train`, and the bots that it makes.

use cardwright::engine::{Bot, Game, Setup, Trainer};
use cardwright::packs;

use crate::Folder;

/// Each lays a card in turn, and scores if it is of the last one's colour and higher. It has no evaluation.
const LADDER: &str = r#"
    attribute("colour", ["red", "blue", "green"]);
    stat("rank");
    counter("points").of("player");
    card_type("tile");
    zone("deck").common().pile();
    zone("hand").visible_to("owner");
    zone("last").common().visible_to("everyone");
    zone("bin").common();
    for colour in ["red", "blue", "green"] { for rank in 1..=8 {
        tile(`${colour} ${rank}`).colour(colour).rank(rank);
        zone("deck").stocked_with(`${colour} ${rank}`);
    } }
    setup(|| deal(5));
    action("lay").card("my hand").finishes().run(|c| {
        if game.last.some(|it| it.colour == c.colour && it.rank < c.rank) { you.points += 1; }
        put(game.last, "bin");
        put(c, "last");
        if game.deck.is_empty() { end_game(); } else { draw(1); }
    });
    stage("main").moves(["lay"]);
    turn(["main"]);
    final_score(|p| p.points);
"#;

fn trained_ladder(games: u32) -> Folder {
    let here = Folder::new();
    here.write("ladder/game.rhai", LADDER);
    here.run(&format!("train --pack ladder --out ladder.bot --games {games}")).succeeds();
    here
}

#[test]
fn it_learns_a_game_with_no_evaluation_and_outlives_edits() {
    let here = trained_ladder(6_000);
    let wins = |bot: &str| {
        let sim = format!("sim --pack ladder --bots {bot},random --rotate --games 100 --json");
        here.run(&sim).json()["wins"][0].as_u64().unwrap()
    };
    let before = [wins("trained:ladder.bot"), wins("trained:ladder.bot:4")];
    // Every card, zone and move gets another id.
    let edited = r#"zone("aside"); counter("unused").of("player"); card_type("chip"); chip("Chip"); action("idle");"#;
    here.write("ladder/game.rhai", format!("{edited}{}", LADDER.replace("1..=8", "1..=9")));
    let after = wins("trained:ladder.bot");
    assert!(before.into_iter().chain([after]).all(|wins| wins >= 80), "{before:?}, then {after}");
}

#[test]
fn a_seed_and_a_number_of_games_settle_the_file() {
    let here = Folder::new();
    here.write("ladder/game.rhai", LADDER);
    let train = |options: &str| {
        let said = here.run(&format!("train --pack ladder --out a.bot {options}")).succeeds();
        (said.split(' ').nth(2).unwrap().to_owned(), std::fs::read(here.path("a.bot")).unwrap())
    };
    let (games, timed) = train("--seconds 0.3 --threads 2");
    assert!(train(&format!("--games {games} --threads 1")).1 == timed);
    assert!(train(&format!("--games {games} --seed 1")).1 != timed);
}

#[test]
fn a_file_that_will_not_do_is_refused_with_the_reason() {
    let here = trained_ladder(300);
    let text = std::fs::read_to_string(here.path("ladder.bot")).unwrap();
    for (damaged, message) in [
        (text[..text.len() / 2].to_owned(), "bad.bot is cut short"),
        (text.replace("\"version\": 1", "\"version\": 2"), "has version 2 of the format"),
        (text.replace("\"weights\": \"", "\"weights\": \"AAAA"), "is damaged"),
        ("2 Wisp".to_owned(), "is not a trained bot"),
    ] {
        here.write("bad.bot", damaged);
        here.run("sim --pack ladder --bots trained:bad.bot").fails(2, message);
    }
    here.run("sim --pack ladder --bots trained:gone.bot").fails(2, "gone.bot");
    here.run("sim --pack ladder --bots trained").fails(2, "trained:FILE");
    here.run("sim --bots trained:ladder.bot").fails(1, "was trained on another game, ladder");
    here.run("train --pack ladder --out nowhere/a.bot").fails(1, "its folder does not exist");
    here.write("ladder/game.rhai", LADDER.replace("draw(1);", "throw \"oops\";"));
    here.run("train --pack ladder --out a.bot").fails(1, "oops");
}

#[test]
fn the_first_version_of_the_file_still_plays_well() {
    let here = Folder::new();
    here.write("ladder/game.rhai", LADDER);
    here.write("old.bot", include_str!("../fixtures/ladder-1.bot"));
    let report = here
        .run("sim --pack ladder --bots trained:old.bot,random --rotate --games 100 --json")
        .json();
    assert!(report["wins"][0].as_u64().unwrap() >= 80, "{}", report["wins"]);
}

#[test]
fn hidden_cards_change_nothing_that_it_thinks() {
    for name in packs::built_in_names() {
        let pack = packs::load(&[&name]).unwrap();
        let mut trainer = Trainer::new(&pack, &[Setup::default()], 0).unwrap();
        (0..4).for_each(|_| trainer.round(|_| {}).unwrap());
        let (mut bot, mut game) = (
            Bot::trained("new", &trainer.save(), 0).unwrap(),
            Game::new(&pack, &Setup::default()).unwrap(),
        );
        for step in 0..60 {
            let Some(player) = game.decision().and_then(|it| it.player) else { break };
            if let Ok(other) = game.resampled(player, step) {
                assert_eq!(
                    bot.rank(&game).unwrap(),
                    bot.rank(&other).unwrap(),
                    "{name}, step {step}"
                );
            }
            bot.play(&mut game).unwrap();
        }
    }
}
