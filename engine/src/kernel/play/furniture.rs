//! What tabletop games do with cards: dealing, gathering, supplies, markets and peeking.

use super::{Cx, End, Flow, Part, Spot};
use crate::kernel::rules::{EntityId, Layout, Player, Value, ZoneId, ZoneRef, bits};
use crate::kernel::state::{Cards, players_in};

impl Cx<'_> {
    /// Each copy of a zone: one for all, or each seat's.
    fn copies(&self, zone: ZoneId, players: u8) -> impl Iterator<Item = ZoneRef> + use<> {
        let players = if self.rules[zone].shared { 1 } else { players };
        players_in(players).map(move |player| ZoneRef { zone, player })
    }

    /// Gives the zones the cards that a real game starts with.
    pub fn stock_zones(&mut self) -> Flow {
        for (kind, id) in self.rules.zones.iter().zip(0..) {
            for zone in self.copies(ZoneId(id), self.st.seated()) {
                for &def in &kind.stock {
                    let card = self.create(def, (!kind.shared).then_some(zone.player))?;
                    self.place(card, zone, Spot::Middle)?;
                }
            }
        }
        Ok(())
    }

    /// Everyone who plays this round draws so many cards, with one line for each player.
    pub fn deal_hands(&mut self, count: usize, from: ZoneId) -> Flow {
        for player in players_in(self.st.playing()) {
            let (mut dealt, pile) = (Cards::new(), ZoneRef { zone: from, player });
            self.quietly(|cx| {
                (0..count)
                    .try_for_each(|_| cx.draw(player, pile, End::Top).map(|it| dealt.extend(it)))
            })?;
            if self.run.tracing() && !dealt.is_empty() {
                let size = crate::text::counted(dealt.len(), "card");
                let seen_by = dealt.iter().fold(!0, |all, &card| all & self.table().seen_by(card));
                let dealt = Value::cards(&self.table().sorted(dealt), None);
                let parts = [Part::Player(player), Part::Str(&size), Part::Aside(&dealt, seen_by)];
                self.note("deal", "{} is dealt {}{}", &parts)?;
            }
        }
        Ok(())
    }

    /// Shuffles the cards of these zones into a pile, firing nothing.
    pub fn gather(&mut self, zones: u32, into: ZoneId) -> Flow {
        for zone in bits((zones & !into.bit()).into()).map(ZoneId) {
            for copy in self.copies(zone, self.st.seated()) {
                let cards = Cards::from_slice(self.table().cards_in(copy));
                self.spend(cards.len() as i64)?;
                for &card in cards.iter().rev() {
                    self.place(card, self.zone_of_owner(card, into), Spot::Middle)?;
                }
            }
        }
        self.copies(into, self.st.seated()).try_for_each(|copy| self.shuffle(copy))
    }

    /// The top cards of a pile. If it has too few, what refills it is shuffled in beneath them.
    pub fn top_with_refill(&mut self, pile: ZoneRef, count: usize) -> Flow<Cards> {
        let top = self.settle_end(pile, End::Top, count)?;
        let Some(refill) = self.rules[pile.zone].refill.filter(|_| top.len() < count) else {
            return Ok(top);
        };
        let contents = self.st.contents_mut(self.rules, pile);
        if self.rules[pile.zone].layout == Layout::Pile {
            (contents.known_bottom, contents.known_top) = (0, contents.cards.len() as u16);
        }
        self.shuffle_in(ZoneRef { zone: refill, ..pile }, pile)?;
        self.settle_end(pile, End::Top, count)
    }

    #[inline(always)]
    pub(super) fn fill_markets(&mut self) -> Flow {
        if self.rules.markets == 0 { Ok(()) } else { self.fill_each_market() }
    }

    #[inline(never)]
    fn fill_each_market(&mut self) -> Flow {
        for zone in bits(self.rules.markets.into()).map(ZoneId) {
            let Some(source) = self.rules[zone].filled_from else { continue };
            for market in self.copies(zone, self.st.playing()) {
                while self.table().has_room(market, Spot::Top) {
                    let pile = ZoneRef { zone: source, ..market };
                    let Some(&card) = self.top_with_refill(pile, 1)?.first() else { break };
                    if !self.put(card, market, Spot::Top)? {
                        break;
                    }
                }
            }
        }
        Ok(())
    }

    /// The slot that counts a supply pile's cards, if the card stands for such a pile.
    pub fn pile_slot(&self, card: EntityId) -> Option<usize> {
        let zone = self.st[card].position.zone()?;
        self.rules[self.rules[zone].counted_by?].slot()
    }

    /// [`Cx::put`] in a game with supplies: from a pile it takes one card, and to one it adds. Gives
    /// the card that moved, or the pile that it joined.
    pub fn put_with_piles(
        &mut self,
        card: EntityId,
        zone: ZoneRef,
        spot: Spot,
    ) -> Flow<Option<EntityId>> {
        let (def, from) = (self.st[card].def, self.st[card].zone_ref());
        let card = match self.pile_slot(card).zip(from) {
            None => card,
            Some((slot, _)) if self.st.number(card, slot) <= 0 => return Ok(None),
            Some(_) if !self.table().has_room(zone, spot) => return Ok(None),
            Some((slot, from)) => {
                let owner: Option<Player> = (!self.rules[zone.zone].shared).then_some(zone.player);
                let taken = self.create(def, owner)?;
                self.place(taken, from, Spot::Top)?;
                self.st.add_number(card, slot, -1);
                taken
            }
        };
        let has_moved = self.put(card, zone, spot)?;
        Ok(Some(self.join_pile(card)).filter(|_| has_moved))
    }

    /// A card that lies in a supply beside a pile of its kind becomes part of that.
    fn join_pile(&mut self, card: EntityId) -> EntityId {
        let Some((slot, zone)) = self.pile_slot(card).zip(self.st[card].zone_ref()) else {
            return card;
        };
        let is_its_pile =
            |other: &EntityId| *other != card && self.st[*other].def == self.st[card].def;
        let Some(pile) = self.table().cards_in(zone).iter().copied().find(is_its_pile) else {
            return card;
        };
        self.remove_from_game(card);
        self.st.add_number(pile, slot, 1);
        pile
    }
}
