//! Games one by one, for those who do their own counting.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use cardwright_engine::{Match, Summary, contain, share_out};
use serde::Serialize;

use super::{Experiment, Progress};
use crate::{Result, Shard};

/// The most games that a thread takes at a time.
const BATCH: u64 = 256;

/// How one game went for one seat. It serialises to a flat row of a table.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Record {
    game: u64,
    seed: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    patched: Option<bool>,
    player: String,
    seat: String,
    deck: String,
    bot: String,
    won: Option<bool>,
    rank: Option<u8>,
    score: Option<i64>,
    turns: Option<u32>,
    rounds: Option<u32>,
    moves: Option<u64>,
    ending: Option<String>,
    error: Option<String>,
    /// Under `sweep.NAME` and `measure.NAME`.
    #[serde(flatten)]
    more: BTreeMap<String, serde_json::Value>,
}

impl Experiment {
    /// Plays the games of [`Experiment::run`], and gives a record for each seat of each, in order.
    ///
    /// # Errors
    /// As for [`Experiment::run`].
    pub fn records(
        &self,
        shard: Option<Shard>,
        threads: usize,
        progress: &Progress,
    ) -> Result<Vec<Record>> {
        let numbers = shard.unwrap_or(Shard::WHOLE).numbers(self.plan.games);
        let batch = (self.games(shard) / threads.max(1) as u64 / 16).clamp(1, BATCH);
        let play = |first: u64| -> Result<Vec<Record>> {
            let (mut tables, mut records) = (BTreeMap::<_, Match>::new(), Vec::new());
            for number in first..numbers.end.min(first + batch) {
                for (pack, subject) in self.subjects.iter().enumerate() {
                    let key = (pack, self.schedule.table_of(number));
                    let table = match tables.entry(key) {
                        Entry::Occupied(known) => known.into_mut(),
                        Entry::Vacant(new) => new.insert(self.seat(subject, key.1)?),
                    };
                    let go_on = || !progress.is_stopped();
                    let game = contain(|| table.play_while(self.seed_of(number), &go_on));
                    records.extend(self.rows(number, pack, &game).filter(|_| go_on()));
                }
                progress.count(1);
            }
            Ok(records)
        };
        let firsts = numbers.clone().step_by(batch as usize).take_while(|_| !progress.is_stopped());
        let batches = share_out(firsts, threads, play)?;
        Ok(batches.into_iter().collect::<Result<Vec<_>>>()?.into_iter().flatten().collect())
    }

    fn rows(
        &self,
        number: u64,
        pack: usize,
        game: &cardwright_engine::Result<Summary>,
    ) -> impl Iterator<Item = Record> {
        let seating = self.schedule.seating(self.schedule.table_of(number));
        seating.enumerate().map(move |(seat, entrant)| {
            let (entrant, played) = (&self.plan.entrants[entrant], game.as_ref().ok());
            let standing = played.map(|game| game.standings()[seat]);
            let swept =
                self.plan.point.iter().flat_map(|point| &point.values).map(|(name, text)| {
                    let typed = text.parse::<i64>().map(Into::into);
                    let typed = typed.or_else(|_| text.parse::<bool>().map(Into::into));
                    let value = typed.unwrap_or_else(|_| text.as_str().into());
                    (format!("sweep.{name}"), value)
                });
            let names = self.subjects[pack].pack.measures().into_iter().enumerate();
            let measures = names.map(|(at, name)| {
                (format!("measure.{name}"), played.and_then(|it| it.measures[at][seat]).into())
            });
            Record {
                game: number,
                seed: self.seed_of(number),
                patched: (self.subjects.len() > 1).then_some(pack == 1),
                player: format!("p{}", seat + 1),
                seat: self.plan.seats[seat].clone(),
                deck: entrant.name.clone(),
                bot: entrant.bot.clone(),
                won: standing.map(|it| it.won),
                rank: standing.map(|it| it.rank),
                score: standing.and_then(|it| it.score),
                turns: played.map(|it| it.turns),
                rounds: played.map(|it| it.rounds),
                moves: played.map(|it| it.moves),
                ending: played.and_then(Summary::ending).map(str::to_owned),
                error: game.as_ref().err().map(ToString::to_string),
                more: swept.chain(measures).collect(),
            }
        })
    }
}
