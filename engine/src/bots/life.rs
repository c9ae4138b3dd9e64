//! Games that are won by damage: what stands between a player and defeat.

use crate::kernel::play::{Arg, Choice, Ruleset};
use crate::kernel::rules::{EntityId, Player, slot};
use crate::kernel::state::State;

/// Whether players or their vital cards have health.
pub fn matters(rules: &Ruleset, state: &State) -> bool {
    state.living().any(|player| whole(rules, state, player) > 0)
}

/// The player, and their cards in play that they cannot do without.
fn vitals<'a>(
    rules: &'a Ruleset,
    state: &'a State,
    player: Player,
) -> impl Iterator<Item = EntityId> + 'a {
    let homes = rules.types.iter().filter(|kind| kind.vital).filter_map(|kind| kind.home);
    let zones = homes.fold(0, |zones, home| zones | home.bit());
    let copies = state.zones.chunks(state.players.into()).enumerate();
    let cards = copies.filter(move |(zone, _)| zones >> zone & 1 == 1).flat_map(|(_, it)| it);
    let is_vital = move |card: &EntityId| {
        state[*card].controller == Some(player) && rules[state[*card].kind].vital
    };
    cards.flat_map(|copy| &copy.cards).copied().filter(is_vital).chain([player.entity()])
}

/// The damage that they can still take.
pub fn left(rules: &Ruleset, state: &State, player: Player) -> i64 {
    let shield = rules.module.as_ref().map(|module| module.shield_slot());
    let of = |it: EntityId| {
        let shield = shield.filter(|_| state.is_card(it)).map_or(0, |slot| state.number(it, slot));
        i64::from(state.number(it, slot::HEALTH)) + i64::from(shield)
    };
    vitals(rules, state, player).map(of).sum()
}

/// What they could take if they were unhurt.
pub fn whole(rules: &Ruleset, state: &State, player: Player) -> i64 {
    vitals(rules, state, player).map(|it| i64::from(state.number(it, slot::MAX_HEALTH))).sum()
}

/// Makes them unhurt again.
pub fn restore(rules: &Ruleset, state: &mut State, player: Player) {
    for vital in vitals(rules, state, player).collect::<Vec<_>>() {
        state.set_number(vital, slot::HEALTH, state.number(vital, slot::MAX_HEALTH));
    }
}

/// The living players of the other sides.
pub fn rivals(state: &State, player: Player) -> impl Iterator<Item = Player> + use<> {
    let side = state.side_of(player);
    state.living().filter(move |other| side & other.bit() == 0)
}

/// Whether an option is aimed at a rival, or at a card that one cannot do without.
pub fn aims_at_rival(rules: &Ruleset, state: &State, player: Player, option: &Choice) -> bool {
    let target = match option {
        Choice::Move(it) => {
            it.aim.target.or_else(|| it.args[1..].iter().find_map(|arg| arg.entity()))
        }
        Choice::Value(value) => Arg::from_value(value).and_then(Arg::entity),
        _ => None,
    };
    target.is_some_and(|target| {
        let is_rivals =
            state[target].controller.is_some_and(|it| state.side_of(player) & it.bit() == 0);
        is_rivals && (!state.is_card(target) || rules[state[target].kind].vital)
    })
}
