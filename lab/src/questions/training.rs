//! Teaching a bot to play a pack.

use cardwright_engine::{Deck, Practice, Setup, Trainer, share_out};

use crate::play::{Clock, seat_count};
use crate::{Budget, Options, Progress, Result, Subject};

/// The most pairings of decks that are trained on.
const MOST_TABLES: usize = 256;

/// What came of training.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Trained {
    /// The file for [`Bot::trained`](cardwright_engine::Bot::trained).
    pub text: String,
    /// How many games it played.
    pub games: u64,
    /// How many of them ended in a script error.
    pub errors: u64,
    /// The first such error.
    pub first_error: Option<cardwright_engine::Error>,
    /// How long it took.
    pub seconds: f64,
}

/// Learns to play by self-play: with the subject's decks, or if it has none with all of its pack's.
/// Of the options, the games and the bots do not count.
///
/// # Errors
/// As for [`Experiment::new`](crate::Experiment::new), and a script error that ends most games.
pub fn train(
    subject: &Subject,
    options: &Options,
    budget: Budget,
    progress: &Progress,
) -> Result<Trained> {
    let clock = Clock::start(budget, progress);
    let mut trainer = Trainer::new(&subject.pack, &setups(subject, options)?, options.seed)?;
    let mut finished = Ok(Vec::new());
    while finished.is_ok()
        && !clock.is_out()
        && budget.games.is_none_or(|games| trainer.games() < games)
    {
        let before = trainer.games();
        // It stops only where a game has just ended, so that their number tells where.
        while finished.is_ok() && trainer.games() == before && !progress.is_stopped() {
            trainer.round(|tables| {
                finished = share_out(tables.iter_mut(), budget.threads, Practice::play)
            })?;
        }
        progress.count(trainer.games() - before);
    }
    let (errors, first_error) = finished.map(|_| trainer.failures())?;
    let (text, games, seconds) = (trainer.save(), trainer.games(), clock.seconds());
    Ok(Trained { text, games, errors, first_error: first_error.cloned(), seconds })
}

fn setups(subject: &Subject, options: &Options) -> Result<Vec<Setup>> {
    let pack = &subject.pack;
    let decks: Vec<Deck> = match &subject.decks[..] {
        [] => pack.deck_names().into_iter().filter_map(|name| pack.deck(name).ok()).collect(),
        given => given.to_vec(),
    };
    let seats = seat_count(pack, decks.len(), &Options { bots: Vec::new(), ..options.clone() })?;
    let setup = |table: usize| {
        let mut setup = Setup::default();
        (setup.players, setup.settings) = (Some(seats), options.settings.clone());
        let deck = |seat: usize| {
            decks.get((table + seat * (table / decks.len().max(1))) % decks.len().max(1))
        };
        setup.decks = (0..seats).filter_map(deck).cloned().collect();
        setup
    };
    Ok((0..(decks.len() * decks.len()).clamp(1, MOST_TABLES)).map(setup).collect())
}
