//! The bots that a pack declares.

use super::{ActionId, Filter, Site, Value};

/// The bots that every pack has. No strategy may take one's name.
pub const BUILT_IN_BOTS: [&str; 4] = ["random", "greedy", "mcts", "planner"];

#[derive(Clone, Debug)]
pub struct Strategy {
    pub name: String,
    /// The first that some option meets decides.
    pub wishes: Vec<Wish>,
    /// The bot that decides when none does.
    pub fallback: String,
    pub site: Site,
}

#[derive(Clone, Debug)]
pub struct Wish {
    pub occasion: Occasion,
    /// An option must meet them all.
    pub tests: Vec<Criterion>,
    pub site: Site,
}

#[derive(Clone, Debug)]
pub enum Occasion {
    Move(ActionId),
    /// A question that a card of this name asks, or whose prompt begins with these words. They are folded.
    Question(String),
}

#[derive(Clone, Debug)]
pub enum Criterion {
    /// The answer, or the move's first argument, is this value; or it is a card that the filter matches.
    Is(Value, Option<Filter>),
    /// A closure that gives whether to take the option, or a number that is highest for the best.
    Closure(Value),
}
