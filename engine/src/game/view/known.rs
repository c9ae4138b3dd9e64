//! What a player knows of cards that they cannot see, in words.

use std::collections::BTreeSet;

use crate::game::Game;
use crate::kernel::rules::{DefId, EntityId, Holder, Player, PropertyId, Storage, Value, Viewer};

/// Fewer cards than this are named where their facts do not tell them from the rest.
const MOST_NAMED: usize = 6;

impl Game {
    /// The cards that the viewer saw go among these, sorted.
    pub(crate) fn remembered(&self, viewer: Player, cards: &[EntityId]) -> Vec<DefId> {
        let (rules, state) = (self.rules(), &*self.state);
        let is_here =
            |card: &EntityId| cards.contains(card) && !state.is_visible(rules, *card, Some(viewer));
        let memories =
            state.memories().filter(|it| it.viewer == viewer && it.among.iter().all(is_here));
        let mut defs: Vec<DefId> = memories.map(|memory| memory.card).collect();
        defs.sort_unstable();
        defs
    }
}

/// What sets these cards apart from the pack's others, such as `colour R` or `rank not 1, 5`.
pub fn facts(game: &Game, could_be: &[DefId]) -> Vec<String> {
    let (rules, mut facts) = (game.rules(), Vec::new());
    let mut fitting: Vec<DefId> = rules.cards().map(|(id, _)| id).collect();
    let mut narrow = |name: &str, of: &dyn Fn(DefId) -> Value| {
        let word = |&def: &DefId| {
            let value = of(def);
            (
                if let Value::Int(number) = value { number } else { 0 },
                game.state.describe(rules, &value),
            )
        };
        let possible: BTreeSet<_> = could_be.iter().map(word).collect();
        let excluded: BTreeSet<_> =
            fitting.iter().map(word).filter(|it| !possible.contains(it)).collect();
        let list = |values: &BTreeSet<(i64, String)>, between| {
            values.iter().map(|it| it.1.as_str()).collect::<Vec<_>>().join(between)
        };
        match (possible.len(), excluded.len()) {
            (_, 0) => {}
            (some, others) if some <= others.min(MOST_NAMED) => {
                facts.push(format!("{name} {}", list(&possible, " or ")))
            }
            (_, ..=MOST_NAMED) => facts.push(format!("{name} not {}", list(&excluded, " or "))),
            (some, _) => facts.push(format!("{name} one of {some}")),
        }
        fitting.retain(|def| possible.contains(&word(def)));
    };
    narrow("type", &|def| rules.type_names[rules[def].kind.index()].clone());
    let properties = rules.properties.iter().zip((0..).map(PropertyId));
    for (property, id) in properties.filter(|(property, _)| property.holder == Holder::Card) {
        match &property.storage {
            Storage::Stat(slot) if could_be.iter().any(|&def| rules[def].numbers[*slot] != 0) => {
                narrow(&property.name, &|def| rules[def].numbers[*slot].into())
            }
            Storage::Attribute(default) => {
                narrow(&property.name, &|def| rules[def].attribute(id).unwrap_or(default).clone())
            }
            _ => {}
        }
    }
    narrow("name", &|def| rules.def_names[def.index()].clone());
    facts
}

/// Where a card keeps the stat or counter of this name, if the viewer knows its value.
pub fn slot(game: &Game, viewer: Viewer, card: EntityId, name: &str) -> Option<usize> {
    let rules = game.rules();
    let property = &rules[rules.named(name).property[Holder::Card as usize]?];
    property.slot().filter(|_| viewer.is_among(game.state.known_to(rules, card, property)))
}
