//! Parts of a run, their file format, and putting them together again.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Add, Counts, Plan, Results};
use crate::{Error, Result};

const FORMAT: &str = "cardwright-shard";
/// Goes up when a field changes its meaning or goes away. Every earlier version must still be read.
const VERSION: u64 = 1;
const MOST_SHARDS: u32 = 1_000_000;

/// One of several parts of a run, written `2/8`. They count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Shard {
    index: u32,
    count: u32,
}

impl Shard {
    pub(crate) const WHOLE: Self = Self { index: 1, count: 1 };

    /// The numbers of its games.
    pub(crate) fn numbers(self, games: u64) -> Range<u64> {
        let after = |shards: u32| {
            ((u128::from(games) * u128::from(shards) / u128::from(self.count)) as u64)
                .saturating_add(1)
        };
        after(self.index - 1)..after(self.index)
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let numbers = text
            .split_once('/')
            .and_then(|(index, count)| index.trim().parse().ok().zip(count.trim().parse().ok()));
        match numbers {
            Some((index, count)) if (1..=count).contains(&index) && count <= MOST_SHARDS => {
                Ok(Self { index, count })
            }
            _ => Err(Error::Options(format!(
                "a shard is I/N, with I from 1 to N and N up to {MOST_SHARDS}, not `{text}`"
            ))),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

impl TryFrom<String> for Shard {
    type Error = Error;

    fn try_from(text: String) -> Result<Self> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}

#[derive(Serialize, Deserialize)]
struct File {
    format: String,
    version: u64,
    shard: Shard,
    plan: Plan,
    seconds: f64,
    #[serde(flatten)]
    counts: Counts,
}

impl Results {
    /// What to write, as JSON, for [`Results::read_shards`] to read.
    pub fn as_shard(&self) -> impl Serialize + use<> {
        let Self { plan, shard, seconds, counts } = self.clone();
        File { format: FORMAT.to_owned(), version: VERSION, shard, plan, seconds, counts }
    }

    /// Reads the shards in a text, which may hold several one after another. Errors call it `name`.
    ///
    /// # Errors
    /// [`Error::Shard`] if it holds none, or one that is damaged or from a later version.
    pub fn read_shards(name: &str, text: &str) -> Result<Vec<Self>> {
        let documents = serde_json::Deserializer::from_str(text).into_iter::<Value>();
        let shards = documents.map(|document| match document {
            Ok(document) => Self::read_shard(document),
            Err(error) if error.is_eof() => Err("is cut short".to_owned()),
            Err(error) => Err(format!("is not a shard: {error}")),
        });
        match shards.collect::<Result<Vec<_>, _>>() {
            Ok(shards) if shards.is_empty() => Err(Error::Shard(format!("{name} is empty"))),
            shards => shards.map_err(|problem| Error::Shard(format!("{name} {problem}"))),
        }
    }

    fn read_shard(document: Value) -> Result<Self, String> {
        if document["format"] != FORMAT {
            return Err("is not a shard: those are written by `--shard I/N`".to_owned());
        }
        if let Some(version) = document["version"].as_u64().filter(|&version| version > VERSION) {
            return Err(format!(
                "has version {version} of the shard format, and this program reads up to {VERSION}; merge with a newer one"
            ));
        }
        let File { shard, plan, seconds, counts, .. } =
            File::deserialize(document).map_err(|error| format!("is damaged: {error}"))?;
        if counts.is_sound(&plan) {
            Ok(Self { plan, shard, seconds, counts })
        } else {
            Err("is damaged: its counts do not add up".to_owned())
        }
    }

    /// Adds up all the shards of a run, given in any order with a name for each. The result is that
    /// of the run played whole, but that its time is the sum of theirs.
    ///
    /// # Errors
    /// [`Error::Shard`] if one is missing, doubled, unfinished or from another run.
    pub fn merge(mut shards: Vec<(String, Self)>) -> Result<Self> {
        let refuse = |message: String| Err(Error::Shard(message));
        shards.sort_by_key(|(_, results)| results.shard.index);
        let Some((first_name, first)) = shards.first() else {
            return refuse("there are no shards to merge".to_owned());
        };
        let count = first.shard.count;
        for (name, results) in &shards {
            if let Some(difference) = first.plan.difference(&results.plan) {
                return refuse(format!(
                    "{name} is not from the same run as {first_name}: it has {difference}"
                ));
            }
            if results.shard.count != count {
                return refuse(format!(
                    "{name} is shard {}, but {first_name} is one of {count}",
                    results.shard
                ));
            }
            if !results.is_complete() {
                return refuse(format!(
                    "{name} was stopped after {} games; run shard {} again",
                    results.games(),
                    results.shard
                ));
            }
        }
        if let Some([(one, results), (other, _)]) =
            shards.windows(2).find(|pair| pair[0].1.shard == pair[1].1.shard)
        {
            return refuse(format!(
                "shard {} is given twice: in {one} and in {other}",
                results.shard
            ));
        }
        let is_missing = |index: &u32| {
            shards.binary_search_by_key(index, |(_, results)| results.shard.index).is_err()
        };
        let missing: Vec<String> = (1..=count)
            .filter(is_missing)
            .take(10)
            .map(|index| Shard { index, count }.to_string())
            .collect();
        match (count as usize - shards.len(), missing.join(", ")) {
            (0, _) => {}
            (1, shard) => return refuse(format!("shard {shard} is missing")),
            (all, shards) => {
                return refuse(format!(
                    "{all} shards are missing: {shards}{}",
                    if all > missing.len() { ", ..." } else { "" }
                ));
            }
        }
        let mut whole = Self {
            plan: first.plan.clone(),
            shard: Shard::WHOLE,
            seconds: 0.0,
            counts: Counts::new(&first.plan),
        };
        for (_, results) in &shards {
            whole.seconds += results.seconds;
            whole.counts.add(&results.counts);
        }
        Ok(whole)
    }

    /// Like [`Results::merge`], for shards that may be those of a sweep. Gives each of its runs in order.
    ///
    /// # Errors
    /// As for [`Results::merge`], and if a whole run is missing.
    #[doc(hidden)]
    pub fn merge_runs(shards: Vec<(String, Self)>) -> Result<Vec<Self>> {
        let sweep = |results: &Self| {
            let plan = &results.plan;
            plan.point.as_ref().map(|point| {
                (point.count, point.whole.clone(), plan.seed, plan.games, plan.entrants.clone())
            })
        };
        let Some((first_name, (count, ..))) =
            shards.first().and_then(|it| Some((&it.0, sweep(&it.1)?)))
        else {
            return Ok(vec![Self::merge(shards)?]);
        };
        if let Some((name, _)) = shards.iter().find(|it| sweep(&it.1) != sweep(&shards[0].1)) {
            return Err(Error::Shard(format!("{name} is not from the same sweep as {first_name}")));
        }
        let run = |index: usize| {
            let own = shards
                .iter()
                .filter(|it| it.1.plan.point.as_ref().is_some_and(|it| it.index == index));
            match own.cloned().collect::<Vec<_>>() {
                own if own.is_empty() => Err(Error::Shard(format!(
                    "run {} of the sweep's {count} is missing",
                    index + 1
                ))),
                own => Self::merge(own),
            }
        };
        (0..count.max(1)).map(run).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shards_share_out_every_game_once() {
        for (games, count) in [(10, 3), (2, 5), (1_000, 7), (1, 1)] {
            let numbers: Vec<u64> =
                (1..=count).flat_map(|index| Shard { index, count }.numbers(games)).collect();
            assert_eq!(numbers, (1..=games).collect::<Vec<_>>());
        }
    }

    #[test]
    fn a_shard_counts_from_one() {
        assert_eq!("2/8".parse::<Shard>().unwrap(), Shard { index: 2, count: 8 });
        for bad in ["0/4", "5/4", "1/0", "1", "a/b", "-1/2", "1/99999999999"] {
            assert!(bad.parse::<Shard>().is_err(), "{bad}");
        }
    }
}
