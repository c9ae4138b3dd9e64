//! What a player has seen of the stage that is under way.

use crate::game::Game;
use crate::kernel::play::{Choice, Question};
use crate::kernel::rules::{DefId, EntityId, Player, Storage};
use crate::kernel::state::State;

/// The cards that the trace has named to a player.
pub fn cards_named_to(game: &Game, viewer: Player) -> impl Iterator<Item = EntityId> {
    let sees = move |seen_by: u8| seen_by & viewer.bit() != 0;
    let records = game.trace.iter().flatten().filter(move |record| sees(record.seen_by));
    records
        .flat_map(|record| &record.spans)
        .filter(move |span| sees(span.seen_by))
        .filter_map(|span| span.card)
}

/// The cards of a pile that a player is being offered, and so knows by name.
pub fn cards_searched_by(game: &Game, viewer: Player) -> impl Iterator<Item = EntityId> {
    let question =
        game.question.iter().filter(move |question| question.asking.player == Some(viewer));
    let offered = question.flat_map(|question| &question.options).filter_map(Choice::card);
    offered.filter(|&card| game.is_in_pile(card))
}

/// Whether a player would see the same question, table and trace in two games.
pub fn look_alike(a: &Game, b: &Game, viewer: Player) -> bool {
    let same_question = match (&a.question, &b.question) {
        (Some(a), Some(b)) if a.asking.player == Some(viewer) => {
            as_seen(a, viewer) == as_seen(b, viewer)
        }
        (Some(a), Some(b)) => a.asking.player == b.asking.player,
        _ => false,
    };
    same_question
        && same_table(a, &b.state, viewer)
        && a.trace(0, Some(viewer)) == b.trace(0, Some(viewer))
}

/// A question without what its player cannot tell of the card that asks.
fn as_seen(question: &Question, viewer: Player) -> Question {
    let mut seen = question.clone();
    seen.asker_seen_by &= viewer.bit();
    if seen.asker_seen_by == 0 {
        seen.asking.about = DefId::GAME;
    }
    seen
}

fn same_table(game: &Game, other: &State, viewer: Player) -> bool {
    let (rules, state) = (game.rules(), &*game.state);
    let sizes = |state: &State| state.zones.iter().map(|zone| zone.cards.len()).collect::<Vec<_>>();
    if state.entities.len() != other.entities.len() || sizes(state) != sizes(other) {
        return false;
    }
    let shown = |state: &State, entity: EntityId| state.is_visible(rules, entity, Some(viewer));
    let knows = |state: &State, entity, property| {
        state.known_to(rules, entity, property) & viewer.bit() != 0
    };
    let variables = |state: &State| {
        let open = state
            .variables
            .iter()
            .filter(|(holder, id, _)| !rules[*id].silent && knows(state, *holder, &rules[*id]));
        open.cloned().collect::<Vec<_>>()
    };
    let same_entity = |entity: EntityId| {
        let (a, b) = (&state[entity], &other[entity]);
        let properties = rules
            .properties
            .iter()
            .filter(|property| property.holder == a.holder() && !property.silent)
            .filter(|property| knows(state, entity, property));
        (a.def, a.position, a.controller) == (b.def, b.position, b.controller)
            && properties.into_iter().all(|property| match property.storage {
                Storage::Stat(slot) | Storage::Counter(slot) => {
                    state.number(entity, slot) == other.number(entity, slot)
                }
                _ => true,
            })
    };
    let mut entities = (0..state.entities.len()).map(|index| EntityId(index as u16));
    entities.all(|entity| {
        shown(state, entity) == shown(other, entity)
            && (!shown(state, entity) || same_entity(entity))
    }) && variables(state) == variables(other)
}
