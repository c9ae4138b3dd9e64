//! Spreading games over threads. A game depends on its number alone, and counts can be added in any
//! order, so it does not matter which thread plays which.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Instant;

use cardwright_engine::{Match, contain, share_out};

use super::Experiment;
use super::counter::{CardNames, Counter};
use crate::results::{Add, Counts};
use crate::{Result, Results, Shard};

/// How many quick games a thread takes at a time.
const BATCH: u64 = 32;
/// The most parts of a split.
const MOST_GROUPS: usize = 64;
/// How many tables a thread keeps set up.
const TABLES_KEPT: usize = 512;

/// Lets another thread watch a run, and stop it.
#[derive(Debug, Default)]
pub struct Progress {
    finished: AtomicU64,
    stopped: AtomicBool,
}

impl Progress {
    /// How many games have finished.
    pub fn finished(&self) -> u64 {
        self.finished.load(Ordering::Relaxed)
    }

    pub(crate) fn count(&self, games: u64) {
        self.finished.fetch_add(games, Ordering::Relaxed);
    }

    /// Ends the run soon, with the results of the games that have finished.
    pub fn stop(&self) {
        self.stopped.store(true, Ordering::Relaxed);
    }

    /// Whether [`Progress::stop`] has been called.
    pub fn is_stopped(&self) -> bool {
        self.stopped.load(Ordering::Relaxed)
    }
}

/// The games that are still to be handed out.
struct Queue {
    next: AtomicU64,
    end: u64,
    batch: u64,
}

impl Queue {
    fn take(&self) -> Option<Range<u64>> {
        let first = self.next.fetch_add(self.batch, Ordering::Relaxed);
        (first < self.end).then(|| first..self.end.min(first + self.batch))
    }
}

impl Experiment {
    /// How many games [`Experiment::run`] plays.
    pub fn games(&self, shard: Option<Shard>) -> u64 {
        let numbers = shard.unwrap_or(Shard::WHOLE).numbers(self.plan.games);
        numbers.end - numbers.start
    }

    /// Plays the games, or one shard's share of them.
    ///
    /// # Errors
    /// [`Error::Thread`](crate::Error::Thread) if no thread can be started.
    pub fn run(
        &self,
        shard: Option<Shard>,
        threads: usize,
        progress: &Progress,
    ) -> Result<Results> {
        let shard = shard.unwrap_or(Shard::WHOLE);
        let (counts, seconds) = self.play(shard.numbers(self.plan.games), threads, progress)?;
        Ok(Results { plan: self.plan.clone(), shard, seconds, counts })
    }

    /// The counts of the games with these numbers, and the seconds that they took.
    pub(super) fn play(
        &self,
        numbers: Range<u64>,
        threads: usize,
        progress: &Progress,
    ) -> Result<(Counts, f64)> {
        let games = numbers.end - numbers.start;
        let threads = (threads as u64).min(games).max(1);
        let is_quick = self.plan.entrants.iter().all(|entrant| entrant.bot == "random");
        let batch = if is_quick { (games / threads / 16).clamp(1, BATCH) } else { 1 };
        let queue = Queue { next: AtomicU64::new(numbers.start), end: numbers.end, batch };
        let names = CardNames::new(self.subjects.iter().map(|subject| &subject.pack));

        let started = Instant::now();
        let work = |_| self.work(&names, &queue, progress);
        let shares = share_out(0..threads, threads as usize, work)?;
        let seconds = started.elapsed().as_secs_f64();

        let mut counts = Counts::new(&self.plan);
        for share in shares {
            counts.add(&share?);
        }
        check_groups(counts.groups.len())?;
        Ok((counts, seconds))
    }

    fn work(&self, names: &CardNames, queue: &Queue, progress: &Progress) -> Result<Counts> {
        let mut counter = Counter::new(&self.plan, names);
        let mut tables: Vec<Option<(usize, Vec<Match>)>> =
            vec![None; self.schedule.tables().min(TABLES_KEPT)];
        let (mut seating, mut games) = (Vec::new(), Vec::new());
        let mut groups: BTreeMap<String, Counter> = BTreeMap::new();
        'playing: while let Some(numbers) = queue.take() {
            for number in numbers.clone() {
                let table = self.schedule.table_of(number);
                let kept = &mut tables[table % TABLES_KEPT];
                if kept.as_ref().is_none_or(|(kept, _)| *kept != table) {
                    let matches = self.subjects.iter().map(|subject| self.seat(subject, table));
                    *kept = Some((table, matches.collect::<Result<_>>()?));
                }
                let matches = kept.iter().flat_map(|(_, matches)| matches);
                games.clear();
                games.extend(matches.map(|table| {
                    contain(|| {
                        #[cfg(test)]
                        assert_ne!(self.seed_of(number), tests::PANICKING_SEED);
                        table.play_while(self.seed_of(number), &|| !progress.is_stopped())
                    })
                }));
                if progress.is_stopped() {
                    break 'playing;
                }
                seating.clear();
                seating.extend(self.schedule.seating(table));
                counter.count(number, &seating, &games);
                if let Some((_, matches)) = kept.as_ref().filter(|_| self.fact.is_some())
                    && let Some(group) = self.group_of(&matches[0], number)?
                {
                    let counter =
                        groups.entry(group).or_insert_with(|| Counter::new(&self.plan, names));
                    counter.count(number, &seating, &games);
                    check_groups(groups.len())?;
                }
            }
            progress.count(numbers.end - numbers.start);
        }
        let groups = groups.into_iter().map(|(value, counter)| (value, counter.finish())).collect();
        Ok(Counts { groups, ..counter.finish() })
    }
}

fn check_groups(count: usize) -> Result<()> {
    match count {
        ..=MOST_GROUPS => Ok(()),
        _ => Err(crate::Error::Options(format!(
            "the split has more than {MOST_GROUPS} values; ask for something coarser"
        ))),
    }
}

#[cfg(test)]
mod tests {
    use cardwright_engine::Source;

    use super::*;
    use crate::play::SEEDS_PER_RUN;
    use crate::{Options, Subject};

    /// In this crate's own tests, the game with this seed panics: game 3 of the run with seed 666.
    pub const PANICKING_SEED: u64 = 666 * SEEDS_PER_RUN + 3;

    #[test]
    fn a_panic_costs_one_game() {
        let script = r#"action("prevail").run(|| win(you)); stage("main").moves(["prevail"]); turn(["main"]);"#;
        let sources = vec![Source::new("easy").script("game.rhai", script)];
        let subject = Subject::new(sources, |_| Ok(Vec::new())).unwrap();
        let options = Options { games: 10, seed: 666, ..Options::default() };
        let (experiment, progress) =
            (Experiment::new(subject, None, &options).unwrap(), Progress::default());
        let results = experiment.run(None, 2, &progress).unwrap();
        let [failed] = results.failures(false) else { panic!("expected one failure") };
        assert_eq!((progress.finished(), failed.games, failed.first_game), (10, 1, 3));
        assert!(failed.error.starts_with("internal error"), "{}", failed.error);
    }
}
