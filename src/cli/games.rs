//! The options that say how games are set up and played, which the lab's commands share.

use std::ffi::OsString;

use cardwright_engine::{Deck, Pack, cores};
use cardwright_lab::Options;
use cardwright_repl::files::{find_bot, find_deck_os};
use clap::value_parser;

use super::{Failure, Result};

#[derive(clap::Args)]
#[group(id = "table")]
pub struct Args {
    /// Settles every game
    #[arg(long, value_name = "S", default_value_t = 0)]
    pub seed: u64,
    /// How many sit at each table, if the game leaves that open
    #[arg(long, value_name = "N")]
    players: Option<usize>,
    /// Gives one of the pack's settings a value. It may be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = setting)]
    set: Vec<(String, String)>,
    /// How many threads play. It never changes the results [default: one for each core]
    #[arg(long, value_name = "T", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

fn setting(text: &str) -> std::result::Result<(String, String), &'static str> {
    text.split_once('=')
        .map(|(name, value)| (name.to_owned(), value.to_owned()))
        .ok_or("write it as NAME=VALUE")
}

impl Args {
    pub fn options(&self, pack: &Pack, bots: &[String]) -> Result<Options> {
        let bot = |name: &String| {
            find_bot(pack, name, 0).map_err(|error| {
                Failure::Usage(format!("invalid value '{name}' for '--bots': {error}"))
            })
        };
        let mut options = Options::default();
        (options.seed, options.players) = (self.seed, self.players);
        options.settings.clone_from(&self.set);
        options.bots = bots.iter().map(bot).collect::<Result<_>>()?;
        Ok(options)
    }

    pub fn threads(&self) -> usize {
        self.threads.map_or_else(cores, usize::from)
    }
}

/// The decks that are given. If there are none, the default decks must be legal.
pub fn decks(given: &[OsString], pack: &Pack) -> cardwright_engine::Result<Vec<Deck>> {
    if given.is_empty() {
        pack.default_decks()?;
    }
    given.iter().map(|deck| find_deck_os(pack, deck)).collect()
}

/// Options that do not suit the game are a mistake in the command line.
pub fn as_failure(error: cardwright_lab::Error) -> Failure {
    match error {
        cardwright_lab::Error::Options(message) => Failure::Usage(message),
        other => other.into(),
    }
}
