//! What can go wrong, in a form a host can show or serialise.

use std::fmt;

use serde::{Deserialize, Serialize};

pub(crate) use crate::problem::{Kind as ProblemKind, Problem};

/// A place in a script or deck file.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Location {
    /// The file, as the host named it.
    pub file: String,
    /// The line, from 1.
    pub line: usize,
    /// The column in characters, from 1.
    pub column: usize,
    /// The text of that line.
    pub source: String,
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", self.file, self.line, self.column)
    }
}

/// One mistake in a script or deck: what, where, and what to try instead.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Diagnostic {
    /// The cause.
    pub message: String,
    /// The place, if there is one.
    pub location: Option<Location>,
    /// The cards that were acting, innermost first.
    pub cards: Vec<String>,
    /// A suggestion.
    pub help: Option<String>,
    #[serde(skip)]
    pub(crate) kind: ProblemKind,
    #[serde(skip)]
    pub(crate) actors: Actors,
}

/// The ids of the cards that were acting, each with that of the card or effect whose script it ran.
/// They only decide who may be told of an error, so they never tell two errors apart.
#[derive(Clone, Default, Eq)]
pub(crate) struct Actors(pub Vec<(u16, u16)>);

impl Actors {
    pub fn add(&mut self, card: u16, def: u16) {
        if !self.0.contains(&(card, def)) {
            self.0.push((card, def));
        }
    }
}

impl PartialEq for Actors {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl fmt::Debug for Actors {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}

impl Diagnostic {
    /// The columns of the word, string or sign that is at fault, on the line of its [`Location`]. They
    /// count characters from 1, and the end is not included.
    pub fn span(&self) -> Option<std::ops::Range<usize>> {
        let at = self.location.as_ref()?;
        let token = crate::text::token_at(&at.source, at.column.checked_sub(1)?);
        let word = self.kind.subject().filter(|word| !word.is_empty());
        let (skipped, length) = match word.and_then(|word| Some((token.find(word)?, word))) {
            Some((start, word)) => (token[..start].chars().count(), word.chars().count()),
            None => (0, token.chars().count().max(1)),
        };
        Some(at.column + skipped..at.column + skipped + length)
    }

    /// For a name that looks like a slip: that name, and the one that was probably meant.
    pub fn correction(&self) -> Option<(&str, &str)> {
        self.kind.unknown().zip(self.kind.nearest())
    }

    pub(crate) fn new(problem: impl Into<Problem>, location: Option<Location>) -> Self {
        let Problem { kind, message, help } = problem.into();
        Self { message, location, cards: Vec::new(), help, kind, actors: Actors::default() }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(location) = &self.location {
            write!(f, "{location}: ")?;
        }
        if !self.cards.is_empty() {
            write!(f, "in {}: ", self.cards.join(", from "))?;
        }
        f.write_str(&self.message)?;
        if let Some(location) = self.location.as_ref().filter(|at| !at.source.is_empty()) {
            let (excerpt, column) = crate::text::excerpt(&location.source, location.column);
            let gutter = " ".repeat(location.line.to_string().len());
            write!(f, "\n {} | {excerpt}\n {gutter} | {:>column$}", location.line, "^")?;
        }
        match &self.help {
            Some(help) => write!(f, "\n  help: {help}"),
            None => Ok(()),
        }
    }
}

/// Why a call failed. A call that fails changes nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The input makes no sense: an unknown word, a missing argument, an ambiguous name.
    #[error("{0}")]
    Malformed(String),
    /// The input makes sense, but the rules forbid it.
    #[error("{0}")]
    Refused(String),
    /// A script failed while it ran.
    #[error("{0}")]
    Script(Box<Diagnostic>),
    /// A pack or a deck has mistakes. All that were found are listed.
    #[error("{}", .0.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n"))]
    Invalid(Vec<Diagnostic>),
    /// Cardwright itself has a fault, and panicked with this message.
    #[error("internal error: {0}; this is a fault in Cardwright, not in the pack")]
    Internal(String),
}

/// The result of an engine call.
pub type Result<T, E = Error> = std::result::Result<T, E>;

impl From<Problem> for Error {
    fn from(Problem { message, help, .. }: Problem) -> Self {
        Self::Malformed(match help {
            Some(help) => format!("{message}; {help}"),
            None => message,
        })
    }
}
