//! Keeps every stat equal to its printed value with each buff and aura applied.

use smallvec::SmallVec;

use super::{Acting, Cx, Flow};
use crate::kernel::rules::{
    Aura, Change, DefId, EntityId, Holder, Modifier, Pass, Piece, Property, Reads, Rules, Site,
    StatSlot, Value, bits, bounded, slot,
};
use crate::kernel::state::{Cards, State, Touches, Until};

/// One thing that changes an entity, for explaining its stats.
#[derive(Clone, Debug)]
pub struct Contribution {
    pub modifier: Modifier,
    pub source: DefId,
    pub site: Site,
    /// `None` for an aura.
    pub until: Option<Until>,
}

impl Cx<'_> {
    #[inline(always)]
    pub fn refresh(&mut self) -> Flow {
        if self.st.cache.needs_work() { self.bring_up_to_date() } else { Ok(()) }
    }

    #[inline(never)]
    fn bring_up_to_date(&mut self) -> Flow {
        let cache = &mut self.st.cache;
        let (nudges, is_all) =
            (std::mem::take(&mut cache.nudges), cache.stale || cache.lone_auras_overlap);
        (cache.stale, cache.nudged) = (false, false);
        if is_all {
            self.recompute()?
        } else {
            self.redo_lone_auras(nudges)?
        }
        (self.st.cache.stale, self.st.cache.nudged) = (false, false);
        Ok(())
    }

    fn redo_lone_auras(&mut self, nudges: Touches) -> Flow {
        let rules = self.rules;
        for index in 0..self.st.cache.active.len() {
            let card = self.st.cache.active[index];
            let (def, zone) = (&rules[self.st[card].def], self.st[card].position.zone());
            let is_due = |aura: &&Aura| aura.is_lone && Touches::of(aura.reads).meet(nudges);
            let Some(aura) = def.auras.iter().find(is_due) else { continue };
            let (stat, op, amount) = &aura.changes.computed[0];
            let stat = &rules[*stat];
            // It is among the modified just if its aura applies.
            let applies = stat.holder == Holder::Card
                && stat.only_in.is_none_or(|only| zone.is_some_and(|zone| only & zone.bit() != 0))
                && aura.zones & self.st[card].position.zone_bit() != 0
                && self.st.cache.modified.contains(&card);
            let Some(slot) = stat.slot().filter(|_| applies) else { continue };
            let amount = self.acting_as(self.card_acting(card), |cx| {
                cx.run.site = aura.site;
                cx.computed_amount(amount, stat, card)
            })?;
            self.st.row_mut(card)[slot] =
                op.apply(def.numbers[slot], amount).min(stat.max).max(stat.min);
        }
        Ok(())
    }

    #[inline(never)]
    fn recompute(&mut self) -> Flow {
        let rules = self.rules;
        let before = std::mem::take(&mut self.st.cache.modified);
        let slots = std::mem::take(&mut self.st.cache.modified_slots);
        self.st.cache.lone_auras_overlap = false;
        self.spend((before.len() + self.st.effects.len()) as i64)?;
        for &entity in &before {
            reset_stats(rules, self.st, entity, slots);
        }
        let mut auras = Auras::new();
        if self.st.cache.has_auras {
            self.find_working_auras(&mut auras);
        }
        if self.st.cache.intricate {
            self.keep_working(&mut auras)?;
            if let Some(layers) = &rules.layers {
                self.apply_layers(layers, &auras, &before)?;
                self.finish_stats();
                return Ok(());
            }
        }
        let auras = &auras[..];
        let passes = auras.iter().fold(0, |passes, (.., aura)| passes | 1 << aura.pass as u8);
        let apply_auras = |cx: &mut Self, pass: Pass| {
            if passes & 1 << pass as u8 == 0 { Ok(()) } else { cx.apply_auras(auras, pass) }
        };
        apply_auras(self, Pass::Floored)?;
        let effects = std::mem::take(&mut self.st.effects);
        for effect in &effects {
            let origin = (effect.source_def, effect.site, Some(effect.until));
            self.apply(effect.host, &effect.modifier, origin);
        }
        std::mem::forget(std::mem::replace(&mut self.st.effects, effects));
        apply_auras(self, Pass::Health)?;
        if (slots | self.st.cache.modified_slots) & Reads::counter(slot::MAX_HEALTH) != 0 {
            for &entity in &before {
                self.st.settle_health(entity);
            }
            for index in 0..self.st.cache.modified.len() {
                self.st.settle_health(self.st.cache.modified[index]);
            }
        }
        apply_auras(self, Pass::Others)?;
        apply_auras(self, Pass::Own)?;
        apply_auras(self, Pass::Bounds)?;
        self.finish_stats();
        Ok(())
    }

    #[inline(always)]
    fn finish_stats(&mut self) {
        clamp_stats(self.rules, self.st);
        if let Some(module) = &self.rules.module {
            module.derive(self);
        }
    }

    #[inline(never)]
    fn keep_working(&mut self, auras: &mut Auras) -> Flow {
        // Whether a card is inert may be an effect's doing, and effects are yet to be applied.
        let is_stilled = |state: &State, card| {
            state
                .effects
                .iter()
                .any(|it| it.host == card && it.modifier.keywords & self.rules.inert != 0)
        };
        for (order, acting, aura) in std::mem::take(auras) {
            let effect = acting.effect.and_then(|order| self.st.effect_by_order(order));
            let is_out_of_place = effect.is_some_and(|effect| effect.grip.is_some())
                && aura.zones & self.st[acting.card].position.zone_bit() == 0;
            if !is_out_of_place
                && !is_stilled(self.st, acting.card)
                && self.is_working(acting, Piece::Aura)
                && self.times(acting, Piece::Aura)? > 0
            {
                auras.push((order, acting, aura));
            }
        }
        Ok(())
    }

    #[inline]
    pub fn apply(
        &mut self,
        entity: EntityId,
        modifier: &Modifier,
        (source, site, until): (DefId, Site, Option<Until>),
    ) {
        self.st.mark_modified(entity);
        let (rules, state) = (self.rules, &mut *self.st);
        state.cache.keywords_seen |= modifier.keywords;
        let changed = &mut state[entity];
        changed.keywords = changed.keywords & !modifier.without | modifier.keywords;
        let (holder, zone) = (changed.holder(), changed.position.zone());
        let applies = |change: &Change| {
            let stat = &rules[change.stat];
            stat.holder == holder
                && stat.only_in.is_none_or(|only| zone.is_some_and(|zone| only & zone.bit() != 0))
        };
        for change in modifier.changes.iter().filter(|change| applies(change)) {
            if let Some(slot) = rules[change.stat].slot() {
                let stat = &mut state.numbers[entity.index() * state.stride + slot];
                *stat = change.op.apply(*stat, change.amount);
                state.cache.modified_slots |= Reads::counter(slot);
            }
        }
        if let Some((_, found)) =
            self.run.observers.explaining.as_mut().filter(|(explained, _)| *explained == entity)
        {
            let changes = modifier.changes.iter().copied().filter(applies).collect();
            let modifier = Modifier { changes, ..*modifier };
            found.push(Contribution { modifier, source, site, until });
        }
    }
}

type Auras<'a> = SmallVec<[(u32, Acting, &'a Aura); 4]>;

impl<'a> Cx<'a> {
    /// In order of play, with the game's standing rules first.
    fn find_working_auras(&self, auras: &mut Auras<'a>) {
        let rules = self.rules;
        for &def in &rules.standing {
            rules[def]
                .auras
                .iter()
                .for_each(|aura| auras.push((0, self.st.rule_acting(def), aura)));
        }
        for &card in &self.st.cache.active {
            let entity = &self.st[card];
            for aura in rules[entity.def]
                .auras
                .iter()
                .filter(|aura| aura.zones & entity.position.zone_bit() != 0)
            {
                auras.push((entity.order, self.card_acting(card), aura));
            }
        }
        for (effect, def) in self.st.effects.iter().filter_map(|effect| Some((effect, effect.def?)))
        {
            for aura in &rules[def].auras {
                auras.push((effect.order, self.st.effect_acting(effect, def), aura));
            }
        }
        if !auras.is_sorted_by_key(|&(order, ..)| order) {
            auras.sort_by_key(|&(order, ..)| order);
        }
    }

    #[inline(never)]
    fn apply_auras(&mut self, auras: &[(u32, Acting, &Aura)], pass: Pass) -> Flow {
        for &(_, acting, aura) in auras.iter().filter(|(.., aura)| aura.pass == pass) {
            self.acting_as(acting, |cx| cx.apply_aura(aura))?;
        }
        Ok(())
    }

    fn apply_aura(&mut self, aura: &Aura) -> Flow {
        self.run.site = aura.site;
        let origin = (self.run.acting.def, aura.site, None);
        let (me, found);
        let changed: &[EntityId] = if aura.filter.is_just_self() {
            me = [self.me()];
            self.st.cache.lone_auras_overlap |=
                aura.is_lone && self.st.cache.modified.contains(&me[0]);
            &me[..usize::from(self.matches(&aura.filter, me[0])?)]
        } else {
            found = self.select(&aura.filter)?;
            &found
        };
        for &entity in changed {
            if aura.changes.computed.is_empty() {
                self.apply(entity, &aura.changes.fixed, origin);
            } else {
                let modifier = self.modifier_for(&aura.changes, entity)?;
                self.apply(entity, &modifier, origin);
            }
        }
        Ok(())
    }

    pub(super) fn changed_by(&mut self, aura: &Aura) -> Flow<Cards> {
        if !aura.filter.is_just_self() {
            return self.select(&aura.filter);
        }
        let me = self.me();
        Ok(self.matches(&aura.filter, me)?.then_some(me).into_iter().collect())
    }

    /// Works out the computed amounts for one entity.
    pub fn modifier_for(
        &mut self,
        changes: &crate::kernel::rules::Changes,
        entity: EntityId,
    ) -> Flow<Modifier> {
        let mut modifier =
            Modifier { changes: SmallVec::from_slice(&changes.fixed.changes), ..changes.fixed };
        for (stat, op, closure) in &changes.computed {
            let amount = self.computed_amount(closure, &self.rules[*stat], entity)?;
            modifier.changes.push(Change { stat: *stat, op: *op, amount });
        }
        Ok(modifier)
    }

    #[inline]
    fn computed_amount(&mut self, closure: &Value, stat: &Property, entity: EntityId) -> Flow<i32> {
        match self.compute(closure, &[entity.into()])? {
            Value::Int(amount) => Ok(bounded(amount)),
            other => self.fail(format!("`{}` needs a number, but got {}", stat.name, other.kind())),
        }
    }
}

/// Calls `each` for a holder's stats whose slots are among these bits, and perhaps for more.
#[inline(always)]
fn for_stats(rules: &Rules, holder: Holder, slots: u64, mut each: impl FnMut(&StatSlot)) {
    let by_slot = &rules.stats[holder as usize];
    if by_slot.len() > 64 {
        return by_slot.iter().flatten().for_each(each);
    }
    for slot in bits(slots) {
        if let Some(Some(stat)) = by_slot.get(usize::from(slot)) {
            each(stat);
        }
    }
}

#[inline(always)]
fn reset_stats(rules: &Rules, state: &mut State, entity: EntityId, slots: u64) {
    let changed = &mut state[entity];
    changed.keywords = changed.own_keywords;
    let (printed, holder, silenced) =
        (&rules[changed.def].numbers, changed.holder(), changed.silenced);
    let row = state.row_mut(entity);
    for_stats(rules, holder, if silenced { !0 } else { slots }, |stat| {
        row[stat.slot] = if silenced && stat.is_text { 0 } else { printed[stat.slot] };
    });
}

#[inline(always)]
fn clamp_stats(rules: &Rules, State { cache, entities, numbers, stride, .. }: &mut State) {
    for &entity in &cache.modified {
        let row = &mut numbers[entity.index() * *stride..];
        for_stats(rules, entities[entity.index()].holder(), cache.modified_slots, |stat| {
            row[stat.slot] = row[stat.slot].min(stat.max).max(stat.min);
        });
    }
}

impl State {
    #[inline]
    pub fn mark_modified(&mut self, entity: EntityId) {
        if !self.cache.modified.contains(&entity) {
            self.cache.modified.push(entity);
        }
    }

    /// A higher maximum adds health. A lower one only cuts off what is above it, so it is no damage.
    #[inline]
    pub(super) fn settle_health(&mut self, entity: EntityId) {
        if self[entity].holder() == Holder::Game {
            return;
        }
        let row = self.row_mut(entity);
        let max = bounded(row[slot::MAX_HEALTH].into()).max(0);
        row[slot::MAX_HEALTH] = max;
        let growth = max - row[slot::SETTLED_MAX];
        if growth != 0 {
            row[slot::HEALTH] = row[slot::HEALTH].saturating_add(growth.max(0)).min(max);
            row[slot::SETTLED_MAX] = max;
            self.maybe_dying |= row[slot::HEALTH] <= 0;
        }
    }

    /// A standing rule acts for the player whose turn it is.
    pub fn rule_acting(&self, def: DefId) -> Acting {
        Acting { card: EntityId::GAME, player: self.current, def, effect: None, seen_by: 0 }
    }
}
