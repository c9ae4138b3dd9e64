//! The decks that come with a pack. Each is read once, when it is first wanted.

use std::sync::OnceLock;

use indexmap::IndexMap;

use super::Deck;
use super::list;
use crate::error::{Error, Problem, Result};
use crate::kernel::play::Ruleset;
use crate::text::{fold, stem};

pub struct Shelf(IndexMap<String, Shelved>);

struct Shelved {
    file: String,
    text: String,
    deck: OnceLock<Result<Deck>>,
}

impl Shelf {
    /// Takes each deck's file and text. A later deck replaces an earlier one of the same name.
    pub fn new<'a>(rules: &Ruleset, decks: impl IntoIterator<Item = &'a (String, String)>) -> Self {
        let shelve = |(file, text): &(String, String)| {
            (
                key(stem(file)),
                Shelved { file: file.clone(), text: text.clone(), deck: OnceLock::new() },
            )
        };
        Self(of_sheets(rules).into_iter().chain(decks.into_iter().map(shelve)).collect())
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.values().map(|shelved| stem(&shelved.file))
    }

    pub fn deck(&self, rules: &Ruleset, name: &str) -> Result<Deck> {
        let shelved =
            self.0.get(&key(name)).ok_or_else(|| Problem::unknown("deck", name, self.names()))?;
        shelved.deck.get_or_init(|| list::read(rules, &shelved.file, &shelved.text)).clone()
    }
}

/// The deck that sheets make, whose mistakes are told at the first one's header.
fn of_sheets(rules: &Ruleset) -> Option<(String, Shelved)> {
    let (site, cards) = rules.decks.of_sheets.as_ref()?;
    let header = rules.locate(*site)?;
    let cards = cards.iter().map(|&(card, copies)| (&rules[card].key, copies));
    let mut deck = super::build(rules, stem(&header.file), None, cards);
    if let Err(Error::Invalid(mistakes)) = &mut deck {
        mistakes.iter_mut().for_each(|mistake| mistake.location = Some(header.clone()));
    }
    let name = key(stem(&header.file));
    Some((name, Shelved { file: header.file, text: String::new(), deck: deck.into() }))
}

/// `Red Rush` finds `red-rush`.
fn key(name: &str) -> String {
    fold(name).replace('-', " ")
}
