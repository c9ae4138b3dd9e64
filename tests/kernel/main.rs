//! Games defined in script: each part of the kernel in a small made-up game, then the templates and
//! the tutorials through the program.

mod abilities;
mod amending;
mod cookbook;
mod examples;
mod extending;
mod floor;
mod focus;
#[path = "../common/folder.rs"]
mod folder;
mod grid;
mod mana;
mod mistakes;
mod past;
mod piles;
mod players;
mod program;
mod sandbox;
mod skirmish;
mod stack;
mod templates;
mod tutorials;
mod windows;
mod zones;

use cardwright::packs::Packs;
use cardwright_engine::{Bot, Game, Pack, Setup, Source};
use cardwright_repl::scenario::{Case, Runner};

/// What the made-up games share. Each test adds what it is about.
const BASE: &str = r#"
players(2, 8).health(10);
zone("deck").pile();
zone("hand").visible_to("owner");
zone("graveyard").visible_to("everyone");
card_type("spell");
spell("A"); spell("B"); spell("C"); spell("D");
action("play").card("my hand").aims().run(|c| play(c));
action("end").finishes();
stage("main").moves(["play", "end"]);
turn(["main"]);
"#;

/// [`BASE`], with `script` as a pack on top.
#[track_caller]
fn pack(script: &str) -> Pack {
    let sources = [
        Source::new("base").script("game.rhai", BASE),
        Source::new("top").script("top.rhai", script),
    ];
    Pack::load(&sources).unwrap_or_else(|error| panic!("{error}"))
}

fn load_on(base: &str, script: &str) -> cardwright_engine::Result<Pack> {
    let mut sources = Packs::resolve([base]).unwrap().sources().unwrap();
    sources.push(Source::new("top").script("top.rhai", script));
    Pack::load(&sources)
}

/// A built-in pack or a folder, with `script` as a pack on top.
#[track_caller]
fn on_top_of(base: &str, script: &str) -> Pack {
    load_on(base, script).unwrap_or_else(|error| panic!("{error}"))
}

/// A game of its own, without [`BASE`].
#[track_caller]
fn whole_game(script: &str) -> Pack {
    let sources = [Source::new("own").script("game.rhai", script)];
    Pack::load(&sources).unwrap_or_else(|error| panic!("{error}"))
}

/// Runs commands as a scenario, and gives its transcript or its failure.
fn attempt(pack: &Pack, commands: &str) -> Result<String, String> {
    let cases = Case::all_in("test.scenario".as_ref(), commands);
    let [case] = &cases[..] else { panic!("expected one scenario") };
    let report = Runner::new(pack.clone()).unwrap().run(case);
    report.failure.map_or(Ok(report.transcript), Err)
}

#[track_caller]
fn play(pack: &Pack, commands: &str) -> String {
    attempt(pack, commands).unwrap_or_else(|failure| panic!("{failure}"))
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in:\n{text}");
}

/// Plays a game to its end at random, and shows `watch` every decision.
fn random_game(pack: &Pack, setup: &Setup, mut watch: impl FnMut(&Game)) -> Game {
    let mut game = Game::new(pack, setup).unwrap();
    let mut bot = Bot::new("random", setup.seed).unwrap();
    while game.decision().is_some() {
        watch(&game);
        bot.play(&mut game).unwrap();
    }
    game
}
