//! The cards that every game starts with in one shared row, such as the countries of a map.

use super::{Def, DefId, Traits, ZoneId};

/// Sets of its cards are the bits of a word, in the order of their declarations.
#[derive(Clone, Debug)]
pub struct Atlas {
    pub zone: ZoneId,
    pub count: usize,
    /// For each value of an attribute, the cards that have it.
    with_trait: Vec<u128>,
}

impl Atlas {
    /// `None` if they are too few to gain by it, or too many for a word.
    pub fn new(zone: ZoneId, cards: &[DefId], defs: &[Def]) -> Option<Self> {
        (12..=128).contains(&cards.len()).then_some(())?;
        let mut with_trait = vec![0; 128];
        for (place, card) in cards.iter().enumerate() {
            defs[card.index()].traits.each().for_each(|bit| with_trait[bit] |= 1 << place);
        }
        Some(Self { zone, count: cards.len(), with_trait })
    }

    pub fn all(&self) -> u128 {
        !0 >> (128 - self.count)
    }

    #[inline]
    pub fn with_all(&self, traits: Traits) -> u128 {
        traits.each().fold(!0, |cards, bit| cards & self.with_trait[bit])
    }

    #[inline]
    pub fn with_any(&self, traits: Traits) -> u128 {
        traits.each().fold(0, |cards, bit| cards | self.with_trait[bit])
    }
}
