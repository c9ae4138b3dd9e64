//! The primitives that scripts call, and the properties that they read and set.

mod abilities;
pub mod access;
mod args;
pub mod built_in;
mod cards;
mod changes;
pub mod combo;
mod events;
mod flow;
pub mod past;
mod picking;
pub mod playing;
mod pools;
mod ranking;
mod results;
mod signature;
mod tabletop;

pub use access::Pronoun;
pub use args::{Args, DURATIONS, as_player, narrow};
pub use cards::{PILE_ENDS, copy_for, moving, one_or_many};
pub use changes::{buff, switch_keywords};
pub use picking::{at_random, branch_parts, condition_of, filter_value, found};
pub use ranking::Ranking;
pub use results::STANDING_KEYS;
pub(crate) use signature::signature;
pub use signature::{MOST_ARGUMENTS, Param, Signature};
pub use tabletop::crossed_bounds;

use crate::error::Problem;
use crate::kernel::play::{Cx, Flow};
use crate::kernel::rules::{Shape, Special, Value};

/// A verb that a chain may go on after, the verb that it then is, and the link that this one waits for.
pub const CHAIN_HEADS: [(&str, &str, &str); 2] =
    [("draw", "Draw", "from"), ("discard", "Discard", "shuffle")];

/// The name that a verb has in the script.
pub fn written_name(verb: &str) -> &str {
    CHAIN_HEADS.iter().find(|(_, head, _)| *head == verb).map_or(verb, |(written, ..)| written)
}

/// What a verb may do, and so where it may stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Reads,
    /// It changes the game or asks a question.
    Acts,
    /// It acts, and may also be given straight to a hook.
    Plans,
    /// It only calls one of its arguments, and may also be given straight to a hook.
    Branches,
    /// It only builds a value, so it works while a pack loads too.
    Builds,
}

/// What a verb gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gives {
    Always(Shape),
    /// All that its filter matches.
    Matches,
    /// One that its filter matches, or an array if the filter has a count.
    Picks,
    /// A card for one name, and an array for several.
    Made,
    /// One of the options that it is given.
    Option,
}

#[derive(Debug)]
pub struct Verb {
    pub name: &'static str,
    pub signature: Signature,
    pub gives: Gives,
    pub role: Role,
    pub run: fn(&mut Cx, Args) -> Flow<Value>,
}

/// Builds a table of verbs from rows of `name, signature, result, role, function`.
macro_rules! verbs {
    ($($name:literal $signature:literal -> $gives:ident $role:ident $run:expr;)*) => {
        pub static VERBS: &[$crate::script::verbs::Verb] = &[$($crate::script::verbs::Verb {
            name: $name,
            signature: $crate::script::verbs::signature!($signature),
            gives: $crate::script::verbs::gives!($gives),
            role: $crate::script::verbs::Role::$role,
            run: $run,
        }),*];
    };
}
pub(crate) use verbs;

macro_rules! gives {
    (Matches) => {
        $crate::script::verbs::Gives::Matches
    };
    (Picks) => {
        $crate::script::verbs::Gives::Picks
    };
    (Made) => {
        $crate::script::verbs::Gives::Made
    };
    (Option) => {
        $crate::script::verbs::Gives::Option
    };
    ($shape:ident) => {
        $crate::script::verbs::Gives::Always($crate::kernel::rules::Shape::$shape)
    };
}
pub(crate) use gives;

/// The verbs that every game has.
pub fn general() -> impl Iterator<Item = &'static Verb> {
    let on_cards = [picking::VERBS, combo::VERBS, cards::VERBS, changes::VERBS, tabletop::VERBS];
    let others =
        [abilities::VERBS, pools::VERBS, past::VERBS, events::VERBS, flow::VERBS, results::VERBS];
    on_cards.into_iter().chain(others).flatten()
}

impl Verb {
    pub fn arities(&self) -> std::ops::RangeInclusive<usize> {
        self.signature.arities()
    }

    pub fn usage(&self) -> String {
        self.signature.usage(written_name(self.name))
    }

    /// What to write, for a call with too many or too few arguments.
    pub fn advice(&self, count: usize) -> String {
        match self.name {
            "play" if count == 2 => {
                "to give the card a target, write cast_at(card, target)".to_owned()
            }
            _ => self.signature.advice(written_name(self.name), count),
        }
    }

    pub fn takes_filter(&self) -> bool {
        matches!(self.signature.first(), Some(Param::Filter | Param::Cards))
    }

    #[inline(always)]
    pub fn acts(&self) -> bool {
        matches!(self.role, Role::Acts | Role::Plans)
    }

    #[inline(always)]
    pub fn call(&self, cx: &mut Cx, args: &[Value]) -> Flow<Value> {
        cx.spend(1)?;
        if cx.run.reading && self.acts() {
            return self.refuse(cx);
        }
        let result = (self.run)(cx, Args(args));
        if cx.st.cache.needs_work() && result.is_ok() && self.acts() {
            cx.refresh()?;
        }
        result
    }

    /// Calls `run` in the place of a verb that acts.
    #[inline(always)]
    pub fn act_by<T>(&self, cx: &mut Cx, run: impl FnOnce(&mut Cx) -> Flow<T>) -> Flow<T> {
        cx.spend(1)?;
        if cx.run.reading {
            return self.refuse(cx);
        }
        let given = run(cx)?;
        cx.refresh().map(|()| given)
    }

    #[cold]
    fn refuse<T>(&self, cx: &mut Cx) -> Flow<T> {
        access::only_reading(cx, &format!("`{}`", written_name(self.name)))
    }

    /// What a call means while a pack loads, when there is no game for it to act on.
    pub fn defer(&'static self, cx: &mut Cx, args: &[Value]) -> Flow<Value> {
        match self.role {
            Role::Builds => (self.run)(cx, Args(args)),
            Role::Plans | Role::Branches => {
                Ok(Special::Deferred { verb: self.name, args: args.to_vec(), site: cx.run.site }
                    .into())
            }
            Role::Reads | Role::Acts => cx.fail(self.too_early()),
        }
    }

    pub fn too_early(&self) -> Problem {
        let name = written_name(self.name);
        let help = format!(
            "put it in a closure: || {name}(...); only `target`, `choose` and `combo` can be given straight to a hook"
        );
        Problem::with_help(
            format!("`{name}` would run while the pack loads, when there is no game"),
            help,
        )
    }
}
