//! What a pack tells hosts of its cards, moves and settings.

use serde::Serialize;

use crate::error::Location;
use crate::kernel::play::Ruleset;
use crate::kernel::rules::{
    Action, Def, Holder, Param, ParamKind, Property, PropertyId, Storage, Value, bits,
};

/// A card as printed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct CardInfo {
    /// Its name, which a token may share with other cards.
    pub name: String,
    /// The name that means this card and no other.
    pub key: String,
    /// Its card type.
    #[serde(rename = "type")]
    pub kind: String,
    /// Whether decks may hold it.
    pub collectible: bool,
    /// Its description.
    pub text: String,
    /// The path of its picture within its pack, if its script gives one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub art: Option<String>,
    /// Its numbers in deck codes.
    pub ids: Vec<i64>,
    /// Its printed keywords.
    pub keywords: Vec<String>,
    /// Whether any script runs for it: a hook, a trigger or an aura.
    pub scripted: bool,
    /// Its cost, and the stats and attributes that apply to it.
    #[serde(flatten)]
    pub properties: serde_json::Map<String, serde_json::Value>,
    /// Where it is declared.
    #[serde(skip)]
    pub location: Option<Location>,
}

impl CardInfo {
    /// The picture that it names, by `.art(...)` or by a property of the game's own.
    #[doc(hidden)]
    pub fn named_art(&self) -> Option<&str> {
        self.art.as_deref().or_else(|| self.properties.get("art")?.as_str())
    }
}

/// One of a game's kinds of move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct MoveInfo {
    /// The word that starts its command.
    pub name: String,
    /// Its command with placeholders, as in `attack REF -> REF`.
    pub usage: String,
    /// What it does.
    pub help: String,
    /// What follows the name, in order. A move that is aimed also takes `choose N` and `-> REF`.
    #[serde(skip)]
    pub parameters: Vec<ParameterInfo>,
}

/// One argument that a kind of move takes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ParameterInfo {
    /// The word before it in a command, such as `to`; empty for none.
    pub word: String,
    /// What it is.
    pub kind: ParameterKind,
    /// For cards, the zones that they are taken from.
    pub zones: Vec<String>,
}

/// What an argument is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ParameterKind {
    /// A card or a player.
    Card,
    /// A set of cards.
    Cards,
    /// A cell of the grid.
    Cell,
    /// One of some values.
    Option,
    /// A whole number.
    Number,
    /// A place in a row, from 0. It may be left out.
    Slot,
}

/// A variable that a host may give when a game starts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct SettingInfo {
    /// Its name.
    pub name: String,
    /// What it is otherwise: a number, a word, or true or false.
    pub default: serde_json::Value,
    /// The words that it may be, if they are limited.
    pub values: Vec<String>,
}

impl SettingInfo {
    pub(super) fn of(rules: &Ruleset, property: &Property) -> Option<Self> {
        let Storage::Variable(default) = &property.storage else { return None };
        property.is_setting.then(|| Self {
            name: property.name.clone(),
            default: json(rules, default),
            values: property.values.clone(),
        })
    }
}

impl MoveInfo {
    pub(crate) fn of(rules: &Ruleset, action: &Action) -> Self {
        let parameter = |param: &Param| {
            let (kind, zones) = match &param.kind {
                ParamKind::Card(filter) => (ParameterKind::Card, filter.search_zones),
                ParamKind::Cards(filter, _) => (ParameterKind::Cards, filter.search_zones),
                ParamKind::Cell => (ParameterKind::Cell, 0),
                ParamKind::OneOf(_) => (ParameterKind::Option, 0),
                ParamKind::Number(_) => (ParameterKind::Number, 0),
                ParamKind::Slot => (ParameterKind::Slot, 0),
            };
            let zones = bits(zones.into()).filter_map(|zone| rules.zones.get(usize::from(zone)));
            let zones = zones.map(|zone| zone.name.clone()).collect();
            ParameterInfo { word: param.word.clone(), kind, zones }
        };
        Self {
            name: action.name.clone(),
            usage: usage(action),
            help: action.help.clone(),
            parameters: action.params.iter().map(parameter).collect(),
        }
    }
}

pub(crate) fn usage(action: &Action) -> String {
    let mut usage = action.name.clone();
    for param in &action.params {
        let word = if param.word.is_empty() { String::new() } else { format!("{} ", param.word) };
        usage += &match param.kind {
            ParamKind::Card(_) => format!(" {word}REF"),
            ParamKind::Cell => format!(" {word}X,Y"),
            ParamKind::OneOf(_) => format!(" {word}OPTION"),
            ParamKind::Cards(..) => format!(" {word}CARDS"),
            ParamKind::Number(_) => format!(" {word}NUMBER"),
            ParamKind::Slot => format!(" [{word}SLOT]"),
        };
    }
    if action.aims.is_some() {
        usage += " [choose N] [-> REF]";
    }
    usage
}

impl CardInfo {
    pub(super) fn of(rules: &Ruleset, def: &Def) -> Self {
        let mut properties = serde_json::Map::new();
        properties.insert("cost".to_owned(), def.numbers[crate::kernel::rules::slot::COST].into());
        for (name, id) in &def.printed {
            properties
                .extend(rules[*id].slot().map(|slot| (name.clone(), def.numbers[slot].into())));
        }
        for (index, property) in rules
            .properties
            .iter()
            .enumerate()
            .filter(|(_, property)| property.holder == Holder::Card)
        {
            if let Storage::Attribute(default) = &property.storage {
                let value = def.attribute(PropertyId(index as u16)).unwrap_or(default);
                if *value != Value::Unit && !property.silent {
                    properties.insert(property.name.clone(), json(rules, value));
                }
            }
        }
        properties.retain(|name, _| {
            !["name", "key", "type", "collectible", "text", "ids", "keywords", "scripted"]
                .contains(&name.as_str())
        });
        Self {
            name: def.name.clone(),
            key: def.key.clone(),
            kind: rules[def.kind].name.clone(),
            collectible: def.collectible,
            text: def.text.clone(),
            art: def.art.clone(),
            ids: def.ids.clone(),
            keywords: rules.keyword_names(def.keywords).map(str::to_owned).collect(),
            scripted: def.has_abilities(),
            properties,
            location: rules.locate(def.site),
        }
    }
}

/// An attribute's value. No game is under way while a pack loads, so it holds no card or player.
pub(super) fn json(rules: &Ruleset, value: &Value) -> serde_json::Value {
    match value {
        Value::Bool(flag) => (*flag).into(),
        Value::Int(number) => (*number).into(),
        Value::List(list) => list.items.iter().map(|item| json(rules, item)).collect(),
        Value::Map(map) => map
            .iter()
            .filter_map(|(key, value)| Some((rules.words.str(key)?, json(rules, value))))
            .collect(),
        other => rules.words.str(other).into(),
    }
}
