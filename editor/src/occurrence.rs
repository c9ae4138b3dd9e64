//! A name at a place, in any kind of file.

use std::ops::Range;
use std::path::PathBuf;

use cardwright_engine::text::{escape, is_word};
use cardwright_engine::{Analysis, NameKind, Symbol};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Target {
    Symbol(Symbol),
    /// A label, with the file and the line at which its scenario starts.
    Label(String, PathBuf, usize),
    Command(String),
}

/// How a name is written, and so how another must be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spelling {
    /// With underscores for spaces.
    Identifier,
    InString,
    /// A word of a command, which needs quotes if it has spaces.
    Argument,
    InList,
}

#[derive(Clone, Debug)]
pub struct Occurrence {
    pub target: Target,
    pub bytes: Range<usize>,
    pub spelling: Spelling,
    pub declares: bool,
    /// What it is a method or a property of.
    pub owner: Option<String>,
}

impl Occurrence {
    pub fn new(target: Target, bytes: Range<usize>, spelling: Spelling) -> Self {
        Self { target, bytes, spelling, declares: false, owner: None }
    }

    pub fn symbol(&self) -> Option<&Symbol> {
        if let Target::Symbol(symbol) = &self.target { Some(symbol) } else { None }
    }
}

impl Spelling {
    pub fn spell(self, name: &str) -> String {
        match self {
            Self::Identifier => name.replace(' ', "_"),
            Self::InString => escape(name),
            Self::Argument => cardwright_engine::text::quote(name),
            Self::InList => name.to_owned(),
        }
    }
}

/// The first of these kinds of thing that has a name.
pub fn meaning(analysis: &Analysis, name: &str, kinds: &[NameKind]) -> Option<Target> {
    let meanings = analysis.meanings(name);
    kinds
        .iter()
        .find_map(|kind| meanings.iter().find(|it| it.kind == *kind))
        .cloned()
        .map(Target::Symbol)
}

/// The longest card's name that a text starts with, and its length.
pub fn card_at(analysis: &Analysis, text: &str) -> Option<(Target, usize)> {
    const MOST_WORDS: usize = 16;
    let breaks =
        text.char_indices().skip(1).filter(|&(_, c)| !is_word(c) && c != '\'').map(|(at, _)| at);
    let ends: Vec<usize> = breaks.chain([text.len()]).take(MOST_WORDS).collect();
    let mut ends =
        ends.into_iter().rev().filter(|&end| !text[..end].ends_with(char::is_whitespace));
    ends.find_map(|end| Some((meaning(analysis, &text[..end], &[NameKind::Card])?, end)))
}
