//! What all the scripts of a pack share as they run.

use std::any::Any;
use std::sync::atomic::AtomicUsize;
use std::sync::{Arc, Mutex};

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::Reached;
use crate::kernel::play::{Cx, Flow, Ruleset};
use crate::kernel::rules::{Site, Value};
use crate::script::language::Script;

/// Calls a function by its name, with a `this` and the number of arguments that were curried. It is handed
/// in, because it reaches the library, which itself calls closures.
type CallName = fn(&mut Cx, &str, Option<&mut Value>, SmallVec<[Value; 4]>, usize) -> Flow<Value>;

pub struct Machine {
    pub script: Arc<Script>,
    /// The functions that declare something.
    pub declarations: Arc<FxHashSet<String>>,
    /// The value of each top-level constant; `None` if its statement failed.
    pub constants: Vec<Option<Value>>,
    /// What the top levels have made so far, if this is the machine that runs them.
    pub loading: Option<Arc<Mutex<Loading>>>,
    /// How many calls have been given a place to be remembered in.
    pub remembered: AtomicUsize,
    pub call_name: CallName,
    pub reached: Option<Arc<Reached>>,
}

impl Machine {
    pub fn new(
        script: Arc<Script>,
        declarations: Arc<FxHashSet<String>>,
        constants: Vec<Option<Value>>,
        call_name: CallName,
        reached: Option<Arc<Reached>>,
    ) -> Self {
        Self {
            script,
            declarations,
            constants,
            loading: None,
            remembered: AtomicUsize::new(0),
            call_name,
            reached,
        }
    }

    pub fn of(rules: &Ruleset) -> &Self {
        let scripts: &dyn Any = &*rules.scripts;
        scripts.downcast_ref().expect("rules are only ever built around a machine")
    }
}

/// `zone("hand")` and the `.limit(10)` after it, say.
#[derive(Clone, Debug)]
pub struct Declaration {
    pub head: Call,
    pub calls: Vec<Call>,
}

#[derive(Clone, Debug)]
pub struct Call {
    pub name: String,
    pub args: Vec<Value>,
    pub site: Site,
}

#[derive(Default)]
pub struct Loading {
    /// Those of the statements that got to their end.
    pub declarations: Vec<Declaration>,
    pub constants: Vec<Option<Value>>,
}
