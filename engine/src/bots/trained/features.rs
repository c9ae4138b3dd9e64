//! What a player knows at a decision, as named numbers: first of the table, then of each option.
//!
//! Changing a feature's name or meaning changes what saved files mean, and so needs a new version.

use super::lexicon::{Lexicon, bucket, key, name};
use super::relations::Relations;
use crate::kernel::play::{Arg, Asking, Choice, Ruleset};
use crate::kernel::rules::{DefId, EntityId, Holder, Layout, Player, Value, ZoneId, bits, slot};
use crate::kernel::state::State;

/// A number of any size as one from about -3 to 3.
#[inline]
fn squashed(number: i32) -> f32 {
    let size = (number as f32).abs();
    ((size + 4.0).sqrt() - 2.0).min(6.0).copysign(number as f32) * 0.5
}

macro_rules! named {
    ($hash:expr, $text:literal) => {
        key($hash, const { name($text) })
    };
}
pub(super) use named;

#[derive(Default)]
pub struct Features {
    pub items: Vec<(u64, f32)>,
    /// Where those of the table end, and then those of each option.
    pub ends: Vec<usize>,
    pub relations: Relations,
    /// The hidden cards that the player knows to be somewhere, with how many there are of each.
    pub unseen: Vec<(DefId, f32)>,
    /// How many of each card they own.
    owned: Vec<(DefId, f32)>,
    pub tally: Vec<f32>,
}

/// One player's view of one moment.
pub struct Scene<'a> {
    pub rules: &'a Ruleset,
    pub lexicon: &'a Lexicon,
    pub state: &'a State,
    pub player: Player,
    pub out: &'a mut Features,
}

impl Features {
    pub fn observe(
        &mut self,
        (rules, lexicon): (&Ruleset, &Lexicon),
        state: &State,
        asking: Asking,
        options: impl Iterator<Item = Choice>,
    ) {
        self.items.clear();
        self.ends.clear();
        let mut scene = Scene {
            rules,
            lexicon,
            state,
            player: asking.player.unwrap_or(state.focus),
            out: self,
        };
        // Who asks may be a secret, which only a player's own questions are sure not to be.
        let about = if state.current == scene.player || asking.about == DefId::GAME {
            lexicon.cards[asking.about.index()].name
        } else {
            scene.public_name(asking.about)
        };
        let question = key(about, asking.topic as u64);
        scene.table(question);
        for option in options {
            scene.out.ends.push(scene.out.items.len());
            scene.option(question, &option);
        }
        self.ends.push(self.items.len());
    }
}

fn count(tally: &mut Vec<(DefId, f32)>, card: DefId) {
    match tally.binary_search_by_key(&card, |it| it.0) {
        Ok(at) => tally[at].1 += 1.0,
        Err(at) => tally.insert(at, (card, 1.0)),
    }
}

impl Scene<'_> {
    #[inline]
    pub fn add(&mut self, feature: u64, value: f32) {
        self.out.items.push((feature, value));
    }

    #[inline]
    fn number(&mut self, feature: u64, number: i32) {
        self.add(key(feature, bucket(number)), 1.0);
        if number != 0 {
            self.add(feature, squashed(number));
        }
    }

    pub fn sees(&self, card: EntityId) -> bool {
        !self.state.is_card(card) || self.state.is_visible(self.rules, card, Some(self.player))
    }

    /// A card's name if one such is in sight.
    fn public_name(&self, def: DefId) -> u64 {
        let mut cards = self.state.zones.iter().flat_map(|zone| &zone.cards);
        let is_shown = cards.any(|&card| self.state[card].def == def && self.sees(card));
        if is_shown { self.lexicon.cards[def.index()].name } else { 0 }
    }

    /// How many seats on from the player's, and 0 for nobody.
    fn seat(&self, other: Option<Player>) -> u64 {
        other.map_or(0, |it| {
            1 + u64::from((it.0 + self.state.players - self.player.0) % self.state.players)
        })
    }

    fn table(&mut self, question: u64) {
        let (rules, lexicon, state) = (self.rules, self.lexicon, self.state);
        self.add(named!(question, "question"), 1.0);
        let stage = state.running.as_ref().or(state.stages.last());
        self.add(named!(stage.map_or(0, |it| lexicon.stages[it.kind.index()]), "stage"), 1.0);
        self.add(named!(self.seat(Some(state.current)), "current"), 1.0);
        self.number(named!(0, "turn"), (state.turn / u32::from(state.players)) as i32);
        for holder in state.seats().map(Player::entity).chain([EntityId::GAME]) {
            let whose = named!(self.seat(state[holder].controller), "holder");
            for number in &lexicon.numbers[state.holder(holder) as usize] {
                let value = state.number(holder, number.slot);
                let knowers = state.audience(number.visibility, state[holder].controller);
                if value != 0 && knowers & self.player.bit() != 0 {
                    self.number(key(whose, number.name), value);
                }
            }
        }
        for (holder, id, value) in state.variables.iter().filter(|it| !state.is_card(it.0)) {
            if state.known_to(rules, *holder, &rules[*id]) & self.player.bit() != 0 {
                let feature =
                    key(self.seat(state[*holder].controller), lexicon.properties[id.index()]);
                self.value(feature, value);
            }
        }
        for effect in state.effects.iter().filter(|it| !state.is_card(it.host)) {
            if let Some(def) =
                effect.def.filter(|_| effect.origin.hidden_from & self.player.bit() == 0)
            {
                self.add(
                    key(self.seat(state[effect.host].controller), lexicon.cards[def.index()].name),
                    1.0,
                );
            }
        }
        self.collections();
        self.group();
        for (zone, seat) in self.copies() {
            self.zone(zone, seat);
        }
    }

    /// Each copy of each zone.
    fn copies(&self) -> impl Iterator<Item = (ZoneId, Player)> + use<> {
        let (shared, players) = (self.rules.shared_zones, self.state.players);
        (0..self.rules.zones.len() as u8).map(ZoneId).flat_map(move |zone| {
            (0..if shared & zone.bit() != 0 { 1 } else { players })
                .map(move |seat| (zone, Player(seat)))
        })
    }

    fn place(&self, zone: ZoneId, seat: Player) -> u64 {
        key(self.lexicon.zones[zone.index()], self.seat((!self.rules[zone].shared).then_some(seat)))
    }

    /// What each player owns, wherever it lies, as far as that is known; and which cards are hidden.
    fn collections(&mut self) {
        let (lexicon, state) = (self.lexicon, self.state);
        self.out.unseen.clear();
        self.out.owned.clear();
        let cards = || {
            self.copies()
                .filter(|it| self.rules.supplies & it.0.bit() == 0)
                .flat_map(|(zone, seat)| state.held(zone, seat))
        };
        if lexicon.shares_a_deck || self.rules.roles.deck.is_none() {
            let mut unseen = std::mem::take(&mut self.out.unseen);
            let hidden = self
                .copies()
                .flat_map(|(zone, seat)| state.held(zone, seat))
                .filter(|&&it| !self.sees(it));
            hidden
                .filter(|_| !lexicon.has_private_lists)
                .for_each(|&card| count(&mut unseen, state[card].def));
            self.out.unseen = unseen;
            return;
        }
        let in_own_zone =
            |card: &&EntityId| state[**card].position.zone_bit() & self.rules.shared_zones == 0;
        let cards: Vec<EntityId> = cards().filter(in_own_zone).copied().collect();
        for owner in state.seats().filter(|_| !lexicon.has_private_lists) {
            let (mut tally, whose) = (Vec::new(), named!(self.seat(Some(owner)), "owns"));
            let owned = cards.iter().filter(|&&card| state[card].owner == Some(owner));
            owned.for_each(|&card| count(&mut tally, state[card].def));
            let size: f32 = tally.iter().map(|it| it.1).sum();
            self.number(whose, size as i32);
            for &(def, copies) in &tally {
                let card = key(whose, lexicon.cards[def.index()].name);
                self.add(card, squashed(copies as i32) * 2.0);
            }
            for number in &lexicon.numbers[Holder::Card as usize] {
                let printed =
                    |it: &(DefId, f32)| self.rules[it.0].numbers[number.slot] as f32 * it.1;
                let sum: f32 = tally.iter().map(printed).sum();
                if sum != 0.0 {
                    self.add(key(whose, number.name), (sum / 20.0).clamp(-8.0, 8.0));
                    self.add(
                        named!(key(whose, number.name), "mean"),
                        (sum / size / 2.0).clamp(-8.0, 8.0),
                    );
                }
            }
            if owner == self.player {
                self.out.owned = tally;
            }
        }
    }

    /// Sorts the cards in sight into the groups that a card is compared with.
    fn group(&mut self) {
        let (rules, lexicon, state, player) = (self.rules, self.lexicon, self.state, self.player);
        self.out.relations.clear();
        // Where players build decks, ranks without suits are prices, and compare with nothing.
        if !lexicon.has_suits && (lexicon.ranks.is_empty() || !self.out.owned.is_empty()) {
            return;
        }
        let mut relations = std::mem::take(&mut self.out.relations);
        for zone in
            (0..rules.zones.len() as u8).map(ZoneId).filter(|it| rules.supplies & it.bit() == 0)
        {
            let (kind, side) = (&rules[zone], state.side_of(player));
            let parties = [player.bit(), side & !player.bit(), state.seated() & !side];
            for (party, seats) in (0..).zip(if kind.shared { [1, 0, 0] } else { parties }) {
                let Some(first) = bits(seats.into()).next().map(Player) else { continue };
                if state.audience(kind.visibility, (!kind.shared).then_some(first)) & player.bit()
                    != 0
                {
                    let cards = bits(seats.into()).flat_map(|seat| state.held(zone, Player(seat)));
                    let seen = cards.filter(|&&card| self.sees(card)).map(|&card| state[card].def);
                    relations.add_group(lexicon, key(lexicon.zones[zone.index()], party), seen);
                }
            }
        }
        if !self.out.unseen.is_empty() {
            let unseen =
                self.out.unseen.iter().flat_map(|it| std::iter::repeat_n(it.0, it.1 as usize));
            relations.add_group(lexicon, const { name("unseen") }, unseen);
        }
        self.out.relations = relations;
    }

    fn zone(&mut self, zone: ZoneId, seat: Player) {
        let (rules, lexicon, state) = (self.rules, self.lexicon, self.state);
        let (cards, place, kind) = (state.held(zone, seat), self.place(zone, seat), &rules[zone]);
        if cards.is_empty() {
            return;
        }
        self.number(place, cards.len() as i32);
        let is_hand = Some(zone) == rules.roles.hand;
        // A heap is only its totals; what lies where a player can use it counts card by card.
        let is_lively =
            is_hand || kind.in_play || kind.counted_by.is_some() || kind.shared && cards.len() <= 8;
        let numbers = &lexicon.numbers[Holder::Card as usize];
        let (mut sums, mut suits) = ([0_i32; 16], [0_i32; super::lexicon::MOST_SUITS + 1]);
        for &card in cards {
            if !self.sees(card) {
                if is_hand && seat == self.player {
                    self.guess(place, card, 0.3);
                }
                continue;
            }
            let (entity, printed) = (&state[card], &lexicon.cards[state[card].def.index()]);
            let feature = key(place, printed.name);
            if let Some(left) = kind.counted_by.and_then(|id| rules[id].slot()) {
                let left = state.number(card, left);
                self.add(key(feature, bucket(left.min(9))), if left < 9 { 1.0 } else { 0.3 });
                continue;
            }
            suits[printed.suit] += 1;
            for (sum, number) in sums.iter_mut().zip(numbers) {
                if state.audience(number.visibility, entity.controller) & self.player.bit() != 0 {
                    *sum = sum.saturating_add(state.number(card, number.slot));
                }
            }
            if is_hand && seat != self.player && !self.out.relations.names.is_empty() {
                self.held_by_another(place, card, None, 0.3);
            } else if is_lively {
                self.add(feature, 0.5);
            }
            if kind.in_play {
                bits(entity.keywords)
                    .for_each(|it| self.add(key(place, lexicon.keywords[usize::from(it)]), 0.3));
            }
        }
        for (&sum, number) in sums.iter().zip(numbers).filter(|it| *it.0 != 0) {
            self.number(key(place, number.name), sum);
        }
        for (suit, &cards) in (0..).zip(&suits).skip(1).filter(|it| *it.1 > 0 && is_lively) {
            self.add(key(named!(place, "suit"), key(suit, bucket(cards))), 0.5);
        }
    }

    fn value(&mut self, feature: u64, value: &Value) {
        match *value {
            Value::Int(number) => self.number(feature, crate::kernel::rules::bounded(number)),
            Value::Bool(flag) => self.add(key(feature, 1 + u64::from(flag)), 1.0),
            Value::Entity(card) if self.state.has_all(value) => self.card(feature, card, false),
            Value::Def(def) => self.printed(feature, def),
            Value::Cell(cell) => {
                let ahead = if self.player.0 == 0 { cell.y } else { -cell.y };
                self.number(named!(feature, "x"), cell.x.into());
                self.number(named!(feature, "y"), ahead.into());
            }
            Value::List(ref list) => match list.items[..] {
                [Value::Int(from), Value::Int(_)] => self.value(feature, &Value::Int(from)),
                _ => self.number(named!(feature, "length"), list.items.len() as i32),
            },
            _ => self.add(key(feature, self.rules.words.str(value).map_or(0, name)), 1.0),
        }
    }

    fn option(&mut self, question: u64, option: &Choice) {
        let chosen = match option {
            Choice::Move(chosen) | Choice::Whole(chosen, _) => chosen,
            Choice::Value(value) => return self.value(question, value),
            Choice::TakeBack => return,
        };
        let (state, lexicon) = (self.state, self.lexicon);
        let action = lexicon.actions[chosen.action.index()];
        self.add(action, 1.0);
        let subject = chosen.args[0].entity().filter(|&card| self.sees(card));
        let subject_name =
            key(action, subject.map_or(0, |card| lexicon.cards[state[card].def.index()].name));
        if let Some(choice) = chosen.aim.choice {
            self.add(key(subject_name, u64::from(choice) + 1), 1.0);
        }
        let args =
            chosen.args.into_iter().chain([chosen.aim.target.map_or(Arg::None, Arg::Entity)]);
        for (place, arg) in (0..).zip(args).filter(|it| it.1 != Arg::None) {
            let role = key(action, place);
            match arg {
                Arg::Entity(card) if place == 0 => self.card(role, card, true),
                Arg::Entity(card) => {
                    self.card(role, card, false);
                    let kind =
                        if self.sees(card) { name(&self.rules[state[card].kind].name) } else { 0 };
                    let is_ours =
                        state[card].controller.map(|it| state.side_of(it) & self.player.bit() != 0);
                    self.add(
                        key(key(subject_name, kind), is_ours.map_or(0, |it| 1 + u64::from(it))),
                        1.0,
                    );
                    subject
                        .filter(|_| self.sees(card))
                        .into_iter()
                        .for_each(|it| self.clash(role, it, card));
                }
                plain => {
                    self.value(role, &plain.into());
                    if let Some(other) = chosen.args[0].entity().and_then(|it| state.as_player(it))
                    {
                        self.touched(role, other, &plain.into());
                    }
                }
            }
        }
    }

    fn printed(&mut self, role: u64, def: DefId) {
        let printed = &self.lexicon.cards[def.index()];
        self.add(key(role, printed.name), 1.0);
        printed.traits.iter().for_each(|&it| self.add(key(role, it), 0.5));
    }

    fn card(&mut self, role: u64, card: EntityId, is_subject: bool) {
        let (rules, lexicon, state) = (self.rules, self.lexicon, self.state);
        let (entity, zone) = (&state[card], state[card].position.zone());
        let place = zone.map_or_else(
            || self.seat(entity.controller),
            |it| self.place(it, entity.controller.unwrap_or_default()),
        );
        self.add(named!(key(role, place), "place"), 0.5);
        // A player who picks from a pile is searching it.
        let is_searched = !is_subject && zone.is_some_and(|it| rules[it].layout == Layout::Pile);
        if !self.sees(card) && !is_searched {
            return self.guess(role, card, 1.0);
        }
        for number in &lexicon.numbers[state.holder(card) as usize] {
            let value = state.number(card, number.slot);
            if value != 0
                && state.audience(number.visibility, entity.controller) & self.player.bit() != 0
            {
                self.number(key(role, number.name), value);
            }
        }
        if !state.is_card(card) {
            return;
        }
        self.printed(role, entity.def);
        bits(entity.keywords)
            .for_each(|it| self.add(key(role, lexicon.keywords[usize::from(it)]), 0.5));
        entity.position.cell().into_iter().for_each(|cell| self.value(role, &cell.into()));
        if !self.out.owned.is_empty() {
            let copies =
                self.out.owned.iter().find(|it| it.0 == entity.def).map_or(0, |it| it.1 as i32);
            let card = named!(key(role, lexicon.cards[entity.def.index()].name), "owned");
            self.add(key(card, bucket(copies.min(6))), 1.0);
        }
        let out = &mut *self.out;
        out.relations.of(lexicon, entity.def);
        for relation in 0..out.relations.names.len() {
            let answer = out.relations.of(lexicon, entity.def)[relation];
            out.items.push((key(key(role, out.relations.names[relation]), answer.into()), 0.5));
        }
    }

    /// Whether each of one card's numbers reaches the other's health, and the other way round.
    fn clash(&mut self, role: u64, subject: EntityId, target: EntityId) {
        let state = self.state;
        for (way, (one, other)) in (0..).zip([(subject, target), (target, subject)]) {
            let health = state.number(other, slot::HEALTH);
            for number in
                self.lexicon.numbers[state.holder(one) as usize].iter().filter(|_| health > 0)
            {
                let value = state.number(one, number.slot);
                let is_known = state.audience(number.visibility, state[one].controller)
                    & self.player.bit()
                    != 0;
                if value > 0 && number.slot > slot::COST && is_known {
                    let excess = value.saturating_sub(health).clamp(-2, 3) + 2;
                    self.add(key(key(key(role, number.name), way), 50 + excess as u64), 1.0);
                }
            }
        }
    }
}
