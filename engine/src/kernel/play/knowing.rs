//! Keeps what players remember, and have been told, of cards that they cannot see.
//!
//! Only views, resampling and bots read it, so play with an agent keeps at most the clues.

use super::{Cx, Flow, Spot, Stop, Table};
use crate::kernel::rules::{DefId, EntityId, Filter, Layout, Player, Visibility, ZoneRef};
use crate::kernel::state::{Cards, Clue, Entity, Memory, players_in};

impl Table<'_> {
    /// The cards of a row that `viewer` neither sees nor can tell apart by their places.
    fn blur(self, zone: Option<ZoneRef>, viewer: Player) -> Cards {
        let is_blurred = |zone: &ZoneRef| {
            let kind = &self.rules[zone.zone];
            kind.layout == Layout::Row && (kind.shared || zone.player != viewer)
        };
        let cards = zone.filter(is_blurred).map_or(&[][..], |zone| self.cards_in(zone));
        cards.iter().copied().filter(|&card| self.seen_by(card) & viewer.bit() == 0).collect()
    }
}

impl Cx<'_> {
    /// These players are about to see a card.
    pub(super) fn recall(&mut self, card: EntityId, viewers: u8) {
        if self.st.knowledge.is_none() {
            return;
        }
        let Entity { def, .. } = self.st[card];
        for viewer in players_in(viewers & self.st.seated() & !self.table().seen_by(card)) {
            let blur = self.table().blur(self.st[card].zone_ref(), viewer);
            self.st.change_knowledge(|known| {
                known.mix(viewer, &blur);
                known.learn(viewer, card, def);
            });
        }
    }

    /// Whether nothing is known of hidden cards, and a card's move to such a zone will not change that.
    #[inline]
    pub(super) fn leaves_no_memory(&self, card: EntityId, to: Visibility) -> bool {
        self.st.knowledge.is_none()
            && self.run.input.draft.is_none()
            && self.run.face_down.is_none()
            && (to == Visibility::Everyone || self.table().seen_by(card) == 0)
    }

    /// A card is about to move to where `viewers` see it, or with no `spot` out of the game.
    pub(super) fn follow(&mut self, card: EntityId, viewers: u8, to: Option<(ZoneRef, Spot)>) {
        let Some(from) = self.st[card].zone_ref().filter(|_| self.run.input.agent.is_none()) else {
            return;
        };
        let is_lost = to.is_none_or(|(zone, spot)| {
            spot == Spot::Middle && self.rules[zone.zone].layout == Layout::Pile
        });
        if is_lost && self.st.knowledge.is_none() {
            return;
        }
        let (saw, def) = (self.table().seen_by(card), self.st[card].def);
        for viewer in players_in(self.st.seated() & !viewers) {
            if saw & viewer.bit() == 0 && self.st.knowledge.is_some() {
                let blur = self.table().blur(Some(from), viewer);
                self.st.change_knowledge(|known| {
                    known.mix(viewer, &blur);
                    known.drop_clues(viewer, &blur);
                });
            } else if saw & viewer.bit() != 0 && !is_lost {
                let memory = Memory { viewer, card: def, among: vec![card] };
                self.st.change_knowledge(|known| known.remember(memory));
            }
        }
        if is_lost {
            self.st.change_knowledge(|known| known.lose(&[card]));
        }
    }

    /// A zone's cards have been shuffled. A row still holds what it was known to.
    pub(super) fn mix_up(&mut self, cards: &[EntityId], layout: Layout) {
        if self.st.knowledge.is_none() {
            return;
        }
        for viewer in self.st.seats() {
            let is_hidden = |card: &EntityId| self.table().seen_by(*card) & viewer.bit() == 0;
            let hidden: Cards = cards.iter().copied().filter(is_hidden).collect();
            self.st.change_knowledge(|known| match layout {
                Layout::Pile => known.lose(cards),
                _ => (known.mix(viewer, &hidden), known.drop_clues(viewer, cards)).1,
            });
        }
    }

    /// `viewer` learns of each card whether it matches. Gives those that do.
    pub fn give_clue(
        &mut self,
        viewer: Player,
        cards: &[EntityId],
        filter: &Filter,
    ) -> Flow<Cards> {
        let mut matching = Cards::from_slice(cards);
        self.keep(&mut matching, |cx, card| cx.matches(filter, card))?;
        let is_heard = self.run.input.agent.as_ref().is_none_or(|agent| agent.hears_clues());
        for &card in cards.iter().filter(|_| is_heard) {
            self.show_in_draft(card, viewer.bit());
            if self.table().seen_by(card) & viewer.bit() != 0 {
                continue;
            }
            let could_be = self.alike_under(filter, card, matching.contains(&card))?;
            // If it matches only for what was done to it, that tells nothing of which card it is.
            if could_be.contains(&self.st[card].def) {
                self.st.change_knowledge(|known| known.tell(Clue { viewer, card, could_be }));
            }
        }
        Ok(matching)
    }

    /// The cards for which the filter would give the same, if they lay in this one's place.
    fn alike_under(&mut self, filter: &Filter, card: EntityId, holds: bool) -> Flow<Vec<DefId>> {
        let (real, numbers, work) =
            (self.st[card], self.st.row_mut(card).to_vec(), self.run.work_left);
        let (mut alike, has_its_fixtures) =
            (Vec::new(), std::mem::take(&mut self.st.cache.has_its_fixtures));
        let tried = self.rules.cards().try_for_each(|(id, def)| {
            let Entity { controller, position, order, .. } = real;
            self.st[card] =
                Entity { controller, position, order, ..Entity::new(id, def, real.owner) };
            self.st.row_mut(card).copy_from_slice(&def.numbers);
            // A closure may fail on a card of a kind that could never lie there.
            let is_alike =
                self.matches(filter, card).map(|would| would == holds).or_else(|halt| {
                    let is_slip = |stop: &mut Stop| matches!(stop, Stop::Fault(_));
                    let is_excused =
                        self.run.work_left > 0 && self.run.stop.take_if(is_slip).is_some();
                    if is_excused { Ok(true) } else { Err(halt) }
                })?;
            alike.extend(is_alike.then_some(id));
            Ok(())
        });
        (self.st[card], self.st.cache.has_its_fixtures) = (real, has_its_fixtures);
        self.st.row_mut(card).copy_from_slice(&numbers);
        tried?;
        self.spend(self.rules.defs.len() as i64 / 8 - (work - self.run.work_left))?;
        Ok(alike)
    }

    /// Turns a card face down, where those who have seen it still know it, or face up.
    pub fn turn_over(&mut self, card: EntityId, face_down: bool) {
        let entity = self.st[card];
        let Some(zone) = entity.zone_ref() else { return };
        if face_down {
            self.st[card].revealed_to = self.table().seen_by(card);
            self.st.cache.has_reveals = true;
        } else {
            let viewers = self.st.audience(self.rules[zone.zone].visibility, entity.controller);
            self.show(card, || viewers);
        }
        self.st[card].face_down = face_down;
        self.st.touch();
    }
}
