//! Set-up, the mulligan, and the start and end of a turn.

use super::{Duel, combat, keyword, kind, of, slot, sole, zone};
use crate::kernel::play::{Cx, End, Flow, Part, Spot, Topic};
use crate::kernel::rules::{DefId, EntityId, Player, Reads, StageId, Value};
use crate::kernel::state::Cards;

const MULLIGAN: StageId = StageId(3);

pub fn set_up(duel: &Duel, cx: &mut Cx) -> Flow {
    for player in cx.st.seats() {
        let def = hero_of(cx, player)?;
        let hero = cx.create(def, Some(player))?;
        cx.place(hero, of(player, zone::HERO), Spot::Top)?;
        give_power(cx, player, def)?;
    }
    for player in cx.st.seats() {
        if cx.st.sandbox {
            cx.st.set_number(player.entity(), slot::MAX_MANA, duel.max_mana);
            cx.st.set_number(player.entity(), slot::MANA, duel.max_mana);
            continue;
        }
        for _ in 0..duel.opening_hands[player.index()] {
            cx.draw(player, of(player, zone::DECK), End::Top)?;
        }
        cx.run.acting.player = player;
        cx.then(MULLIGAN, Value::Unit)?;
    }
    cx.run.acting.player = Player(0);
    Ok(())
}

/// The first hero of the player's class. With no class the seats get the first heroes in turn.
fn hero_of(cx: &mut Cx, player: Player) -> Flow<DefId> {
    let rules = cx.rules;
    let mut heroes =
        rules.of_type(kind::HERO).iter().copied().filter(|&hero| !rules[hero].collectible);
    let class = match &rules.decks.faction {
        Some(faction) => Some((faction.of_card, cx.read(player.entity(), faction.of_player)?))
            .filter(|(_, class)| *class != Value::Unit),
        None => None,
    };
    let found = match &class {
        Some((attribute, class)) => {
            heroes.find(|&hero| rules[hero].attribute(*attribute) == Some(class))
        }
        None => heroes.clone().nth(player.index()).or(heroes.next()),
    };
    match (found, class) {
        (Some(hero), _) => Ok(hero),
        (None, Some((_, class))) => {
            cx.fail(format!("the pack has no hero for {}", cx.table().describe(&class)))
        }
        (None, None) => cx.fail("the pack has no hero"),
    }
}

/// Gives a player the power that is printed on a hero, if it names one.
pub fn give_power(cx: &mut Cx, player: Player, hero: DefId) -> Flow {
    let rules = cx.rules;
    let Some(name) = rules[hero].attribute(super::duel(rules).power) else { return Ok(()) };
    cx.run.site = rules[hero].site;
    let def = cx.check(rules.find_card(name))?;
    if rules[def].kind != kind::POWER {
        return cx.fail(format!("{} is not a hero power", rules[def].name));
    }
    let power = cx.create(def, Some(player))?;
    if let Some(old) = sole(cx, player, zone::POWER) {
        cx.remove_from_game(old);
    }
    cx.place(power, of(player, zone::POWER), Spot::Top)
}

/// A player marks cards one at a time and then keeps the rest. The new cards come before the old go back.
pub fn mulligan(cx: &mut Cx) -> Flow {
    let (player, keep) = (cx.you(), cx.rules.words.value("keep"));
    let mut replaced = Cards::new();
    loop {
        let hand = cx.st.held(zone::HAND, player).iter().filter(|card| !replaced.contains(card));
        let options: smallvec::SmallVec<[Value; 6]> =
            [keep.clone()].into_iter().chain(hand.map(|&card| card.into())).collect();
        match cx
            .try_pick(Topic::Offer, "pick a card to replace, or keep the rest", &options)?
            .map(|index| &options[index])
        {
            Some(Value::Entity(card)) => replaced.push(*card),
            Some(_) => break,
            None => replaced.retain(|card| cx.st[*card].is_in(zone::HAND)),
        }
    }
    if replaced.is_empty() {
        return cx.note("mulligan", "{} keeps the hand", &[Part::Player(player)]);
    }
    cx.note(
        "mulligan",
        "{} replaces {}",
        &[Part::Player(player), Part::Value(&Value::list(replaced.iter().copied()))],
    )?;
    replaced.iter().for_each(|&card| cx.remove_from_game(card));
    for _ in 0..replaced.len().min(cx.st.held(zone::DECK, player).len()) {
        cx.beneath(|cx| cx.draw(player, of(player, zone::DECK), End::Top))?;
    }
    replaced.iter().try_for_each(|&card| cx.place(card, of(player, zone::DECK), Spot::Middle))
}

pub fn start(duel: &Duel, cx: &mut Cx) {
    let player = cx.st.current;
    let row = cx.st.row_mut(player.entity());
    row[slot::MAX_MANA] = (row[slot::MAX_MANA] + 1).min(duel.max_mana.max(row[slot::MAX_MANA]));
    row[slot::LOCKED] = std::mem::take(&mut row[slot::OVERLOAD]);
    row[slot::MANA] = (row[slot::MAX_MANA] - row[slot::LOCKED]).max(0);
    let mana = [slot::MAX_MANA, slot::LOCKED, slot::OVERLOAD, slot::MANA].map(Reads::counter);
    cx.st.touch_counters(mana.into_iter().fold(0, |all, one| all | one));
    let rested = !(keyword::ASLEEP.bit() | keyword::USED.bit());
    let zones = [zone::HERO, zone::BOARD, zone::POWER];
    cx.st.change_each(&zones, player, Reads::counter(slot::ATTACKS_MADE), |entity, row| {
        entity.own_keywords &= rested;
        entity.keywords &= rested;
        row[slot::ATTACKS_MADE] = 0;
    });
    cx.st.cache.stale |= cx.st.cache.kinds_in[zone::WEAPON.index()] != 0
        && cx.st.seats().any(|player| sole(cx, player, zone::WEAPON).is_some());
}

pub fn draw(cx: &mut Cx) -> Flow {
    let player = cx.you();
    cx.draw(player, of(player, zone::DECK), End::Top).map(drop)
}

/// A frozen character thaws once it has missed an attack that it could otherwise have made.
pub fn end(cx: &mut Cx) -> Flow {
    let player = cx.st.current;
    for zone in [zone::HERO, zone::BOARD] {
        if !cx.st.held(zone, player).iter().any(|&card| cx.st[card].has(keyword::FROZEN)) {
            continue;
        }
        for index in 0..cx.st.held(zone, player).len() {
            let card: EntityId = cx.st.held(zone, player)[index];
            if cx.st[card].has(keyword::FROZEN) && combat::has_attack_left(cx.st, card) {
                cx.st.remove_keywords(card, keyword::FROZEN.bit());
                cx.note("thaw", "{} thaws", &[Part::Card(card)])?;
            }
        }
    }
    // Mana for one turn only does not outlast it.
    let row = cx.st.row_mut(player.entity());
    row[slot::MANA] = row[slot::MANA].min(row[slot::MAX_MANA]);
    cx.st.touch_counters(Reads::counter(slot::MANA));
    Ok(())
}
