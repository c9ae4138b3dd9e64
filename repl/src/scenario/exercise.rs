//! Which cards a scenario exercises.

use cardwright_engine::Game;
use cardwright_engine::text::unquote;

use crate::commands::input::Addition;
use crate::commands::is_call_of;
use crate::syntax::{first_word, words};

/// The kinds of trace line that only move a card about.
const PASSIVE: [&str; 4] = ["draw", "discard", "put", "shuffle"];

/// The names of the cards that a command brought into use, given where the trace stood before it:
/// those that acted or were acted on, and one that was added where its auras may apply.
pub fn exercised(game: &Game, from: usize, command: &str) -> Vec<String> {
    let mut names = Vec::new();
    for line in game.trace(from, None) {
        names.extend(line.by);
        // A card that is a branch of another never enters the game.
        let chosen = line.text.split_once(" chooses ").filter(|_| line.kind == "choice");
        names.extend(chosen.map(|(_, branch)| branch.to_owned()));
        if !PASSIVE.contains(&line.kind.as_str()) {
            names.extend(line.cards);
        }
    }
    names.extend(added(game, command));
    names
}

fn added(game: &Game, command: &str) -> Option<String> {
    let text = first_word(command).1;
    let addition = Addition::read(&words(text).ok().filter(|_| is_call_of("add", command))?)?;
    let is_filler =
        ["deck", "graveyard"].iter().any(|zone| addition.zone.eq_ignore_ascii_case(zone));
    game.pack().card(unquote(&addition.card)).ok().filter(|_| !is_filler).map(|card| card.name)
}
