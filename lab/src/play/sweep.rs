//! The same games for each of some values of a setting or a card's stat.

use std::str::FromStr;

use super::{Budget, Clock, Experiment, Options, Progress, Subject};
use crate::results::{Add, Counts, Point};
use crate::{Error, Result, Results, Shard};

const MOST_RUNS: usize = 400;

/// A setting or `Card.stat` with its values, written `NAME=3..6` or `NAME=a,b`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Axis {
    name: String,
    values: Vec<String>,
}

impl FromStr for Axis {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let refuse = |message: &str| Error::Options(message.to_owned());
        let (name, list) = text
            .rsplit_once('=')
            .filter(|it| !it.0.trim().is_empty() && !it.0.ends_with(".."))
            .ok_or_else(|| refuse("write it as NAME=3..6 or NAME=a,b"))?;
        let mut values = Vec::new();
        for part in list.split(',').map(str::trim) {
            match part
                .split_once("..")
                .map(|ends| (ends.0.trim().parse::<i64>(), ends.1.trim().parse::<i64>()))
            {
                Some((Ok(from), Ok(to))) if from <= to => {
                    values.extend((from..=to).take(MOST_RUNS + 1).map(|it| it.to_string()))
                }
                Some(_) => {
                    return Err(refuse(
                        "a range is two whole numbers, the smaller first, as in 3..6",
                    ));
                }
                None if part.is_empty() => return Err(refuse("a value is missing")),
                None => values.push(part.to_owned()),
            }
        }
        Self::new(name.trim(), values)
    }
}

impl Axis {
    /// A setting or `Card.stat` with these values.
    ///
    /// # Errors
    /// [`Error::Options`] if there are none, or one is given twice.
    pub fn new(name: &str, values: Vec<String>) -> Result<Self> {
        let mut numbered = values.iter().enumerate().take(MOST_RUNS);
        match numbered.find(|(at, it)| values[..*at].contains(it)) {
            Some((_, twice)) => Err(Error::Options(format!("the value {twice} is given twice"))),
            None if values.is_empty() => Err(Error::Options(format!("{name} has no values"))),
            None => Ok(Self { name: name.to_owned(), values }),
        }
    }
}

/// An [`Experiment`] for each combination of some values. With no axis, it is just one.
#[derive(Debug)]
pub struct Sweep {
    runs: Vec<Experiment>,
}

impl Sweep {
    /// Every run has the same seeds. `patched` is as for [`Experiment::new`].
    ///
    /// # Errors
    /// As for [`Experiment::new`]; and for more than two axes, an unknown card or stat, or a value that does not suit it.
    pub fn new(
        subject: &Subject,
        patched: Option<&Subject>,
        axes: &[Axis],
        options: &Options,
    ) -> Result<Self> {
        let count = axes.iter().map(|axis| axis.values.len()).fold(1, usize::saturating_mul);
        let is_fixed = |axis: &&Axis| options.settings.iter().any(|(name, _)| *name == axis.name);
        let problem = match axes {
            [_, _, _, ..] => Some("a sweep is over one or two things".to_owned()),
            [one, other] if one.name == other.name => Some(format!("{} is swept twice", one.name)),
            _ if count > MOST_RUNS => Some(format!("a sweep has at most {MOST_RUNS} runs")),
            _ => axes
                .iter()
                .find(is_fixed)
                .map(|axis| format!("{} is both set and swept", axis.name)),
        };
        problem.map_or(Ok(()), |problem| Err(Error::Options(problem)))?;
        let run = |index: usize| {
            let (mut options, mut script, mut values, mut stride) =
                (options.clone(), String::new(), Vec::new(), count);
            for Axis { name, values: all } in axes {
                stride /= all.len();
                let value = &all[index / stride % all.len()];
                match name.rsplit_once('.') {
                    Some((card, stat)) => script += &patch(subject, card, stat, value)?,
                    None => options.settings.push((name.clone(), value.clone())),
                }
                values.push((name.clone(), value.clone()));
            }
            let patched = patched.map(|it| it.with_script(&script)).transpose()?;
            let mut run = Experiment::new(subject.with_script(&script)?, patched, &options)?;
            let whole = format!("{:016x} {axes:?}", subject.pack.fingerprint());
            run.plan.point =
                (!axes.is_empty()).then_some(Point { index, count, values, whole, script });
            Ok(run)
        };
        Ok(Self { runs: (0..count).map(run).collect::<Result<_>>()? })
    }

    /// Its runs, the last axis changing fastest.
    pub fn runs(&self) -> &[Experiment] {
        &self.runs
    }

    /// Plays each run's games, or one shard's share of them. If the budget's time ends first, all
    /// runs are cut to the same number of games. The budget's games do not count.
    ///
    /// # Errors
    /// As for [`Experiment::run`].
    pub fn run(
        &self,
        shard: Option<Shard>,
        budget: Budget,
        progress: &Progress,
    ) -> Result<Vec<Results>> {
        if budget.time.is_none() || shard.is_some() {
            return self.runs.iter().map(|run| run.run(shard, budget.threads, progress)).collect();
        }
        let clock = Clock::start(Budget { games: None, ..budget }, progress);
        let empty = |run: &Experiment| Results {
            plan: run.plan.clone(),
            shard: Shard::WHOLE,
            seconds: 0.0,
            counts: Counts::new(&run.plan),
        };
        let (mut all, mut played): (Vec<Results>, u64) = (self.runs.iter().map(empty).collect(), 0);
        let (most, round) = (self.runs[0].plan.games, self.runs[0].games_in_a_round());
        while played < most {
            // Whole rounds, so that every deck has had every seat as often.
            let sizes = [played / 2, played / 8, played / 32]
                .map(|it| it.max(budget.threads as u64).next_multiple_of(round).min(most - played));
            let Some(more) = sizes.into_iter().find(|&more| clock.allows(played, more)) else {
                break;
            };
            for (run, results) in self.runs.iter().zip(&mut all) {
                let (counts, seconds) =
                    run.play(played + 1..played + 1 + more, budget.threads, progress)?;
                results.counts.add(&counts);
                results.seconds += seconds;
            }
            played += more;
        }
        all.iter_mut().for_each(|results| results.plan.games = played.max(1));
        Ok(all)
    }
}

/// A line of script that gives a card's stat a value.
fn patch(subject: &Subject, card: &str, stat: &str, value: &str) -> Result<String> {
    let (card, stat) = (subject.pack.card(card.trim().trim_matches('"'))?, stat.trim());
    if value.parse::<i32>().is_err() {
        return Err(Error::Options(format!("a stat is a whole number, not `{value}`")));
    }
    let stats: Vec<&str> =
        card.properties.iter().filter(|it| it.1.is_number()).map(|it| it.0.as_str()).collect();
    let script = format!("patch({:?}).{}({value});\n", card.key, stat.replace(' ', "_"));
    // A stat that is not printed on the card may still be one that it can have.
    let is_name = stat.chars().all(|it| it.is_alphanumeric() || " _".contains(it));
    let is_stat = stats.contains(&stat) || is_name && subject.with_script(&script).is_ok();
    if !is_stat {
        return Err(Error::Options(format!(
            "{} has no stat `{stat}`; it has {}",
            card.name,
            stats.join(", ")
        )));
    }
    Ok(script)
}
