//! Playing one round of a trial, here or in parts on other machines.

use std::ops::Range;

use cardwright_engine::{Pack, PoolCard, share_out};
use serde::{Deserialize, Serialize};

use super::evidence::Reading;
use super::pairing::{Draw, Entry};
use super::{Docket, yardstick};
use crate::dice::Dice;
use crate::questions::trials::{Table, on_trial};
use crate::{Error, Options, Progress, Result, Subject};

/// What a pair of games says of each entry in it.
pub type Readings = Vec<(usize, Reading)>;
pub type Played = cardwright_engine::Result<Readings>;
/// Has the parts of a round played, and gives their results in the same order.
pub type Farm<'a> = &'a dyn Fn(Vec<String>) -> Result<Vec<String>>;

/// All that the rounds before it have settled.
#[derive(Clone, Serialize, Deserialize)]
pub struct Round {
    pub entries: Vec<Entry>,
    pub is_filler: Vec<bool>,
    /// Gives the cards their costs for this round.
    pub script: String,
    pub pairs: Range<u64>,
}

/// What all rounds share. It follows from the subject, the docket and the options.
pub struct Court {
    pub subject: Subject,
    pub table: Table,
    /// The cards that decks may hold, and after those the earlier forms of some.
    pub pool: Vec<PoolCard>,
    pub in_pool: usize,
    /// The cards on trial, each with its relative.
    pub cards: Vec<(usize, Option<usize>)>,
    /// For each card of the pool, its place among the pack's.
    numbers: Vec<u16>,
    pub seed: u64,
}

impl Court {
    pub fn new(subject: &Subject, docket: &Docket, options: &Options) -> Result<Self> {
        let (mut pool, table) =
            (subject.pack.pool(), Table::new(&subject.pack, options, "balance")?);
        let (cards, in_pool) = (on_trial(&subject.pack, &pool, &docket.cards)?, pool.len());
        let subject = subject.keeping_originals()?;
        let relatives = if docket.uses_relatives {
            yardstick::relatives(&subject.pack, &mut pool, &cards)
        } else {
            vec![None; cards.len()]
        };
        let keys: Vec<String> = subject.pack.cards().into_iter().map(|card| card.key).collect();
        let number = |card: &PoolCard| keys.iter().position(|key| *key == card.key).unwrap_or(0);
        let numbers = pool.iter().map(|card| number(card) as u16).collect();
        let cards = cards.into_iter().zip(relatives).collect();
        Ok(Self { subject, table, pool, in_pool, cards, numbers, seed: options.seed })
    }

    /// `pack` has the round's script on top.
    fn pair(&self, pack: &Pack, round: &Round, number: u64, progress: &Progress) -> Played {
        let Round { entries, is_filler, .. } = round;
        let draw = Draw { pack, pool: &self.pool, entries, is_filler };
        let pair = draw.pair(self.table.seats, &mut Dice::new(self.seed, number))?;
        let [one, other] =
            pair.decks.clone().map(|decks| self.table.play(pack, decks, pair.seed, progress));
        Ok(pair.readings(entries, &self.numbers, &[one?, other?]).collect())
    }

    pub fn play(
        &self,
        pack: &Pack,
        round: &Round,
        threads: usize,
        progress: &Progress,
    ) -> Result<Vec<Played>> {
        let play = |number| self.pair(pack, round, number, progress);
        Ok(share_out(round.pairs.clone(), threads, play)?)
    }

    /// Gives what [`Court::play`] would.
    pub fn farm_out(
        &self,
        pack: &Pack,
        round: &Round,
        (farm, parts): (Farm, usize),
        progress: &Progress,
    ) -> Result<Vec<Played>> {
        let Range { start, end } = round.pairs;
        let size = (end - start).div_ceil(parts.max(1) as u64);
        let part =
            |first: u64| written(&Round { pairs: first..end.min(first + size), ..round.clone() });
        let mut pairs: Vec<Option<Readings>> = Vec::new();
        for result in farm((start..end).step_by(size as usize).map(part).collect())? {
            pairs.extend(serde_json::from_str::<Vec<_>>(&result).map_err(|_| foreign())?);
        }
        let is_stray = |(entry, _): &(usize, Reading)| *entry >= round.entries.len();
        if pairs.len() as u64 != end - start || pairs.iter().flatten().flatten().any(is_stray) {
            return Err(foreign());
        }
        // A pair that failed is played again here, to have its error whole.
        let whole = |(number, pair): (u64, Option<Readings>)| match pair {
            Some(readings) => (progress.count(2), Ok(readings)).1,
            None => self.pair(pack, round, number, progress),
        };
        Ok((start..end).zip(pairs).map(whole).collect())
    }

    /// The other end of [`Court::farm_out`].
    pub fn play_part(&self, part: &str, progress: &Progress) -> Result<String> {
        let round: Round = serde_json::from_str(part).map_err(|_| foreign())?;
        let cards = round.entries.iter().map(|entry| (entry.card, entry.relative));
        if round.is_filler.len() != self.pool.len() || !cards.eq(self.cards.iter().copied()) {
            return Err(foreign());
        }
        let played =
            self.play(&self.subject.with_script(&round.script)?.pack, &round, 1, progress)?;
        Ok(written(&played.into_iter().map(Result::ok).collect::<Vec<_>>()))
    }
}

fn written(part: &impl Serialize) -> String {
    serde_json::to_string(part).expect("numbers and text can be written as JSON")
}

fn foreign() -> Error {
    Error::Shard("a part is damaged, or is from another trial or version".to_owned())
}
