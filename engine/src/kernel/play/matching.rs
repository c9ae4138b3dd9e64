//! Whether one card matches a filter.

use super::{Cx, Flow};
use crate::kernel::rules::{
    Anchor, Cell, Condition, DefId, EntityId, Filter, Measure, Player, Relation, Storage, Value,
    bounded, slot,
};
use crate::kernel::state::{Cards, Entity, State};

impl Cx<'_> {
    /// Whether a given card matches. No zone or type is implied: it may be anywhere, and anything.
    #[inline]
    pub fn matches(&mut self, filter: &Filter, card: EntityId) -> Flow<bool> {
        self.filter_in_draft(filter, Some(card));
        Ok(self.passes_masks(filter, card) && self.passes_conditions(filter, card)?)
    }

    /// Whether [`Cx::select`] would find this card.
    pub fn would_select(&mut self, filter: &Filter, card: EntityId) -> Flow<bool> {
        Ok(self.select(filter)?.contains(&card))
    }

    /// False if [`Cx::matches`] is sure to be, before any script would run.
    #[inline(always)]
    pub(super) fn might_match(&self, filter: &Filter, card: EntityId) -> bool {
        self.passes_masks(filter, card)
            && match filter.conditions.first() {
                Some(&Condition::Named(named)) => self.is_named(card, named),
                _ => true,
            }
    }

    #[inline]
    fn is_named(&self, card: EntityId, named: DefId) -> bool {
        let own = self.st[card].def;
        own == named || self.rules[named].name == self.rules[own].name
    }

    #[inline]
    fn passes_masks(&self, filter: &Filter, card: EntityId) -> bool {
        let entity = &self.st[card];
        filter.types.is_none_or(|types| types & entity.kind.bit() != 0)
            && filter
                .zones
                .is_none_or(|zones| zones == !0 || zones & entity.position.zone_bit() != 0)
            && (!filter.only_self || card == self.me())
            && passes_state(filter, entity, card == self.me(), self.you(), self.st)
            && (!filter.has_traits() || filter.allows_traits(self.rules[entity.def].traits))
    }

    fn passes_conditions(&mut self, filter: &Filter, card: EntityId) -> Flow<bool> {
        for condition in &filter.conditions {
            self.spend(i64::from(filter.terms > 8))?;
            if !self.meets(condition, card)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    pub(super) fn meets(&mut self, condition: &Condition, card: EntityId) -> Flow<bool> {
        let def = &self.rules[self.st[card].def];
        Ok(match condition {
            Condition::AnyTrait(traits) => def.traits.meets(*traits),
            Condition::Compare(measure, comparison, bound) => {
                self.measure(*measure, card)?.is_some_and(|value| comparison.holds(value, *bound))
            }
            Condition::Allied => self.st[card]
                .controller
                .is_some_and(|it| self.st.side_of(self.you()) & it.bit() != 0),
            Condition::Host => self.st.host_of(self.me()) == Some(card),
            Condition::Damaged => self.st.is_damaged(card),
            Condition::Dying => self.table().is_dying(card),
            Condition::Collectible => def.collectible,
            Condition::Near(relation, anchor) => self.is_near(*relation, *anchor, card),
            Condition::Named(named) => self.is_named(card, *named),
            Condition::Among(cards) => {
                self.spend(cards.len() as i64 / 256).map(|()| cards.contains(&card))?
            }
            Condition::Except(cards) => !cards.tester()(card),
            Condition::Closure(test) => self.holds(test, &[card.into()])?,
            Condition::Not(filter) => !self.matches(filter, card)?,
            Condition::Any(filters) => {
                for filter in filters.iter() {
                    if self.matches(filter, card)? {
                        return Ok(true);
                    }
                }
                false
            }
        })
    }

    /// Whether a card matches as printed. Conditions about a game in progress do not hold.
    pub fn matches_printed(&mut self, filter: &Filter, id: DefId) -> Flow<bool> {
        let def = &self.rules[id];
        let mut holds = filter.types.is_none_or(|types| types & def.kind.bit() != 0)
            && def.keywords & filter.keywords == filter.keywords
            && def.keywords & filter.without_keywords == 0
            && filter.allows_traits(def.traits);
        let mut conditions = filter.conditions.iter();
        while let Some(condition) = conditions.next().filter(|_| holds) {
            self.spend(i64::from(filter.terms > 8))?;
            holds = self.meets_printed(condition, id)?;
        }
        Ok(holds)
    }

    pub(super) fn meets_printed(&mut self, condition: &Condition, id: DefId) -> Flow<bool> {
        let (rules, def) = (self.rules, &self.rules[id]);
        Ok(match condition {
            Condition::AnyTrait(traits) => def.traits.meets(*traits),
            &Condition::Compare(Measure::Property([Some(property), _]), comparison, bound) => {
                let value = match &rules[property].storage {
                    Storage::Stat(slot) | Storage::Counter(slot) => def.numbers[*slot].into(),
                    Storage::Attribute(default) => {
                        def.attribute(property).unwrap_or(default).clone()
                    }
                    Storage::Computed(closure) if def.is_card() => {
                        self.compute(closure, &[Value::Def(id)])?
                    }
                    _ => Value::Unit,
                };
                matches!(value, Value::Int(number) if comparison.holds(bounded(number), bound))
            }
            Condition::Collectible => def.collectible,
            Condition::Named(named) => rules[*named].name == def.name,
            Condition::Except(_) => true,
            Condition::Closure(test) => self.holds(test, &[Value::Def(id)])?,
            Condition::Not(filter) => !self.matches_printed(filter, id)?,
            Condition::Any(filters) => {
                let any = |found: bool, filter| Ok(found || self.matches_printed(filter, id)?);
                filters.iter().try_fold(false, any)?
            }
            _ => false,
        })
    }

    pub(super) fn measure(&mut self, measure: Measure, card: EntityId) -> Flow<Option<i32>> {
        let cell = self.st[card].position.cell();
        Ok(match measure {
            Measure::Property(by_holder) => {
                match by_holder.get(self.st[card].holder() as usize).copied().flatten() {
                    Some(property) => match self.read(card, property)? {
                        Value::Int(number) => Some(bounded(number)),
                        _ => None,
                    },
                    None => None,
                }
            }
            Measure::Distance(anchor) => cell.zip(self.cell_of(anchor)).map(|(a, b)| a.distance(b)),
            Measure::X => cell.map(|cell| cell.x.into()),
            Measure::Y => cell.map(|cell| cell.y.into()),
        })
    }

    /// Where a card stands on the grid, or stood if it is dying.
    #[inline]
    pub fn cell_of(&self, anchor: Anchor) -> Option<Cell> {
        let card = match anchor {
            Anchor::Cell(cell) => return Some(cell),
            Anchor::Card(card) => card,
            Anchor::Me => self.me(),
        };
        self.st[card].position.cell().or_else(|| self.run.gap_of(card)?.cell)
    }

    fn is_near(&self, relation: Relation, anchor: Anchor, card: EntityId) -> bool {
        match self.cell_of(anchor) {
            Some(from) => self.st[card].position.cell().is_some_and(|it| relation.holds(from, it)),
            None => self.near_off_grid(relation, anchor).contains(&card),
        }
    }

    /// What stands in this relation to a card that has no cell.
    pub(super) fn near_off_grid(&self, relation: Relation, anchor: Anchor) -> Cards {
        match (relation, anchor) {
            (Relation::Adjacent, Anchor::Me) => self.table().neighbors(self.me()),
            (Relation::Adjacent, Anchor::Card(other)) => self.table().neighbors(other),
            _ => Cards::new(),
        }
    }
}

#[inline]
fn passes_state(filter: &Filter, entity: &Entity, is_me: bool, you: Player, state: &State) -> bool {
    entity.keywords & (filter.keywords | filter.without_keywords) == filter.keywords
        && filter.keywords & filter.without_keywords == 0
        && !(filter.not_self && is_me)
        && (!filter.mine || entity.controller == Some(you))
        && (!filter.enemy || entity.controller.is_some_and(|it| state.side_of(you) & it.bit() == 0))
}

impl State {
    pub fn is_damaged(&self, card: EntityId) -> bool {
        self.number(card, slot::HEALTH) < self.number(card, slot::MAX_HEALTH)
    }
}
