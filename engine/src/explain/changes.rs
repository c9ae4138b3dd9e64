//! How two moments of one game differ.

use std::sync::Arc;

use super::is_internal;
use crate::game::{Game, Kept};
use crate::kernel::rules::{EntityId, Holder, KeywordId, PropertyId, Storage, Value};
use crate::script::verbs::access;

/// One thing that is not as it was.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Difference {
    /// The card or player, or the game.
    pub subject: String,
    /// The property or keyword.
    pub property: String,
    /// What it was.
    pub before: String,
    /// What it is.
    pub after: String,
}

/// One property of one card or player, to be read at any moment of the game that it came from.
#[derive(Clone, Debug)]
pub struct Probe {
    entity: EntityId,
    property: String,
}

impl Probe {
    /// The value in words; `None` if the card is yet to be made, or the value cannot be worked out.
    pub fn read(&self, game: &Game) -> Option<String> {
        let (rules, of) = (game.rules(), Value::Entity(self.entity));
        let read =
            || game.inspect(|cx| access::get(cx, &of, &rules.words.value(&self.property))).ok();
        game.state.has_all(&of).then(read)?.map(|value| game.state.literal(rules, &value, None))
    }
}

impl Game {
    /// A probe for `REF.PROPERTY`, if it has a past that [`Game::why`] does not tell: a stat is all
    /// in its buffs and auras. For a `REF` alone, it reads the zone.
    pub fn probe(&self, place: &str) -> Option<Probe> {
        if let Ok(entity) = self.find_any(place) {
            return Some(Probe { entity, property: "zone".to_owned() });
        }
        let (entity, name) = self.find_place(place).ok()?;
        let property = self.rules().meaning(&name).property[self.state[entity].holder() as usize];
        let is_stat =
            property.is_some_and(|id| matches!(self.rules()[id].storage, Storage::Stat(_)));
        (!is_stat).then(|| Probe { entity, property: self.state.describe(self.rules(), &name) })
    }

    /// What differs from another moment of the same game under the same pack.
    pub fn differences_from(&self, other: &Self) -> Vec<Difference> {
        let (old, new) = (other.refreshed(), self.refreshed());
        let mut found = Vec::new();
        for entity in (0..old.state.entities.len().max(new.state.entities.len()))
            .map(|index| EntityId(index as u16))
        {
            let (before, after) = (old.facts(entity), new.facts(entity));
            // A card that changes zones is new, so its other changes would be noise.
            let has_moved =
                before.first() != after.first() && entity.index() > usize::from(new.state.players);
            let count = if has_moved { 1 } else { after.len() };
            for index in 0..count {
                let (Some((property, before)), Some((_, after))) =
                    (before.get(index), after.get(index))
                else {
                    break;
                };
                if before != after {
                    let subject = if new.state.has_all(&entity.into()) {
                        new.title(entity)
                    } else {
                        old.title(entity)
                    };
                    found.push(Difference {
                        subject,
                        property: (*property).to_owned(),
                        before: before.clone(),
                        after: after.clone(),
                    });
                }
            }
        }
        found
    }

    /// At a stop, stats may not have caught up with the last event.
    fn refreshed(&self) -> Self {
        let state = self
            .inspect(|cx| Ok(cx.st.clone()))
            .map_or_else(|_| self.state.clone(), |state| Kept::Whole(Arc::new(state)));
        Self { state, ..self.clone() }
    }

    /// Names and values, the same names for any two entities of a kind. A card's zone comes first.
    fn facts(&self, entity: EntityId) -> Vec<(&str, String)> {
        const NOWHERE: &str = "nowhere";
        let (rules, state) = (self.rules(), &*self.state);
        let Some(own) = state.entities.get(entity.index()) else {
            return vec![("zone", NOWHERE.to_owned())];
        };
        let mut facts = match own.holder() {
            Holder::Card => vec![
                ("zone", own.position.zone().map_or(NOWHERE, |zone| &rules[zone].name).to_owned()),
                ("name", rules[own.def].name.clone()),
                (
                    "controller",
                    own.controller
                        .map_or_else(|| "nobody".to_owned(), |player| self.player_name(player)),
                ),
                ("cell", own.position.cell().map(|cell| cell.to_string()).unwrap_or_default()),
                ("silenced", own.silenced.to_string()),
                ("destroyed", own.doomed.to_string()),
            ],
            Holder::Player => Vec::new(),
            Holder::Game => {
                vec![("turn", state.turn.to_string()), ("current", self.player_name(state.current))]
            }
        };
        for (index, property) in rules.properties.iter().enumerate() {
            let value = match &property.storage {
                _ if property.holder != own.holder() || is_internal(rules, property) => continue,
                Storage::Stat(slot) | Storage::Counter(slot) => {
                    state.number(entity, *slot).to_string()
                }
                Storage::Variable(default) => {
                    let stored = state.variable(entity, PropertyId(index as u16));
                    state.literal(rules, stored.unwrap_or(default), None)
                }
                _ => continue,
            };
            facts.push((&property.name, value));
        }
        let keywords = rules.keywords.iter().zip(0..);
        facts.extend(
            keywords
                .map(|(keyword, id)| (keyword.name.as_str(), own.has(KeywordId(id)).to_string())),
        );
        let effects = state.effects.iter().filter(|effect| effect.host == entity);
        let named = effects.filter(|effect| effect.def.is_some() || effect.grip.is_some());
        let named: Vec<String> = named.map(|effect| effect.title(rules, own.def)).collect();
        facts.push(("effects", format!("[{}]", named.join(", "))));
        facts
    }
}
