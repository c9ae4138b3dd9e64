//! Decks: reading them as people have them, and checking them against a pack's rules.

pub mod code;
mod counts;
mod draft;
pub mod factions;
mod foreign;
mod legality;
mod lexicon;
mod line;
pub mod list;
mod posted;
pub mod random;
mod records;
mod shelf;
mod table;
#[cfg(test)]
mod tests;
mod tree;

use draft::{Draft, Place};
pub(crate) use shelf::Shelf;

use crate::error::Result;
use crate::kernel::play::Ruleset;
use crate::kernel::rules::{CardPacks, PropertyId, slot};

/// A card that decks may hold.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PoolCard {
    /// The name that means this card and no other.
    pub key: String,
    /// Its card type.
    pub kind: String,
    /// The faction whose decks may hold it, unless any may.
    pub faction: Option<String>,
    /// The most copies in a deck, if there is a limit.
    pub copies: Option<usize>,
    /// Its printed cost, if it has one.
    pub cost: Option<i32>,
    /// The zone in play where it stays, if it does.
    pub home: Option<String>,
    /// Whether the last of the packs declares or patches it.
    pub is_newest: bool,
}

/// A legal deck. It names its cards, so it outlives a reload.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Deck {
    pub(crate) name: String,
    /// The value of the attribute that the pack's deck rules call the faction.
    pub(crate) faction: Option<String>,
    /// Each card's key and its number of copies, sorted, so that a list's order changes no game.
    pub(crate) cards: Vec<(String, usize)>,
}

impl Deck {
    /// Its name in the pack, or its file's name without folder and extension.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its faction, if the game has any.
    pub fn faction(&self) -> Option<&str> {
        self.faction.as_deref()
    }

    /// Each card's key and its number of copies, sorted by key.
    pub fn cards(&self) -> impl Iterator<Item = (&str, usize)> {
        self.cards.iter().map(|(key, copies)| (key.as_str(), *copies))
    }

    /// How many cards it has.
    pub fn size(&self) -> usize {
        self.cards().map(|(_, copies)| copies).sum()
    }

    /// Whether `text` looks like a deck code, valid or not.
    pub fn is_code(text: &str) -> bool {
        code::is_code(text.trim())
    }
}

pub fn build<S: AsRef<str>>(
    rules: &Ruleset,
    name: &str,
    faction: Option<&str>,
    cards: impl IntoIterator<Item = (S, usize)>,
) -> Result<Deck> {
    legality::judge(draft_of(rules, name, faction, cards), name)
}

/// A deck in this very order, which may hold tokens and any number of copies.
pub fn trial(rules: &Ruleset, faction: Option<&str>, cards: &[(&str, usize)]) -> Result<Deck> {
    let mut draft = draft_of(rules, "trial", faction, cards.iter().copied());
    draft.is_trial = true;
    let key = |name: &str| rules.named(name).card.map_or(name, |card| &rules[card].key).to_owned();
    let cards = cards.iter().map(|&(name, copies)| (key(name), copies)).collect();
    Ok(Deck { cards, ..legality::judge(draft, "trial")? })
}

/// The cards that a deck may hold.
pub fn pool(rules: &Ruleset, last_pack: usize) -> Vec<PoolCard> {
    let card = |&CardPacks { card: id, last: pack, .. }: &CardPacks| {
        let (def, copies) = (&rules[id], legality::copy_limit(rules, id).map(|(most, _)| most));
        let has_cost = def.printed.iter().any(|(_, stat)| *stat == PropertyId::COST);
        let home =
            rules[def.kind].home.filter(|&zone| rules[zone].in_play && !rules[def.kind].vital);
        (def.collectible && copies != Some(0)).then(|| PoolCard {
            key: def.key.clone(),
            kind: rules[def.kind].name.clone(),
            faction: factions::of_card(rules, id).map(str::to_owned),
            copies,
            cost: has_cost.then(|| def.numbers[slot::COST]),
            home: home.map(|zone| rules[zone].name.clone()),
            is_newest: pack == last_pack,
        })
    };
    rules.card_packs.iter().filter_map(card).collect()
}

fn draft_of<'a, S: AsRef<str>>(
    rules: &'a Ruleset,
    name: &'a str,
    faction: Option<&str>,
    cards: impl IntoIterator<Item = (S, usize)>,
) -> Draft<'a> {
    let mut draft = Draft::new(rules, name);
    if let Some(faction) = faction {
        draft.declare_faction(faction, Place::NOWHERE);
    }
    for (card, copies) in cards {
        match rules.named(card.as_ref()).card {
            Some(card) => draft.add(card, copies, Place::NOWHERE),
            None => draft.unknown_card(card.as_ref(), Place::NOWHERE),
        }
    }
    draft
}
