//! A card before and after it is drawn.

use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;

use cardwright_engine::text::fold;
use cardwright_engine::{CardInfo, Look, Pack};
use resvg::usvg::Tree;
use serde_json::Value;

use crate::error::{Error, Result};
use crate::size::Size;
use crate::svg::ink_on;

/// All that is printed on a card.
#[derive(Clone, Debug)]
pub struct Card {
    pub(crate) info: CardInfo,
    pub(crate) look: Look,
    pub(crate) art: Option<PathBuf>,
}

/// A face or a back, ready for any output.
#[derive(Clone)]
pub struct Drawing {
    pub(crate) tree: Tree,
    pub(crate) name: String,
    pub(crate) key: String,
    pub(crate) text: String,
    pub(crate) size: Size,
    pub(crate) bleed: f32,
    /// It changes whenever what is printed does.
    pub(crate) fingerprint: u64,
    pub(crate) flaws: Vec<String>,
}

/// Some drawings, each with its number of copies.
pub type Pile<'a> = Vec<(&'a Drawing, usize)>;

/// Their sum. It refuses no cards at all, and more than anybody means to put into a `file`.
pub fn total_of(copies: impl Iterator<Item = usize>, file: &str) -> Result<usize> {
    const MOST: usize = 20_000;
    match copies.fold(0, usize::saturating_add) {
        total @ 1..=MOST => Ok(total),
        total => Err(Error(format!("{file} has from 1 to {MOST} cards, not {total}"))),
    }
}

impl Drawing {
    /// The key of its card.
    pub fn key(&self) -> &str {
        &self.key
    }

    /// What could not be drawn as it should be, such as a text that does not fit.
    pub fn flaws(&self) -> &[String] {
        &self.flaws
    }
}

impl Card {
    /// Every card of a pack, given the files of their pictures by key.
    ///
    /// # Errors
    /// As for [`Pack::faces`].
    pub fn all(pack: &Pack, art: &HashMap<String, PathBuf>) -> Result<Vec<Self>> {
        let card = |(info, face): (CardInfo, cardwright_engine::CardView)| Self {
            art: art.get(&info.key).cloned(),
            look: face.look.unwrap_or_default(),
            info,
        };
        Ok(pack.cards().into_iter().zip(pack.faces()?).map(card).collect())
    }

    /// The name that means this card and no other.
    pub fn key(&self) -> &str {
        &self.info.key
    }

    /// What a template may name, by folded name.
    pub(crate) fn values(&self) -> BTreeMap<String, String> {
        let (info, look) = (&self.info, &self.look);
        let general = [
            ("name", info.name.clone()),
            ("key", info.key.clone()),
            ("type", info.kind.clone()),
            ("subtitle", look.subtitle.clone()),
            ("text", look.text.clone()),
            ("keywords", info.keywords.join(", ")),
            ("note", look.note.clone()),
            ("colour", look.colour.clone()),
            ("color", look.colour.clone()),
            ("ink", ink_on(&look.colour).to_owned()),
            ("symbol", look.symbol.clone()),
            ("index", look.index.clone()),
            (
                "art",
                self.art.as_ref().map(|it| it.to_string_lossy().into_owned()).unwrap_or_default(),
            ),
        ];
        let keywords = info.keywords.iter().map(|name| (fold(name), name.clone()));
        // Every card has a cost of 0 unless it says otherwise, but only some have it printed.
        let is_printed = |(name, value): &(&String, &Value)| {
            *name != "cost" || **value != 0 || look.corner.is_some()
        };
        let own = info
            .properties
            .iter()
            .filter(is_printed)
            .map(|(name, value)| (fold(name), in_words(value)));
        keywords.chain(own).chain(general.map(|(name, value)| (name.to_owned(), value))).collect()
    }
}

fn in_words(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Null | Value::Bool(false) => String::new(),
        Value::Bool(true) => "yes".to_owned(),
        Value::Array(items) => items.iter().map(in_words).collect::<Vec<_>>().join(", "),
        other => other.to_string(),
    }
}
