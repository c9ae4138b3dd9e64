//! Searching for a better deck, by Thompson sampling: every game is played with the decks that would
//! be best if some plausible worths of the cards were the true ones.

mod belief;
mod shelf;

use std::collections::BTreeMap;

use belief::{Belief, Posterior};
use cardwright_engine::{Deck, share_out};
use serde::Serialize;
use shelf::{List, Shelf};

use super::trials::{Errors, Table, success};
use crate::dice::Dice;
use crate::play::Clock;
use crate::report::Estimate;
use crate::{Budget, Error, Options, Progress, Result, Subject};

/// The games in the first round, and in the longest.
const ROUND: (u64, u64) = (16, 128);
/// One game confirms the result for every so many that search.
const SEARCHING: u64 = 4;
/// A card must be believed to be so much better than another to take its place in the end.
const LEAST_GAIN: f64 = 0.008;

/// The best deck that was found. It serialises to the JSON output.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Optimized {
    pub(crate) packs: Vec<String>,
    pub(crate) bot: String,
    pub(crate) seed: u64,
    pub(crate) games: u64,
    pub(crate) seconds: f64,
    pub(crate) errors: u64,
    pub(crate) first_error: Option<String>,
    /// The name of the deck that it started from.
    pub(crate) start: String,
    /// If not, the deck is that one.
    pub(crate) improved: bool,
    /// The best other deck's share of the wins against it, on fresh seeds.
    pub(crate) win_rate: Option<Estimate>,
    pub(crate) hero: Option<String>,
    pub(crate) cards: BTreeMap<String, usize>,
    pub(crate) changes: Vec<Swap>,
    pub(crate) list: String,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Swap {
    pub name: String,
    pub copies: i64,
    /// The win rate that a copy gains over the starting deck's average card.
    pub effect: Estimate,
}

impl Optimized {
    /// Starts from the subject's first deck, and plays against its others; with none, against other
    /// forms of itself. Of the options, the games do not count.
    ///
    /// # Errors
    /// [`Error::Options`] for a game without deck lists or without rivals; [`Error::Engine`] for a
    /// script error that ends nearly every game.
    pub fn search(
        subject: &Subject,
        options: &Options,
        budget: Budget,
        progress: &Progress,
    ) -> Result<Self> {
        let (clock, pack) = (Clock::start(budget, progress), &subject.pack);
        let table = Table::new(pack, options, "optimize")?;
        if table.seats < 2 {
            return Err(Error::Options(
                "`optimize` plays decks against each other, so it needs two players".to_owned(),
            ));
        }
        let start = subject
            .decks_in_play()?
            .into_iter()
            .next()
            .map_or_else(|| pack.random_deck(None, options.seed), Ok)?;
        let (shelf, rivals) =
            (Shelf::new(pack, &start), subject.decks.get(1..).unwrap_or_default());
        // After those of the cards come a coefficient for each seat, and one for each rival.
        let (terms, size) = (shelf.doubts.len(), start.size());
        let mut belief =
            Belief::new(&[shelf.doubts.clone(), vec![0.5; table.seats + rivals.len()]].concat());
        let (mut games, mut errors, mut best) = (0, Errors::default(), shelf.start.clone());
        let whole = |games: u64| games + games / SEARCHING;
        let mut posterior = belief.posterior();
        loop {
            let more = (games / 4).clamp(ROUND.0, ROUND.1) / (2 * SEARCHING) * (2 * SEARCHING);
            // Time must be left to confirm these games and the next.
            if !clock.allows(games, whole(games + more) - games)
                || budget.games.is_some_and(|most| whole(games) >= most)
            {
                break;
            }
            let play = |number: u64| {
                let dice = &mut Dice::new(options.seed, number);
                let (seat, rival) = (number as usize % table.seats, dice.below(rivals.len()));
                let mut tried = || {
                    shelf.improved(&best, &shelf.worths(&posterior.sample(dice)), size * 2 / 5, 0.0)
                };
                let (own, other) = (tried(), rivals.is_empty().then(tried));
                let foe = other
                    .as_ref()
                    .map_or_else(|| Ok(rivals[rival].clone()), |list| shelf.deck("", list))?;
                let game = table.play(
                    pack,
                    seated(shelf.deck("", &own)?, &foe, seat, table.seats),
                    dice.seed(),
                    progress,
                )?;
                let mut inputs = vec![0.0; terms + table.seats + rivals.len()];
                shelf.count_drawn(&game, (seat, &own), 1.0, &mut inputs);
                inputs[terms + seat] = 1.0;
                match &other {
                    Some(list) => (0..table.seats).filter(|&it| it != seat).for_each(|it| {
                        shelf.count_drawn(
                            &game,
                            (it, list),
                            -1.0 / (table.seats - 1) as f64,
                            &mut inputs,
                        )
                    }),
                    None => inputs[terms + table.seats + rival] = 1.0,
                }
                Ok((inputs, success(&game, seat) - 1.0 / table.seats as f64))
            };
            let played = share_out(games..games + more, budget.threads, play)?;
            if progress.is_stopped() {
                break;
            }
            played
                .into_iter()
                .filter_map(|game| errors.note(game))
                .for_each(|(inputs, result)| belief.observe(&inputs, result));
            games += more;
            errors.check(games)?;
            posterior = belief.posterior();
            let worths = shelf.worths(&posterior.mean);
            let kept =
                |card: usize| worths[card] + if shelf.start[card] > 0 { LEAST_GAIN } else { 0.0 };
            best =
                shelf.improved(&best, &(0..worths.len()).map(kept).collect::<Vec<_>>(), size, 1e-9);
        }

        let found = shelf.deck(&format!("{} optimized", start.name()), &best)?;
        let confirm = |number: u64| {
            let (seat, seed) =
                (number as usize % table.seats, Dice::new(!options.seed, number).seed());
            let game = table.play(
                pack,
                seated(found.clone(), &start, seat, table.seats),
                seed,
                progress,
            )?;
            Ok(game.standings().iter().any(|it| it.won).then(|| game.standings()[seat].won))
        };
        let fresh =
            if best == shelf.start || progress.is_stopped() { 0 } else { games / SEARCHING };
        let mut confirmed = share_out(0..fresh, budget.threads, confirm)?;
        confirmed.retain(|game| game.is_ok() || !progress.is_stopped());
        let wins: Vec<bool> = confirmed.into_iter().filter_map(|game| errors.note(game)?).collect();
        let win_rate =
            Estimate::share(wins.iter().filter(|&&won| won).count() as u64, wins.len() as u64);
        let improved = win_rate.is_some_and(|it| it.value > 1.0 / table.seats as f64);
        let deck = if improved { &found } else { &start };
        Ok(Self {
            packs: pack.names().to_vec(),
            bot: table.bot.to_string(),
            seed: options.seed,
            games: whole(games),
            seconds: clock.seconds(),
            errors: errors.count,
            first_error: errors.first.map(|error| error.to_string()),
            start: start.name().to_owned(),
            improved,
            win_rate,
            hero: deck.faction().map(str::to_owned),
            cards: deck.cards().map(|(card, copies)| (card.to_owned(), copies)).collect(),
            changes: if improved { changes(&shelf, &best, &posterior, games) } else { Vec::new() },
            list: deck.list(pack),
        })
    }
}

fn seated(own: Deck, other: &Deck, seat: usize, seats: usize) -> Vec<Deck> {
    let mut decks = vec![other.clone(); seats];
    decks[seat] = own;
    decks
}

/// The cards whose numbers have changed, best first.
fn changes(shelf: &Shelf, list: &List, posterior: &Posterior, games: u64) -> Vec<Swap> {
    let size = list.iter().sum::<usize>() as f64;
    let swap =
        |card: usize| {
            let mut inputs = vec![0.0; posterior.mean.len()];
            shelf.count(card, 1.0, &mut inputs);
            shelf.start.iter().enumerate().for_each(|(other, &copies)| {
                shelf.count(other, -(copies as f64) / size, &mut inputs)
            });
            let value = inputs.iter().zip(&posterior.mean).map(|(a, b)| a * b).sum();
            let (name, copies) =
                (shelf.cards[card].key.clone(), list[card] as i64 - shelf.start[card] as i64);
            Swap { name, copies, effect: Estimate::normal(value, posterior.doubt(inputs), games) }
        };
    let mut swaps: Vec<Swap> =
        (0..list.len()).filter(|&card| list[card] != shelf.start[card]).map(swap).collect();
    swaps.sort_by(|a, b| {
        b.copies.signum().cmp(&a.copies.signum()).then(b.effect.value.total_cmp(&a.effect.value))
    });
    swaps
}
