//! What one player sees of a game, boiled down to a number.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::habits::combine;
use crate::kernel::play::{Arg, Choice, Dice, Ruleset};
use crate::kernel::rules::{EntityId, Holder, Player, Value, Visibility};
use crate::kernel::state::State;

/// Tells positions apart by what a player knows of them, whatever the order in which they came about.
#[derive(Clone, Copy)]
pub struct Sight {
    pub player: Player,
    /// For each [`Holder`], the slots that some player may not know, as bits.
    secret: [u64; 3],
    /// The zones in which a card's numbers matter.
    lively: u32,
}

impl Sight {
    pub fn new(rules: &Ruleset, player: Player) -> Self {
        let mut secret = [0; 3];
        for property in rules.properties.iter().filter(|it| it.visibility != Visibility::Everyone) {
            secret[property.holder as usize] |= property.slot().map_or(0, |slot| 1 << (slot % 64));
        }
        let hand = rules.roles.hand.map_or(0, |hand| hand.bit());
        Self { player, secret, lively: rules.in_play | rules.supplies | hand }
    }

    pub fn position(&self, rules: &Ruleset, state: &State) -> u64 {
        let stage = state.stages.last().map_or(0, |stage| stage.kind.index() as u64 + 1);
        let passes = state.passes.map_or(0, |passes| u64::from(passes) + 1);
        let mut sum = combine(combine(stage, passes), state.turn.into());
        let mut add = |part: u64| sum = sum.wrapping_add(Dice::mix(part, 0));
        for (place, zone) in (1..).zip(&state.zones).filter(|(_, zone)| !zone.cards.is_empty()) {
            add(combine(place, zone.cards.len() as u64));
            if state[zone.cards[0]].position.zone_bit() & self.lively != 0 {
                zone.cards
                    .iter()
                    .for_each(|&card| add(combine(place, self.card(rules, state, card))));
            }
        }
        for holder in state.seats().map(Player::entity).chain([EntityId::GAME]) {
            add(combine(holder.0.into(), self.numbers(state, holder)));
        }
        for (holder, property, value) in &state.variables {
            if state.known_to(rules, *holder, &rules[*property]) & self.player.bit() != 0 {
                add(FxBuildHasher.hash_one((holder, property, value)));
            }
        }
        for effect in
            state.effects.iter().filter(|it| it.origin.hidden_from & self.player.bit() == 0)
        {
            if let Some(def) = effect.def.filter(|_| self.sees(rules, state, effect.host)) {
                add(combine(def.0.into(), effect.host.0.into()));
            }
        }
        sum
    }

    /// The same for options that come to the same.
    pub fn option(&self, rules: &Ruleset, state: &State, option: &Choice) -> u64 {
        let name = |card: EntityId| {
            let entity = &state[card];
            match !entity.is_in_play(rules) && state.is_card(card) {
                true if self.sees(rules, state, card) => {
                    let place = (entity.position, entity.controller);
                    combine(self.card(rules, state, card), FxBuildHasher.hash_one(place))
                }
                _ => card.0.into(),
            }
        };
        match option {
            Choice::Move(chosen) => {
                let args = chosen.args.into_iter().chain(chosen.aim.target.map(Arg::Entity));
                args.fold(
                    FxBuildHasher.hash_one((chosen.action, chosen.aim.choice)),
                    |hash, arg| {
                        combine(
                            hash,
                            arg.entity().map_or_else(|| FxBuildHasher.hash_one(arg), name),
                        )
                    },
                )
            }
            Choice::Value(Value::Entity(card)) => name(*card),
            other => FxBuildHasher.hash_one(other),
        }
    }

    fn sees(&self, rules: &Ruleset, state: &State, entity: EntityId) -> bool {
        !state.is_card(entity) || state.is_visible(rules, entity, Some(self.player))
    }

    fn card(&self, rules: &Ruleset, state: &State, card: EntityId) -> u64 {
        if !self.sees(rules, state, card) {
            return 0;
        }
        let entity = &state[card];
        let cell = entity.position.cell().map_or(0, |cell| FxBuildHasher.hash_one(cell));
        combine(combine(u64::from(entity.def.0) + 1, cell), self.numbers(state, card))
    }

    fn numbers(&self, state: &State, entity: EntityId) -> u64 {
        let row = &state.numbers[entity.index() * state.stride..][..state.stride];
        let holder: Holder = state.holder(entity);
        let mix = |hash, number: &i32| combine(hash, number.cast_unsigned().into());
        match self.secret[holder as usize] {
            0 => row.iter().fold(state[entity].keywords, mix),
            secret => {
                let known =
                    row.iter().enumerate().filter(|(slot, _)| secret >> (slot % 64) & 1 == 0);
                known.map(|(_, number)| number).fold(state[entity].keywords, mix)
            }
        }
    }
}
