//! What playing a card is worth beyond the turn, which the evaluation does not show.

use super::guide::{Then, subject};
use super::walk::{Route, WIN, Walker};
use crate::error::Result;
use crate::kernel::play::{Choice, Cx, Run};
use crate::kernel::rules::{DefId, EntityId};
use crate::kernel::state::State;

/// For how many rounds a game is left to itself, to see what comes of a card.
const ROUNDS: u32 = 4;
/// How much of what comes of it counts: in a real game, the others would not stand by.
const LIKELIHOOD: f64 = 0.3;

/// Each card's, from the first time that a search plays it.
#[derive(Default)]
pub struct Latents(Vec<(DefId, f64)>);

impl Latents {
    /// For the last answer of `route`, after which the turn ends in `end` with this `lead`.
    pub fn of(
        &mut self,
        walker: &mut Walker,
        route: &Route,
        answer: &Choice,
        lead: f64,
        end: &State,
    ) -> Result<f64> {
        let (rules, before) = (walker.rules(), &*route.start.checkpoint);
        let is_from_hand = |card: &EntityId| {
            route.start.entries.is_empty() && before[*card].position.zone() == rules.roles.hand
        };
        let Some(card) = subject(answer).filter(is_from_hand) else { return Ok(0.0) };
        let def = before[card].def;
        if let Some(&(_, known)) = self.0.iter().find(|(other, _)| *other == def) {
            return Ok(known);
        }
        let visited = walker.guide().visited.take();
        let latent = if may_act_later(walker, before, end, card) {
            measure(walker, route, card, lead, end)
        } else {
            Ok(0.0)
        };
        walker.guide().visited = visited;
        self.0.push((def, latent.clone()?));
        latent
    }
}

/// False for a card that is spent without a trace, and for one that is only what its stats say.
fn may_act_later(walker: &Walker, before: &State, end: &State, card: EntityId) -> bool {
    let (rules, entity) = (walker.rules(), &end[card]);
    let is_new = |order: u32| order > before.clock;
    let has_effect =
        end.effects.iter().any(|it| is_new(it.order) && (it.def.is_some() || it.grip.is_some()));
    let acts = |card: &EntityId| {
        let (entity, def) = (&end[*card], &rules[end[*card].def]);
        let is_plain = rules[entity.kind].character
            && def.triggers.is_empty()
            && entity.keywords & rules.inert == 0;
        entity.is_in_play(rules) && !is_plain
    };
    let mut made = (before.entities.len()..end.entities.len()).map(|index| EntityId(index as u16));
    let is_put_aside = entity.position.zone().is_some_and(|zone| {
        !rules[zone].in_play && ![rules.roles.graveyard, rules.roles.hand].contains(&Some(zone))
    });
    // A game's own rules may keep count in a variable, or act on a card by what it is.
    has_effect
        || acts(&card)
        || made.any(|it| acts(&it))
        || is_put_aside
        || before.variables != end.variables
        || !rules.has_module
}

fn measure(
    walker: &mut Walker,
    route: &Route,
    card: EntityId,
    lead: f64,
    end: &State,
) -> Result<f64> {
    let (player, turns) = (walker.seat.0, ROUNDS * u32::from(end.players));
    let without = Route { first: None, then: Vec::new(), ..route.clone() };
    let mut after = |route: &Route, turns: u32| {
        let reached = walker.walk_for(route, Then::Idle, turns);
        let score = reached.map(|mut it| walker.score(&mut it.state, player)).transpose()?;
        Ok::<_, crate::Error>(score.filter(|score| score.abs() < WIN / 2.0))
    };
    let Some(gain) = after(&without, 0)?.map(|idle| lead - idle) else { return Ok(0.0) };
    let later = after(route, turns)?.zip(after(&without, turns)?);
    let growth = later.map_or(0.0, |(with, without)| with - without - gain);
    // A card that is all delay gets the benefit of the doubt.
    let projected = growth * if gain < 0.0 { 2.0 * LIKELIHOOD } else { LIKELIHOOD };
    let rules = walker.rules();
    let stays = end[card].is_in_play(rules);
    if gain + projected > 0.0 || growth < 0.0 || !stays {
        return Ok(projected);
    }
    // The evaluation does not see it, and it waits for something to happen, as a quest does. It is
    // taken to be worth somewhat more than a card in the hand.
    let is_unseen = worth(walker, end, card) == Some(0.0);
    let held = worth(walker, &route.start.checkpoint, card).filter(|_| is_unseen);
    Ok(held.map_or(projected, |held| 1.0 + 2.0 * held.max(0.0)))
}

/// What the evaluation makes of a card where it is; `None` if it cannot do without it.
fn worth(walker: &Walker, state: &State, card: EntityId) -> Option<f64> {
    let (mut state, player) = (state.clone(), walker.seat.0);
    let with = walker.score(&mut state, player).ok()?;
    Cx { rules: walker.rules(), st: &mut state, run: &mut Run::new() }.remove_from_game(card);
    Some(with - walker.score(&mut state, player).ok()?)
}
