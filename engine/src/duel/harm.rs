//! The duel's damage and healing: immunity, divine shield, armor, spell damage and doubling.

use super::{keyword, kind, slot, zone};
use crate::kernel::play::{Cx, Flow, Part};
use crate::kernel::rules::{EntityId, Player, bounded};

pub fn spell_damage(cx: &Cx, player: Player) -> i32 {
    let cards = [zone::BOARD, zone::WEAPON, zone::HERO]
        .into_iter()
        .flat_map(|zone| cx.st.held(zone, player));
    let bonus = |&card: &EntityId| match cx.st.number(card, slot::SPELL_DAMAGE) {
        bonus if bonus != 0 && !cx.table().is_inert(card) => i64::from(bonus),
        _ => 0,
    };
    bounded(cards.map(bonus).sum())
}

/// An amount of healing, as the acting spell or hero power gives it.
pub fn doubled(cx: &Cx, amount: i32) -> i32 {
    match cx.st[cx.me()].kind {
        kind::SPELL | kind::POWER => {
            bounded(i64::from(amount) << cx.st.number(cx.you().entity(), slot::DOUBLINGS).min(30))
        }
        _ => amount,
    }
}

/// An amount of damage, as the acting card deals it.
#[inline]
pub fn boosted(cx: &Cx, amount: i32) -> i32 {
    let bonus = if cx.st[cx.me()].kind == kind::SPELL { spell_damage(cx, cx.you()) } else { 0 };
    doubled(cx, amount.saturating_add(bonus))
}

/// Deals hits of `(source, victim, amount)` together. Gives the damage dealt.
#[inline]
pub fn deal(cx: &mut Cx, hits: impl IntoIterator<Item = (EntityId, EntityId, i32)>) -> Flow<i32> {
    // Closures can be inlined where the functions themselves would be called through a shim.
    cx.deal(
        hits,
        #[inline(always)]
        |cx, victim| absorb(cx, victim),
        #[inline(always)]
        |cx, source, victim, amount| land(cx, source, victim, amount),
    )
}

#[inline(always)]
fn absorb(cx: &mut Cx, victim: EntityId) -> Flow<bool> {
    let entity = &cx.st[victim];
    if entity.has(keyword::IMMUNE) {
        cx.note_about(victim, "immune", "{} is immune", &[Part::Card(victim)])?;
    } else if entity.has(keyword::DIVINE_SHIELD) {
        cx.st.remove_keywords(victim, keyword::DIVINE_SHIELD.bit());
        cx.note_about(victim, "keyword", "{} loses divine shield", &[Part::Card(victim)])?;
    } else {
        return Ok(false);
    }
    Ok(true)
}

#[inline(always)]
fn land(cx: &mut Cx, source: EntityId, victim: EntityId, amount: i32) {
    let armor = cx.st.number(victim, slot::ARMOR).min(amount);
    if armor > 0 {
        cx.st.add_number(victim, slot::ARMOR, -armor);
    }
    let mut loss = amount - armor;
    if cx.st[victim].has(keyword::ENDURING) {
        loss = loss.min(cx.st.health(victim) - 1).max(0);
    }
    cx.lose_health(victim, loss);
    cx.st.remove_keywords(source, keyword::STEALTH.bit());
}

pub fn heal(cx: &mut Cx, targets: &[EntityId], amount: i32) -> Flow<i32> {
    if cx.st[cx.you().entity()].has(keyword::HARMFUL_HEALING) {
        let (source, amount) = (cx.me(), boosted(cx, amount));
        return deal(cx, targets.iter().map(|&target| (source, target, amount))).map(|_| 0);
    }
    cx.heal(targets, doubled(cx, amount))
}
