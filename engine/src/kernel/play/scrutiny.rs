//! What a debugger asks of a run, and what it learns. Only code that is compiled to be observed reports here.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::{Acting, Event, Miss, Sought};
use crate::kernel::rules::{DefId, EntityId, Site, Value};

/// Shared by all the runs that one command takes.
#[derive(Default)]
pub struct Tracking {
    pub breakpoints: Vec<Breakpoint>,
    /// Play stops before the passage with this index.
    pub stop_at: Option<usize>,
    /// The triggers whose silence is to be explained.
    pub suspects: Vec<Suspect>,
    pub findings: Mutex<Tracked>,
}

#[derive(Default)]
pub struct Tracked {
    pub passages: Vec<Passage>,
    pub idle: Vec<Idle>,
    pub hearings: Vec<Hearing>,
}

impl Tracking {
    pub fn found(&self) -> MutexGuard<'_, Tracked> {
        self.findings.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A line of a script at which to stop.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Breakpoint {
    /// The script, as the host named it.
    pub file: String,
    /// The line, from 1.
    pub line: usize,
    /// An expression in the variables there, which must be true.
    pub condition: Option<String>,
}

/// One statement of a script, as it is about to run.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Passage {
    /// How many functions and closures are under way, its own included.
    pub depth: usize,
    /// How long the trace is.
    pub events: usize,
    /// False if it only goes on with the line of the statement before it.
    pub starts_line: bool,
    /// No effect is under way: the engine is working out what is legal, what matches, or an aura.
    pub is_background: bool,
    /// The index of the breakpoint that it meets, and why that one's condition failed, if it did.
    pub breakpoint: Option<(usize, Option<String>)>,
}

/// A verb that has changed nothing.
pub struct Idle {
    pub verb: &'static str,
    pub site: Site,
    pub by: DefId,
    pub events: usize,
    pub depth: u16,
}

/// One trigger of a card, of an effect or of a rule.
#[derive(Clone, Copy)]
pub struct Suspect {
    pub card: EntityId,
    pub def: DefId,
    /// The `order` of the lasting effect, if it is one's.
    pub effect: Option<u32>,
    /// Its place among the definition's.
    pub trigger: usize,
}

/// An event of the kind that a suspect answers.
pub struct Hearing {
    pub suspect: usize,
    pub subject: EntityId,
    /// The subject, as it was called then.
    pub about: String,
    pub obstacle: Option<Miss>,
    pub answered: bool,
}

/// A function or closure that is under way.
#[derive(Clone)]
pub struct Frame {
    pub function: u32,
    pub site: Site,
    pub acting: Acting,
    pub event: Option<Event>,
    pub variables: Vec<(String, Value)>,
}

/// One run's use of a [`Tracking`].
#[derive(Default)]
pub struct Scrutiny {
    pub tracking: Arc<Tracking>,
    /// For each call that is under way, its latest statement.
    pub calls: Vec<Site>,
    pub is_background: bool,
    /// What a halt has unwound so far, innermost first, and the depth of the last.
    pub unwound: (Vec<Frame>, usize),
    /// The passage at which it has stopped.
    pub stopped_at: Option<usize>,
    pub sought: Option<Sought>,
}
