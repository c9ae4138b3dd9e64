//! Filters as data. The common conditions are bit masks; the rest are a list.

use std::borrow::Cow;
use std::sync::Arc;

use smallvec::SmallVec;

use super::{
    Cell, DefId, EntityId, Layout, PropertyId, Rules, Special, TypeId, Value, ZoneId, bits,
};
use crate::error::Problem;
use crate::kernel::limits;

/// A filter that a script puts together is remembered if it has no more bytes than this.
pub const SHORT_FILTER: usize = 200;

#[derive(Clone, Debug, Default)]
pub struct Filter {
    /// The zones and types that it names, if it names any.
    pub zones: Option<u32>,
    pub types: Option<u32>,
    /// Where a search looks and what for, with the defaults filled in.
    pub search_zones: u32,
    pub search_types: u32,
    pub source: Source,
    pub mine: bool,
    pub enemy: bool,
    pub only_self: bool,
    pub not_self: bool,
    pub keywords: u64,
    pub without_keywords: u64,
    /// The values of attributes that a card must have, and must not.
    pub traits: Traits,
    pub without_traits: Traits,
    pub conditions: SmallVec<[Condition; 2]>,
    /// How many conditions it has, at all depths.
    pub terms: u32,
    /// How many distinct cards are wanted.
    pub count: Option<usize>,
}

/// Where a search starts.
#[derive(Clone, Copy, Debug, Default)]
pub enum Source {
    #[default]
    Zones,
    /// `me`, or cards that are named outright.
    Named,
    /// Just one row or grid: the asker's, or the one that all share.
    Own(ZoneId),
    Shared(ZoneId),
}

/// Values of attributes, as bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Traits([u64; 2]);

impl Traits {
    pub const NONE: Self = Self([0; 2]);

    pub fn of(bit: u8) -> Self {
        let mut traits = Self::NONE;
        traits.0[usize::from(bit / 64)] = 1 << (bit % 64);
        traits
    }

    /// The first 64, which are all that most games have.
    #[inline(always)]
    pub fn low(self) -> u64 {
        self.0[0]
    }

    pub fn only_low(self) -> Option<u64> {
        (self.0[1] == 0).then_some(self.0[0])
    }

    #[inline(always)]
    pub fn each(self) -> impl Iterator<Item = usize> {
        bits(self.0[0]).chain(bits(self.0[1]).map(|bit| bit + 64)).map(usize::from)
    }

    pub fn is_single(self) -> bool {
        self.0[0].count_ones() + self.0[1].count_ones() == 1
    }

    #[inline(always)]
    pub fn or(self, other: Self) -> Self {
        Self([self.0[0] | other.0[0], self.0[1] | other.0[1]])
    }

    #[inline(always)]
    pub fn meets(self, other: Self) -> bool {
        (self.0[0] & other.0[0]) | (self.0[1] & other.0[1]) != 0
    }

    #[inline(always)]
    pub fn includes(self, other: Self) -> bool {
        (!self.0[0] & other.0[0]) | (!self.0[1] & other.0[1]) == 0
    }
}

/// Some cards and players, as bits.
#[derive(Clone, Debug, Default)]
pub struct CardSet(SmallVec<[u64; 4]>);

impl CardSet {
    pub fn of(cards: &[EntityId]) -> Self {
        let highest = cards.iter().fold(0, |highest, card| card.0.max(highest));
        let mut set = SmallVec::from_elem(0, usize::from(highest) / 64 + 1);
        let words = &mut set[..];
        cards.iter().for_each(|card| words[card.index() / 64] |= 1 << (card.0 % 64));
        Self(set)
    }

    pub fn is_empty(&self) -> bool {
        self.0[..] == [0]
    }

    /// Its members among the 128 from `first` on, which is from 1 to 63.
    #[inline]
    pub fn window(&self, first: usize) -> u128 {
        let word = |index: usize| u128::from(self.0.get(index).copied().unwrap_or(0));
        (word(0) | word(1) << 64) >> first | word(2) << (128 - first)
    }

    /// A test for its members that need not look up where they are kept each time.
    #[inline(always)]
    pub fn tester(&self) -> impl Fn(EntityId) -> bool {
        let words = &self.0[..];
        move |card| words.get(card.index() / 64).is_some_and(|word| word >> (card.0 % 64) & 1 == 1)
    }
}

/// A filter on cards in play that asks only for a side and types.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SimpleFilter {
    pub types: u32,
    pub mine: bool,
    pub enemy: bool,
}

#[derive(Clone, Debug)]
#[repr(u8)]
pub enum Condition {
    AnyTrait(Traits),
    Compare(Measure, Comparison, i32),
    Damaged,
    Dying,
    Collectible,
    /// Controlled by `you` or a partner.
    Allied,
    /// What `me` is attached to.
    Host,
    Near(Relation, Anchor),
    Named(DefId),
    /// A search gives these in their own order.
    Among(Arc<[EntityId]>),
    Except(Arc<CardSet>),
    Closure(Value),
    Not(Arc<Filter>),
    Any(Arc<[Filter]>),
}

#[derive(Clone, Copy, Debug)]
pub enum Measure {
    /// The property of that name on a card, and on a player.
    Property([Option<PropertyId>; 2]),
    Distance(Anchor),
    X,
    Y,
}

/// The orderings that satisfy a comparison: less, equal, greater.
#[derive(Clone, Copy, Debug)]
pub struct Comparison(pub [bool; 3]);

impl Comparison {
    pub const AT_MOST: Self = Self([true, true, false]);

    #[inline(always)]
    pub fn holds(self, left: i32, right: i32) -> bool {
        self.0[(left.cmp(&right) as i8 + 1) as usize]
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Relation {
    Adjacent,
    SameRow,
    SameColumn,
}

impl Relation {
    #[inline(always)]
    pub fn holds(self, a: Cell, b: Cell) -> bool {
        match self {
            Self::Adjacent => a.distance(b) == 1,
            Self::SameRow => a.y == b.y,
            Self::SameColumn => a.x == b.x,
        }
    }
}

/// What nearness is measured from.
#[derive(Clone, Copy, Debug)]
pub enum Anchor {
    Me,
    Card(EntityId),
    Cell(Cell),
}

impl From<Condition> for Filter {
    fn from(condition: Condition) -> Self {
        let within = match &condition {
            Condition::Not(filter) => filter.terms,
            Condition::Any(filters) => {
                filters.iter().fold(0, |sum: u32, one| sum.saturating_add(one.terms + 1))
            }
            _ => 0,
        };
        let mut filter = Self { terms: within.min(limits::ITEMS as u32) + 1, ..Self::default() };
        filter.conditions.push(condition);
        filter
    }
}

impl Filter {
    /// Narrows this filter so that `other` must hold too.
    pub fn and(&mut self, other: &Self) {
        self.terms = self.terms.saturating_add(other.terms);
        if self.is_too_large() {
            return;
        }
        let both = |a: Option<u32>, b: Option<u32>| a.zip(b).map(|(a, b)| a & b).or(a).or(b);
        self.zones = both(self.zones, other.zones);
        self.types = both(self.types, other.types);
        self.mine |= other.mine;
        self.enemy |= other.enemy;
        self.only_self |= other.only_self;
        self.not_self |= other.not_self;
        self.keywords |= other.keywords;
        self.without_keywords |= other.without_keywords;
        self.traits = self.traits.or(other.traits);
        self.without_traits = self.without_traits.or(other.without_traits);
        for condition in &other.conditions {
            self.conditions.push(condition.clone());
        }
        self.count = other.count.or(self.count);
    }

    /// Narrows it by a condition that has no filter within it.
    #[inline]
    pub fn add(&mut self, condition: Condition) {
        self.terms = self.terms.saturating_add(1);
        self.conditions.push(condition);
    }

    /// The same as `clone`, but quick where there are no conditions.
    #[inline]
    pub fn copy(&self) -> Self {
        if self.conditions.is_empty() {
            Self { conditions: SmallVec::new(), ..*self }
        } else {
            self.clone()
        }
    }

    /// Such a filter lacks some of its parts, and must not be used.
    pub fn is_too_large(&self) -> bool {
        self.terms as usize > limits::ITEMS
    }

    #[inline(always)]
    pub fn has_traits(&self) -> bool {
        self.traits.or(self.without_traits).meets(Traits([!0; 2]))
    }

    #[inline(always)]
    pub fn allows_traits(&self, traits: Traits) -> bool {
        traits.includes(self.traits) && !traits.meets(self.without_traits)
    }

    /// Fills in the defaults: no zone means in play, and in play no type means characters.
    pub fn finished(mut self, rules: &Rules) -> Self {
        self.fill_in(rules);
        self
    }

    /// The same for one that a script has put together, and so might be too large.
    #[inline]
    pub fn finish(&mut self, rules: &Rules) -> Result<(), Problem> {
        self.fill_in(rules);
        if self.is_too_large() { Err(too_large()) } else { Ok(()) }
    }

    #[inline]
    fn fill_in(&mut self, rules: &Rules) {
        let zones = self.zones.unwrap_or(rules.in_play);
        let in_play_by_default =
            self.zones.is_none() || (zones & !rules.in_play == 0 && zones.count_ones() > 1);
        self.search_types =
            self.types.unwrap_or(if in_play_by_default { rules.characters } else { TypeId::CARDS });
        self.search_zones = (u64::from(zones) & !(!0 << rules.zones.len())) as u32;
        // Under a rule module each type stays in its home zone, so the others need no search.
        if self.zones.is_none() && rules.has_module {
            let kinds = bits((self.search_types & TypeId::CARDS).into());
            let kinds = kinds.filter_map(|kind| rules.types.get(usize::from(kind)));
            self.search_zones &=
                kinds.fold(0, |zones, kind| zones | kind.home.map_or(!0, |home| home.bit()));
        }
        let is_named = |condition: &Condition| matches!(condition, Condition::Among(_));
        let zone = ZoneId(self.search_zones.trailing_zeros() as u8);
        let is_one_list = self.search_zones.is_power_of_two()
            && self.search_types & TypeId::PLAYER.bit() == 0
            && matches!(rules[zone].layout, Layout::Row | Layout::Grid { .. });
        self.source = match () {
            () if self.only_self || self.conditions.iter().any(is_named) => Source::Named,
            () if is_one_list && rules[zone].shared => Source::Shared(zone),
            () if is_one_list && self.mine => Source::Own(zone),
            () => Source::Zones,
        };
    }

    /// Whether it can change its answer though no card moved.
    pub fn is_volatile(&self) -> bool {
        self.is_volatile_by(&mut |_| true)
    }

    /// The same, where `is_volatile` tells that of each closure.
    pub fn is_volatile_by(&self, is_volatile: &mut impl FnMut(&Value) -> bool) -> bool {
        self.keywords | self.without_keywords != 0
            || self.conditions.iter().any(|condition| match condition {
                Condition::AnyTrait(_)
                | Condition::Collectible
                | Condition::Allied
                | Condition::Host
                | Condition::Named(_)
                | Condition::Near(..) => false,
                Condition::Closure(test) => is_volatile(test),
                Condition::Not(filter) => filter.is_volatile_by(is_volatile),
                _ => true,
            })
    }

    /// The same filter, if it is simple for a card that is not itself among those in play.
    pub fn as_simple(&self) -> Option<SimpleFilter> {
        let is_simple = self.zones.is_none()
            && !self.only_self
            && self.conditions.is_empty()
            && !self.has_traits()
            && !self.is_volatile();
        is_simple.then_some(SimpleFilter {
            types: self.search_types,
            mine: self.mine,
            enemy: self.enemy,
        })
    }

    /// Whether it is the same filter, as far as is quickly told.
    #[inline]
    pub fn is_surely(&self, other: &Self) -> bool {
        let masks = |it: &Self| {
            let flags = [
                it.mine,
                it.enemy,
                it.only_self,
                it.not_self,
                it.zones.is_none_or(|zones| zones == !0),
            ];
            (it.search_zones, it.search_types, it.keywords, it.without_keywords, flags)
        };
        let is_plain = |it: &Self| it.conditions.is_empty() && !it.has_traits() && !it.only_self;
        std::ptr::eq(self, other)
            || masks(self) == masks(other) && is_plain(self) && is_plain(other)
    }

    /// Whether it is `self`, wherever that is and whoever has it.
    pub fn is_just_self(&self) -> bool {
        self.only_self
            && self.zones.is_none()
            && self.conditions.is_empty()
            && !self.mine
            && !self.enemy
    }

    pub fn mentions_dying(&self) -> bool {
        self.conditions.iter().any(|condition| matches!(condition, Condition::Dying))
    }
}

impl Rules {
    /// Reads a filter as a script gives it. A string is parsed only once.
    #[inline]
    pub fn filter(&self, written: &Value) -> Result<Cow<'_, Filter>, Problem> {
        if let Some(filter) = self.remembered_filter(written) {
            return Ok(Cow::Borrowed(filter));
        }
        let mut filter = Filter::default();
        self.narrow(&mut filter, written, true)?;
        filter.finish(self).map(|()| Cow::Owned(filter))
    }

    /// `None` for any other value, for a mistake, and for a string that there is no room for.
    #[inline]
    pub fn remembered_filter(&self, written: &Value) -> Option<&Filter> {
        let parse =
            |text: &str| self.parse_filter(text).ok().map(|filter| Box::new(filter.finished(self)));
        match written {
            Value::Word(word) => self
                .word_filters
                .get(word.index())?
                .get_or_init(|| parse(self.words.text(*word)))
                .as_deref(),
            Value::Text(text) if text.len() <= SHORT_FILTER => self
                .text_filters
                .as_ref()?
                .get(text.as_str(), || (text.as_str().into(), parse(text)))?
                .as_deref(),
            _ => None,
        }
    }

    pub fn narrow(
        &self,
        filter: &mut Filter,
        part: &Value,
        outermost: bool,
    ) -> Result<(), Problem> {
        match part {
            Value::Word(_) | Value::Text(_) => match self.remembered_filter(part) {
                Some(known) => filter.and(known),
                None => filter.and(&self.parse_filter(self.words.str(part).unwrap_or(""))?),
            },
            Value::Function(_) | Value::Closure(_) => filter.add(Condition::Closure(part.clone())),
            Value::Def(def) => filter.add(Condition::Named(*def)),
            Value::Int(count) if !outermost => {
                filter.count = Some(usize::try_from(*count).unwrap_or(0))
            }
            Value::Entity(_) | Value::List(_) => {
                match entities(part.items()).filter(|cards| !(outermost && cards.is_empty())) {
                    // Cards that are named outright count wherever they are.
                    Some(cards) => {
                        filter.add(Condition::Among(cards.into()));
                        (filter.zones, filter.types) =
                            (filter.zones.or(Some(!0)), filter.types.or(Some(!0)));
                    }
                    None => {
                        part.items().iter().try_for_each(|item| self.narrow(filter, item, false))?
                    }
                }
            }
            other => match other.as_special() {
                Some(Special::Filter(inner)) => filter.and(inner),
                _ => return Err(format!("expected a filter, but got {}", other.kind()).into()),
            },
        }
        if filter.is_too_large() { Err(too_large()) } else { Ok(()) }
    }
}

pub(super) fn too_large() -> Problem {
    format!(
        "this filter is too large: it may have {} conditions, with those of its words",
        limits::ITEMS
    )
    .into()
}

/// The items as cards or players, if that is what they all are. `()` is passed over.
pub fn entities(items: &[Value]) -> Option<Vec<EntityId>> {
    if !matches!(items.first(), None | Some(Value::Entity(_) | Value::Unit)) {
        return None;
    }
    let mut cards = Vec::with_capacity(items.len());
    for item in items {
        match *item {
            Value::Entity(entity) => cards.push(entity),
            Value::Unit => {}
            _ => return None,
        }
    }
    Some(cards)
}
