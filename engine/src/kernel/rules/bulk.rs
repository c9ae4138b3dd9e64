//! How much a value holds. Bounding it bounds the time and stack that any one operation takes.

use super::{Special, Value};
use crate::kernel::limits;

/// The bytes of a string that count as one item.
const BYTES_PER_ITEM: usize = 100;

#[derive(Clone, Copy, Debug, Default)]
pub struct Bulk {
    pub items: u32,
    /// Arrays, maps and closures inside one another.
    pub depth: u16,
    pub owns_memory: bool,
}

impl Bulk {
    /// What these values hold between them. It stops counting once that is too much.
    #[inline]
    pub fn of<'v>(values: impl IntoIterator<Item = &'v Value>) -> Self {
        let mut all = Self::default();
        for value in values.into_iter().filter(|value| value.owns_memory()) {
            all.add(value.bulk());
            if !all.is_allowed() {
                break;
            }
        }
        all
    }

    pub fn add(&mut self, other: Self) {
        self.items = self.items.saturating_add(other.items);
        self.depth = self.depth.max(other.depth);
        self.owns_memory |= other.owns_memory;
    }

    /// The bulk of a container of `count` values that hold this much.
    fn around(self, count: usize) -> Self {
        let count = u32::try_from(count).unwrap_or(u32::MAX);
        let depth = self.depth.saturating_add(1);
        Self { items: self.items.saturating_add(count), depth, owns_memory: true }
    }

    fn flat(items: usize) -> Self {
        Self { items: items as u32, depth: 0, owns_memory: true }
    }

    pub fn is_allowed(self) -> bool {
        self.items as usize <= limits::ITEMS && self.depth as usize <= limits::NESTING + 1
    }
}

impl Value {
    /// Quick, except for a map.
    #[inline]
    pub fn bulk(&self) -> Bulk {
        match self {
            Self::List(list) => list.within.around(list.items.len()),
            _ => self.other_bulk(),
        }
    }

    fn other_bulk(&self) -> Bulk {
        match self {
            Self::Text(text) => Bulk::flat(text.len() / BYTES_PER_ITEM),
            Self::Map(map) => {
                Bulk::of(map.iter().flat_map(|(key, value)| [key, value])).around(map.len())
            }
            Self::Closure(closure) => closure.within.around(closure.captures.len()),
            Self::Special(special) => match &**special {
                Special::Change(_, amount) => amount.bulk().around(1),
                Special::Deferred { args, .. } => Bulk::of(args).around(args.len()),
                _ => Bulk::flat(0),
            },
            _ => Bulk::default(),
        }
    }
}
