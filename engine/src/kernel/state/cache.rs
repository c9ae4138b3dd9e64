//! What could be worked out again from the rest of a state, and what of that is out of date.

use smallvec::SmallVec;

use crate::kernel::rules::{EntityId, Reads};

/// Zones that cards have entered or left, and counters that have changed, as bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Touches {
    pub zones: u32,
    pub counters: u64,
}

impl Touches {
    pub const ALL: Self = Self { zones: !0, counters: !0 };

    pub fn of(reads: Reads) -> Self {
        if reads.anything {
            Self::ALL
        } else {
            Self { zones: reads.zones, counters: reads.counters }
        }
    }

    #[inline(always)]
    pub fn meet(self, other: Self) -> bool {
        self.zones & other.zones != 0 || self.counters & other.counters != 0
    }

    #[inline(always)]
    pub fn add(&mut self, other: Self) {
        self.zones |= other.zones;
        self.counters |= other.counters;
    }
}

#[derive(Clone, Debug, Default, Eq)]
pub struct Cache {
    /// The cards whose triggers or auras work where they are, in order of play.
    pub active: SmallVec<[EntityId; 16]>,
    /// The events that anything answers, for each timing.
    pub listening: [u64; 3],
    pub has_auras: bool,
    /// What some aura depends on, and the part of that for which all stats must be worked out again.
    pub watched: Touches,
    pub watched_widely: Touches,
    /// Some aura may depend on anything.
    pub volatile: bool,
    /// The entities whose stats or keywords are not as printed.
    pub modified: SmallVec<[EntityId; 16]>,
    /// The slots of the stats that may be so, as [`Reads::counter`] gives their bits.
    pub modified_slots: u64,
    /// All stats must be worked out again before they are read.
    pub stale: bool,
    /// The same, but only for the lone auras that read any of `nudges`.
    pub nudged: bool,
    pub nudges: Touches,
    /// Some card with a lone aura is changed by something else too.
    pub lone_auras_overlap: bool,
    /// Some card may have been revealed where it lies.
    pub has_reveals: bool,
    /// The rules are intricate, or some ability is lent, suppressed or repeated.
    pub intricate: bool,
    /// More than a card's place changes when it moves: its past is kept, or some card is attached.
    pub minds_moves: bool,
    /// No card that every game starts with has been taken for another, as resampling may.
    pub has_its_fixtures: bool,
    /// For each zone, at least the types of the cards that are in it.
    pub kinds_in: [u32; 32],
    /// At least the keywords that any card has, or is printed with.
    pub keywords_seen: u64,
}

impl Cache {
    #[inline(always)]
    pub fn needs_work(&self) -> bool {
        self.stale || self.nudged
    }

    #[inline(always)]
    pub fn notice(&mut self, touches: Touches) {
        if self.watched.meet(touches) {
            self.stale |= self.watched_widely.meet(touches);
            self.nudged = true;
            self.nudges.add(touches);
        }
    }
}

/// It adds nothing to the rest of a state, so it never tells two apart.
impl PartialEq for Cache {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}
