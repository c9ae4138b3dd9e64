//! Lists the duel's legal moves. A random game spends more time here than anywhere else, so the
//! commonest cards, which want nothing or any character of some side and type, take a short cut.

use super::ids::action;
use super::moves::{list_aims, obstacle};
use super::{combat, keyword, kind, slot, zone};
use crate::kernel::play::{Base, Cx, Flow, Menu, Move, Targets, Varies};
use crate::kernel::rules::{
    ActionId, Aiming, EntityId, Player, Rules, SimpleFilter, TypeId, ZoneId,
};
use crate::kernel::state::{Contents, State};

const CHARACTERS: u32 = kind::HERO.bit() | kind::MINION.bit();
const ANY_CHARACTER: SimpleFilter = SimpleFilter { types: CHARACTERS, mine: false, enemy: false };
/// The duel's own zones come first, the hero's and the board side by side, each in two copies.
const ZONES: usize = zone::GRAVEYARD.index() + 1;
const _: () = assert!(zone::BOARD.0 == zone::HERO.0 + 1);
/// The power's place, which is after all of the hand.
const POWER: usize = usize::MAX;

const ALL: [ActionId; 4] = [action::PLAY, action::ATTACK, action::POWER, action::END];

#[inline(always)]
pub fn list(cx: &mut Cx, offered: &[ActionId], menu: &mut Menu) -> Flow {
    if offered == ALL && cx.you() == cx.st.current && !cx.st.cache.intricate {
        list_all(cx, menu)
    } else {
        list_some(cx, offered, menu)
    }
}

/// For a pack that changes the moves, or a stage of its own that offers others or offers them out of turn.
#[cold]
fn list_some(cx: &mut Cx, offered: &[ActionId], menu: &mut Menu) -> Flow {
    let is_usual = ALL.iter().all(|id| offered.contains(id)) && cx.you() == cx.st.current;
    if is_usual && !super::amended::applies(cx) {
        list_all(cx, menu)
    } else {
        super::amended::list(cx, offered, menu)
    }
}

#[inline(always)]
fn list_all(cx: &mut Cx, menu: &mut Menu) -> Flow {
    match list_simple(cx.rules, cx.st, cx.you(), 0, menu) {
        None => Ok(()),
        Some((place, card)) => list_from(cx, place, card, menu),
    }
}

/// Goes on from a card that needs the general rules.
#[inline(never)]
fn list_from(cx: &mut Cx, mut place: usize, mut card: EntityId, menu: &mut Menu) -> Flow {
    while place != POWER {
        list_any_aims(cx, card, Move::bare(action::PLAY).by(card), menu)?;
        let Some(next) = list_simple(cx.rules, cx.st, cx.you(), place + 1, menu) else {
            return Ok(());
        };
        (place, card) = next;
    }
    list_any_aims(cx, card, Move::bare(action::POWER), menu)?;
    menu.push_one(Base::Bare(action::END));
    Ok(())
}

/// Lists the hand from a place on, then the attacks, the power and the end, until it meets a card that needs the
/// general rules. It borrows the state apart from any [`Cx`], so the compiler can keep it in registers.
#[inline(never)]
fn list_simple(
    rules: &Rules,
    state: &State,
    you: Player,
    first: usize,
    menu: &mut Menu,
) -> Option<(usize, EntityId)> {
    let (numbers, stride, you) = (&state.numbers[..], state.stride, Player(you.0 & 1));
    let number = |card: EntityId, slot: usize| numbers[card.index() * stride + slot];
    let zones: &[Contents; 2 * ZONES] = state.zones.first_chunk().expect("a duel has its zones");
    let held = |zone: ZoneId, player: Player| &zones[2 * zone.index() + player.index()].cards[..];
    let (mana, hand, board) =
        (number(you.entity(), slot::MANA), held(zone::HAND, you), held(zone::BOARD, you));
    let hero = held(zone::HERO, you);
    // False if the card is not one of the simple ones.
    macro_rules! list_simply {
        ($entity:expr, $base:expr) => {
            match &rules[$entity.def].aiming {
                _ if $entity.has(keyword::SECRET) => false,
                Aiming::Nothing => (menu.push_one($base), true).1,
                _ if $entity.silenced => false,
                Aiming::At(ANY_CHARACTER)
                    if !hero.is_empty() && is_open(state, CHARACTERS, true) =>
                {
                    let everyone = &zones[2 * zone::HERO.index()..][..4];
                    let count = everyone.iter().map(|zone| zone.cards.len()).sum();
                    (menu.push_each($base, Varies::Aim, characters(0b11), count), true).1
                }
                Aiming::At(filter) => list_targets(state, you, $entity.kind, filter, $base, menu),
                Aiming::Other => false,
            }
        };
    }

    let is_full = rules[zone::BOARD].limit.is_some_and(|most| board.len() >= most);
    let mut rest = hand[first..].iter();
    while let Some(&card) = rest.find(|&&card| number(card, slot::COST) <= mana) {
        let entity = &state[card];
        let is_settled = is_full && rules[entity.kind].home == Some(zone::BOARD)
            || list_simply!(entity, Base::By(action::PLAY, card));
        if !is_settled {
            return Some((hand.len() - rest.len() - 1, card));
        }
    }

    if !board.is_empty() || !matches!(*hero, [hero] if number(hero, slot::ATTACK) <= 0) {
        list_attacks(state, you, [hero, board], menu);
    }

    if let Some(&power) = held(zone::POWER, you).first()
        && number(power, slot::COST) <= mana
        && !state[power].has(keyword::USED)
        && !list_simply!(state[power], Base::Bare(action::POWER))
    {
        return Some((POWER, power));
    }
    menu.push_one(Base::Bare(action::END));
    None
}

#[inline(always)]
fn list_attacks(state: &State, you: Player, zones: [&[EntityId]; 2], menu: &mut Menu) {
    let mut defenders = None;
    for zone in zones {
        for &attacker in zone {
            if combat::is_ready(state, attacker) {
                let (targets, count) = *defenders
                    .get_or_insert_with(|| find_defenders(state, Player(you.0 ^ 1), menu));
                menu.push_each(
                    Base::By(action::ATTACK, attacker),
                    Varies::Argument(1),
                    targets,
                    count,
                );
            }
        }
    }
}

/// The heroes and minions of the players whose bits are set.
const fn characters(players: u8) -> Targets {
    Targets::Held { zones: (zone::HERO.bit() | zone::BOARD.bit()) as u16, players }
}

/// Whether the cards of these types in play are sure to be whole zones, and with `to_all` that
/// any card may pick any of them.
#[inline(always)]
fn is_open(state: &State, types: u32, to_all: bool) -> bool {
    let cache = &state.cache;
    let strange = types & !CHARACTERS
        | cache.kinds_in[zone::HERO.index()] & !kind::HERO.bit()
        | cache.kinds_in[zone::BOARD.index()] & !kind::MINION.bit();
    strange == 0 && !(to_all && cache.keywords_seen & super::out_of_reach(true, true) != 0)
}

#[inline(never)]
fn find_defenders(state: &State, foe: Player, menu: &mut Menu) -> (Targets, usize) {
    let (hero, board) = (state.held(zone::HERO, foe), state.held(zone::BOARD, foe));
    if keywords_of(state, hero, board) & (keyword::TAUNT.bit() | super::out_of_reach(true, false))
        == 0
    {
        return (characters(foe.bit()), hero.len() + board.len());
    }
    let listed = combat::add_targets(state, foe, &mut menu.targets);
    (Targets::Listed(listed.start as u32), listed.len())
}

#[inline(always)]
fn keywords_of(state: &State, hero: &[EntityId], board: &[EntityId]) -> u64 {
    let of = |cards: &[EntityId]| cards.iter().fold(0, |all, &card| all | state[card].keywords);
    of(hero) | of(board)
}

/// What [`Cx::candidates`] would find for this filter, in the same order, if that is whole zones.
#[inline(never)]
fn list_targets(
    state: &State,
    you: Player,
    kind: TypeId,
    filter: &SimpleFilter,
    base: Base,
    menu: &mut Menu,
) -> bool {
    let is_magic = [kind::SPELL, kind::POWER].contains(&kind);
    if !is_open(state, filter.types, false) {
        return false;
    }
    let may_be_barred = state.cache.keywords_seen & super::out_of_reach(true, is_magic) != 0;
    let wants = |kind: TypeId| filter.types & kind.bit() != 0;
    let (mut players, mut count) = (0, 0);
    for player in [Player(0), Player(1)] {
        if if player == you { filter.enemy } else { filter.mine } {
            continue;
        }
        let (hero, board) = (state.held(zone::HERO, player), state.held(zone::BOARD, player));
        if may_be_barred
            && keywords_of(state, hero, board) & super::out_of_reach(player != you, is_magic) != 0
        {
            return false;
        }
        players |= player.bit();
        count += if wants(kind::HERO) { hero.len() } else { 0 };
        count += if wants(kind::MINION) { board.len() } else { 0 };
    }
    let zones = (u32::from(wants(kind::HERO)) << zone::HERO.0
        | u32::from(wants(kind::MINION)) << zone::BOARD.0) as u16;
    if count == 0 && !is_magic {
        menu.push_one(base);
    } else {
        menu.push_each(base, Varies::Aim, Targets::Held { zones, players }, count);
    }
    true
}

#[inline(never)]
fn list_any_aims(cx: &mut Cx, card: EntityId, unaimed: Move, menu: &mut Menu) -> Flow {
    if obstacle(cx, card).is_some() { Ok(()) } else { list_aims(cx, card, unaimed, menu) }
}
