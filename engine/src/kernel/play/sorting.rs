//! The order in which a sorted zone's cards are shown.

use smallvec::SmallVec;

use super::{Ruleset, Table};
use crate::kernel::rules::{EntityId, PropertyId, Storage, Value};
use crate::kernel::state::Cards;

/// What a zone is sorted by.
pub enum SortKey {
    /// The stat or counter in this slot.
    Number(usize),
    /// Something printed. This has each definition's place.
    Printed(Vec<i32>),
}

impl SortKey {
    fn of(rules: &Ruleset, id: PropertyId) -> Self {
        let property = &rules[id];
        let key = |def: usize| {
            let value = match &property.storage {
                Storage::Attribute(default) => rules.defs[def].attribute(id).unwrap_or(default),
                _ => &rules.def_names[def],
            };
            let text = rules.words.str(value).unwrap_or("");
            let place = property.values.iter().position(|known| known == text);
            (place.unwrap_or(usize::MAX), if let Value::Int(it) = *value { it } else { 0 }, text)
        };
        property.slot().map(Self::Number).unwrap_or_else(|| {
            let keys: Vec<_> = (0..rules.defs.len()).map(key).collect();
            let mut sorted = keys.clone();
            sorted.sort_unstable();
            Self::Printed(
                keys.iter().map(|key| sorted.partition_point(|it| it < key) as i32).collect(),
            )
        })
    }
}

impl Table<'_> {
    /// Puts `items`, of which there is one for each of some cards of a zone, in its order. Those of one
    /// card stay together.
    pub fn sort_beside<T: Copy>(self, cards: &[EntityId], items: &mut [T]) {
        let Self { rules, st } = self;
        let Some(zone) = cards.get(1).and(cards.first()).and_then(|&it| st[it].position.zone())
        else {
            return;
        };
        let keys = &rules.sort_keys.get_or_init(|| {
            let keys = |ids: &[PropertyId]| ids.iter().map(|&id| SortKey::of(rules, id)).collect();
            rules.zones.iter().map(|zone| keys(&zone.sorted_by)).collect()
        })[zone.index()];
        let number = |key: &SortKey, card: EntityId| match key {
            SortKey::Number(slot) => st.number(card, *slot),
            SortKey::Printed(places) => places[st[card].def.index()],
        };
        // The first two keys nearly always decide, and make one number.
        let (leading, others) = keys.split_at(keys.len().min(2));
        let mut keyed: SmallVec<[(i64, EntityId, T); 16]> = SmallVec::new();
        for (&card, &item) in cards.iter().zip(&*items) {
            let both =
                leading.iter().fold(0, |sum, key| (sum << 32) + i64::from(number(key, card)));
            keyed.push((both, card, item));
        }
        let tiebreak = |a: EntityId, b: EntityId| {
            let [own, other] = [a, b].map(|card| others.iter().map(move |key| number(key, card)));
            let place = |card| cards.iter().position(|&other| other == card);
            own.cmp(other).then_with(|| place(a).cmp(&place(b)))
        };
        keyed.sort_by(|a, b| if a.0 == b.0 { tiebreak(a.1, b.1) } else { a.0.cmp(&b.0) });
        items.iter_mut().zip(&keyed).for_each(|(item, sorted)| *item = sorted.2);
    }

    /// Cards of one zone, in its order.
    pub fn sorted(self, cards: Cards) -> Cards {
        let mut sorted = cards.clone();
        self.sort_beside(&cards, &mut sorted);
        sorted
    }
}
