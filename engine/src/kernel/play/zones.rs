//! Moving cards between zones. Only this file changes where a card is.

use super::{Cx, EVERYONE, Flow, Part};
use crate::error::{Problem, ProblemKind};
use crate::kernel::limits;
use crate::kernel::rules::{
    Cell, DefId, EntityId, EventId, Layout, Player, Visibility, Zone, ZoneId, ZoneRef,
};
use crate::kernel::state::{Cards, Entity, Position, Spot, StackEntry, Touches};

/// The place that a dying card left, kept up to date while its death is answered.
#[derive(Clone, Copy, Debug)]
pub struct Gap {
    pub card: EntityId,
    pub zone: ZoneRef,
    pub slot: usize,
    pub cell: Option<Cell>,
}

impl Cx<'_> {
    #[inline]
    pub fn create(&mut self, def: DefId, owner: Option<Player>) -> Flow<EntityId> {
        if self.st.entities.len() >= limits::ENTITIES {
            return self.fail(format!("too many cards: a game may create {}", limits::ENTITIES));
        }
        Ok(self.st.create(self.rules, def, owner))
    }

    /// The zone in one of the game's [`Roles`](crate::kernel::rules::Roles).
    #[inline]
    pub fn role(&mut self, zone: Option<ZoneId>, name: &str) -> Flow<ZoneId> {
        zone.map_or_else(|| self.lacks(name), Ok)
    }

    #[cold]
    fn lacks(&mut self, name: &str) -> Flow<ZoneId> {
        self.fail(Problem::new(ProblemKind::Lacking, format!("this game has no {name}")))
    }

    /// Takes a card out of its zone's list.
    #[inline(always)]
    fn lift(&mut self, card: EntityId) {
        let Some(zone) = self.st[card].zone_ref() else { return };
        let slot = self.st.contents_mut(self.rules, zone).take(card);
        if self.rules.roles.stack == Some(zone.zone) || !self.run.gaps.is_empty() {
            self.close_up(card, zone, slot);
        }
    }

    #[inline(never)]
    fn close_up(&mut self, card: EntityId, zone: ZoneRef, slot: usize) {
        if self.rules.roles.stack == Some(zone.zone) {
            self.st.stack.shift_remove(&card);
        }
        for gap in self.run.gaps.iter_mut().filter(|gap| gap.zone == zone && gap.slot > slot) {
            gap.slot -= 1;
        }
    }

    /// Puts a card in a zone, heeding no limit, firing nothing and leaving stats stale.
    #[inline(always)]
    pub fn place(&mut self, card: EntityId, zone: ZoneRef, spot: Spot) -> Flow {
        match spot {
            Spot::Top => self.place_on_top(card, zone),
            spot => self.place_anywhere(card, zone, spot),
        }
    }

    /// The usual case, in which nothing but the two zones' lists need be kept in step.
    #[inline(never)]
    fn place_on_top(&mut self, card: EntityId, zone: ZoneRef) -> Flow {
        if self.run.input.agent.is_none() {
            return self.place_for_host(card, zone);
        }
        self.place_if_usual(card, zone)
    }

    /// Without an agent, it is the usual case only if it changes nothing of what players know.
    #[inline(never)]
    fn place_for_host(&mut self, card: EntityId, zone: ZoneRef) -> Flow {
        match self.leaves_no_memory(card, self.rules[zone.zone].visibility) {
            true => self.place_if_usual(card, zone),
            false => self.place_anywhere(card, zone, Spot::Top),
        }
    }

    #[inline(always)]
    fn place_if_usual(&mut self, card: EntityId, zone: ZoneRef) -> Flow {
        let Some(position) = self.usual_position(card, zone.zone) else {
            return self.place_anywhere(card, zone, Spot::Top);
        };
        self.st.append(self.rules, card, zone);
        self.arrive(card, zone, &self.rules[zone.zone], position);
        Ok(())
    }

    /// Shuffles all the cards of a zone into a pile.
    pub(super) fn place_all_within(&mut self, from: ZoneRef, pile: ZoneRef) -> Flow {
        let (rules, cards) = (self.rules, Cards::from_slice(self.table().cards_in(from)));
        let is_usual = self.run.input.agent.is_some()
            && (rules[from.zone].layout, rules[pile.zone].layout) == (Layout::Row, Layout::Pile)
            && self.are_lists_enough()
            && self.run.face_down.is_none()
            && !cards.contains(&self.me());
        let Some(position) = Position::new(rules, pile.zone, None).filter(|_| is_usual) else {
            return cards.iter().try_for_each(|&card| self.place(card, pile, Spot::Middle));
        };
        // So each is the last of its list when its turn comes, and none has to be looked for.
        self.st.contents_mut(rules, from).cards.reverse();
        for card in cards {
            self.st.contents_mut(rules, from).cards.pop();
            self.st.contents_mut(rules, pile).put(card, Layout::Pile, Spot::Middle);
            self.arrive(card, pile, &rules[pile.zone], position);
        }
        Ok(())
    }

    /// Whether nothing but the zones' lists has to follow where cards go.
    #[inline(always)]
    fn are_lists_enough(&self) -> bool {
        self.run.gaps.is_empty()
            && self.st.stack.is_empty()
            && !(self.st.cache.has_reveals | self.st.cache.minds_moves)
    }

    /// `None` if it is not that case.
    #[inline(always)]
    fn usual_position(&self, card: EntityId, zone: ZoneId) -> Option<Position> {
        let kind = &self.rules[zone];
        let is_usual = matches!(kind.layout, Layout::Row)
            && self.are_lists_enough()
            && (card != self.me() || kind.visibility == Visibility::Everyone);
        Position::new(self.rules, zone, None).filter(|_| is_usual)
    }

    /// Draws the last card of a shuffled pile's list. Most draws are of the usual case, and unheard of.
    #[inline(always)]
    pub(super) fn draw_last(
        &mut self,
        player: Player,
        card: EntityId,
        pile: ZoneRef,
    ) -> Flow<bool> {
        let is_quiet = self.run.input.agent.is_some() && self.is_unremarked(EventId::DRAW);
        let hand = self.rules.roles.hand.filter(|_| is_quiet);
        let usual = hand.and_then(|zone| Some((zone, self.usual_position(card, zone)?)));
        let Some((zone, position)) = usual.filter(|_| self.rules[self.st[card].def].active_in == 0)
        else {
            return self.draw_card(player, card);
        };
        let (rules, hand) = (self.rules, ZoneRef { zone, player });
        let held = self.st.contents_mut(rules, hand);
        if rules[zone].limit.is_some_and(|limit| held.cards.len() >= limit) {
            return self.draw_card(player, card);
        }
        held.put(card, Layout::Row, Spot::Top);
        self.st.contents_mut(rules, pile).cards.pop();
        self.arrive(card, hand, &rules[zone], position);
        self.tell_agent(EventId::DRAW, player, card);
        self.spend(limits::EVENT_WORK)?;
        self.refresh().map(|()| true)
    }

    #[inline(never)]
    fn place_anywhere(&mut self, card: EntityId, zone: ZoneRef, spot: Spot) -> Flow {
        let (rules, kind) = (self.rules, &self.rules[zone.zone]);
        let cell = if let Spot::Cell(cell) = spot { Some(cell) } else { None };
        let Some(position) = Position::new(rules, zone.zone, cell) else {
            return self.no_such_place(zone.zone, cell);
        };
        self.mind_move(card, zone, spot);
        if self.st.cache.minds_moves {
            self.mind_leaving(card, Some(zone.zone));
        }
        let witnesses = (self.run.face_down == Some(card)).then(|| self.witnesses(card));
        self.lift(card);
        let slot = self.st.contents_mut(rules, zone).put(card, kind.layout, spot);
        if matches!(kind.layout, Layout::Stack) || !self.run.gaps.is_empty() {
            self.make_way(card, zone, slot);
        }
        self.arrive(card, zone, kind, position);
        if let Some(witnesses) = witnesses {
            (self.st[card].face_down, self.st[card].revealed_to) = (true, witnesses);
            (self.st.cache.has_reveals, self.run.face_down) = (true, None);
        }
        Ok(())
    }

    /// The players who see a card leave its place. A new card has none.
    fn witnesses(&self, card: EntityId) -> u8 {
        self.st[card].position.zone().map_or(0, |_| self.table().seen_by(card))
    }

    #[inline(always)]
    fn arrive(&mut self, card: EntityId, zone: ZoneRef, kind: &Zone, position: Position) {
        let (rules, state) = (self.rules, &mut *self.st);
        let entity = &mut state.entities[card.index()];
        let (from, is_new, def) = (entity.position.zone_bit(), entity.order == 0, entity.def);
        if !(kind.in_play && from & rules.in_play != 0) {
            state.clock += 1;
            entity.order = state.clock;
        }
        entity.position = position;
        (entity.revealed_to, entity.hidden_from, entity.face_down) = (0, 0, false);
        entity.controller =
            if kind.shared && !kind.keeps_changes { entity.owner } else { Some(zone.player) };
        state.cache.kinds_in[zone.zone.index() % 32] |= entity.kind.bit();
        if from & kind.keeps_changes_from == 0 && !kind.keeps_changes && !is_new {
            self.wipe(card);
        }
        self.moved(card, def, from | zone.zone.bit());
    }

    #[cold]
    fn no_such_place(&mut self, zone: ZoneId, cell: Option<Cell>) -> Flow {
        let name = &self.rules[zone].name;
        self.fail(match cell {
            Some(cell) => format!("`{name}` has no cell {cell}"),
            None => format!("a card in `{name}` needs a cell"),
        })
    }

    #[inline(never)]
    fn make_way(&mut self, card: EntityId, zone: ZoneRef, slot: usize) {
        if self.rules[zone.zone].layout == Layout::Stack {
            self.st.stack.shift_insert(slot, card, StackEntry::default());
        }
        // Gaps are listed left to right. What a dying card summons pushes its own gap and the later ones.
        let mut passed_own = false;
        for gap in self.run.gaps.iter_mut().filter(|gap| gap.zone == zone) {
            passed_own |= gap.card == self.run.acting.card;
            gap.slot += usize::from(gap.slot > slot || gap.slot == slot && passed_own);
        }
    }

    #[inline(always)]
    fn moved(&mut self, card: EntityId, def: DefId, zones: u32) {
        let cache = &mut self.st.cache;
        cache.notice(Touches { zones, counters: 0 });
        // A buff may apply in one zone and not in the next.
        if !cache.modified.is_empty() {
            cache.stale |= cache.modified.contains(&card);
        }
        if self.rules[def].active_in & zones != 0 {
            let was_stale = self.st.cache.stale;
            self.reindex(card);
            self.st.cache.stale = was_stale || !self.rules[def].auras.is_empty();
        }
    }

    /// Takes a card out of the game, firing nothing and showing it to nobody new.
    pub fn remove_from_game(&mut self, card: EntityId) {
        let seen_by = self.table().seen_by(card);
        self.follow(card, 0, None);
        self.take_out(card);
        self.wipe(card);
        self.st[card].hidden_from = !seen_by;
    }

    /// Takes a card out of every zone as it is, while it takes effect in plain sight.
    #[inline]
    pub fn set_aside(&mut self, card: EntityId) {
        self.show(card, || EVERYONE);
        self.take_out(card);
        self.st[card].hidden_from = 0;
    }

    fn take_out(&mut self, card: EntityId) {
        if self.st.cache.minds_moves {
            self.mind_leaving(card, None);
        }
        let from = self.st[card].position.zone_bit();
        self.lift(card);
        self.st.clock += 1;
        (self.st[card].position, self.st[card].order) = (Position::Nowhere, self.st.clock);
        self.moved(card, self.st[card].def, from);
    }

    /// Makes a card as printed again.
    pub fn wipe(&mut self, card: EntityId) {
        let state = &mut *self.st;
        let entity = &mut state[card];
        let def = &self.rules[entity.def];
        let Entity { controller, position, order, .. } = *entity;
        *entity =
            Entity { controller, position, order, ..Entity::new(entity.def, def, entity.owner) };
        state.row_mut(card).copy_from_slice(&def.numbers);
        if state.variables.last().is_some_and(|(holder, ..)| *holder >= card)
            || !state.cache.modified.is_empty()
            || !state.effects.is_empty()
        {
            self.forget_changes(card);
        }
    }

    #[inline(never)]
    fn forget_changes(&mut self, card: EntityId) {
        if self.st.variables.iter().any(|(holder, ..)| *holder == card) {
            self.st.variables.retain(|(holder, ..)| *holder != card);
        }
        self.st.cache.stale |= self.st.cache.modified.contains(&card);
        if self.st.effects.iter().any(|effect| effect.host == card) {
            self.st.effects.retain(|effect| effect.host != card);
            self.index_abilities();
        }
    }

    /// Moves a card, heeding the zone's limit; false if there was no room. A card in play that
    /// finds none is destroyed where the zone has an overflow; any other goes to the overflow.
    #[inline(always)]
    pub fn send(&mut self, card: EntityId, zone: ZoneRef, spot: Spot) -> Flow<bool> {
        if self.table().has_room(zone, spot) {
            return self.place(card, zone, spot).map(|()| true);
        }
        self.send_to_full(card, zone, spot)
    }

    #[inline(never)]
    fn send_to_full(&mut self, card: EntityId, zone: ZoneRef, spot: Spot) -> Flow<bool> {
        let within = self.st[card].is_in(zone.zone)
            && (self.rules[zone.zone].shared || self.st[card].controller == Some(zone.player));
        if within && !matches!(self.rules[zone.zone].layout, Layout::Grid { .. }) {
            return self.place(card, zone, spot).map(|()| true);
        }
        let Some(overflow) = self.rules[zone.zone].overflow.filter(|_| !within) else {
            return Ok(false);
        };
        if self.table().is_in_play(card) {
            self.st.doom(card);
        } else {
            self.place(card, ZoneRef { zone: overflow, ..zone }, Spot::Top)?;
        }
        let parts = [
            Part::Name(card, 0),
            Part::Player(zone.player),
            Part::Str(&self.rules[zone.zone].name),
        ];
        self.note("overflow", "{} is lost: {}'s {} is full", &parts).map(|()| false)
    }

    /// Moves a card as an event of its own.
    pub fn put(&mut self, card: EntityId, zone: ZoneRef, spot: Spot) -> Flow<bool> {
        let (rules, def) = (self.rules, self.st[card].def);
        match rules.module.as_ref().and_then(|module| module.misplaced(rules, def, zone.zone)) {
            Some(reason) => self.fail(reason),
            None => self.move_as(EventId::PUT, card, zone, spot),
        }
    }

    /// The same for the usual spot.
    #[inline]
    pub fn put_on_top(&mut self, card: EntityId, zone: ZoneRef) -> Flow<bool> {
        match self.rules.module {
            None => self.move_as(EventId::PUT, card, zone, Spot::Top),
            Some(_) => self.put(card, zone, Spot::Top),
        }
    }

    #[inline(always)]
    pub fn move_as(
        &mut self,
        kind: EventId,
        card: EntityId,
        zone: ZoneRef,
        spot: Spot,
    ) -> Flow<bool> {
        if !self.is_unremarked(kind) {
            return self.move_with_event(kind, card, zone, spot);
        }
        self.spend(limits::EVENT_WORK)?;
        let has_moved = self.send(card, zone, spot)?;
        if has_moved && kind == EventId::DRAW {
            self.tell_agent(kind, zone.player, card);
        }
        // The card may hear of its own arrival.
        if has_moved && !self.is_unremarked(kind) {
            return self.announce_arrival(kind, card);
        }
        self.refresh().map(|()| has_moved)
    }

    #[cold]
    fn announce_arrival(&mut self, kind: EventId, card: EntityId) -> Flow<bool> {
        self.announce(&mut self.event(kind, card)).map(|()| true)
    }

    #[inline(never)]
    fn move_with_event(
        &mut self,
        kind: EventId,
        card: EntityId,
        zone: ZoneRef,
        spot: Spot,
    ) -> Flow<bool> {
        let mut event = self.event(kind, card);
        event.seen_by = self.witnesses(card);
        if !self.allows(&mut event)? || !self.send(card, zone, spot)? {
            return self.refresh().map(|()| false);
        }
        if kind == EventId::DRAW {
            self.tell_agent(kind, zone.player, card);
        }
        self.announce(&mut event).map(|()| true)
    }

    /// The copy of a zone where a card belongs: its owner's, or else that of whoever has it.
    pub fn zone_of_owner(&self, card: EntityId, zone: ZoneId) -> ZoneRef {
        let entity = &self.st[card];
        ZoneRef { zone, player: entity.owner.or(entity.controller).unwrap_or(self.you()) }
    }

    /// Moves cards to where their zones send discards, in the order given.
    pub fn discard(&mut self, cards: &[EntityId]) -> Flow<Cards> {
        let mut discarded = Cards::new();
        let mut origins = smallvec::SmallVec::<[_; 16]>::from_elem(None, cards.len());
        origins
            .iter_mut()
            .zip(cards)
            .for_each(|(from, &card)| *from = self.st[card].position.zone());
        for (&card, from) in cards.iter().zip(&origins[..]) {
            let can_leave =
                |&from: &ZoneId| self.st[card].is_in(from) && !self.table().is_vital(card);
            let Some(from) = from.filter(can_leave) else { continue };
            let Some(to) = self.rules[from].discards.or(self.rules.roles.graveyard) else {
                return self.fail(format!(
                    "the zone `{}` does not say where its discards go",
                    self.rules[from].name
                ));
            };
            if to != from
                && self.move_as(EventId::DISCARD, card, self.zone_of_owner(card, to), Spot::Top)?
            {
                discarded.push(card);
            }
        }
        Ok(discarded)
    }

    /// Brings a card into play in its type's home zone, for `you`; false if it cannot enter.
    pub fn enter_play(&mut self, card: EntityId, cell: Option<Cell>) -> Flow<bool> {
        let kind = &self.rules[self.st[card].kind];
        let Some(zone) = kind.home.map(|zone| ZoneRef { zone, player: self.you() }) else {
            return self.fail(format!(
                "{} cannot enter play: the type `{}` has no `home`",
                self.table().name(card),
                kind.name
            ));
        };
        let spot = match self.rules[zone.zone].layout {
            Layout::Grid { .. } => {
                match cell.filter(|&cell| self.table().has_room(zone, Spot::Cell(cell))) {
                    Some(cell) => Spot::Cell(cell),
                    None => match self.table().free_cells(zone) {
                        cells if cells.is_empty() => return Ok(false),
                        cells => Spot::Cell(
                            cells[self.pick(super::Topic::Choice, "where it enters", &cells)?],
                        ),
                    },
                }
            }
            _ => Spot::Top,
        };
        if !self.table().has_room(zone, spot) {
            return Ok(false);
        }
        let mut event = self.event(EventId::SUMMON, card);
        if !self.allows(&mut event)? || !self.send(card, zone, spot)? {
            return Ok(false);
        }
        self.announce(&mut event).map(|()| true)
    }
}
