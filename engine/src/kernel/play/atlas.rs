//! Searching a fixed map as bits. While its cards lie as they were laid out, what is printed on them is
//! known beforehand, and their numbers are side by side.

use super::Table;
use crate::kernel::rules::{Atlas, Comparison, Condition, EntityId, Filter, Measure, bits};
use crate::kernel::state::Cards;

impl<'a> Table<'a> {
    /// Whether the cards that every game starts with are still the ones that were declared.
    pub fn has_its_fixtures(self) -> bool {
        let entities = self.st.entities.iter().skip(self.first_card());
        self.rules.fixtures.iter().eq(entities.map(|it| &it.def).take(self.rules.fixtures.len()))
    }

    fn first_card(self) -> usize {
        usize::from(self.st.players) + 1
    }

    /// The map's cards that match, and as bits the conditions that they are known to meet. `None` if
    /// the map is not as it was laid out, or the filter asks for more than types and conditions.
    #[inline(never)]
    pub(super) fn search_atlas(self, atlas: &Atlas, filter: &Filter) -> Option<(Cards, u64)> {
        let (cards, first) =
            (self.st.held(atlas.zone, Default::default()), self.first_card() as u16);
        let places = cards.iter().enumerate();
        let strayed =
            places.fold(0, |all, (at, card)| all | card.0 ^ first.wrapping_add(at as u16));
        if !self.st.cache.has_its_fixtures || cards.len() != atlas.count || strayed != 0 {
            return None;
        }
        let (mut open, mut met) = (self.as_printed(atlas, filter, filter.search_types)?, 0);
        for (index, condition) in filter.conditions.iter().take(64).enumerate() {
            if let Some(meeting) = self.meeting(atlas, condition, open) {
                (open, met) = (meeting, met | 1 << index);
            }
        }
        if open == atlas.all() {
            return Some((Cards::from_slice(cards), met));
        }
        let (mut all, mut count) = ([EntityId::GAME; 128], 0);
        for (half, first) in [(open as u64, first), ((open >> 64) as u64, first + 64)] {
            for bit in bits(half) {
                all[count % 128] = EntityId(first + u16::from(bit));
                count += 1;
            }
        }
        let found = Cards::from_slice(&all[..count]);
        Some((found, met))
    }

    #[inline(always)]
    fn as_printed(self, atlas: &Atlas, filter: &Filter, types: u32) -> Option<u128> {
        let is_plain = self.st.cache.kinds_in[atlas.zone.index() % 32] & !types == 0
            && filter.keywords | filter.without_keywords == 0
            && !(filter.mine | filter.enemy | filter.not_self | filter.only_self);
        is_plain.then(|| {
            atlas.all() & atlas.with_all(filter.traits) & !atlas.with_any(filter.without_traits)
        })
    }

    /// Those of `open` that meet a condition, if that can be told as bits.
    fn meeting(self, atlas: &Atlas, condition: &Condition, open: u128) -> Option<u128> {
        Some(match condition {
            Condition::AnyTrait(traits) => open & atlas.with_any(*traits),
            Condition::Except(cards) => open & !cards.window(self.first_card()),
            Condition::Not(filter) => open & !self.matching(atlas, filter, open)?,
            Condition::Any(filters) => filters.iter().try_fold(0, |some, filter| {
                Some(some | self.matching(atlas, filter, open & !some)?)
            })?,
            &Condition::Compare(Measure::Property([Some(id), _]), comparison, bound) => {
                let slot = self.rules[id].slot()?;
                match comparison {
                    Comparison([false, false, true]) => self.counting(open, slot, |it| it > bound),
                    _ => self.counting(open, slot, |it| comparison.holds(it, bound)),
                }
            }
            _ => return None,
        })
    }

    /// The same for a filter within another.
    #[inline(never)]
    fn matching(self, atlas: &Atlas, filter: &Filter, open: u128) -> Option<u128> {
        filter.zones.is_none_or(|zones| zones & atlas.zone.bit() != 0).then_some(())?;
        let open = open & self.as_printed(atlas, filter, filter.types.unwrap_or(!0))?;
        filter.conditions.iter().try_fold(open, |open, it| self.meeting(atlas, it, open))
    }

    /// Those of `open` whose number in a slot passes. It is quicker to try a stretch than to pick from it.
    #[inline(always)]
    fn counting(self, open: u128, slot: usize, passes: impl Fn(i32) -> bool) -> u128 {
        let stride = self.st.stride;
        let half = |open: u64, first: usize| {
            if open == 0 {
                return 0;
            }
            let (from, to) = (open.trailing_zeros() as usize, 64 - open.leading_zeros() as usize);
            let numbers = &self.st.numbers[(first + from) * stride..(first + to) * stride];
            let (mut at, mut passing) = (numbers.len() - stride + slot, 0_u64);
            while let Some(&number) = numbers.get(at) {
                (at, passing) = (at.wrapping_sub(stride), 2 * passing + u64::from(passes(number)));
            }
            open & passing << from
        };
        let first = self.first_card();
        u128::from(half(open as u64, first))
            | u128::from(half((open >> 64) as u64, first + 64)) << 64
    }
}
