//! Answers to a debugger's questions. They see everything, hidden cards too, and change nothing.

mod auras;
mod causes;
mod changes;
mod inspect;
mod odds;
mod probability;
mod refusals;
mod targets;
mod triggers;
mod values;

pub use changes::{Difference, Probe};
pub use probability::{Distribution, Mean, Odds, Probability};

use crate::error::{Location, Result};
use crate::game::Game;
use crate::kernel::play::{Miss, Table};
use crate::kernel::rules::{EntityId, Holder, Property, Rules, Site, slot};
use crate::script::runtime::Machine;

/// An answer in words.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explanation {
    /// The fact that is explained.
    pub heading: String,
    /// What lies behind it, as a tree in reading order.
    pub reasons: Vec<Reason>,
}

/// One line of an [`Explanation`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reason {
    /// The words.
    pub text: String,
    /// Its indentation.
    pub depth: usize,
    /// The script line behind it, if there is one.
    pub location: Option<Location>,
}

impl Reason {
    fn plain(text: impl Into<String>) -> Self {
        Self { text: text.into(), depth: 0, location: None }
    }

    /// A heading with `reasons` beneath it; nothing if there are none.
    fn section(heading: impl Into<String>, reasons: Vec<Self>) -> Vec<Self> {
        let heading = (!reasons.is_empty()).then(|| Self::plain(heading));
        let indented = reasons.into_iter().map(|reason| Self { depth: reason.depth + 1, ..reason });
        heading.into_iter().chain(indented).collect()
    }
}

impl Game {
    /// For `REF.PROPERTY`, where the value comes from. For a `REF`, what put the card where it is.
    ///
    /// # Errors
    /// [`Error::Malformed`](crate::Error::Malformed) if it names nothing;
    /// [`Error::Script`](crate::Error::Script) if a script fails while the value is worked out.
    pub fn why(&self, subject: &str) -> Result<Explanation> {
        let not_a_card = match self.find_any(subject) {
            Ok(card) => return Ok(self.why_there(card)),
            Err(error) => error,
        };
        let (entity, name) = self.find_place(subject)?;
        let meaning = self.rules().meaning(&name);
        let is_property = meaning.keyword.is_some()
            || meaning.property[self.state[entity].holder() as usize].is_some();
        if !is_property
            && (entity == EntityId::GAME || meaning.zone.is_some() || subject.ends_with(']'))
        {
            return Err(not_a_card);
        }
        self.why_value(entity, &name)
    }

    fn reason(&self, text: impl Into<String>, site: Site) -> Reason {
        Reason { location: self.rules().locate(site), ..Reason::plain(text) }
    }

    fn title(&self, entity: EntityId) -> String {
        Table { rules: self.rules(), st: &self.state }.title(entity)
    }

    /// A miss after `lead`, at the line of its closure or else at `site`.
    fn missed(&self, lead: &str, miss: &Miss, site: Site) -> Reason {
        let body =
            miss.closure.and_then(|id| Machine::of(self.rules()).script.bodies.get(id as usize));
        self.reason(format!("{lead}{}", miss.text), body.map_or(site, |body| body.tree.site))
    }
}

/// Whether only the kernel has a use for it, or it is another name for one that is shown.
fn is_internal(rules: &Rules, property: &Property) -> bool {
    let is_same =
        |other: &Property| other.holder == property.holder && other.slot() == property.slot();
    let is_alias = || rules.properties.iter().any(|other| !other.silent && is_same(other));
    property.holder != Holder::Game && property.slot() == Some(slot::SETTLED_MAX)
        || property.silent && property.slot().is_some() && is_alias()
}
