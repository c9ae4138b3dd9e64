//! The list of cards in a zone.

use crate::kernel::rules::{Cell, EntityId, Layout};

/// Room for a zone's cards, so that its list seldom has to grow.
const USUAL_SIZE: usize = 32;

/// Where in a zone a card goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spot {
    /// On top of a pile, or rightmost in a row.
    Top,
    Bottom,
    /// Shuffled into a pile.
    Middle,
    /// At this index of a row.
    Slot(usize),
    Cell(Cell),
}

/// The cards in one copy of a zone: left to right, or bottom to top.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Contents {
    pub cards: Vec<EntityId>,
    /// In a pile, how many cards at each end have a settled order. Those between have none.
    pub known_bottom: u16,
    pub known_top: u16,
}

impl Contents {
    /// The part of a pile whose order chance has yet to settle.
    pub fn middle(&self) -> std::ops::Range<usize> {
        usize::from(self.known_bottom)..self.cards.len() - usize::from(self.known_top)
    }

    /// Takes a card out, and gives the slot that it had.
    #[inline(always)]
    pub fn take(&mut self, card: EntityId) -> usize {
        let Some(mut carried) = self.cards.pop() else { return 0 };
        // The cards after it move down as it is looked for.
        let mut slot = self.cards.len();
        for place in self.cards.iter_mut().rev() {
            if carried == card {
                break;
            }
            carried = std::mem::replace(place, carried);
            slot -= 1;
        }
        debug_assert_eq!(carried, card);
        if self.known_bottom | self.known_top != 0 {
            if slot < usize::from(self.known_bottom) {
                self.known_bottom -= 1;
            } else if slot + usize::from(self.known_top) > self.cards.len() {
                self.known_top -= 1;
            }
        }
        slot
    }

    /// Puts a card in, and gives its slot.
    #[inline(always)]
    pub fn put(&mut self, card: EntityId, layout: Layout, spot: Spot) -> usize {
        let (length, is_pile) = (self.cards.len(), matches!(layout, Layout::Pile));
        let slot = match spot {
            Spot::Middle if is_pile => self.middle().end,
            Spot::Bottom => (self.known_bottom += u16::from(is_pile), 0).1,
            Spot::Slot(slot) if !is_pile => slot.min(length),
            _ => (self.known_top += u16::from(is_pile), length).1,
        };
        if slot == length && length < self.cards.capacity() {
            self.cards.push(card);
        } else {
            self.insert(slot, card);
        }
        slot
    }

    #[inline(never)]
    fn insert(&mut self, slot: usize, card: EntityId) {
        if self.cards.capacity() == 0 {
            self.cards = Vec::with_capacity(USUAL_SIZE);
        }
        self.cards.insert(slot, card);
    }
}
