//! What must hold in every game of every pack, tried on seeded random games.

mod encoding;
mod invariants;
mod leaks;
mod limits;
mod memory;
mod moves;
mod quick;
mod saves;
mod scripts;

use std::sync::LazyLock;

use cardwright::packs::{self, Packs};
use cardwright_engine::{Bot, Game, Pack, Setup, Source};
use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};

static CLASSIC: LazyLock<Pack> = LazyLock::new(|| packs::load(&["classic"]).unwrap());
static MODERN: LazyLock<Pack> = LazyLock::new(|| packs::load(&["modern"]).unwrap());
static MAGIC: LazyLock<Pack> = LazyLock::new(|| packs::load(&["examples/magic"]).unwrap());
static SKIRMISH: LazyLock<Pack> = LazyLock::new(|| packs::load(&["skirmish"]).unwrap());
static TWILIGHT: LazyLock<Pack> = LazyLock::new(|| packs::load(&["twilight"]).unwrap());

/// `quick` seeds, or `CARDWRIGHT_SOAK` times as many.
fn seeds(quick: u64) -> std::ops::Range<u64> {
    0..quick * std::env::var("CARDWRIGHT_SOAK").map_or(1, |times| times.parse().unwrap())
}

/// Random legal decks where the pack has factions, going round all of them; else its own decks.
fn setup(pack: &Pack, seed: u64) -> Setup {
    let (mut setup, factions) = (Setup::default(), pack.factions());
    setup.seed = seed;
    if !factions.is_empty() {
        let faction = |turn: u64| Some(factions[turn as usize % factions.len()]);
        let deck = |turn, seed| pack.random_deck(faction(turn), seed).unwrap();
        setup.decks = vec![deck(seed, 2 * seed), deck(seed / 2 + 4, 2 * seed + 1)];
    }
    setup
}

/// Plays a random game, shows `watch` each decision and its number, and gives the finished game.
fn play(pack: &Pack, setup: &Setup, mut watch: impl FnMut(&Game, usize)) -> Game {
    let (mut game, mut bot) =
        (Game::new(pack, setup).unwrap(), Bot::new("random", setup.seed).unwrap());
    for number in 0.. {
        watch(&game, number);
        if game.outcome().is_some() {
            break;
        }
        bot.play(&mut game)
            .unwrap_or_else(|error| panic!("seed {}, decision {number}: {error}", setup.seed));
    }
    game
}

/// Gives a move or a `pick` as a scenario would.
fn give(game: &mut Game, command: &str) -> cardwright_engine::Result<()> {
    match command.strip_prefix("pick ") {
        Some(answer) => game.pick(answer),
        None => game.act(command),
    }
}

fn pack_of(script: &str) -> Pack {
    Pack::load(&[Source::new("generated").script("game.rhai", script)])
        .unwrap_or_else(|error| panic!("{script}\n{error}"))
}

/// Seeded choices for generating packs and playing them.
struct Picker(TestRng);

impl Picker {
    fn new(seed: u64) -> Self {
        Self(TestRng::from_seed(RngAlgorithm::ChaCha, &seed.to_le_bytes().repeat(4)))
    }

    fn below(&mut self, bound: usize) -> usize {
        self.0.next_u32() as usize % bound
    }

    fn one_of<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }
}

fn classic_with(script: &str) -> cardwright_engine::Result<Pack> {
    let mut sources = Packs::resolve(["classic"]).unwrap().sources().unwrap();
    sources.push(Source::new("extra").script("extra.rhai", script));
    Pack::load(&sources)
}

/// A sandbox with these cards, each written `PLAYER ZONE CARD`.
fn sandbox(pack: &Pack, compile: bool, cards: &[&str]) -> Game {
    let mut setup = Setup::default();
    setup.compile = compile;
    let mut game = Game::sandbox(pack, &setup, &["mage", "warrior"], false).unwrap();
    for card in cards {
        let [player, zone, name] = card.splitn(3, ' ').collect::<Vec<_>>()[..] else {
            panic!("{card}")
        };
        game.add(game.player(player).unwrap(), zone, name, None).unwrap();
    }
    game
}

fn value(game: &Game, expression: &str) -> String {
    game.evaluate(expression).unwrap().to_string()
}
