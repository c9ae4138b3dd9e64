//! The kinds of bot, and their names.

use std::fmt;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use super::Bot;
use super::trained::Model;
use crate::error::{Error, Problem, Result};
use crate::game::Game;
use crate::kernel::rules::Strategy;

const MOST_BUDGET: u32 = 1_000_000;

/// A host's function from a game and a seed to an option of its decision.
pub type Chooser = dyn Fn(&Game, u64) -> Result<usize> + Send + Sync;

#[derive(Clone)]
pub enum Kind {
    Random,
    Greedy {
        samples: Option<u32>,
    },
    Mcts {
        iterations: Option<u32>,
    },
    Planner {
        width: Option<u32>,
    },
    /// By its name, so that it outlives a reload.
    Scripted(Arc<str>),
    Trained {
        model: Arc<Model>,
        worlds: Option<u32>,
    },
    Hosted {
        name: Arc<str>,
        choose: Arc<AssertUnwindSafe<Box<Chooser>>>,
    },
}

impl Kind {
    /// Reads `NAME` or `NAME:BUDGET`.
    pub fn named(name: &str, strategies: &[Strategy]) -> Result<Self> {
        let (name, budget) =
            name.split_once(':').map_or((name, None), |(name, budget)| (name, Some(budget.trim())));
        let kind = match crate::text::fold(name).as_str() {
            "random" => Self::Random,
            "greedy" => Self::Greedy { samples: None },
            "mcts" => Self::Mcts { iterations: None },
            "planner" => Self::Planner { width: None },
            own if strategies.iter().any(|it| it.name == own) => Self::Scripted(own.into()),
            _ => {
                let own = strategies.iter().map(|it| it.name.as_str());
                return Err(
                    Problem::unknown("bot", name, Bot::NAMES.iter().copied().chain(own)).into()
                );
            }
        };
        budget.into_iter().try_fold(kind, |kind, text| kind.with_budget(text.parse().ok(), text))
    }

    /// `text` is how the number was written.
    pub fn with_budget(mut self, number: Option<u32>, text: impl fmt::Display) -> Result<Self> {
        let (Self::Greedy { samples: budget }
        | Self::Mcts { iterations: budget }
        | Self::Planner { width: budget }
        | Self::Trained { worlds: budget, .. }) = &mut self
        else {
            return Err(Error::Malformed(format!("the bot `{self}` takes no budget")));
        };
        *budget = number.filter(|budget| (1..=MOST_BUDGET).contains(budget));
        if budget.is_none() {
            let message =
                format!("a bot's budget is a number from 1 to {MOST_BUDGET}, not `{text}`");
            return Err(Error::Malformed(message));
        }
        Ok(self)
    }

    #[inline]
    pub fn is_random(&self) -> bool {
        matches!(self, Self::Random)
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (name, budget) = match self {
            Self::Random => ("random", &None),
            Self::Greedy { samples } => ("greedy", samples),
            Self::Mcts { iterations } => ("mcts", iterations),
            Self::Planner { width } => ("planner", width),
            Self::Scripted(name) | Self::Hosted { name, .. } => (&**name, &None),
            Self::Trained { model, worlds } => {
                (f.write_str("trained:").map(|()| model.name.as_str())?, worlds)
            }
        };
        f.write_str(name)?;
        budget.map_or(Ok(()), |budget| write!(f, ":{budget}"))
    }
}

impl fmt::Debug for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
