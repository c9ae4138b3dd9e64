//! Finding the cards that match a filter.

use super::{Cx, Flow};
use crate::kernel::rules::{
    Anchor, CardSet, Condition, EntityId, Filter, Layout, Measure, Player, Relation, Rules, Source,
    TypeId, Value, ZoneId, ZoneRef, bits,
};
use crate::kernel::state::{Cards, Entity, State};

/// Keeps the cards that pass.
#[inline(always)]
fn sift(cards: &mut Cards, mut passes: impl FnMut(EntityId) -> bool) {
    let all = std::cell::Cell::from_mut(&mut cards[..]).as_slice_of_cells();
    let mut kept = 0;
    for card in all.iter().map(std::cell::Cell::get) {
        if passes(card) {
            all[kept].set(card);
            kept += 1;
        }
    }
    cards.truncate(kept);
}

/// What a filter asks of a card's type, side and keywords, for one asker.
#[derive(Clone, Copy)]
struct Masks {
    types: u32,
    /// A bit for each player, and the higher ones for nobody.
    sides: u32,
    keywords: u64,
    tested: u64,
    left_out: EntityId,
}

impl Masks {
    #[inline(always)]
    fn new(filter: &Filter, types: u32, me: EntityId, you: Player, state: &State) -> Self {
        let is_impossible = filter.keywords & filter.without_keywords != 0;
        Self {
            types: if is_impossible { 0 } else { types },
            sides: (if filter.mine { u32::from(you.bit()) } else { !0 })
                & if filter.enemy { u32::from(!state.side_of(you)) } else { !0 },
            keywords: filter.keywords,
            tested: filter.keywords | filter.without_keywords,
            left_out: if filter.not_self { me } else { EntityId(!0) },
        }
    }

    #[inline(always)]
    fn allow(self, card: EntityId, entity: &Entity) -> bool {
        entity.keywords & self.tested == self.keywords
            && self.sides >> entity.controller.map_or(8, |player| player.0) & 1 == 1
            && self.types >> entity.kind.0 & 1 == 1
            && card != self.left_out
    }
}

/// The cards in one copy of a zone that pass a filter's masks, and how many were looked at.
#[inline(always)]
fn gather_in(
    state: &State,
    filter: &Filter,
    (zone, player): (ZoneId, Player),
    is_yours: bool,
    me: EntityId,
    you: Player,
) -> (Cards, usize) {
    let cards = state.held(zone, player);
    if state.cache.kinds_in[zone.index() % 32] & !filter.search_types == 0
        && filter.keywords | filter.without_keywords == 0
        && !(filter.not_self || filter.enemy || filter.mine && !is_yours)
    {
        return (Cards::from_slice(cards), cards.len());
    }
    let mut found = Cards::new();
    if state.cache.keywords_seen & filter.keywords == filter.keywords {
        add_passing(
            state,
            cards,
            &Masks::new(filter, filter.search_types, me, you, state),
            &mut found,
        );
    }
    (found, cards.len())
}

/// The same for the players and all the zones that a filter searches.
#[inline(never)]
fn gather(
    rules: &Rules,
    state: &State,
    filter: &Filter,
    me: EntityId,
    you: Player,
) -> (Cards, usize) {
    let (mut found, mut seen) = (Cards::new(), 0);
    let masks = Masks::new(filter, filter.search_types, me, you, state);
    if masks.types & TypeId::PLAYER.bit() != 0 && filter.zones.is_none_or(|zones| zones == !0) {
        add_passing(state, &state.living_entities(), &masks, &mut found);
    }
    let (zones, shared) = (filter.search_zones, filter.search_zones & rules.shared_zones);
    let (mut player, end) = match (zones == shared, filter.mine && shared == 0) {
        (true, _) => (Player(0), 1),
        (_, true) => (you, you.0 + 1),
        _ => (Player(0), state.players),
    };
    while player.0 < end {
        let is_wanted = masks.sides & u32::from(player.bit()) != 0;
        for zone in bits(u64::from(if is_wanted { zones } else { shared })).map(ZoneId) {
            let listing;
            let mut cards = state.held(zone, player);
            if cards.len() > 1 && matches!(rules[zone].layout, Layout::Pile | Layout::Stack) {
                listing = state.listing(rules, ZoneRef { zone, player });
                cards = &listing;
            }
            seen += cards.len();
            let all_pass = state.cache.kinds_in[zone.index() % 32] & !masks.types == 0
                && masks.tested == 0
                && !filter.not_self
                && (masks.sides == !0 || shared & zone.bit() == 0);
            match cards {
                [] => {}
                _ if !all_pass => add_passing(state, cards, &masks, &mut found),
                _ if found.is_empty() => found = Cards::from_slice(cards),
                &[card] => found.push(card),
                _ => found.extend_from_slice(cards),
            }
        }
        player.0 += 1;
    }
    (found, seen)
}

#[inline(never)]
fn add_passing(state: &State, cards: &[EntityId], masks: &Masks, found: &mut Cards) {
    let entities = &state.entities[..];
    let mut rest = cards.iter().copied();
    if masks.tested != 0 {
        let has_keywords =
            |card: &EntityId| entities[card.index()].keywords & masks.tested == masks.keywords;
        while let Some(card) = rest.find(has_keywords) {
            if masks.allow(card, &entities[card.index()]) {
                found.push(card);
            }
        }
    }
    let fits = |card: &EntityId| {
        let entity = &entities[card.index()];
        masks.sides >> entity.controller.map_or(8, |player| player.0)
            & masks.types >> entity.kind.0
            & 1
            == 1
    };
    while let Some(card) = rest.find(fits) {
        if card != masks.left_out {
            found.push(card);
        }
    }
}

#[inline(never)]
fn sift_traits(rules: &Rules, state: &State, filter: &Filter, found: &mut Cards) {
    let (traits, entities) = (&rules.def_traits[..], &state.entities[..]);
    let of = |card: EntityId| traits[entities[card.index()].def.index()];
    match (filter.traits.only_low(), filter.without_traits.only_low()) {
        (Some(wanted), Some(unwanted)) if wanted & unwanted == 0 => {
            sift(found, |card| of(card).low() & (wanted | unwanted) == wanted)
        }
        _ => sift(found, |card| filter.allows_traits(of(card))),
    }
}

impl Cx<'_> {
    /// The matching cards, zone by zone and player by player, each zone in its own order. All that
    /// could match are taken, and then sifted by one condition after another.
    pub fn select(&mut self, filter: &Filter) -> Flow<Cards> {
        self.filter_in_draft(filter, None);
        let (me, you) = (self.me(), self.you());
        let (mut found, seen) = match filter.source {
            Source::Named => return self.select_named(filter),
            Source::Own(zone) => gather_in(self.st, filter, (zone, you), true, me, you),
            Source::Shared(zone) => {
                if let Some(atlas) = self.rules.atlas.as_ref().filter(|atlas| atlas.zone == zone)
                    && let Some((found, met)) = self.table().search_atlas(atlas, filter)
                {
                    return self.finish_search(filter, atlas.count, found, met);
                }
                gather_in(self.st, filter, (zone, Player(0)), false, me, you)
            }
            Source::Zones => gather(self.rules, self.st, filter, me, you),
        };
        self.spend_on_search(filter, seen)?;
        if self.st.cache.keywords_seen & self.rules.inert & !filter.keywords != 0 {
            self.drop_inert(filter, &mut found);
        }
        if filter.has_traits() {
            sift_traits(self.rules, self.st, filter, &mut found);
        }
        if !filter.conditions.is_empty() && !found.is_empty() {
            let has_players = filter.search_types & !TypeId::CARDS != 0;
            self.sift_conditions(filter, 0, has_players, &mut found)?;
        }
        Ok(found)
    }

    /// What is left to do for cards that have the filter's traits, and meet the conditions in `met`.
    #[inline(never)]
    fn finish_search(
        &mut self,
        filter: &Filter,
        seen: usize,
        mut found: Cards,
        met: u64,
    ) -> Flow<Cards> {
        self.spend_on_search(filter, seen)?;
        if self.rules.inert & !filter.keywords != 0 {
            self.drop_inert(filter, &mut found);
        }
        if met.trailing_ones() as usize != filter.conditions.len() {
            self.sift_conditions(filter, met, false, &mut found)?;
        }
        Ok(found)
    }

    #[inline(always)]
    fn spend_on_search(&mut self, filter: &Filter, seen: usize) -> Flow {
        self.spend(1 + (seen * (2 + filter.terms as usize) / 16) as i64)
    }

    /// A search finds an inert card only by naming what makes it so.
    #[cold]
    fn drop_inert(&self, filter: &Filter, found: &mut Cards) {
        let unnamed = self.rules.inert & !filter.keywords;
        sift(found, |card| self.st[card].keywords & unnamed == 0 || !self.table().is_in_play(card));
    }

    /// Whether any card matches. Where whole zones do, the first that is not empty tells.
    pub fn exists(&mut self, filter: &Filter) -> Flow<bool> {
        self.filter_in_draft(filter, None);
        let state = &*self.st;
        let wants_all = filter.conditions.is_empty()
            && !(filter.has_traits() || filter.mine || filter.enemy || filter.not_self)
            && filter.keywords | filter.without_keywords | self.rules.inert == 0
            && !matches!(filter.source, Source::Named);
        let has_some = |zone: ZoneId| {
            state.cache.kinds_in[zone.index() % 32] & !filter.search_types == 0
                && state.seats().any(|player| !state.held(zone, player).is_empty())
        };
        if wants_all && bits(filter.search_zones.into()).map(ZoneId).any(has_some) {
            return self.spend(1).map(|()| true);
        }
        self.select(filter).map(|found| !found.is_empty())
    }

    /// The same as [`Cx::select`], with one more condition. The filter is one that a compiled script
    /// keeps, and has no conditions of its own, so in a lull it is sure to find the same again.
    #[inline]
    pub fn select_with(&mut self, filter: &Filter, condition: &Condition) -> Flow<Cards> {
        let search = self.run.moment().map(|moment| (moment, std::ptr::from_ref(filter).addr()));
        if search.is_some() && search == self.run.scratch.fruitless {
            return Ok(Cards::new());
        }
        let mut found = self.select(filter)?;
        if found.is_empty() {
            self.run.scratch.fruitless = search;
        }
        if !found.is_empty() && !self.sift_quickly(condition, true, &mut found) {
            self.sift_slowly(condition, &mut found)?;
        }
        Ok(found)
    }

    #[inline(never)]
    fn select_named(&mut self, filter: &Filter) -> Flow<Cards> {
        let source = filter.conditions.iter().enumerate().find_map(|(index, condition)| {
            if let Condition::Among(cards) = condition { Some((index, cards)) } else { None }
        });
        let (mut found, source) = match source.filter(|_| !filter.only_self) {
            Some((index, cards)) => (Cards::from_slice(cards), Some(index)),
            None => (Cards::from_slice(&[self.me()]), None),
        };
        self.spend_on_search(filter, found.len())?;
        self.keep_matching(filter, source, &mut found).map(|()| found)
    }

    /// Keeps those for which [`Cx::matches`] holds, given that they meet the condition at `met`.
    fn keep_matching(&mut self, filter: &Filter, met: Option<usize>, cards: &mut Cards) -> Flow {
        let (me, entities) = (self.me(), &self.st.entities[..]);
        let masks = Masks::new(filter, filter.types.unwrap_or(!0), me, self.you(), self.st);
        if (masks.types, masks.sides, masks.tested, filter.not_self) != (!0, !0, 0, false) {
            sift(cards, |card| masks.allow(card, &entities[card.index()]));
        }
        if let Some(zones) = filter.zones.filter(|&zones| zones != !0) {
            sift(cards, |card| zones & entities[card.index()].position.zone_bit() != 0);
        }
        if filter.only_self {
            sift(cards, |card| card == me);
        }
        if filter.has_traits() {
            sift_traits(self.rules, self.st, filter, cards);
        }
        if filter.conditions.len() == usize::from(met.is_some()) || cards.is_empty() {
            return Ok(());
        }
        let met = met.and_then(|index| 1_u64.checked_shl(index as u32)).unwrap_or(0);
        self.sift_conditions(filter, met, masks.types & !TypeId::CARDS != 0, cards)
    }

    /// The conditions that run no script come first. Those whose bits are in `met` are passed over.
    #[inline(never)]
    fn sift_conditions(
        &mut self,
        filter: &Filter,
        met: u64,
        has_players: bool,
        found: &mut Cards,
    ) -> Flow {
        // Only the first 64 are told apart. Any others count as slow.
        let (conditions, mut slow) = (&filter.conditions[..], 0u64);
        for (index, condition) in conditions.iter().take(64).enumerate() {
            if met >> index & 1 == 0 && !self.sift_quickly(condition, has_players, found) {
                slow |= 1 << index;
            }
        }
        for index in bits(slow).map(usize::from).chain(64..conditions.len()) {
            self.sift_slowly(&conditions[index], found)?;
        }
        Ok(())
    }

    /// Applies a condition that runs no script and has a quick test; false for any other.
    #[inline(always)]
    fn sift_quickly(&self, condition: &Condition, has_players: bool, found: &mut Cards) -> bool {
        let (rules, state) = (self.rules, &*self.st);
        match *condition {
            Condition::Except(ref cards) if cards.is_empty() => {}
            Condition::Except(ref cards) => {
                let is_left_out = cards.tester();
                sift(found, |card| !is_left_out(card));
            }
            Condition::Among(ref cards) => sift(found, CardSet::of(cards).tester()),
            Condition::AnyTrait(traits) => {
                sift(found, |card| rules.def_traits[state[card].def.index()].meets(traits))
            }
            Condition::Compare(Measure::Property([Some(property), _]), comparison, bound) => {
                let Some(slot) = rules[property].slot() else { return false };
                if has_players && !found.iter().all(|&card| state.is_card(card)) {
                    return false;
                }
                let (numbers, stride) = (&state.numbers[slot..], state.stride);
                let number = |card: EntityId| numbers[card.index() * stride];
                match comparison.0 {
                    [false, false, true] => sift(found, |card| number(card) > bound),
                    [false, true, false] => sift(found, |card| number(card) == bound),
                    _ => sift(found, |card| comparison.holds(number(card), bound)),
                }
            }
            Condition::Near(relation, anchor) => {
                let Some(from) = self.cell_of(anchor) else {
                    return self.sift_off_grid(relation, anchor, found);
                };
                let cell = |card: EntityId| state[card].position.cell();
                sift(found, |card| cell(card).is_some_and(|cell| relation.holds(from, cell)));
            }
            _ => return false,
        }
        true
    }

    #[inline(never)]
    fn sift_off_grid(&self, relation: Relation, anchor: Anchor, found: &mut Cards) -> bool {
        let near = self.near_off_grid(relation, anchor);
        sift(found, |card| near.contains(&card));
        true
    }

    #[inline(never)]
    fn sift_slowly(&mut self, condition: &Condition, found: &mut Cards) -> Flow {
        const FEW: usize = 4;
        match condition {
            _ if found.is_empty() => Ok(()),
            Condition::Closure(test) => self.keep_holding(test, found),
            Condition::Not(filter) if found.len() > FEW => self.drop_matching(filter, found),
            Condition::Any(filters) if found.len() > FEW => {
                let mut failing = Cards::from_slice(found);
                filters.iter().try_for_each(|filter| self.drop_matching(filter, &mut failing))?;
                drop_in_order(found, &failing);
                Ok(())
            }
            _ => self.keep(found, |cx, card| cx.meets(condition, card)),
        }
    }

    fn drop_matching(&mut self, filter: &Filter, cards: &mut Cards) -> Flow {
        let mut matching = Cards::from_slice(cards);
        self.spend(1 + cards.len() as i64 * (1 + i64::from(filter.terms)) / 16)?;
        self.deeper(|cx| cx.keep_matching(filter, None, &mut matching))?;
        drop_in_order(cards, &matching);
        Ok(())
    }

    fn keep_holding(&mut self, test: &Value, cards: &mut Cards) -> Flow {
        self.keep_sifted(cards, |cx, frame, batch| {
            let holding = cx.sift(test, (frame, 0), batch, batch.all)?;
            match holding.filter(|_| batch.verdicts.any() == 0) {
                Some(holding) => Ok(holding),
                None => bits(batch.all).try_fold(0, |holding, index| {
                    Ok(holding
                        | u64::from(cx.holds(test, &[batch.lot.get(index.into())])?) << index)
                }),
            }
        })
    }

    /// Like [`Cx::select`], but cards in play come in their order of play, as area effects need.
    pub fn select_in_order(&mut self, filter: &Filter) -> Flow<Cards> {
        let mut found = self.select(filter)?;
        if filter.search_zones & !self.rules.in_play == 0
            && filter.zones != Some(!0)
            && found.len() > 1
        {
            found.sort_by_key(|&card| self.st[card].order);
        }
        Ok(found)
    }

    #[inline]
    pub fn keep(
        &mut self,
        cards: &mut Cards,
        mut test: impl FnMut(&mut Self, EntityId) -> Flow<bool>,
    ) -> Flow {
        let mut kept = 0;
        for index in 0..cards.len() {
            cards[kept] = cards[index];
            kept += usize::from(test(self, cards[kept])?);
        }
        cards.truncate(kept);
        Ok(())
    }
}

/// Takes out some of the cards, which are given in the order that they have there.
fn drop_in_order(cards: &mut Cards, some: &[EntityId]) {
    let mut some = some.iter().peekable();
    sift(cards, |card| some.next_if_eq(&&card).is_none());
}
