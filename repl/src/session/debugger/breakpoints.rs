//! Breakpoints, and finding where a command meets the first of them.

use std::fmt;

use cardwright_engine::text::file_name;
use cardwright_engine::{Breakpoint, Game, Line, Output};

use super::Push;
use crate::failure::Result;
use crate::session::Session;

/// How far into an effect that fails a breakpoint is looked for. Each event costs a run of its own.
const MOST_EVENTS_BEFORE_FAILURE: usize = 500;

#[derive(Clone, PartialEq, Eq)]
pub enum Condition {
    /// Any card of this name: an event that names it, or that its script causes.
    Card(String),
    /// The one card with this label, or whichever is at this path.
    Reference(String),
    Event(String),
    Expression(String),
    Line(Breakpoint),
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Card(name) | Self::Reference(name) => write!(f, "card {name}"),
            Self::Event(kind) => write!(f, "event {kind}"),
            Self::Expression(expression) => write!(f, "when {expression}"),
            Self::Line(Breakpoint { file, line, condition, .. }) => {
                write!(f, "{}:{line}", file_name(file))?;
                condition.iter().try_for_each(|condition| write!(f, " if {condition}"))
            }
        }
    }
}

impl Condition {
    fn needs_state(&self) -> bool {
        matches!(self, Self::Reference(_) | Self::Expression(_))
    }

    /// An expression that cannot be worked out is not true.
    pub fn holds(&self, game: &Game) -> bool {
        matches!(self, Self::Expression(expression) if game.evaluate(expression) == Ok(Output::Bool(true)))
    }

    fn matches(&self, line: &Line, index: usize, game: &Game) -> bool {
        match self {
            Self::Card(name) => line.cards.contains(name) || line.by.as_ref() == Some(name),
            Self::Reference(reference) => game.line_mentions(index, reference) == Ok(true),
            Self::Event(kind) => line.kind == *kind,
            Self::Expression(_) | Self::Line(_) => false,
        }
    }
}

#[derive(Default)]
pub struct Breakpoints {
    /// With their numbers, which are never used again.
    pub all: Vec<(usize, Condition)>,
    pub made: usize,
}

/// Where a breakpoint stops a push.
pub(super) struct Hit {
    /// `None` if no event did it, and so it shows only at the end.
    pub event: Option<usize>,
    pub description: String,
}

pub fn describe((number, condition): &(usize, Condition)) -> String {
    format!("breakpoint {number}: {condition}")
}

impl Breakpoints {
    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    pub(super) fn at_lines(&self) -> impl Iterator<Item = (&(usize, Condition), Breakpoint)> {
        self.all.iter().filter_map(|point| match &point.1 {
            Condition::Line(line) => Some((point, line.clone())),
            _ => None,
        })
    }

    pub fn has_lines(&self) -> bool {
        self.at_lines().next().is_some()
    }

    /// `whole` is where the push ends, unless a script fails on the way.
    pub(super) fn first_hit(
        &self,
        push: Push,
        whole: Option<&Game>,
        session: &Session,
    ) -> Result<Option<Hit>> {
        if self.at_lines().count() == self.all.len() {
            return Ok(None);
        }
        let from = push.before.trace_length();
        let lines = whole.map(|game| game.trace(from, None));
        let count = lines.as_ref().map_or(MOST_EVENTS_BEFORE_FAILURE, Vec::len);
        let needs_state =
            whole.is_none() || self.all.iter().any(|(_, condition)| condition.needs_state());
        let mut held: Vec<bool> =
            self.all.iter().map(|(_, condition)| condition.holds(push.before)).collect();
        let mut first_met = |game: &Game, line: Option<(&Line, usize)>| {
            let mut points = self.all.iter().zip(&mut held);
            points.find_map(|(point, held)| {
                let did_hold = std::mem::replace(held, point.1.holds(game));
                let is_met = *held && !did_hold
                    || line.is_some_and(|(line, index)| point.1.matches(line, index, game));
                is_met.then(|| describe(point))
            })
        };
        for offset in 0..count {
            session.heed_interrupt()?;
            let event = from + offset + 1;
            let moment = if needs_state { push.moment(event) } else { None };
            let Some(game) = moment.as_ref().or(whole) else { break };
            let line = lines.as_ref().map_or_else(
                || game.trace(event - 1, None).pop(),
                |lines| lines.get(offset).cloned(),
            );
            if let Some(description) = first_met(game, line.as_ref().map(|line| (line, event - 1)))
            {
                return Ok(Some(Hit { event: Some(event), description }));
            }
        }
        Ok(whole
            .and_then(|game| first_met(game, None))
            .map(|description| Hit { event: None, description }))
    }
}
