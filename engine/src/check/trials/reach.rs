//! Which boards a game can reach, as far as its script says and its random games have shown.

use super::table::{Step, Table, Tried};
use crate::error::{Diagnostic, Error, Problem};
use crate::game::Game;
use crate::kernel::play::Ruleset;
use crate::kernel::rules::{EntityId, Holder, Player, PropertyId, Storage, Value, ZoneId};
use crate::kernel::state::State;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likelihood {
    Impossible,
    /// A hand or a deck is shorter than in any random game, though its size varies there.
    Unseen,
    Possible,
}

/// The fewest and the most cards that a zone has held.
#[derive(Clone, Copy)]
struct Sizes(usize, usize);

struct Misfit {
    zone: ZoneId,
    player: Player,
    size: usize,
    /// What it should hold before the card on trial is added.
    wanted: usize,
    likelihood: Likelihood,
}

#[derive(Default)]
pub struct Reach {
    /// The first position seen. With none, nothing is known.
    sample: Option<Game>,
    /// For each zone: the copy of the player to move or the common one, then the others'.
    sizes: Vec<[Option<Sizes>; 2]>,
    /// The properties of the game and the players that have never had their first value.
    always_set: Vec<PropertyId>,
}

/// Each copy of a zone that is in use, and its place in [`Reach::sizes`].
fn copies<'a>(
    rules: &'a Ruleset,
    state: &'a State,
) -> impl Iterator<Item = (ZoneId, Player, usize)> + 'a {
    (0..rules.zones.len() as u8).map(ZoneId).flat_map(move |zone| {
        let is_shared = rules[zone].shared;
        let is_used = move |player: &Player| {
            if is_shared { player.index() == 0 } else { state.out & player.bit() == 0 }
        };
        let side = move |player| usize::from(!is_shared && player != state.focus);
        state.seats().filter(is_used).map(move |player| (zone, player, side(player)))
    })
}

fn holders(rules: &Ruleset, state: &State, property: PropertyId) -> Vec<EntityId> {
    match rules[property].holder {
        Holder::Game => vec![EntityId::GAME],
        Holder::Player => state.living().map(Player::entity).collect(),
        Holder::Card => Vec::new(),
    }
}

/// A counter's or a variable's value, unless that is its first one.
fn changed_value(
    rules: &Ruleset,
    state: &State,
    holder: EntityId,
    id: PropertyId,
) -> Option<Value> {
    match rules[id].storage {
        Storage::Counter(slot) => {
            let number = state.number(holder, slot);
            (number != rules[state[holder].def].numbers[slot]).then(|| number.into())
        }
        _ => state.variable(holder, id).cloned(),
    }
}

fn is_set(rules: &Ruleset, state: &State, property: PropertyId) -> bool {
    let holders = holders(rules, state, property);
    !holders.is_empty()
        && holders.iter().all(|&holder| changed_value(rules, state, holder, property).is_some())
}

/// The first of the script's `sandbox().requires(...)` that a position does not meet.
pub fn unmet_condition(game: &Game) -> Option<Diagnostic> {
    let rules = game.rules();
    rules.possible.iter().find_map(|condition| {
        match game.inspect(|cx| cx.unmet(condition, &[], false)) {
            Ok(None) => None,
            Err(Error::Script(fault)) => Some(*fault),
            _ => {
                let reason = condition
                    .reason
                    .as_ref()
                    .map(|reason| format!(": {reason}"))
                    .unwrap_or_default();
                let problem = Problem::with_help(
                    format!("a game reaches a position that this calls impossible{reason}"),
                    "it must hold whenever a player is to move",
                );
                Some(Diagnostic::new(problem, rules.locate(condition.site)))
            }
        }
    })
}

impl Reach {
    /// Takes in a position of a real game. A rule module's boards are all taken to be possible.
    pub fn learn(&mut self, game: &Game) {
        let (rules, state) = (game.rules(), &*game.state);
        if rules.has_module {
            return;
        }
        if self.sample.is_none() {
            self.sample = Some(game.clone());
            self.sizes = vec![[None; 2]; rules.zones.len()];
            self.always_set = (0..rules.properties.len()).map(|id| PropertyId(id as _)).collect();
        }
        for (zone, player, side) in copies(rules, state) {
            let size = state.held(zone, player).len();
            let Sizes(fewest, most) =
                self.sizes[zone.index()][side].get_or_insert(Sizes(size, size));
            (*fewest, *most) = (size.min(*fewest), size.max(*most));
        }
        self.always_set.retain(|&property| is_set(rules, state, property));
    }

    /// The copies of zones that hold fewer cards than ever, or more than they always do.
    fn misfits(&self, game: &Game) -> Vec<Misfit> {
        let (rules, state) = (game.rules(), &*game.state);
        let misfit = |(zone, player, side): (ZoneId, Player, usize)| {
            let Sizes(fewest, most) = self.sizes.get(zone.index())?[side]?;
            let (size, is_hand) = (state.held(zone, player).len(), Some(zone) == rules.roles.hand);
            // The card on trial may be yet to come.
            let wanted = fewest.checked_sub(usize::from(is_hand && player == state.focus))?;
            let is_steady = fewest == most && most > 0;
            let runs_down = !is_steady && (is_hand || Some(zone) == rules.roles.deck);
            let likelihood = match size {
                _ if size < wanted && runs_down => Likelihood::Unseen,
                _ if size < wanted || is_steady && size > most => Likelihood::Impossible,
                _ if is_steady && size > wanted => Likelihood::Possible,
                _ => return None,
            };
            Some(Misfit { zone, player, size, wanted, likelihood })
        };
        copies(rules, state).filter_map(misfit).collect()
    }

    pub fn likelihood(&self, game: &Game) -> Likelihood {
        let rules = game.rules();
        if unmet_condition(game).is_some()
            || !self.always_set.iter().all(|&property| is_set(rules, &game.state, property))
        {
            return Likelihood::Impossible;
        }
        match self.misfits(game).iter().map(|misfit| misfit.likelihood).min() {
            Some(Likelihood::Unseen) if !rules.possible.is_empty() => Likelihood::Possible,
            least => least.unwrap_or(Likelihood::Possible),
        }
    }

    /// Gives a board what every real position has, such as a supply, a trump suit or hands of one size.
    pub fn furnish(&self, table: &mut Table) -> Tried {
        let Some(sample) = &self.sample else { return Ok(()) };
        let (rules, real) = (sample.rules(), &*sample.state);
        for &property in &self.always_set {
            for holder in holders(rules, real, property) {
                let lacks = changed_value(rules, &table.game.state, holder, property).is_none();
                let value = changed_value(rules, real, holder, property).filter(|_| lacks);
                if let Some(text) = value.and_then(|value| written(rules, real, &value)) {
                    let of = real
                        .as_player(holder)
                        .map_or("game".to_owned(), |player| player.to_string());
                    let place = format!("{of}.{}", rules[property].name.replace(' ', "_"));
                    table.take(Step::Set(place, text))?;
                }
            }
        }
        for Misfit { zone, player, size, wanted, likelihood } in self.misfits(&table.game) {
            let lacking =
                if likelihood == Likelihood::Unseen { 0 } else { wanted.saturating_sub(size) };
            for &card in real.held(zone, player).iter().cycle().take(lacking) {
                table.take(Step::Add { player, zone, card: real[card].def, is_tried: false })?;
            }
            for _ in wanted..size {
                let Some(&card) = table.game.state.held(zone, player).last() else { break };
                table.take(Step::Eval(format!("remove_from_game({})", table.game.path(card))))?;
            }
        }
        Ok(())
    }
}

/// A value as an expression, if it means the same in another game.
fn written(rules: &Ruleset, state: &State, value: &Value) -> Option<String> {
    match value {
        Value::Bool(_) | Value::Int(_) => Some(state.describe(rules, value)),
        Value::Word(_) | Value::Text(_) => Some(format!("{:?}", state.describe(rules, value))),
        Value::Entity(entity) => state.as_player(*entity).map(|player| player.to_string()),
        Value::List(list) => {
            let items: Option<Vec<_>> =
                list.items.iter().map(|item| written(rules, state, item)).collect();
            Some(format!("[{}]", items?.join(", ")))
        }
        _ => None,
    }
}
