//! Keeps track of what the players can tell as cards act and move.

use super::Table;
use super::{Cx, EVERYONE, Flow, Part, Spot};
use crate::kernel::rules::{EntityId, Layout, Player, Value, Visibility, ZoneRef, bits};
use crate::kernel::state::Origin;
use crate::kernel::state::State;

impl Cx<'_> {
    /// The players who know what is acting, as bits.
    #[inline]
    pub fn actor_seen_by(&self) -> u8 {
        self.run.acting.seen_by | self.table().seen_by(self.me())
    }

    /// What an effect that is made now keeps of that.
    #[inline]
    pub(super) fn origin(&self) -> Origin {
        Origin::new(self.actor_seen_by(), self.st[self.me()].position.zone())
    }

    /// The acting card's name as far as whoever must decide may know it, for messages.
    pub fn known_actor(&self) -> &str {
        match self.actor_seen_by() & self.st.focus.bit() {
            0 => self.table().cover(self.me()),
            _ => &self.rules[self.run.acting.def].name,
        }
    }

    /// Adds a line about a question to `you` or to chance. It changes nothing on the table, so those
    /// who cannot see the card that asked do not learn of it.
    #[inline]
    pub fn note_answer(&mut self, kind: &str, template: &str, parts: &[Part]) -> Flow {
        self.note_for(|cx| cx.actor_seen_by() | cx.you().bit(), kind, template, parts)
    }

    /// Shows cards where they lie: to one player, or to all.
    pub fn reveal(&mut self, cards: &[EntityId], viewer: Option<Player>) -> Flow {
        if cards.is_empty() {
            return Ok(());
        }
        let viewers = viewer.map_or(EVERYONE, Player::bit);
        for &card in cards {
            self.show_in_draft(card, viewers);
            self.recall(card, viewers);
            self.st[card].revealed_to |= viewers;
        }
        self.st.cache.has_reveals = true;
        let shown = Value::list(cards.iter().copied());
        match viewer {
            Some(viewer) => self.note_for(
                |cx| cx.actor_seen_by() | viewer.bit(),
                "reveal",
                "{} sees {}",
                &[Part::Player(viewer), Part::Value(&shown)],
            ),
            None => self.note("reveal", "revealed: {}", &[Part::Value(&shown)]),
        }
    }

    /// A card is about to move to a zone.
    #[inline]
    pub(super) fn mind_move(&mut self, card: EntityId, to: ZoneRef, spot: Spot) {
        let mut visibility = self.rules[to.zone].visibility;
        if self.run.face_down == Some(card) {
            visibility = Visibility::Nobody;
        }
        if card == self.me() && visibility != Visibility::Everyone {
            self.run.acting.seen_by = self.actor_seen_by();
        }
        if self.st.cache.has_reveals | self.run.input.agent.is_none() {
            let viewers = self.st.audience(visibility, Some(to.player));
            self.show_to(card, viewers);
            // Those who see a card go face down go on seeing it there.
            let witnesses =
                if self.run.face_down == Some(card) { self.table().seen_by(card) } else { 0 };
            self.follow(card, viewers | witnesses, Some((to, spot)));
        }
    }

    /// Some players are about to learn what a card is, by its being played, named or moved.
    #[inline]
    pub(super) fn show(&mut self, card: EntityId, viewers: impl FnOnce() -> u8) {
        if self.st.cache.has_reveals | self.run.input.agent.is_none() {
            self.show_to(card, viewers());
        }
    }

    #[cold]
    fn show_to(&mut self, card: EntityId, viewers: u8) {
        self.show_in_draft(card, viewers);
        self.recall(card, viewers);
        let Some(zone) = self.st[card].zone_ref().filter(|_| self.st.cache.has_reveals) else {
            return;
        };
        for viewer in bits((viewers & self.table().half_seeing(card)).into()).map(Player) {
            let mut row = self.st.listing_seen_by(self.rules, zone, Some(viewer));
            let is_seen_twin = |&other: &EntityId| {
                self.st[other].def == self.st[card].def
                    && self.table().seen_by(other) & viewer.bit() != 0
            };
            let (twin, own) =
                (row.iter().position(is_seen_twin), row.iter().position(|&other| other == card));
            let Some((twin, own)) = twin.zip(own).filter(|(twin, own)| twin != own) else {
                continue;
            };
            if self.table().seen_by(card) & viewer.bit() == 0 {
                self.st[row[twin]].revealed_to &= !viewer.bit();
                self.st[card].revealed_to |= viewer.bit();
            }
            row.swap(twin, own);
            self.st.set_outlook(viewer, zone, &row);
        }
    }
}

impl Table<'_> {
    /// If a card is held in a row such as a hand: the other players who see only some of that row.
    pub(super) fn half_seeing(self, card: EntityId) -> u8 {
        let is_held = |zone: &ZoneRef| {
            let kind = &self.rules[zone.zone];
            kind.layout == Layout::Row && !kind.shared && !kind.in_play
        };
        let Some(zone) = self.st[card].zone_ref().filter(is_held) else { return 0 };
        if self.cards_in(zone).iter().all(|&card| self.st[card].revealed_to == 0) {
            return 0;
        }
        let seen = self.cards_in(zone).iter().map(|&card| self.seen_by(card));
        let (some, all) = seen.fold((0, EVERYONE), |(some, all), seen| (some | seen, all & seen));
        let seated = self.st.seats().fold(0, |seated, player| seated | player.bit());
        some & !all & seated & !zone.player.bit()
    }
}

impl State {
    /// A card is about to leave its zone face down. Whoever had been shown that zone could tell it
    /// by its absence, so they are sure of no card there any more.
    #[inline]
    pub fn conceal(&mut self, card: EntityId) {
        if let Some(zone) = self[card].zone_ref().filter(|_| self.cache.has_reveals) {
            self.change_each(&[zone.zone], zone.player, 0, |entity, _| entity.revealed_to = 0);
        }
    }
}
