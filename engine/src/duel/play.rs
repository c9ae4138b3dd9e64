//! The phases of playing a card, with deaths processed between them; and the other ways into play.

use super::{keyword, kind, of, slot, sole, zone};
use crate::kernel::limits;
use crate::kernel::play::{
    Acting, Aim, Cx, EVERYONE, Event, Flow, Lasting, Part, Spot, first_choice, first_target,
};
use crate::kernel::rules::{
    Change, Def, DefId, EntityId, EventId, HookId, Op, Plan, Player, PropertyId, Timing, ZoneId,
};
use crate::kernel::state::{Step, Steps};

/// How a card is played.
#[derive(Clone, Copy, Default)]
pub struct Terms {
    pub aim: Aim,
    pub slot: Option<usize>,
    /// A card that a script plays is not paid for, and its deaths wait for that script's.
    pub is_paid: bool,
}

/// A minion or weapon is played even if its battlecry has no target.
#[inline]
pub fn may_lack_targets(cx: &Cx, card: EntityId) -> bool {
    let kind = cx.st[card].kind;
    ![kind::SPELL, kind::POWER].contains(&kind) && !cx.rules[kind].attaches
}

pub fn has_secret(cx: &Cx, player: Player, def: DefId) -> bool {
    cx.st.held(zone::SECRETS, player).iter().any(|&secret| cx.st[secret].def == def)
}

/// A hero with a cost can be in a deck, and is played like any card.
pub fn is_hero_card(def: &Def) -> bool {
    def.kind == kind::HERO && def.printed.iter().any(|(_, stat)| *stat == PropertyId::COST)
}

#[inline(always)]
fn pay(cx: &mut Cx, card: EntityId) -> Flow {
    let (you, mut cost) = (cx.you().entity(), cx.st.number(card, slot::COST));
    if cx.st.cache.minds_moves | cx.st.cache.intricate {
        cost = settle_price(cx, card, cost)?;
    }
    cx.st.add_number(you, slot::MANA, -cost);
    Ok(())
}

#[cold]
fn settle_price(cx: &mut Cx, card: EntityId, cost: i32) -> Flow<i32> {
    let mana = cx.st.number(cx.you().entity(), slot::MANA);
    let x = cx.choose_x(card, mana - cost)?;
    // A pack may have waived the need for all of it.
    let price = (cost + x).min(mana);
    cx.note_payment(card, price, x);
    Ok(price)
}

/// Tells the pack's cards of one of the duel's events whose name the pack may have taken.
pub fn announce_yielding(cx: &mut Cx, name: &str, subject: EntityId, amount: i32) -> Flow {
    let Some(kind) = cx.rules.yielding_event(name) else { return Ok(()) };
    cx.react(&mut Event { amount, ..cx.event(kind, subject) })
}

#[inline(never)]
fn overload(cx: &mut Cx, amount: i32) -> Flow {
    let you = cx.you();
    cx.st.add_number(you.entity(), slot::OVERLOAD, amount);
    cx.note("overload", "{} is overloaded by {}", &[Part::Player(you), Part::Int(amount)])?;
    cx.beneath(|cx| announce_yielding(cx, "overload", you.entity(), amount))
}

/// Casts a spell for `you` without playing it: nothing counters it, or answers it as a card that is played.
pub fn cast(cx: &mut Cx, card: EntityId, aim: Aim) -> Flow {
    let you = cx.you();
    cx.acting_as(Acting { player: you, seen_by: you.bit(), ..cx.card_acting(card) }, |cx| {
        // It follows no other card, so it is no combo.
        let outer = cx.run.playing.replace((card, 0));
        let (plan, locks) = (cx.plan_of(card, HookId::CAST), cx.st.number(card, slot::OVERLOADS));
        let steps = cx.decide(plan, false, aim)?;
        leave_hand(cx, card, None)?;
        cx.refresh()?;
        cx.note("cast", "{} casts {}", &[Part::Player(you), Part::Name(card, 0)])?;
        cx.beneath(|cx| {
            cx.tell_steps(plan, &steps)?;
            if locks > 0 {
                overload(cx, locks)?;
            }
            take_effect(cx, card, plan, &steps, None)?;
            announce_yielding(cx, "cast", card, 0)
        })?;
        cx.run.playing = outer;
        Ok(())
    })
}

/// Plays a card for `you`:
/// 1. its targets and choices are settled, it is paid for, and it leaves the hand;
/// 2. `before("play")` may counter it or turn it to another target;
/// 3. `whenever("summon")` and `whenever("play")`;
/// 4. its battlecry or spell effect;
/// 5. `after("play")`, then `after("summon")`.
pub fn play(cx: &mut Cx, card: EntityId, terms: Terms) -> Flow {
    let you = cx.you();
    cx.acting_as(Acting { player: you, seen_by: you.bit(), ..cx.card_acting(card) }, |cx| {
        let plan = cx.plan_of(card, HookId::CAST);
        let mut steps = cx.decide(plan, may_lack_targets(cx, card), terms.aim)?;
        if terms.is_paid {
            pay(cx, card)?;
        }
        let earlier = cx.count_play();
        let outer = cx.run.playing.replace((card, earlier));
        let (is_minion, overload) =
            (cx.st[card].kind == kind::MINION, cx.st.number(card, slot::OVERLOADS));
        let old_weapon = leave_hand(cx, card, terms.slot)?;
        cx.refresh()?;
        let is_quiet =
            |cx: &Cx| cx.is_unremarked(EventId::PLAY) && cx.is_unremarked(EventId::SUMMON);
        // A minion with no battlecry has nothing more to do.
        if is_minion
            && overload == 0
            && matches!(plan, Plan::Nothing)
            && !cx.st.cache.intricate
            && is_quiet(cx)
            && !cx.st.maybe_dying
        {
            cx.run.playing = outer;
            return cx.spend(limits::EVENT_WORK);
        }
        let mut event = Event { target: first_target(&steps), ..cx.event(EventId::PLAY, card) };
        cx.tell(&event)?;
        let settle = |cx: &mut Cx| if terms.is_paid { cx.settle() } else { Ok(()) };
        cx.beneath(|cx| {
            cx.tell_steps(plan, &steps)?;
            if !cx.allows(&mut event)? {
                return counter(cx, event, old_weapon).and_then(|()| settle(cx));
            }
            if overload > 0 {
                self::overload(cx, overload)?;
            }
            let witnesses = (!is_minion && cx.st.is_heard(EventId::PLAY, Timing::After))
                .then(|| cx.listeners(&event, Timing::After));
            let mut summoning = cx.event(EventId::SUMMON, card);
            if is_minion {
                cx.fire(&mut summoning, Timing::Whenever)?;
            }
            cx.fire(&mut event, Timing::Whenever)?;
            settle(cx)?;
            redirect(cx, &mut steps, event.target)?;
            take_effect(cx, card, plan, &steps, old_weapon)?;
            settle(cx)?;
            if let Some(mut witnesses) = witnesses {
                cx.run.chose = first_choice(&steps).map(|choice| (cx.st[card].def, choice));
                // What a spell or weapon brings into play, or to another side, does not answer it.
                witnesses.retain(|witness| {
                    let acting = witness.acting;
                    acting.effect.is_some()
                        || cx.st[acting.card].controller.is_none_or(|now| now == acting.player)
                });
                cx.notify(&mut event, &mut witnesses)?;
                settle(cx)?;
            } else if is_minion && cx.st[card].is_in(zone::BOARD) {
                cx.fire(&mut event, Timing::After)?;
                settle(cx)?;
            }
            if is_minion && cx.st[card].is_in(zone::BOARD) {
                cx.fire(&mut summoning, Timing::After)?;
                settle(cx)?;
            }
            Ok(())
        })?;
        cx.run.playing = outer;
        Ok(())
    })
}

/// Puts a played card where it belongs. Gives the weapon that a new one replaces.
#[inline(always)]
fn leave_hand(cx: &mut Cx, card: EntityId, slot: Option<usize>) -> Flow<Option<EntityId>> {
    let you = cx.you();
    match cx.rules[cx.st[card].kind].home {
        Some(zone::BOARD) => {
            cx.st.add_number(
                you.entity(),
                slot::MINIONS_PLAYED,
                (cx.st[card].kind == kind::MINION).into(),
            );
            enter_board(cx, card, you, slot.map_or(Spot::Top, Spot::Slot))?;
        }
        Some(zone::WEAPON) => return take_up(cx, card, you),
        Some(zone::HERO) => succeed(cx, card, you)?,
        Some(home) => {
            cx.send(card, of(you, home), Spot::Top)?;
        }
        None if cx.st[card].has(keyword::SECRET) => {
            cx.st.conceal(card);
            cx.place(card, of(you, zone::SECRETS), Spot::Top)?
        }
        None => {
            cx.set_aside(card);
            cx.st[card].controller = Some(you);
        }
    }
    Ok(None)
}

/// Nothing hears of a countered card, but it uses up the effects that last until it is played.
fn counter(cx: &mut Cx, mut play: Event, old_weapon: Option<EntityId>) -> Flow {
    old_weapon.into_iter().for_each(|old| cx.st.doom(old));
    cx.spend_card(play.subject, Some(EventId::NEGATE))?;
    play.cancelled = false;
    let mut lapses = cx.listeners(&play, Timing::Whenever);
    lapses.retain(|listener| matches!(listener.trigger.effect, Plan::Lapse));
    cx.notify(&mut play, &mut lapses)
}

#[inline]
fn redirect(cx: &mut Cx, steps: &mut Steps, target: Option<EntityId>) -> Flow {
    let first = steps
        .iter_mut()
        .find_map(|step| if let Step::Target { card, .. } = step { Some(card) } else { None });
    match first.zip(target).filter(|(card, target)| **card != *target) {
        Some((card, target)) => {
            *card = target;
            cx.note("target", "it turns to {}", &[Part::Card(target)])
        }
        None => Ok(()),
    }
}

#[inline(always)]
fn take_effect(
    cx: &mut Cx,
    card: EntityId,
    plan: &Plan,
    steps: &Steps,
    old_weapon: Option<EntityId>,
) -> Flow {
    // A minion that has changed sides meanwhile has its battlecry for its new controller.
    cx.run.acting.player = cx.st[card].controller.unwrap_or(cx.you());
    if cx.rules[cx.st[card].kind].attaches
        && let Some(host) = first_target(steps)
    {
        cx.attach_to(card, host)?;
    }
    cx.cast(plan, steps)?;
    if let Some(old) = old_weapon.filter(|&old| cx.table().is_in_play(old)) {
        cx.st.doom(old);
    }
    if cx.st[card].position.zone().is_none() && cx.st[card].kind == kind::SPELL {
        cx.spend_card(card, None)
    } else {
        Ok(())
    }
}

#[inline(never)]
pub fn use_power(cx: &mut Cx, power: EntityId, aim: Aim) -> Flow {
    cx.acting_as(cx.card_acting(power), |cx| {
        let plan = cx.plan_of(power, HookId::CAST);
        let mut steps = cx.decide(plan, false, aim)?;
        pay(cx, power)?;
        cx.st.give_keywords(power, keyword::USED.bit());
        let mut event = Event { target: first_target(&steps), ..cx.event(EventId::POWER, power) };
        cx.refresh()?;
        cx.tell(&event)?;
        cx.beneath(|cx| {
            cx.tell_steps(plan, &steps)?;
            if cx.allows(&mut event)? {
                cx.fire(&mut event, Timing::Whenever)?;
                redirect(cx, &mut steps, event.target)?;
                cx.cast(plan, &steps)?;
                cx.settle()?;
                cx.fire(&mut event, Timing::After)?;
            }
            cx.settle()
        })
    })
}

#[inline]
fn enter_board(cx: &mut Cx, card: EntityId, player: Player, spot: Spot) -> Flow {
    cx.place(card, of(player, zone::BOARD), spot)?;
    cx.st[card].owner = Some(player);
    cx.st.give_keywords(card, keyword::ASLEEP.bit());
    Ok(())
}

/// The new weapon goes first in the zone. The old one stays behind it until it is destroyed.
fn take_up(cx: &mut Cx, weapon: EntityId, player: Player) -> Flow<Option<EntityId>> {
    let old = sole(cx, player, zone::WEAPON);
    cx.place(weapon, of(player, zone::WEAPON), Spot::Bottom)?;
    cx.st[weapon].owner = Some(player);
    Ok(old)
}

/// Where what the acting card summons appears: to its right, or where it died, or else rightmost.
fn summoning_spot(cx: &Cx, player: Player) -> Spot {
    let (me, board) = (cx.me(), of(player, zone::BOARD));
    let beside =
        cx.table().slot_of(me).filter(|_| cx.st[me].zone_ref() == Some(board)).map(|slot| slot + 1);
    let gap = || cx.run.gap_of(me).filter(|gap| gap.zone == board).map(|gap| gap.slot);
    beside.or_else(gap).map_or(Spot::Top, Spot::Slot)
}

/// Brings a card into play for a player with no battlecry: a minion, a weapon, a secret, a hero or a
/// hero power. `prepare` runs once it is there, before anything hears of it. `None` if there is no room.
pub fn summon(
    cx: &mut Cx,
    what: Result<EntityId, DefId>,
    player: Player,
    prepare: impl FnOnce(&mut Cx, EntityId) -> Flow,
) -> Flow<Option<EntityId>> {
    summon_at(cx, what, player, None, prepare)
}

/// Like [`summon`], but a minion takes this slot if one is given.
pub fn summon_at(
    cx: &mut Cx,
    what: Result<EntityId, DefId>,
    player: Player,
    slot: Option<usize>,
    prepare: impl FnOnce(&mut Cx, EntityId) -> Flow,
) -> Flow<Option<EntityId>> {
    let def = what.map_or_else(|def| def, |card| cx.st[card].def);
    let printed = &cx.rules[def];
    let Some(home) = cx.rules[printed.kind]
        .home
        .or((printed.keywords & keyword::SECRET.bit() != 0).then_some(zone::SECRETS))
    else {
        return cx.fail(format!("{} is a spell, so it cannot be summoned", printed.name));
    };
    let is_there = what.is_ok_and(|card| cx.table().is_in_play(card));
    if is_there
        || !cx.table().has_room(of(player, home), Spot::Top)
        || home == zone::SECRETS && has_secret(cx, player, def)
    {
        return Ok(None);
    }
    let card = what.or_else(|def| cx.create(def, Some(player)))?;
    let kind = match home {
        zone::BOARD => EventId::SUMMON,
        zone::WEAPON => EventId::EQUIP,
        zone::POWER => EventId::NEW_POWER,
        _ => EventId::PUT,
    };
    let mut event =
        Event { seen_by: if home == zone::SECRETS { 0 } else { EVERYONE }, ..cx.event(kind, card) };
    if !cx.allows(&mut event)? || !cx.table().has_room(of(player, home), Spot::Top) {
        return Ok(None);
    }
    match home {
        zone::BOARD => {
            let spot = slot.map_or_else(|| summoning_spot(cx, player), Spot::Slot);
            enter_board(cx, card, player, spot)?;
        }
        zone::WEAPON => take_up(cx, card, player)?.into_iter().for_each(|old| cx.st.doom(old)),
        zone::HERO | zone::POWER => replace(cx, card, player, home)?,
        _ => cx.place(card, of(player, home), Spot::Top)?,
    }
    prepare(cx, card)?;
    cx.announce(&mut event).map(|()| Some(card))
}

/// A new hero brings its own power, and has attacked if the old one had.
fn replace(cx: &mut Cx, card: EntityId, player: Player, home: ZoneId) -> Flow {
    let old = sole(cx, player, home);
    let attacks = old.map_or(0, |old| cx.st.number(old, slot::ATTACKS_MADE));
    old.into_iter().for_each(|old| cx.remove_from_game(old));
    cx.place(card, of(player, home), Spot::Top)?;
    cx.st.set_number(card, slot::ATTACKS_MADE, attacks);
    if home == zone::HERO { super::turn::give_power(cx, player, cx.st[card].def) } else { Ok(()) }
}

/// A hero card takes its hero's place, with the health that that had and its armor on top of its own.
#[cold]
fn succeed(cx: &mut Cx, card: EntityId, player: Player) -> Flow {
    let Some(old) = sole(cx, player, zone::HERO) else {
        return replace(cx, card, player, zone::HERO);
    };
    let [health, most, armor] =
        [slot::HEALTH, slot::MAX_HEALTH, slot::ARMOR].map(|slot| cx.st.number(old, slot));
    let frozen = cx.st[old].own_keywords & keyword::FROZEN.bit();
    replace(cx, card, player, zone::HERO)?;
    cx.refresh()?;
    if most != cx.st.number(card, slot::MAX_HEALTH) {
        cx.store(card, PropertyId::MAX_HEALTH, &most.into())?;
        cx.refresh()?;
    }
    cx.st.add_number(card, slot::ARMOR, armor);
    cx.st.give_keywords(card, frozen);
    cx.set_health(card, health)
}

/// A minion takes its hero's place. It keeps its damage, and any loss of maximum health.
pub fn become_hero(cx: &mut Cx, minion: EntityId, hero: DefId) -> Flow {
    let (rules, old) = (cx.rules, cx.st[minion]);
    let max_health = cx.st.number(minion, slot::MAX_HEALTH);
    let damage = max_health - cx.st.health(minion);
    let lost = rules[old.def].numbers[slot::MAX_HEALTH] - max_health;
    cx.recast(minion, hero);
    replace(cx, minion, old.controller.unwrap_or(cx.you()), zone::HERO)?;
    if lost > 0 {
        let mut lasting = Lasting::default();
        lasting.modifier.changes.push(Change {
            stat: PropertyId::MAX_HEALTH,
            op: Op::Subtract,
            amount: lost,
        });
        cx.attach(minion, lasting)?;
    }
    cx.refresh()?;
    cx.lose_health(minion, damage);
    let parts = [Part::Card(minion), Part::Int(cx.st.health(minion))];
    cx.note("transform", "{} is now the hero, with {} health", &parts)
}
