//! Who can see a card, and what to call things.

use super::Ruleset;
use super::Table;
use super::{Cx, EVERYONE};
use crate::kernel::rules::{
    EntityId, Holder, Player, Property, Special, Value, Viewer, Visibility, ZoneId,
};
use crate::kernel::state::State;

/// What a card in a zone is called by those who cannot see it.
pub fn cover_in(rules: &Ruleset, zone: Option<ZoneId>) -> &str {
    zone.map_or("a card", |zone| &rules[zone].cover)
}

impl State {
    /// The players who may know what a card is, as bits.
    #[inline]
    pub fn seen_by(&self, rules: &Ruleset, card: EntityId) -> u8 {
        let entity = &self[card];
        entity.revealed_to
            | match entity.position.zone() {
                None => !entity.hidden_from,
                Some(_) if entity.face_down => 0,
                Some(zone) => self.audience(rules[zone].visibility, entity.controller),
            }
    }

    /// The players who see something of this owner's, as bits.
    #[inline]
    pub fn audience(&self, visibility: Visibility, owner: Option<Player>) -> u8 {
        match visibility {
            Visibility::Everyone => EVERYONE,
            Visibility::Owner => owner.map_or(0, Player::bit),
            Visibility::Nobody => 0,
            Visibility::Others => !owner.map_or(0, Player::bit),
            Visibility::Team => owner.map_or(0, |owner| self.side_of(owner)),
        }
    }

    /// The players who may know a property's value, as bits.
    pub fn known_to(&self, rules: &Ruleset, entity: EntityId, property: &Property) -> u8 {
        self.seen_by(rules, entity) & self.audience(property.visibility, self[entity].controller)
    }

    /// `None` is a viewer who sees everything.
    pub fn is_visible(&self, rules: &Ruleset, card: EntityId, viewer: impl Into<Viewer>) -> bool {
        viewer.into().is_among(self.seen_by(rules, card))
    }

    pub fn name(&self, rules: &Ruleset, entity: EntityId) -> String {
        match self.as_player(entity) {
            Some(player) => rules.player_name(player),
            None => rules[self[entity].def].name.clone(),
        }
    }

    /// Whether a value is a card's name, or a player's name or seat.
    #[inline]
    pub fn is_called(&self, rules: &Ruleset, entity: EntityId, name: &Value) -> bool {
        match self.as_player(entity) {
            Some(player) => rules.player_called(name) == Some(player),
            None => match (&rules.def_names[self[entity].def.index()], name) {
                (Value::Word(own), Value::Word(name)) => own == name,
                (Value::Text(own), Value::Text(name)) => own == name,
                _ => false,
            },
        }
    }

    /// What a player who cannot see the card calls it.
    pub fn cover<'r>(&self, rules: &'r Ruleset, card: EntityId) -> &'r str {
        cover_in(rules, self[card].position.zone())
    }

    pub fn name_for(&self, rules: &Ruleset, card: EntityId, viewer: impl Into<Viewer>) -> String {
        if self.is_visible(rules, card, viewer) {
            self.name(rules, card)
        } else {
            self.cover(rules, card).to_owned()
        }
    }

    /// A value as plain words: strings without quotes, cards by name.
    pub fn describe(&self, rules: &Ruleset, value: &Value) -> String {
        self.describe_for(rules, value, None)
    }

    pub fn describe_for(
        &self,
        rules: &Ruleset,
        value: &Value,
        viewer: impl Into<Viewer>,
    ) -> String {
        rules.words.str(value).map_or_else(|| self.literal(rules, value, viewer), str::to_owned)
    }

    /// A value as it is shown at the prompt.
    pub fn literal(&self, rules: &Ruleset, value: &Value, viewer: impl Into<Viewer>) -> String {
        let (viewer, list): (Viewer, _) = (viewer.into(), |items: Vec<String>| items.join(", "));
        match value {
            Value::Unit => "()".to_owned(),
            Value::Bool(flag) => flag.to_string(),
            Value::Int(number) => number.to_string(),
            Value::Word(_) | Value::Text(_) => {
                format!("{:?}", rules.words.str(value).unwrap_or(""))
            }
            Value::Entity(entity) => self.name_for(rules, *entity, viewer),
            Value::Def(def) => rules[*def].name.clone(),
            Value::Cell(cell) => cell.to_string(),
            Value::List(items) => format!(
                "[{}]",
                list(items.items.iter().map(|item| self.literal(rules, item, viewer)).collect())
            ),
            Value::Map(map) => {
                let entry = |(key, value): &(Value, Value)| {
                    format!("{}: {}", self.describe(rules, key), self.literal(rules, value, viewer))
                };
                format!("#{{{}}}", list(map.iter().map(entry).collect()))
            }
            other => match other.as_special() {
                Some(Special::Likeness(was)) => format!("{} as it was", rules[was.def].name),
                _ => rules.scripts.describe(other).unwrap_or_else(|| other.kind().to_owned()),
            },
        }
    }
}

impl Cx<'_> {
    /// A card's name as far as `you` may know it, for messages.
    pub fn known_name(&self, card: EntityId) -> String {
        self.st.name_for(self.rules, card, Some(self.you()))
    }
}

impl<'a> Table<'a> {
    pub fn seen_by(self, card: EntityId) -> u8 {
        self.st.seen_by(self.rules, card)
    }

    pub fn name(self, entity: EntityId) -> String {
        self.st.name(self.rules, entity)
    }

    /// A card with its controller, a player, or the game.
    pub fn title(self, entity: EntityId) -> String {
        match (self.st[entity].holder(), self.st[entity].controller) {
            (Holder::Game, _) => "the game".to_owned(),
            (Holder::Card, Some(player)) => {
                format!("{}'s {}", self.rules.player_name(player), self.name(entity))
            }
            _ => self.name(entity),
        }
    }

    pub fn cover(self, card: EntityId) -> &'a str {
        self.st.cover(self.rules, card)
    }

    pub fn describe(self, value: &Value) -> String {
        self.st.describe(self.rules, value)
    }
}
