//! What a condition or a number comes to, over every way that chance can go.

use std::collections::BTreeMap;
use std::sync::Arc;

use indexmap::IndexMap;
use num_rational::BigRational;
use num_traits::{One, ToPrimitive, Zero};
use rustc_hash::FxHashMap;

use super::{Distribution, Mean, Odds, Probability};
use crate::error::{Error, Result};
use crate::game::{Game, Output, stop_error};
use crate::kernel::play::{Cx, Dice, Digest, Entry, Question, Stop, Topic};
use crate::kernel::rules::Value;
use crate::kernel::state::State;

/// A stage that waits for chance.
struct Fork {
    /// The state at the start of the stage, and its digest.
    start: (Arc<State>, u128),
    entries: Vec<Entry>,
    question: Arc<Question>,
}

enum Reached {
    /// With a key that it shares only with forks that have the same future.
    Fork(Fork, (u128, u128)),
    /// A player must decide, or the game is over; and the value there, with 1 for true.
    Verdict(i64),
}

struct Search<'a> {
    game: &'a Game,
    expression: &'a str,
    /// Whether it is true or false, once that is known.
    is_condition: Option<bool>,
    go_on: &'a dyn Fn() -> bool,
    /// By the digest of a state at rest.
    verdicts: FxHashMap<u128, i64>,
    cut_short_by: Option<String>,
}

impl Game {
    /// How likely a condition is to hold once the pending random outcome, and all that follow it, are
    /// settled: at the next decision of any player, or the game's end. To ask about a move, make it
    /// on a clone with [manual chance](Game::set_chance_manual). `go_on` is asked before each branch.
    ///
    /// ```
    /// # use cardwright_engine::{Game, Pack, Setup, Source};
    /// let script = r#"
    ///     counter("score").of("player");
    ///     action("throw").finishes().run(|| { for die in 0..2 { you.score += roll(6); } });
    ///     stage("main").moves(["throw"]);
    ///     turn(["main"]);
    /// "#;
    /// let pack = Pack::load(&[Source::new("dice").script("game.rhai", script)])?;
    /// let mut game = Game::new(&pack, &Setup::default())?;
    /// game.set_chance_manual(true)?;
    /// game.act("throw")?;
    /// assert_eq!(game.odds("p1.score == 7", &|| true)?.probability.to_string(), "1/6 = 16.7%");
    /// # Ok::<(), cardwright_engine::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Script`] if the condition or a script fails in any outcome; [`Error::Malformed`] if
    /// the condition is not true or false; [`Error::Refused`] as soon as `go_on` gives false.
    pub fn odds(&self, condition: &str, go_on: &dyn Fn() -> bool) -> Result<Odds> {
        let Distribution { mut outcomes, cut_short_by, .. } =
            self.search(condition, Some(true), go_on)?;
        Ok(Odds { probability: outcomes.remove(1).1, cut_short_by })
    }

    /// Like [`Game::odds`], for a whole number or a condition.
    ///
    /// # Errors
    /// As there.
    pub fn distribution(&self, expression: &str, go_on: &dyn Fn() -> bool) -> Result<Distribution> {
        self.search(expression, None, go_on)
    }

    fn search(
        &self,
        expression: &str,
        is_condition: Option<bool>,
        go_on: &dyn Fn() -> bool,
    ) -> Result<Distribution> {
        let (verdicts, cut_short_by) = (FxHashMap::default(), None);
        let mut search =
            Search { game: self, expression, is_condition, go_on, verdicts, cut_short_by };
        let exact = match self.question.as_ref().filter(|question| question.asking.player.is_none())
        {
            Some(question) => {
                let start = (Arc::clone(self.checkpoint.shared()), Digest::of(&*self.checkpoint));
                search.enumerate(Fork {
                    start,
                    entries: self.entries.copy(),
                    question: Arc::clone(question),
                })?
            }
            None => Some(BTreeMap::from([(search.judge(self)?, BigRational::one())])),
        };
        let (outcomes, mean) = match exact {
            Some(chances) => exactly(&search.completed(chances)),
            None => {
                let hits = search.sample()?;
                by_samples(&search.completed(hits))
            }
        };
        let is_condition = search.is_condition == Some(true);
        let output =
            |value| if is_condition { Output::Bool(value == 1) } else { Output::Int(value) };
        Ok(Distribution {
            outcomes: outcomes.into_iter().map(|(value, chance)| (output(value), chance)).collect(),
            mean: (!is_condition).then_some(mean),
            cut_short_by: search.cut_short_by,
        })
    }
}

fn exactly(chances: &BTreeMap<i64, BigRational>) -> (Vec<(i64, Probability)>, Mean) {
    let float = |exact: &BigRational| exact.to_f64().unwrap_or_default();
    let probability = |exact: &BigRational| Probability::Exact {
        fraction: format!("{}/{}", exact.numer(), exact.denom()),
        value: float(exact),
    };
    let parts =
        chances.iter().map(|(&value, chance)| chance * BigRational::from_integer(value.into()));
    let mean: BigRational = parts.sum();
    let outcomes = chances.iter().map(|(&value, chance)| (value, probability(chance)));
    (outcomes.collect(), Mean::Exact { fraction: mean.to_string(), value: float(&mean) })
}

fn by_samples(hits: &BTreeMap<i64, u32>) -> (Vec<(i64, Probability)>, Mean) {
    let samples = Odds::SAMPLES;
    let average = |of: &dyn Fn(f64) -> f64| {
        hits.iter().map(|(&value, &hits)| of(value as f64) * f64::from(hits)).sum::<f64>()
            / f64::from(samples)
    };
    let value = average(&|it| it);
    let error = (average(&|it| (it - value).powi(2)) / f64::from(samples - 1)).sqrt();
    let outcomes =
        hits.iter().map(|(&value, &hits)| (value, Probability::Sampled { hits, samples }));
    (outcomes.collect(), Mean::Sampled { value, error })
}

fn whole(number: u64) -> BigRational {
    BigRational::from_integer(number.into())
}

impl Search<'_> {
    /// A condition has both of its outcomes, even one that is impossible.
    fn completed<T: Zero>(&self, mut chances: BTreeMap<i64, T>) -> BTreeMap<i64, T> {
        for value in (0..2).filter(|_| self.is_condition == Some(true)) {
            chances.entry(value).or_insert_with(T::zero);
        }
        chances
    }

    /// Goes breadth first, so that forks which can merge are met together. `None` if there are too many.
    fn enumerate(&mut self, first: Fork) -> Result<Option<BTreeMap<i64, BigRational>>> {
        let (mut forks, mut chances, mut branches) =
            (vec![(first, BigRational::one())], BTreeMap::new(), 0);
        for _ in 0..Odds::MOST_IN_A_ROW {
            branches += forks.iter().map(|(fork, _)| fork.question.options.len()).sum::<usize>();
            if branches > Odds::MOST_BRANCHES {
                break;
            }
            let (mut next, mut ahead) = (IndexMap::<_, (Fork, BigRational)>::new(), 0);
            for (Fork { start, entries, question }, chance) in forks {
                let weight =
                    |index: usize| u64::from(question.weights.get(index).copied().unwrap_or(1));
                let share = chance / whole((0..question.options.len()).map(weight).sum());
                let mut hits = BTreeMap::<i64, u64>::new();
                for (index, option) in question.options.iter().enumerate() {
                    let answer = Entry::Answer(question.asking, option.clone());
                    match self.play(
                        &start,
                        entries.iter().cloned().chain([answer]).collect(),
                        None,
                    )? {
                        Reached::Verdict(verdict) => {
                            *hits.entry(verdict).or_default() += weight(index)
                        }
                        Reached::Fork(fork, key) => {
                            ahead += if next.contains_key(&key) {
                                0
                            } else {
                                fork.question.options.len()
                            };
                            let chance = if weight(index) == 1 {
                                share.clone()
                            } else {
                                &share * whole(weight(index))
                            };
                            next.entry(key).or_insert_with(|| (fork, BigRational::zero())).1 +=
                                chance;
                        }
                    }
                }
                if branches + ahead > Odds::MOST_BRANCHES {
                    return Ok(None);
                }
                for (value, hits) in hits {
                    *chances.entry(value).or_insert_with(BigRational::zero) += &share * whole(hits);
                }
            }
            if next.is_empty() {
                return Ok(Some(chances));
            }
            forks = next.into_values().collect();
        }
        Ok(None)
    }

    /// With dice of its own, so that the answer repeats and tells nothing of the game's next rolls.
    fn sample(&mut self) -> Result<BTreeMap<i64, u32>> {
        const STREAM: u64 = 0x0dd5;
        let (start, mut hits) = ((Arc::clone(self.game.checkpoint.shared()), 0), BTreeMap::new());
        for sample in 0..Odds::SAMPLES {
            let dice = Dice::new(Dice::mix(STREAM, sample.into()));
            if let Reached::Verdict(value) =
                self.play(&start, self.game.entries.copy(), Some(dice))?
            {
                *hits.entry(value).or_default() += 1;
            }
        }
        Ok(hits)
    }

    /// Runs a stage with these inputs, and goes on until something is needed.
    fn play(
        &mut self,
        start: &(Arc<State>, u128),
        entries: Vec<Entry>,
        dice: Option<Dice>,
    ) -> Result<Reached> {
        if !(self.go_on)() {
            return Err(Error::Refused("the odds were abandoned".to_owned()));
        }
        let (mut state, mut run) = (State::clone(&start.0), self.game.new_run());
        run.observers.course = dice.is_none().then(Box::default);
        (run.input.entries, run.input.dice) = (entries, dice);
        let mut later_start = None;
        let mut cx = Cx { rules: self.game.rules(), st: &mut state, run: &mut run };
        while cx.step().is_ok() {
            cx.run.input.entries.clear();
            cx.run.input.consumed = 0;
            if let Some(course) = &mut cx.run.observers.course {
                (**course, later_start) = (Default::default(), Some(cx.st.clone()));
            }
        }
        let question = match run.stop.take() {
            Some(Stop::Ask(question)) => Some(Arc::<Question>::from(question)),
            Some(Stop::Over) => None,
            other => return Err(stop_error(other)),
        };
        if let (Some(question), Some(course)) = (&question, &run.observers.course)
            && question.asking.player.is_none()
        {
            let start = later_start.map_or_else(
                || start.clone(),
                |state| {
                    let digest = Digest::of(&state);
                    (Arc::new(state), digest)
                },
            );
            let key = (start.1, course.key(&run.input.entries));
            return Ok(Reached::Fork(
                Fork { start, entries: run.input.entries, question: Arc::clone(question) },
                key,
            ));
        }
        let is_at_rest =
            question.as_ref().is_none_or(|question| question.asking.topic == Topic::Move);
        let key = is_at_rest.then(|| Digest::of(&state));
        if let Some(&verdict) = key.and_then(|key| self.verdicts.get(&key)) {
            return Ok(Reached::Verdict(verdict));
        }
        let verdict = self.judge(&Game {
            question,
            ..Game::at(&self.game.pack, state, self.game.dice.clone())
        })?;
        self.verdicts.extend(key.map(|key| (key, verdict)));
        Ok(Reached::Verdict(verdict))
    }

    fn judge(&mut self, game: &Game) -> Result<i64> {
        if let Some(question) =
            game.question.as_ref().filter(|question| question.asking.topic != Topic::Move)
        {
            self.cut_short_by.get_or_insert_with(|| question.prompt.clone());
        }
        let (value, is_condition) = match (game.value_of(self.expression)?, self.is_condition) {
            (Value::Bool(holds), None | Some(true)) => (holds.into(), true),
            (Value::Int(number), None | Some(false)) => (number, false),
            (other, so_far) => {
                let wanted = match so_far {
                    Some(true) => "true or false",
                    Some(false) => "a whole number in every outcome",
                    None => "true or false, or a whole number",
                };
                let (expression, kind) = (self.expression, other.kind());
                return Err(Error::Malformed(format!(
                    "`{expression}` must be {wanted}, but it is {kind}"
                )));
            }
        };
        self.is_condition = Some(is_condition);
        Ok(value)
    }
}
