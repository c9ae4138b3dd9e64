//! What the searches share: the cards on trial, and playing one game with decks that are made for it.

use cardwright_engine::{Bot, Deck, Match, Pack, PoolCard, Setup, Summary, contain};

use crate::play::seat_count;
use crate::{Error, Options, Progress, Result};

/// A table at which every seat has the same bot.
pub struct Table {
    pub seats: usize,
    pub bot: Bot,
    settings: Vec<(String, String)>,
}

impl Table {
    /// `command` is what needs a game with deck lists.
    pub fn new(pack: &Pack, options: &Options, command: &str) -> Result<Self> {
        if !pack.takes_decks() {
            return Err(Error::Options(format!(
                "`{command}` builds decks, and the players of this game bring none; `sim --split CARD` and `sim --sweep` tell what its cards do"
            )));
        }
        let bot = match &options.bots[..] {
            [] => Bot::new("planner", 0)?,
            [bot] => bot.clone(),
            _ => {
                return Err(Error::Options(format!(
                    "`{command}` takes one bot, which plays every seat"
                )));
            }
        };
        let seats = seat_count(pack, 1, &Options { bots: Vec::new(), ..options.clone() })?;
        let table = Self { seats, bot, settings: options.settings.clone() };
        table.seat(pack, vec![pack.random_deck(None, 0)?])?;
        Ok(table)
    }

    fn seat(&self, pack: &Pack, decks: Vec<Deck>) -> cardwright_engine::Result<Match> {
        let mut setup = Setup::default();
        (setup.players, setup.decks, setup.settings) =
            (Some(self.seats), decks, self.settings.clone());
        Match::new(pack, &setup, std::slice::from_ref(&self.bot))
    }

    pub fn play(
        &self,
        pack: &Pack,
        decks: Vec<Deck>,
        seed: u64,
        progress: &Progress,
    ) -> cardwright_engine::Result<Summary> {
        let game = contain(|| self.seat(pack, decks)?.play_while(seed, &|| !progress.is_stopped()));
        progress.count(1);
        game
    }
}

/// 1 for a win and 0 for a loss. A draw is an even share.
pub fn success(game: &Summary, seat: usize) -> f64 {
    let standings = game.standings();
    match standings.iter().any(|it| it.won) || game.one_side {
        true => f64::from(u8::from(standings[seat].won)),
        false => 1.0 / standings.len() as f64,
    }
}

/// The games that ended in a script error.
#[derive(Default)]
pub struct Errors {
    pub count: u64,
    pub first: Option<cardwright_engine::Error>,
}

impl Errors {
    pub fn note<T>(&mut self, game: cardwright_engine::Result<T>) -> Option<T> {
        game.map_err(|error| (self.count += 1, self.first.get_or_insert(error))).ok()
    }

    /// Gives up if hardly any of so many games has been played to its end.
    pub fn check(&self, games: u64) -> Result<()> {
        self.first
            .clone()
            .filter(|_| 10 * self.count > 9 * games)
            .map_or(Ok(()), |error| Err(error.into()))
    }
}

/// The places in the pool of the cards that are named, or else of the newest.
pub fn on_trial(pack: &Pack, pool: &[PoolCard], names: &[String]) -> Result<Vec<usize>> {
    let place = |name: &String| {
        let card = pack.card(name)?;
        let place = pool.iter().position(|it| it.key == card.key);
        place.ok_or_else(|| {
            Error::Options(format!("no deck may hold {}; name the card that makes it", card.name))
        })
    };
    let mut places: Vec<usize> = match names {
        [] => (0..pool.len()).filter(|&card| pool[card].is_newest).collect(),
        names => names.iter().map(place).collect::<Result<_>>()?,
    };
    places.sort_unstable();
    places.dedup();
    match pack.names().last().filter(|_| places.is_empty()) {
        Some(last) => Err(Error::Options(format!(
            "{last} declares and patches no card that a deck may hold; name some cards"
        ))),
        None => Ok(places),
    }
}
