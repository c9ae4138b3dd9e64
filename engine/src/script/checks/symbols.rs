//! The kinds of thing that scripts name, and which names each kind has in a game.

use crate::kernel::rules::{Rules, TypeId};
use crate::script::verbs::{DURATIONS, Param};

/// What sort of thing a name stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum NameKind {
    /// A card.
    Card,
    /// A named effect or a rule.
    Effect,
    /// A card type, which is also the function that declares such cards.
    CardType,
    /// A zone.
    Zone,
    /// A keyword, with any hook of the same name.
    Keyword,
    /// A hook.
    Hook,
    /// A stat, counter, variable, setting or attribute.
    Property,
    /// One of the values that an attribute lists.
    Value,
    /// A word that is only for filters.
    FilterWord,
    /// An event.
    Event,
    /// A stage.
    Stage,
    /// A kind of move.
    Move,
    /// A duration.
    Duration,
    /// A script's function.
    Function,
    /// A top-level constant.
    Constant,
    /// A variable or a parameter.
    Variable,
    /// A verb of the engine's.
    Verb,
    /// A declaration.
    Declaration,
    /// A method of a declaration, or of an array.
    Method,
    /// `me`, `you` and their like.
    Pronoun,
    /// One of a few fixed words, or the key of a map.
    Word,
}

use NameKind::*;

impl NameKind {
    /// What a filter's words may be, in the order in which they are tried.
    pub(crate) const IN_FILTERS: &[Self] =
        &[FilterWord, CardType, Zone, Keyword, Value, Property, Card];
    /// All that a pack declares by a string.
    pub(crate) const DECLARED: &[Self] = &[
        Card, Effect, Zone, Keyword, Hook, CardType, Property, Value, FilterWord, Event, Stage,
        Move, Duration,
    ];

    /// What a string may name as this kind of argument.
    pub(super) fn for_argument(param: Param) -> &'static [Self] {
        match param {
            Param::Filter | Param::Cards | Param::Source | Param::Options => Self::IN_FILTERS,
            Param::Card | Param::CardName | Param::CardNames | Param::Branch | Param::Place => {
                &[Card]
            }
            Param::Zone | Param::Zones => &[Zone],
            Param::Keyword | Param::Keywords => &[Keyword],
            Param::KeywordOrEffect => &[Keyword, Effect],
            Param::EffectName => &[Effect],
            Param::Event => &[Event],
            Param::Stage | Param::Stages => &[Stage],
            Param::Actions => &[Move],
            Param::Hook => &[Hook],
            Param::Ability => &[Hook, Keyword, Event],
            Param::Property | Param::Counter | Param::Key => &[Property],
            Param::Duration => &[Duration],
            _ => &[],
        }
    }

    /// What the first argument of a declaration, other than a card's, names.
    pub(super) fn declared_by(declaration: &str) -> Option<Self> {
        Some(match declaration {
            "zone" => Zone,
            "card_type" => CardType,
            "keyword" => Keyword,
            "mechanic" => Hook,
            "stat" | "counter" | "variable" | "setting" | "attribute" | "computed" | "mana" => {
                Property
            }
            "event" => Event,
            "duration" => Duration,
            "filter_word" => FilterWord,
            "stage" => Stage,
            "action" => Move,
            "effect" | "rule" => Effect,
            _ => return None,
        })
    }

    /// What a name is, if it is of this kind. A hook counts as the keyword that goes with it.
    pub(crate) fn of(self, rules: &Rules, name: &str) -> Option<Self> {
        let it = rules.named(name);
        let is_word = |words: &[&str]| words.contains(&crate::text::fold(name).as_str());
        let is_one = match self {
            Hook if it.hook.and(it.keyword).is_some() => return Some(Keyword),
            Card => it.card.is_some(),
            Effect => it.effect.is_some(),
            CardType => it.kind.is_some(),
            Zone => it.zone.is_some(),
            Keyword => it.keyword.is_some(),
            Hook => it.hook.is_some(),
            Property => it.property.iter().any(Option::is_some),
            Value => it.trait_bit.is_some(),
            FilterWord => it.filter_word.is_some() || is_word(crate::kernel::rules::BUILT_IN_WORDS),
            Event => it.event.is_some(),
            Stage => it.stage.is_some(),
            Move => it.action.is_some(),
            Duration => it.duration.is_some() || is_word(&DURATIONS),
            _ => false,
        };
        is_one.then_some(self)
    }

    pub(super) fn names(self, rules: &Rules) -> Vec<&str> {
        fn all<'r, T>(items: &'r [T], name: impl Fn(&'r T) -> &'r String) -> Vec<&'r str> {
            items.iter().map(|item| name(item).as_str()).collect()
        }
        match self {
            Card => rules.cards().map(|(_, def)| def.key.as_str()).collect(),
            Effect => all(rules.of_type(TypeId::EFFECT), |&id| &rules[id].key),
            CardType => all(&rules.types, |it| &it.name),
            Zone => all(&rules.zones, |it| &it.name),
            Keyword => all(&rules.keywords, |it| &it.name),
            Hook => all(&rules.hooks, |it| it),
            Property => all(&rules.properties, |it| &it.name),
            Event => all(&rules.events, |it| &it.name),
            Stage => all(&rules.stages, |it| &it.name),
            Move => all(&rules.actions, |it| &it.name),
            Duration => [&DURATIONS[..], &all(&rules.durations, |it| it)].concat(),
            _ => Vec::new(),
        }
    }
}
