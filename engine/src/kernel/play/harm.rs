//! Damage, healing and death, for any game whose cards or players have health.

use smallvec::SmallVec;

use super::Run;
use super::Table;
use super::{Acting, Cx, Event, Flow, Gap, Keepsake, Part, Spot};
use crate::kernel::rules::{
    EntityId, EventId, Player, Rules, Timing, TypeId, Value, ZoneId, bits, slot,
};
use crate::kernel::state::{Cards, State};

impl Cx<'_> {
    #[inline]
    pub fn lose_health(&mut self, entity: EntityId, amount: i32) {
        self.st.add_number(entity, slot::HEALTH, -amount);
        self.st.maybe_dying |= self.st.health(entity) <= 0;
    }

    /// Deals every hit before any trigger answers one. `absorb` may stop a hit before it lands, and
    /// `land` takes it off its victim. Gives the damage dealt.
    #[inline]
    pub fn deal(
        &mut self,
        hits: impl IntoIterator<Item = (EntityId, EntityId, i32)>,
        absorb: impl Fn(&mut Self, EntityId) -> Flow<bool>,
        land: impl Fn(&mut Self, EntityId, EntityId, i32),
    ) -> Flow<i32> {
        let mut landed: SmallVec<[(EntityId, EntityId, i32); 4]> = SmallVec::new();
        for (source, victim, amount) in hits {
            if amount <= 0 || !self.table().is_mortal(victim) || absorb(self, victim)? {
                continue;
            }
            let amount = match self.is_unremarked(EventId::DAMAGE) {
                true => self
                    .spend(crate::kernel::limits::EVENT_WORK)
                    .map(|()| (land(self, source, victim, amount), amount).1)?,
                false => self.deal_one((source, victim, amount), &land)?,
            };
            if amount > 0 {
                landed.push((source, victim, amount));
            }
        }
        self.refresh()?;
        let heard = self.st.cache.listening[Timing::Whenever as usize]
            | self.st.cache.listening[Timing::After as usize];
        if heard & (EventId::DAMAGE.bit() | EventId::HIT.bit()) != 0 {
            self.answer_together(landed.len(), |cx| {
                landed.iter().try_for_each(|&(source, victim, amount)| {
                    let event = Event { source, amount, ..Event::default() };
                    cx.react(&mut Event {
                        kind: EventId::DAMAGE,
                        subject: victim,
                        ..event.clone()
                    })?;
                    cx.react(&mut Event {
                        kind: EventId::HIT,
                        subject: source,
                        target: Some(victim),
                        ..event
                    })
                })
            })?;
        }
        Ok(landed.iter().fold(0, |total: i32, &(.., amount)| total.saturating_add(amount)))
    }

    /// Gives the damage that a hit comes to, once it has been answered beforehand.
    #[inline(never)]
    fn deal_one(
        &mut self,
        (source, victim, amount): (EntityId, EntityId, i32),
        land: &dyn Fn(&mut Self, EntityId, EntityId, i32),
    ) -> Flow<i32> {
        let mut event = Event { source, amount, ..self.event(EventId::DAMAGE, victim) };
        if !self.allows(&mut event)? || event.amount <= 0 || !self.table().is_mortal(victim) {
            return Ok(0);
        }
        land(self, source, victim, event.amount);
        self.tell(&event).map(|()| event.amount)
    }

    /// The answers to one line go beneath it; those to several lines follow them all.
    fn answer_together(&mut self, lines: usize, body: impl FnOnce(&mut Self) -> Flow) -> Flow {
        if lines == 1 { self.beneath(body) } else { body(self) }
    }

    /// Heals them all before any trigger answers. Gives the health restored.
    pub fn heal(&mut self, targets: &[EntityId], amount: i32) -> Flow<i32> {
        let mut healed: SmallVec<[Event; 2]> = SmallVec::new();
        for &target in targets {
            let missing = |cx: &Self| cx.st.number(target, slot::MAX_HEALTH) - cx.st.health(target);
            let mut event = Event { amount, ..self.event(EventId::HEAL, target) };
            if amount <= 0
                || !self.table().is_mortal(target)
                || missing(self) <= 0
                || !self.allows(&mut event)?
            {
                continue;
            }
            event.amount = event.amount.min(missing(self));
            if event.amount > 0 {
                self.st.add_number(target, slot::HEALTH, event.amount);
                self.tell(&event)?;
                healed.push(event);
            }
        }
        self.refresh()?;
        self.answer_together(healed.len(), |cx| {
            healed.iter_mut().try_for_each(|event| cx.react(event))
        })?;
        Ok(healed.iter().fold(0, |total: i32, event| total.saturating_add(event.amount)))
    }

    /// Processes deaths until there are none: all the dying leave together, then their triggers run.
    #[inline(always)]
    pub fn settle(&mut self) -> Flow {
        if self.st.maybe_dying || self.st.cache.needs_work() { self.settle_now() } else { Ok(()) }
    }

    #[inline(never)]
    fn settle_now(&mut self) -> Flow {
        self.refresh()?;
        while std::mem::take(&mut self.st.maybe_dying) {
            self.bury()?;
        }
        Ok(())
    }

    /// Takes out the players who are dying, and gives the cards that are, side by side and left to right.
    fn find_dying(&mut self) -> Flow<Cards> {
        let (mut dying, mut losers) = (suspects(self.rules, self.st), 0);
        dying.retain(|&mut card| match self.st[card] {
            _ if !self.table().is_dying(card) => false,
            entity if entity.kind == TypeId::PLAYER || self.rules[entity.kind].vital => {
                losers |= entity.controller.map_or(0, Player::bit);
                false
            }
            _ => true,
        });
        if losers == 0 {
            return Ok(dying);
        }
        bits((losers & !self.st.out).into()).try_for_each(|seat| self.eliminate(Player(seat)))?;
        dying.retain(|card| self.table().is_in_play(*card));
        Ok(dying)
    }

    fn bury(&mut self) -> Flow {
        let mut dying = self.find_dying()?;
        // Most deaths are heard of by nothing, not even the dead.
        let has_no_say = |&card: &EntityId| self.rules[self.st[card].def].triggers.is_empty();
        if !self.is_unremarked(EventId::DEATH)
            || !dying.iter().all(has_no_say)
            || self.st.effects.iter().any(|effect| effect.def.is_some())
        {
            return self.bury_and_answer(&dying);
        }
        if dying.len() > 1 {
            dying.sort_by_key(|&card| self.st[card].order);
        }
        self.lay_all_to_rest(&dying)
    }

    #[inline(always)]
    fn lay_all_to_rest(&mut self, dying: &[EntityId]) -> Flow {
        if dying.len() > 1 && self.table().keeps_pasts() {
            return self.lay_to_rest_as_they_stood(dying);
        }
        dying.iter().try_for_each(|&card| self.lay_to_rest(card))?;
        self.refresh()
    }

    /// Those that die together are last known as they were before the first of them left.
    #[cold]
    fn lay_to_rest_as_they_stood(&mut self, dying: &[EntityId]) -> Flow {
        let stood: Vec<_> = dying.iter().map(|&card| self.table().likeness(card)).collect();
        for (&card, was) in dying.iter().zip(stood) {
            self.lay_to_rest(card)?;
            self.st.pasts.change(card, |past| past.was = Some(was));
        }
        self.refresh()
    }

    #[inline(never)]
    fn bury_and_answer(&mut self, dying: &[EntityId]) -> Flow {
        let (gaps_before, keepsakes_before) = (self.run.gaps.len(), self.run.keepsakes.len());
        let kept =
            self.st.effects.iter().filter(|it| it.data != Value::Unit && dying.contains(&it.host));
        self.run.keepsakes.extend(kept.filter_map(|it| {
            Some(Keepsake { card: it.host, def: it.def?, order: it.order, data: it.data.clone() })
        }));
        let mut deaths: SmallVec<[_; 2]> = SmallVec::new();
        for &card in dying {
            let entity = self.st[card];
            if let (Some(zone), Some(slot)) = (entity.zone_ref(), self.table().slot_of(card)) {
                self.run.gaps.push(Gap { card, zone, slot, cell: entity.position.cell() });
            }
            self.test_in_draft(EventId::DEATH);
            deaths.push((entity.order, card, self.farewells(card)));
        }
        if deaths.len() > 1 {
            deaths.sort_by_key(|&(order, ..)| order);
        }
        let in_order: Cards = deaths.iter().map(|&(_, card, _)| card).collect();
        for &card in &in_order {
            self.record_event(&self.event(EventId::DEATH, card))?;
        }
        self.lay_all_to_rest(&in_order)?;
        // Who hears of these deaths is settled now, so that what one summons misses the others.
        for (_, card, listeners) in &mut deaths {
            for timing in [Timing::Whenever, Timing::After] {
                if self.st.is_heard(EventId::DEATH, timing) {
                    listeners.extend(self.listeners(&self.event(EventId::DEATH, *card), timing));
                }
            }
        }
        self.answer_together(deaths.len(), |cx| {
            deaths.iter_mut().try_for_each(|(_, card, listeners)| {
                cx.notify(&mut cx.event(EventId::DEATH, *card), listeners)
            })
        })?;
        self.run.gaps.truncate(gaps_before);
        self.run.keepsakes.truncate(keepsakes_before);
        self.refresh()
    }

    fn lay_to_rest(&mut self, card: EntityId) -> Flow {
        self.spend(crate::kernel::limits::EVENT_WORK)?;
        let entity = self.st[card];
        match entity
            .position
            .zone()
            .and_then(|zone| self.rules[zone].discards)
            .or(self.rules.roles.graveyard)
        {
            Some(zone) => self.place(card, self.zone_of_owner(card, zone), Spot::Top)?,
            None => self.remove_from_game(card),
        }
        if !self.run.tracing() {
            return Ok(());
        }
        let verb = Part::Str(if entity.kind.bit() & self.rules.characters != 0 {
            "dies"
        } else {
            "is destroyed"
        });
        match entity.controller {
            Some(player) => {
                self.note("death", "{}'s {} {}", &[Part::Player(player), Part::Name(card, 0), verb])
            }
            None => self.note("death", "{} {}", &[Part::Name(card, 0), verb]),
        }
    }
}

/// Whether it has a maximum health, now or as printed.
#[inline(always)]
fn has_health(rules: &Rules, state: &State, entity: EntityId) -> bool {
    state.number(entity, slot::MAX_HEALTH) > 0
        || rules[state[entity].def].numbers[slot::MAX_HEALTH] > 0
}

/// The players and cards in play that are doomed, or have no health left though they have had some.
#[inline(never)]
fn suspects(rules: &Rules, state: &State) -> Cards {
    let mut found = Cards::new();
    let (entities, numbers, stride) = (&state.entities[..], &state.numbers[..], state.stride);
    let is_low = |card: EntityId| {
        numbers[card.index() * stride + slot::HEALTH] <= 0 || entities[card.index()].doomed
    };
    let is_suspect = |card: EntityId| state[card].doomed || has_health(rules, state, card);
    let in_use = bits(rules.in_play.into())
        .filter(|&zone| state.cache.kinds_in[usize::from(zone % 32)] != 0);
    let in_use = in_use.fold(0, |zones, zone| zones | 1 << zone);
    for player in state.seats() {
        if is_low(player.entity()) && is_suspect(player.entity()) {
            found.push(player.entity());
        }
        for zone in bits(in_use).map(ZoneId) {
            for &card in state.held(zone, player) {
                if is_low(card) && is_suspect(card) {
                    found.push(card);
                }
            }
        }
    }
    found
}

impl State {
    #[inline]
    pub fn health(&self, entity: EntityId) -> i32 {
        self.number(entity, slot::HEALTH)
    }

    pub fn doom(&mut self, entity: EntityId) {
        self[entity].doomed = true;
        self.maybe_dying = true;
        self.touch();
    }
}

impl Table<'_> {
    /// Whether it is in play, or a player in the game, and has health to lose.
    #[inline(always)]
    pub fn is_mortal(self, entity: EntityId) -> bool {
        let present = self.is_in_play(entity)
            || self.st.as_player(entity).is_some_and(|player| self.st.out & player.bit() == 0);
        present && has_health(self.rules, self.st, entity)
    }

    /// Whether it dies when deaths are next processed.
    #[inline(always)]
    pub fn is_dying(self, entity: EntityId) -> bool {
        self.st[entity].doomed || self.st.health(entity) <= 0 && self.is_mortal(entity)
    }
}

impl Run {
    /// The data of the effect whose answer to its card's death is running.
    pub fn keepsake(&self) -> Option<&Value> {
        let Acting { card, def, .. } = self.acting;
        Some(&self.keepsakes.iter().rfind(|it| it.card == card && it.def == def)?.data)
    }

    /// Makes this the one that is found among its card's like effects.
    pub(super) fn bring_forward(&mut self, order: u32) {
        let Some(at) = self.keepsakes.iter().position(|it| it.order == order) else { return };
        let card = self.keepsakes[at].card;
        let last = self.keepsakes.iter().rposition(|it| it.card == card).unwrap_or(at);
        self.keepsakes.swap(at, last);
    }

    #[inline(never)]
    pub fn gap_of(&self, card: EntityId) -> Option<&Gap> {
        self.gaps.iter().rfind(|gap| gap.card == card)
    }
}
