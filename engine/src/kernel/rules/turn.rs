//! How a game proceeds: its stages and the moves they offer.

use super::{ActionId, HookId, NativeId, Requirement, Site, Spelt, Value};

#[derive(Clone, Debug)]
pub struct StageKind {
    pub name: String,
    pub body: StageBody,
    pub site: Site,
}

#[derive(Clone, Debug)]
#[repr(u8)]
pub enum StageBody {
    Native(NativeId),
    /// A closure, given the stage's arguments.
    Script(Value),
    Moves(Offer),
}

impl StageBody {
    pub fn offer(&self) -> Option<&Offer> {
        if let Self::Moves(offer) = self { Some(offer) } else { None }
    }
}

/// A stage that offers moves until one of them finishes it.
#[derive(Clone, Debug, Default)]
pub struct Offer {
    pub moves: Vec<ActionId>,
    /// What a player may do in answer to a move. With none, nobody is asked.
    pub responses: Vec<ActionId>,
    pub done_when: Option<Value>,
    /// Every player moves, and the moves take effect when all have.
    pub is_simultaneous: bool,
    /// The rule module lists all its `moves`, once the rules are sealed.
    pub is_native: bool,
}

impl Offer {
    /// Whether it takes only responses, and so is one round of them.
    pub fn is_window(&self) -> bool {
        self.moves.is_empty() && !self.responses.is_empty()
    }
}

/// The most arguments of a move that are listed with it. Any others are asked for step by step.
pub const MOST_LISTED: usize = 3;

/// A kind of move, and so a command.
#[derive(Clone, Debug, Default)]
pub struct Action {
    pub name: String,
    pub help: String,
    pub params: Vec<Param>,
    /// Each is checked as soon as the arguments that its closure takes are known.
    pub requirements: Vec<Requirement>,
    /// The same, by how many arguments they take, once the rules are sealed.
    pub requirements_by_arity: Vec<Vec<Requirement>>,
    /// How many of its first arguments are always listed with it, once the rules are sealed.
    pub listed: usize,
    /// Its line in the trace, if it has words of its own.
    pub says: Option<String>,
    /// It also takes the `choose N` and `-> REF` of this hook of its first argument.
    pub aims: Option<HookId>,
    pub run: Option<Value>,
    /// The rule module lists, checks and performs it.
    pub native: bool,
    /// The module's own rules for it, by name, and when a pack waives each.
    pub waivable: &'static [&'static str],
    pub waivers: Vec<(usize, Requirement)>,
    /// The closures that run in place of the module's doing it, innermost first.
    pub wrappers: Vec<Value>,
    pub finishes: bool,
    /// Nobody may respond to it.
    pub immediate: bool,
    /// The other players do not learn its arguments.
    pub concealed: bool,
    pub site: Site,
}

impl Action {
    pub(super) fn seal(&mut self) {
        let taking = |arity| self.requirements.iter().filter(move |rule| rule.arity() == arity);
        let arities = 0..=self.arity();
        self.requirements_by_arity =
            arities.map(|arity| taking(arity).cloned().collect()).collect();
        let is_listed =
            |param: &&Param| !matches!(param.kind, ParamKind::Cards(..) | ParamKind::Number(_));
        self.listed = self.params.iter().take(MOST_LISTED).take_while(is_listed).count();
    }

    /// How many arguments its closures may take. A rule module gives a card and a target.
    pub fn arity(&self) -> usize {
        if self.native && !self.waivable.is_empty() { 2 } else { self.params.len() }
    }

    /// Whether some of its arguments may come after it has been picked.
    #[inline(always)]
    pub fn is_stepwise(&self) -> bool {
        self.listed < self.params.len()
    }

    /// Whether the argument at this index is the last, and any of its values will do.
    pub fn is_free_from(&self, index: usize) -> bool {
        index + 1 == self.params.len() && self.requirements_by_arity[index + 1].is_empty()
    }

    /// Whether only a search can tell that it can be finished.
    pub fn needs_search(&self) -> bool {
        self.is_stepwise() && !self.is_free_from(self.listed)
    }

    /// The index of the argument that a `{field}` of its wording stands for.
    pub fn argument_in(field: &str) -> Option<usize> {
        field.parse::<usize>().ok()?.checked_sub(1)
    }
}

#[derive(Clone, Debug)]
pub struct Param {
    /// The word before it in a command, such as `to` or `->`; empty for none.
    pub word: String,
    pub kind: ParamKind,
}

#[derive(Clone, Debug)]
#[repr(u8)]
pub enum ParamKind {
    Card(Spelt),
    /// Any cell of the grid.
    Cell,
    /// An array, or a closure from the earlier arguments to one.
    OneOf(Value),
    /// A place in a row, which may be left out.
    Slot,
    /// A set of cards. Each bound is a number, or a closure from the earlier arguments to one.
    Cards(Spelt, [Value; 2]),
    Number([Value; 2]),
}
