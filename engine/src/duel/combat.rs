//! Who may attack whom, and the attack itself.

use std::ops::Range;

use super::{harm, keyword, kind, slot, sole, zone};
use crate::kernel::limits;
use crate::kernel::play::{Cx, Event, Flow, Part};
use crate::kernel::rules::{EntityId, EventId, Player, Timing};
use crate::kernel::state::{Cards, State};
use crate::script::verbs::switch_keywords;

/// A rule that keeps an attack from being made. The first five are about the attacker.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Bar {
    NoAttack,
    CannotAttack,
    Frozen,
    Asleep,
    Attacked,
    Stealth,
    Immune,
    Taunt,
}

impl Bar {
    const ALL: [Self; 8] = [
        Self::NoAttack,
        Self::CannotAttack,
        Self::Frozen,
        Self::Asleep,
        Self::Attacked,
        Self::Stealth,
        Self::Immune,
        Self::Taunt,
    ];
    /// What a pack calls them.
    pub const NAMES: &[&str] = &[
        "no attack",
        "cannot attack",
        "frozen",
        "asleep",
        "attacked",
        "stealth",
        "immune",
        "taunt",
    ];

    #[inline(always)]
    fn bit_if(self, holds: bool) -> u8 {
        u8::from(holds) << self as u8
    }

    pub fn first(bars: u8) -> Option<Self> {
        Self::ALL.get(bars.trailing_zeros() as usize).copied()
    }

    pub fn is_about_attacker(self) -> bool {
        self as u8 <= Self::Attacked as u8
    }

    pub fn reason(self, cx: &Cx) -> String {
        let guard = || guard(cx, cx.st.opponent(cx.st.current)).map(|card| cx.table().name(card));
        match self {
            Self::NoAttack => "it has no attack",
            Self::CannotAttack => "its text forbids that",
            Self::Frozen => "it is frozen",
            Self::Asleep => "it only arrived this turn, and has no charge",
            Self::Attacked => "it has already attacked this turn",
            Self::Stealth => "it has stealth",
            Self::Immune => "it is immune",
            Self::Taunt => return format!("{} has taunt", guard().unwrap_or_default()),
        }
        .to_owned()
    }
}

/// Whether only being frozen, or having no attack, could keep it from attacking now.
#[inline]
pub fn has_attack_left(state: &State, card: EntityId) -> bool {
    let entity = &state[card];
    (!entity.has(keyword::ASLEEP) || entity.has(keyword::CHARGE))
        && state.number(card, slot::ATTACKS_MADE) <= i32::from(entity.has(keyword::WINDFURY))
}

/// The rules that keep a character from attacking on its own turn, as bits.
pub fn hindrances(state: &State, card: EntityId) -> u8 {
    let (entity, made) = (&state[card], state.number(card, slot::ATTACKS_MADE));
    Bar::NoAttack.bit_if(state.number(card, slot::ATTACK) <= 0)
        | Bar::CannotAttack.bit_if(entity.has(keyword::CANNOT_ATTACK))
        | Bar::Frozen.bit_if(entity.has(keyword::FROZEN))
        | Bar::Asleep.bit_if(entity.has(keyword::ASLEEP) && !entity.has(keyword::CHARGE))
        | Bar::Attacked.bit_if(made > i32::from(entity.has(keyword::WINDFURY)))
}

/// Whether there are none.
#[inline(always)]
pub fn is_ready(state: &State, card: EntityId) -> bool {
    state.number(card, slot::ATTACK) > 0
        && state[card].keywords & (keyword::CANNOT_ATTACK.bit() | keyword::FROZEN.bit()) == 0
        && has_attack_left(state, card)
}

/// The rules that keep a character from being attacked, as bits.
pub fn shields(cx: &Cx, card: EntityId) -> u8 {
    let entity = &cx.st[card];
    let is_guarded =
        !entity.has(keyword::TAUNT) && entity.controller.is_some_and(|it| guard(cx, it).is_some());
    Bar::Stealth.bit_if(entity.has(keyword::STEALTH))
        | Bar::Immune.bit_if(entity.has(keyword::IMMUNE))
        | Bar::Taunt.bit_if(is_guarded)
}

/// The first of a player's characters whose taunt counts.
fn guard(cx: &Cx, player: Player) -> Option<EntityId> {
    let tested = keyword::TAUNT.bit() | super::out_of_reach(true, false) | cx.rules.inert;
    let mut cards = [zone::HERO, zone::BOARD]
        .into_iter()
        .flat_map(|zone| cx.st.held(zone, player).iter().copied());
    cards.find(|&card| cx.st[card].keywords & tested == keyword::TAUNT.bit())
}

/// A player's characters, but for the inert.
pub fn fighters(cx: &Cx, player: Player) -> Cards {
    let cards = [zone::HERO, zone::BOARD]
        .into_iter()
        .flat_map(|zone| cx.st.held(zone, player).iter().copied());
    cards
        .filter(|&card| is_character(cx, card) && cx.st[card].keywords & cx.rules.inert == 0)
        .collect()
}

pub fn is_character(cx: &Cx, card: EntityId) -> bool {
    let entity = &cx.st[card];
    (entity.is_in(zone::HERO) || entity.is_in(zone::BOARD))
        && cx.rules.scenery & entity.kind.bit() == 0
}

/// Why a card can be no attacker now, whatever a pack waives.
pub fn unfit(cx: &Cx, card: EntityId) -> Option<String> {
    let entity = &cx.st[card];
    match () {
        () if !is_character(cx, card) => Some("it is not a character in play".to_owned()),
        () if entity.controller != Some(cx.st.current) => {
            Some("it is not its controller's turn".to_owned())
        }
        () => inertness(cx, card),
    }
}

/// Why `you` cannot attack this card, whatever a pack waives.
pub fn protected(cx: &Cx, card: EntityId) -> Option<String> {
    let is_there = cx.st[card].controller == Some(cx.foe()) && is_character(cx, card);
    if is_there { inertness(cx, card) } else { Some("it is not an enemy character".to_owned()) }
}

fn inertness(cx: &Cx, card: EntityId) -> Option<String> {
    let inert = cx.st[card].keywords & cx.rules.inert;
    Some(format!("it is {}", cx.rules.keywords.get(inert.trailing_zeros() as usize)?.name))
}

/// Adds the characters of `defender` that can be attacked, and gives where they are in the list.
#[inline]
pub fn add_targets(state: &State, defender: Player, open: &mut Vec<EntityId>) -> Range<usize> {
    let (start, mut guarded) = (open.len(), false);
    for zone in [zone::HERO, zone::BOARD] {
        for &card in state.held(zone, defender) {
            let entity = &state[card];
            if entity.keywords & super::out_of_reach(true, false) != 0 {
                continue;
            }
            if entity.has(keyword::TAUNT) && !std::mem::replace(&mut guarded, true) {
                open.truncate(start);
            }
            if !guarded || entity.has(keyword::TAUNT) {
                open.push(card);
            }
        }
    }
    start..open.len()
}

pub fn is_fighting(cx: &Cx, card: EntityId) -> bool {
    cx.table().is_in_play(card) && !cx.table().is_dying(card)
}

/// `before` triggers may give the attack another target, and then hear of it again with that one.
/// `whenever` triggers run once the target is final.
#[inline(never)]
pub fn attack(cx: &mut Cx, attacker: EntityId, defender: EntityId) -> Flow {
    let mut event =
        Event { source: attacker, target: Some(defender), ..cx.event(EventId::ATTACK, attacker) };
    cx.tell(&event)?;
    cx.beneath(|cx| {
        cx.st.give_keywords(attacker, keyword::ATTACKING.bit());
        let defender = propose(cx, &mut event, defender)?;
        if !event.cancelled && cx.table().is_in_play(attacker) {
            cx.fire(&mut event, Timing::Whenever)?;
        }
        let arrives = !event.cancelled && is_fighting(cx, attacker) && is_fighting(cx, defender);
        cx.settle()?;
        if cx.table().is_in_play(attacker) {
            cx.st.add_number(attacker, slot::ATTACKS_MADE, 1);
            if cx.st[attacker].has(keyword::STEALTH) {
                switch_keywords(cx, attacker, keyword::STEALTH.bit(), false)?;
            }
        }
        if arrives
            && cx.st.out == 0
            && cx.table().is_in_play(attacker)
            && cx.table().is_in_play(defender)
        {
            fight(cx, attacker, defender)?;
            cx.fire(&mut event, Timing::After)?;
        } else {
            cx.note("cancel", "the attack never lands", &[])?;
        }
        cx.st.remove_keywords(attacker, keyword::ATTACKING.bit());
        cx.settle()
    })
}

/// Gives the final defender. All the `before` triggers of a round see the same one, and the last
/// to name another starts a new round.
#[inline]
fn propose(cx: &mut Cx, attack: &mut Event, mut defender: EntityId) -> Flow<EntityId> {
    while cx.st.is_heard(EventId::ATTACK, Timing::Before) && !attack.cancelled {
        cx.spend(limits::EVENT_WORK)?;
        let proposed = Some(defender);
        let mut listeners = cx.listeners(attack, Timing::Before);
        listeners.sort_by_key(|listener| (listener.trigger.late, listener.order));
        for listener in listeners {
            attack.target = proposed;
            cx.notify(attack, &mut [listener])?;
            if let Some(other) = attack.target.filter(|_| attack.target != proposed) {
                defender = other;
                cx.note("target", "the attack turns to {}", &[Part::Card(other)])?;
            }
        }
        attack.target = Some(defender);
        if attack.target == proposed {
            break;
        }
    }
    Ok(defender)
}

fn fight(cx: &mut Cx, attacker: EntityId, defender: EntityId) -> Flow {
    cx.refresh()?;
    let blow = |from, to| (from, to, cx.st.number(from, slot::ATTACK));
    let hits = [blow(attacker, defender), blow(defender, attacker)];
    let weapon = cx.st[attacker]
        .controller
        .filter(|_| cx.st[attacker].kind == kind::HERO)
        .and_then(|player| sole(cx, player, zone::WEAPON));
    harm::deal(cx, hits)?;
    weapon.map_or(Ok(()), |weapon| wear(cx, weapon, 1, Some(defender)))
}

/// Takes durability from a weapon; `struck` is what it hit, if that is why.
pub fn wear(cx: &mut Cx, weapon: EntityId, amount: i32, struck: Option<EntityId>) -> Flow {
    let mut event = Event { amount, target: struck, ..cx.event(EventId::WEAR, weapon) };
    if cx.st[weapon].is_in(zone::WEAPON) && cx.allows(&mut event)? && event.amount > 0 {
        cx.lose_health(weapon, event.amount);
        cx.announce(&mut event)?;
    }
    Ok(())
}
