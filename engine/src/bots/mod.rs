//! Players that the engine supplies. Each decides from what its seat may know, with dice of its own.

mod aims;
mod greedy;
mod habits;
mod kind;
mod life;
mod lookahead;
mod matches;
mod mcts;
mod planner;
mod plans;
mod profile;
mod random;
mod scripted;
mod sight;
mod takes;
#[cfg(test)]
mod tests;
mod trained;
mod tree;

use std::fmt;
use std::panic::{AssertUnwindSafe, RefUnwindSafe, UnwindSafe};
use std::sync::Arc;

use habits::Habits;
use kind::{Chooser, Kind};
use lookahead::Lookahead;
pub use matches::{CardUse, Match, Summary};
use planner::Agenda;
pub use planner::{Feat, FeatKind};
pub use profile::{Profiler, ScriptTime};
use serde::Serialize;
pub use takes::CardTake;
pub use trained::{Practice, Trainer};

use crate::error::{Error, Problem, Result};
use crate::game::Game;
use crate::kernel::play::{Choice, Dice, Question};
use crate::kernel::rules::{BUILT_IN_BOTS, Value};
use crate::pack::Pack;

/// A player for any game. The same name and seed always give the same moves.
///
/// ```
/// # use cardwright_engine::{Bot, Game, Pack, Setup, Source};
/// let script = r#"
///     action("resign").finishes().run(|| win(foe));
///     action("prevail").finishes().run(|| win(you));
///     stage("main").moves(["resign", "prevail"]);
///     turn(["main"]);
/// "#;
/// let pack = Pack::load(&[Source::new("easy").script("game.rhai", script)])?;
/// let mut game = Game::new(&pack, &Setup::default())?;
/// assert_eq!(Bot::new("mcts:100", 7)?.play(&mut game)?, "prevail");
/// # Ok::<(), cardwright_engine::Error>(())
/// ```
#[derive(Clone)]
pub struct Bot {
    kind: Kind,
    dice: Dice,
    habits: Habits,
    /// The arguments of the move that it is giving step by step.
    plan: Vec<Value>,
    agenda: Agenda,
}

// Hosts wrap bots in `catch_unwind`. A plan holds only arguments and answers, which nothing changes in place.
impl UnwindSafe for Bot {}
impl RefUnwindSafe for Bot {}

/// What a bot thinks of one option of a [`Decision`](crate::Decision).
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Ranked {
    /// Its index in [`Decision::options`](crate::Decision::options).
    pub option: usize,
    /// The command that chooses it.
    pub command: String,
    /// Higher is better. [`Bot::score_name`] says what it measures.
    pub score: f64,
}

impl Bot {
    /// The names that [`Bot::new`] knows.
    pub const NAMES: &[&str] = &BUILT_IN_BOTS;

    /// A bot by its name. `greedy:N` looks at N samples of the hidden cards, `mcts:N` runs N
    /// iterations for each decision, and `planner:N` follows N lines of play at a time.
    ///
    /// # Errors
    /// [`Error::Malformed`] for an unknown name or an unsuitable budget.
    pub fn new(name: &str, seed: u64) -> Result<Self> {
        Ok(Self::of_kind(Kind::named(name, &[])?, seed))
    }

    /// Like [`Bot::new`], but it may also be one that the pack declares with `bot`.
    ///
    /// # Errors
    /// As for [`Bot::new`].
    pub fn for_pack(pack: &Pack, name: &str, seed: u64) -> Result<Self> {
        Ok(Self::of_kind(Kind::named(name, &pack.rules().strategies)?, seed))
    }

    /// The names that [`Bot::for_pack`] knows.
    pub fn names_for(pack: &Pack) -> Vec<&str> {
        let own = pack.rules().strategies.iter().map(|it| it.name.as_str());
        Self::NAMES.iter().copied().chain(own).collect()
    }

    /// A bot that plays by what training has saved as `text`. It is called `trained:NAME`.
    ///
    /// # Errors
    /// [`Error::Malformed`] if the text is something else, damaged, or from a later version.
    pub fn trained(name: &str, text: &str, seed: u64) -> Result<Self> {
        let model = Arc::new(trained::Model::read(name, text)?);
        Ok(Self::of_kind(Kind::Trained { model, worlds: None }, seed))
    }

    /// A bot that the host supplies. `choose` is given the real game, hidden cards and all, and a seed
    /// for this decision. It gives an index of [`Decision::options`](crate::Decision::options), and may
    /// not take an answer back.
    pub fn hosted(
        name: &str,
        seed: u64,
        choose: impl Fn(&Game, u64) -> Result<usize> + Send + Sync + 'static,
    ) -> Self {
        let choose = Arc::new(AssertUnwindSafe(Box::new(choose) as Box<Chooser>));
        Self::of_kind(Kind::Hosted { name: name.into(), choose }, seed)
    }

    /// The same bot with the budget that `NAME:N` would give it. A trained bot tries its likeliest
    /// options in N sampled worlds.
    ///
    /// # Errors
    /// [`Error::Malformed`] if it takes no budget, or not that one.
    pub fn with_budget(self, budget: u32) -> Result<Self> {
        Ok(Self { kind: self.kind.with_budget(Some(budget), budget)?, ..self })
    }

    /// A number that tells it from another bot of the same name, such as one that was trained anew.
    /// It is `None` for a bot that its name and the pack settle.
    #[doc(hidden)]
    pub fn fingerprint(&self) -> Option<u64> {
        if let Kind::Trained { model, .. } = &self.kind { Some(model.fingerprint) } else { None }
    }

    fn of_kind(kind: Kind, seed: u64) -> Self {
        Self {
            kind,
            dice: Self::dice(seed),
            habits: Habits::default(),
            plan: Vec::new(),
            agenda: Agenda::default(),
        }
    }

    /// Mixed, so that a host may give a game and its bot the same seed.
    fn dice(seed: u64) -> Dice {
        Dice::new(Dice::mix(seed, 3))
    }

    /// What [`Ranked::score`] means for this bot, in a few words.
    pub fn score_name(&self) -> &'static str {
        match self.kind {
            Kind::Random => "chance of being picked",
            Kind::Greedy { .. } => "lead after the move",
            Kind::Mcts { .. } => "prospects, from 0 to 1",
            Kind::Planner { .. } => "prospects at the end of the turn",
            Kind::Scripted(_) => "how well each suits it",
            Kind::Trained { .. } => "how sure it is, from 0 to 1",
            Kind::Hosted { .. } => "nothing: it only plays",
        }
    }

    /// Answers the pending decision, whoever's it is, and gives the command that would do the same.
    /// A pending random outcome is settled by the bot's dice.
    ///
    /// # Errors
    /// [`Error::Refused`] if nothing is pending; [`Error::Script`] if a script fails.
    pub fn play(&mut self, game: &mut Game) -> Result<String> {
        let index = self.decide(game)?;
        let command = game.exact_command(index)?;
        game.answer(index).map(|()| command)
    }

    /// The options of the pending decision, best first. Neither the game nor the bot changes.
    ///
    /// # Errors
    /// [`Error::Refused`] if nothing is pending; [`Error::Script`] if the pack's evaluation fails.
    pub fn rank(&self, game: &Game) -> Result<Vec<Ranked>> {
        let question = game.answerable()?;
        let listed = game
            .listed(question)
            .into_iter()
            .enumerate()
            .filter(|(_, (_, option))| !option.takes_back);
        let listed: Vec<_> = listed.collect();
        let opinion = self.clone().think(game, question, true)?;
        let total: u64 = listed.iter().map(|(_, (_, option))| option.weight).sum();
        let mut ranked: Vec<(usize, Ranked)> = Vec::new();
        for (option, (index, shown)) in listed {
            let (place, score) = match &opinion {
                Some(opinion) => opinion.of(index),
                None => (0, random::chance_of(question.asking, index, shown.weight, total)),
            };
            ranked.push((place, Ranked { option, command: shown.command, score }));
        }
        ranked.sort_by(|a, b| a.0.cmp(&b.0).then(b.1.score.total_cmp(&a.1.score)));
        Ok(ranked.into_iter().map(|(_, ranked)| ranked).collect())
    }

    /// The index of its answer among the question's options.
    fn decide(&mut self, game: &Game) -> Result<usize> {
        let question = game.answerable()?;
        if let (Kind::Hosted { name, choose }, Some(_)) = (&self.kind, question.asking.player) {
            let index = game.index_of((choose.0)(game, self.dice.seed())?)?;
            return match question.options[index] {
                Choice::TakeBack => Err(Error::Refused(format!("`{name}` may take nothing back"))),
                _ => Ok(index),
            };
        }
        let count = question.options.iter().filter(|option| **option != Choice::TakeBack).count();
        if let Some(step) = plans::next_step(&self.plan, question) {
            return Ok(step);
        }
        self.plan.clear();
        if count > 1
            && let Some(player) = question.asking.player
            && let Some(next) = self.agenda.next(game, question, player)
        {
            return Ok(next);
        }
        if self.kind.is_random()
            && let Some((index, plan)) = plans::draw(game, question, &mut self.dice)
        {
            self.plan = plan;
            return Ok(index);
        }
        Ok(match self.think(game, question, false)? {
            Some(opinion) => {
                self.plan.clone_from(&opinion.plan);
                opinion.best()
            }
            None if question.weights.is_empty() => {
                random::choose(&mut self.dice, question.asking, count)
            }
            None => self.dice.weighted(&question.weights),
        })
    }

    /// `None` if it has no opinion: it is the random bot, the question is chance's, or it found no
    /// way that the hidden cards could lie. Unless `thorough`, it does not weigh a forced answer.
    fn think(
        &mut self,
        game: &Game,
        question: &Question,
        thorough: bool,
    ) -> Result<Option<Opinion>> {
        let Some(player) = question.asking.player.filter(|_| !self.kind.is_random()) else {
            return Ok(None);
        };
        // One number for each decision, so that a patch that changes one leaves the next ones' dice alone.
        let dice = &mut Dice::new(self.dice.seed());
        let mut ahead = Lookahead::new(game, question, player);
        // `greedy` makes the moves that it always has, and so has no memory.
        ahead.remembers = !matches!(self.kind, Kind::Greedy { .. });
        // A trained bot has learnt to build its sets step by step.
        if !matches!(self.kind, Kind::Trained { .. }) {
            ahead.spell_out_sets(dice);
        }
        let ranking = match ahead.arms().len() {
            1 if !thorough => Some(vec![(0, 0.0)]),
            _ => self.weigh(&self.kind.clone(), &mut ahead, question, dice)?,
        };
        Ok(ranking.map(|ranking| {
            let plan = match &ahead.arms()[ranking[0].0] {
                Choice::Whole(_, arguments) => arguments.items().to_vec(),
                _ => Vec::new(),
            };
            let ranking =
                ranking.into_iter().map(|(arm, score)| (ahead.stem(arm), score)).collect();
            Opinion { ranking, plan, arm_of: ahead.into_arm_of() }
        }))
    }

    fn weigh(
        &mut self,
        kind: &Kind,
        ahead: &mut Lookahead,
        question: &Question,
        dice: &mut Dice,
    ) -> Result<Option<Ranking>> {
        match *kind {
            Kind::Random => Ok(None),
            Kind::Hosted { ref name, .. } => {
                Err(Error::Refused(format!("`{name}` only plays, and ranks no options")))
            }
            Kind::Greedy { samples } => greedy::rank(ahead, samples.unwrap_or(1), dice),
            Kind::Mcts { iterations } => {
                mcts::rank(ahead, mcts::Budget::of(iterations), &mut self.habits, dice)
            }
            Kind::Planner { width } => {
                let width = width.unwrap_or(planner::WIDTH);
                if planner::can_judge(ahead.rules(), ahead.real_state()) {
                    planner::rank(ahead, width, &mut self.agenda, dice)
                } else {
                    // With no way to judge a position it plays games out, as many as a short turn's search would cost.
                    let budget = mcts::Budget {
                        fewest: 15 * width,
                        most: 200 * width,
                        effort: 20_000 * u64::from(width),
                    };
                    mcts::rank(ahead, budget, &mut self.habits, dice)
                }
            }
            Kind::Scripted(ref name) => {
                let strategies = &ahead.rules().strategies;
                let strategy = strategies.iter().find(|it| it.name == **name);
                let strategy = strategy
                    .ok_or_else(|| Problem::unknown("bot", name, Self::names_for(ahead.pack())))?;
                match scripted::rank(ahead, question, strategy, dice)? {
                    None => self.weigh(
                        &Kind::named(&strategy.fallback, strategies)?,
                        ahead,
                        question,
                        dice,
                    ),
                    ranking => Ok(ranking),
                }
            }
            Kind::Trained { ref model, worlds } => {
                trained::rank(ahead, model, worlds, dice).map(Some)
            }
        }
    }
}

/// Each arm with its score, best first. An arm is a set of options that come to the same.
type Ranking = Vec<(usize, f64)>;

struct Opinion {
    ranking: Ranking,
    /// The arguments of the best, if it is a move with sets.
    plan: Vec<Value>,
    /// For each of the question's options.
    arm_of: Vec<usize>,
}

impl Opinion {
    fn best(&self) -> usize {
        self.arm_of.iter().position(|&arm| arm == self.ranking[0].0).unwrap_or(0)
    }

    /// An option's place and score.
    fn of(&self, option: usize) -> (usize, f64) {
        let place =
            self.ranking.iter().position(|&(arm, _)| arm == self.arm_of[option]).unwrap_or(0);
        (place, self.ranking[place].1)
    }
}

/// Its name as [`Bot::new`] reads it.
impl fmt::Display for Bot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.kind.fmt(f)
    }
}

impl fmt::Debug for Bot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Bot({self})")
    }
}
