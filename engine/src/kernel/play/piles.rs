//! Drawing, looking and shuffling. A shuffled card's place is settled only when it matters.

use super::Table;
use super::{Cx, EVERYONE, Flow, Part, Spot};
use crate::kernel::rules::{EntityId, EventId, Layout, Player, Rules, ZoneRef};
use crate::kernel::state::{Cards, State};

/// Which card of a pile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    Top,
    Bottom,
    Random,
}

impl State {
    /// A zone's cards as scripts see them: piles and the stack top first, a pile's middle by name.
    #[inline]
    pub fn listing(&self, rules: &Rules, zone: ZoneRef) -> Cards {
        match rules[zone.zone].layout {
            Layout::Row | Layout::Grid { .. } => {
                Cards::from_slice(&self.contents(rules, zone).cards)
            }
            Layout::Pile | Layout::Stack => self.listing_from_top(rules, zone),
        }
    }

    fn listing_from_top(&self, rules: &Rules, zone: ZoneRef) -> Cards {
        let contents = self.contents(rules, zone);
        let mut cards = Cards::from_slice(&contents.cards);
        if rules[zone.zone].layout == Layout::Pile {
            let key = |&card: &EntityId| std::cmp::Reverse((rules[self[card].def].rank, card));
            cards[contents.middle()].sort_unstable_by_key(key);
        }
        cards.reverse();
        cards
    }

    /// What `p1.zone` means: in a shared zone, the cards that the player controls, if anyone can.
    #[inline]
    pub fn listing_for(&self, rules: &Rules, zone: ZoneRef) -> Cards {
        let mut cards = self.listing(rules, zone);
        if rules[zone.zone].shared {
            cards.retain(|card| self[*card].counts_for(zone.player));
        }
        cards
    }
}

impl Cx<'_> {
    /// One card at random from a stretch of a zone, as an index into the zone; `None` after an edit.
    #[inline]
    fn try_card_by_chance(
        &mut self,
        zone: ZoneRef,
        range: std::ops::Range<usize>,
    ) -> Flow<Option<usize>> {
        if let Some(index) = self.roll_on_the_spot(range.len()) {
            return Ok(Some(range.start + index));
        }
        self.ask_card_by_chance(zone, range)
    }

    #[inline(never)]
    fn ask_card_by_chance(
        &mut self,
        zone: ZoneRef,
        range: std::ops::Range<usize>,
    ) -> Flow<Option<usize>> {
        let cards = Cards::from_slice(&self.table().cards_in(zone)[range.clone()]);
        let all_alike = cards.iter().all(|&card| self.st[card].def == self.st[cards[0]].def);
        if all_alike
            && self.run.input.dice.is_none()
            && self.run.input.consumed == self.run.input.entries.len()
        {
            // Recorded all the same, so that the stage reruns alike whoever answers chance by then.
            self.run.input.answer_by_chance(self.run.acting.def, cards[0].into(), cards.len());
        }
        let (name, player) = (&self.rules[zone.zone].name, zone.player);
        let prompt = &match self.rules[zone.zone].shared {
            // The dice read no prompt.
            _ if self.run.input.dice.is_some() => String::new(),
            true => format!("which card comes from the {name}"),
            false => format!("which card comes from {}'s {name}", self.rules.player_name(player)),
        };
        Ok(self.try_chance(prompt, &cards, &[])?.map(|index| range.start + index))
    }

    /// The card at one end of a zone, asking chance if its order is not settled.
    #[inline(always)]
    pub fn card_at(&mut self, zone: ZoneRef, end: End) -> Flow<Option<EntityId>> {
        loop {
            let contents = self.st.contents(self.rules, zone);
            let (length, middle) = (contents.cards.len(), contents.middle());
            let unsettled = self.rules[zone.zone].layout == Layout::Pile && !middle.is_empty();
            let range = match end {
                _ if length == 0 => return Ok(None),
                End::Random => 0..length,
                End::Top if unsettled && contents.known_top == 0 => middle,
                End::Bottom if unsettled && contents.known_bottom == 0 => middle,
                End::Top => return Ok(contents.cards.last().copied()),
                End::Bottom => return Ok(contents.cards.first().copied()),
            };
            if let Some(index) = self.try_card_by_chance(zone, range.clone())? {
                let cards = &mut self.st.contents_mut(self.rules, zone).cards;
                let card = cards[index];
                // The middle has no order to keep, and a card at its upper end is the quickest to take.
                if end != End::Random {
                    cards.swap(index, range.end - 1);
                }
                return Ok(Some(card));
            }
        }
    }

    /// The cards at the top or bottom of a zone, outermost first. From now on their order is settled.
    pub fn settle_end(&mut self, zone: ZoneRef, end: End, count: usize) -> Flow<Cards> {
        while self.rules[zone.zone].layout == Layout::Pile {
            let contents = self.st.contents(self.rules, zone);
            let middle = contents.middle();
            let known = if end == End::Bottom { contents.known_bottom } else { contents.known_top };
            if usize::from(known) >= count || middle.is_empty() {
                break;
            }
            let Some(index) = self.try_card_by_chance(zone, middle.clone())? else { continue };
            let contents = self.st.contents_mut(self.rules, zone);
            if end == End::Bottom {
                contents.cards.swap(index, middle.start);
                contents.known_bottom += 1;
            } else {
                contents.cards.swap(index, middle.end - 1);
                contents.known_top += 1;
            }
        }
        let cards = self.table().cards_in(zone).iter().copied();
        let cards: Cards = if end == End::Bottom {
            cards.take(count).collect()
        } else {
            cards.rev().take(count).collect()
        };
        cards.iter().for_each(|&card| self.show_in_draft(card, EVERYONE));
        Ok(cards)
    }

    /// Draws one card into a player's hand; `None` if there was none or it did not arrive.
    pub fn draw(&mut self, player: Player, from: ZoneRef, end: End) -> Flow<Option<EntityId>> {
        let count = self.table().size_if_shuffled(from).filter(|_| end == End::Top);
        let Some(index) = count.and_then(|count| self.roll_on_the_spot(count)) else {
            return self.draw_anyhow(player, from, end);
        };
        let cards = &mut self.st.contents_mut(self.rules, from).cards[..];
        let card = cards[index];
        cards.swap(index, cards.len() - 1);
        Ok(self.draw_last(player, card, from)?.then_some(card))
    }

    #[inline(never)]
    fn draw_anyhow(&mut self, player: Player, from: ZoneRef, end: End) -> Flow<Option<EntityId>> {
        if let Some(refill) =
            self.rules[from.zone].refill.filter(|_| self.table().cards_in(from).is_empty())
        {
            self.shuffle_in(ZoneRef { zone: refill, ..from }, from)?;
        }
        match self.card_at(from, end)? {
            Some(card) => Ok(self.draw_card(player, card)?.then_some(card)),
            None if Some(from.zone) == self.rules.roles.deck && self.st.empty_draws => {
                self.draw_nothing(player).map(|()| None)
            }
            None => self.spend(1).map(|()| None),
        }
    }

    #[inline(never)]
    pub fn draw_card(&mut self, player: Player, card: EntityId) -> Flow<bool> {
        let hand = self.role(self.rules.roles.hand, "zone named `hand`")?;
        self.move_as(EventId::DRAW, card, ZoneRef { zone: hand, player }, Spot::Top)
    }

    #[inline(never)]
    fn draw_nothing(&mut self, player: Player) -> Flow {
        let mut event = self.event(EventId::EMPTY_DRAW, player.entity());
        if !self.allows(&mut event)? {
            return Ok(());
        }
        self.announce(&mut event)?;
        self.rules
            .module
            .as_ref()
            .map_or(Ok(()), |module| self.beneath(|cx| module.empty_draw(cx, player)))
    }

    #[inline(never)]
    pub(super) fn shuffle_in(&mut self, from: ZoneRef, pile: ZoneRef) -> Flow {
        let count = self.table().cards_in(from).len();
        if count == 0 {
            return Ok(());
        }
        self.spend(count as i64)?;
        self.place_all_within(from, pile)?;
        let names = [from.zone, pile.zone].map(|zone| Part::Str(&self.rules[zone].name));
        self.note("shuffle", "reshuffle: from the {} into the {}", &names)
    }

    pub fn shuffle(&mut self, zone: ZoneRef) -> Flow {
        let kind = &self.rules[zone.zone];
        let mut cards = Cards::from_slice(self.table().cards_in(zone));
        self.spend(cards.len() as i64)?;
        match kind.layout {
            Layout::Grid { .. } => {
                return self
                    .fail(format!("`{}` is a grid, which has no order to shuffle", kind.name));
            }
            Layout::Pile => {
                let contents = self.st.contents_mut(self.rules, zone);
                (contents.known_top, contents.known_bottom) = (0, 0);
            }
            Layout::Row | Layout::Stack => {
                self.shuffle_order(&mut cards)?;
                let rank = |card: &EntityId| cards.iter().position(|other| other == card);
                self.st.contents_mut(self.rules, zone).cards.sort_by_cached_key(rank);
                if kind.layout == Layout::Stack {
                    self.st.stack.sort_by_cached_key(|card, _| rank(card));
                }
                self.st.cache.stale = true;
            }
        }
        cards.iter().for_each(|&card| self.st[card].revealed_to = 0);
        self.mix_up(&cards, kind.layout);
        self.st.outlooks.retain(|outlook| outlook.zone != zone);
        match kind.shared {
            true => self.note("shuffle", "the {} is shuffled", &[Part::Str(&kind.name)]),
            false => self.note(
                "shuffle",
                "{}'s {} is shuffled",
                &[Part::Player(zone.player), Part::Str(&kind.name)],
            ),
        }
    }
}

impl Table<'_> {
    /// How many cards a pile has, if it has some and none has a settled place.
    #[inline(always)]
    fn size_if_shuffled(self, pile: ZoneRef) -> Option<usize> {
        let contents = self.st.contents(self.rules, pile);
        let is_shuffled = matches!(self.rules[pile.zone].layout, Layout::Pile)
            && contents.known_top | contents.known_bottom == 0;
        Some(contents.cards.len()).filter(|&count| is_shuffled && count > 0)
    }
}
