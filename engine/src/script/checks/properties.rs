//! What follows a dot, and what stands in square brackets.

use super::types::{Sort, Type, Vocabulary};
use super::{Checker, When, standard};
use crate::error::Problem;
use crate::kernel::rules::{Holder, PropertyId, Site, Storage, TypeId, Value};
use crate::script::verbs::access::{CELL_FIELDS, EVENT_FIELDS, property_names};

/// The rows of a longer table are not followed one by one.
const MOST_ROWS: usize = 500;

impl<'a> Checker<'a> {
    pub(super) fn property(&mut self, receiver: &Type<'a>, name: &'a str, site: Site) -> Type<'a> {
        self.find_property(receiver, name).unwrap_or_else(|| {
            // With no such property anywhere, it does not matter what the receiver may be.
            let is_certain = self.find_property(&Type::Any, name).is_none();
            let problem = self.unknown_property(receiver, name);
            if is_certain {
                self.record(site, problem)
            } else {
                self.report(site, problem)
            }
            Type::Any
        })
    }

    fn find_property(&mut self, receiver: &Type<'a>, name: &'a str) -> Option<Type<'a>> {
        match receiver {
            Type::Card | Type::Player | Type::Game | Type::Entity => {
                let found: Vec<Type> = receiver
                    .holders()
                    .iter()
                    .filter_map(|&holder| self.held_by(holder, name))
                    .collect();
                (!found.is_empty()).then(|| {
                    Some(Type::one_of(found))
                        .filter(|one| one.group().is_none())
                        .unwrap_or_default()
                })
            }
            Type::Printed => {
                self.held_by(Holder::Card, name).or((name == "collectible").then_some(Type::Bool))
            }
            Type::Cell => CELL_FIELDS.contains(&name).then_some(match name {
                "x" | "y" => Type::Int,
                "card" => Type::Card,
                _ => Type::Any,
            }),
            Type::Event => match name {
                "amount" => Some(Type::Int),
                "subject" | "source" | "target" => Some(Type::Entity),
                "name" => Some(Type::Word(Vocabulary::Events)),
                _ if EVENT_FIELDS.contains(&name) => Some(Type::Any),
                _ => match &self.survey.details {
                    Some(details) => details.contains(name).then_some(Type::Any),
                    None => self.may_be_key(name).then_some(Type::Any),
                },
            },
            Type::Map(keys, values) => keys
                .iter()
                .position(|(key, _)| key == name)
                .map(|index| values.items[index].clone().passed_on()),
            Type::OneOf(group) if group.items.len() <= MOST_ROWS && self.fuel > 0 => {
                self.fuel = self.fuel.saturating_sub(group.items.len());
                let found: Vec<Type> = group
                    .items
                    .iter()
                    .filter_map(|option| self.find_property(option, name))
                    .collect();
                (!found.is_empty()).then(|| Type::one_of(found))
            }
            _ if receiver.sort().is_some() => {
                standard::has_property(name).then(|| standard::result(name, receiver))
            }
            _ if self.survey.keys.contains(name) || standard::has_property(name) => Some(Type::Any),
            _ if EVENT_FIELDS.contains(&name)
                || CELL_FIELDS.contains(&name)
                || name == "collectible" =>
            {
                Some(Type::Any)
            }
            _ => self
                .find_property(&Type::Entity, name)
                .or_else(|| self.may_be_key(name).then_some(Type::Any)),
        }
    }

    /// Whether a value that may be anything lacks a property that is nearly one of the game's.
    pub(super) fn is_slip_for_property(&mut self, receiver: &Type<'a>, name: &'a str) -> bool {
        !matches!(receiver, Type::Map(..))
            && name.len() > 3
            && self.find_property(receiver, name).is_none()
            && self.resembles_property(&Type::Entity, name)
    }

    /// Where keys are made as a script runs, only a near miss is taken for a mistake.
    fn may_be_key(&self, name: &str) -> bool {
        self.survey.keys.contains(name)
            || self.survey.computes_keys
                && (self.survey.strings.contains(name)
                    || !self.resembles_property(&Type::Any, name))
    }

    /// The newer properties do not count, so that they refuse no key of an older pack's.
    fn resembles_property(&self, receiver: &Type, name: &str) -> bool {
        let kind = self.unknown_property(receiver, name).kind;
        kind.is_slip() && !kind.nearest().is_some_and(crate::script::verbs::built_in::is_yielding)
    }

    pub(super) fn has_property(&self, holder: Holder, name: &str) -> bool {
        let meaning = self.rules.named(name);
        meaning.property[holder as usize].is_some()
            || meaning.keyword.is_some()
            || holder == Holder::Player && meaning.zone.is_some()
    }

    fn held_by(&mut self, holder: Holder, name: &str) -> Option<Type<'a>> {
        let (rules, meaning) = (self.rules, self.rules.named(name));
        let Some(id) = meaning.property[holder as usize] else {
            let zone = meaning.zone.filter(|&zone| {
                holder == Holder::Player || holder == Holder::Game && rules[zone].shared
            });
            let contents = zone
                .map(|zone| if rules[zone].single { Type::Card } else { Type::list(Type::Card) });
            return contents.or(meaning.keyword.map(|_| Type::Bool));
        };
        Some(match &rules[id].storage {
            Storage::Stat(_) | Storage::Counter(_) => Type::Int,
            Storage::Attribute(default) => self.attribute(id, default),
            Storage::Native(shape, _) => Type::of(*shape),
            _ => match &rules.decks.faction {
                Some(faction) if faction.of_player == id && !self.survey.keys.contains(name) => {
                    Type::Word(Vocabulary::Attribute(faction.of_card))
                }
                _ => Type::Any,
            },
        })
    }

    /// An attribute that lists its values is one of them, or an array of them, if every card agrees on that.
    fn attribute(&mut self, id: PropertyId, default: &Value) -> Type<'a> {
        let rules = self.rules;
        let of_cards = || {
            let values = rules
                .defs
                .iter()
                .filter(|def| def.kind != TypeId::EFFECT)
                .filter_map(|def| def.attribute(id));
            let values = values.chain([default]).filter(|value| **value != Value::Unit);
            let lists = values.clone().filter(|value| value.as_list().is_some()).count();
            match lists {
                _ if rules[id].values.is_empty() => Type::Any,
                0 => Type::Word(Vocabulary::Attribute(id)),
                _ if lists == values.count() => Type::list(Type::Word(Vocabulary::Attribute(id))),
                _ => Type::Any,
            }
        };
        self.attributes.entry(id).or_insert_with(of_cards).clone()
    }

    fn unknown_property(&self, receiver: &Type, name: &str) -> Problem {
        let of = |holders: &[Holder]| {
            holders
                .iter()
                .flat_map(|&holder| property_names(self.rules, holder))
                .collect::<Vec<_>>()
        };
        let sorted = |mut names: Vec<&'a str>| (names.sort_unstable(), names).1;
        let mut problem = match receiver {
            Type::Card | Type::Printed => {
                Problem::unknown("card property", name, of(&[Holder::Card]))
            }
            Type::Player => Problem::unknown("player property", name, of(&[Holder::Player])),
            Type::Game => Problem::unknown("game property", name, of(&[Holder::Game])),
            Type::Entity => Problem::unknown("property", name, of(&Holder::ALL)),
            Type::Cell => Problem::unknown("property of a cell", name, CELL_FIELDS),
            Type::Event => {
                let details = sorted(self.survey.details.iter().flatten().copied().collect());
                Problem::unknown(
                    "field of the event",
                    name,
                    EVENT_FIELDS.into_iter().chain(details),
                )
            }
            Type::Map(keys, _) => {
                Problem::unknown("map key", name, keys.iter().map(|(key, _)| key.as_str()))
            }
            _ => match receiver.sort() {
                Some(sort) => Problem::unknown(
                    &format!("property of {}", sort.words()),
                    name,
                    standard::properties(),
                ),
                None => {
                    let fields =
                        EVENT_FIELDS.into_iter().chain(CELL_FIELDS).chain(standard::properties());
                    let others = fields.chain(self.survey.keys.iter().copied()).map(str::to_owned);
                    Problem::unknown("property", name, of(&Holder::ALL).into_iter().chain(others))
                }
            },
        };
        let holder = Holder::ALL.into_iter().find(|&holder| self.has_property(holder, name));
        let elsewhere =
            holder.filter(|_| !matches!(receiver, Type::Map(..))).map(|holder| {
                match (holder, receiver.sort()) {
                    (_, Some(Sort::Array)) => format!(
                        "each {} in the array has it: pick one, or use `for`",
                        holder.name()
                    ),
                    (Holder::Card, _) => "only a card has it".to_owned(),
                    (Holder::Player, _) => format!("a player has it, as in you.{name}"),
                    (Holder::Game, _) => format!("the game has it: game.{name}"),
                }
            });
        let call = self.verbs.get(name).map(|verb| format!("it is a verb: {}", verb.usage()));
        problem.help = elsewhere.or(problem.help).or(call);
        problem
    }

    /// Checks an assignment to a property that holds `held`.
    pub(super) fn set_property(
        &mut self,
        receiver: &Type<'a>,
        name: &str,
        site: Site,
        (held, value): (&Type<'a>, &Type<'a>),
    ) {
        let (rules, meaning) = (self.rules, self.rules.named(name));
        let found = receiver.holders().iter().filter(|&&holder| self.has_property(holder, name));
        let mut writable = found.map(|&holder| match meaning.property[holder as usize] {
            Some(id) => rules[id].is_writable(),
            None => meaning.keyword.is_some(),
        });
        let Some(first) = writable.next() else { return };
        if !first && !writable.any(|writable| writable) {
            let help =
                "only stats, counters, variables and keywords can be set; verbs change the rest";
            self.report(
                site,
                Problem::with_help(format!("`{name}` can be read, but not set"), help),
            );
        } else if self.frame.when == When::Reading {
            self.report_acting(&format!("setting `{name}`"), site);
        } else if let (Some(wanted @ (Sort::Number | Sort::Flag)), Some(given)) =
            (held.sort(), value.sort())
            && wanted != given
        {
            self.report(
                site,
                format!("`{name}` needs {}, but this gives it {}", wanted.words(), given.words()),
            );
        }
    }

    pub(super) fn index(&mut self, receiver: &Type<'a>, index: &Type<'a>) -> Type<'a> {
        match (receiver, index) {
            (
                Type::Map(..) | Type::Card | Type::Player | Type::Game | Type::Entity | Type::Event,
                &Type::Literal(name, site),
            ) => {
                self.note_property(receiver, name, site);
                // A key in brackets may be anything, so the receiver decides.
                self.find_property(receiver, name).unwrap_or_else(|| {
                    let problem = self.unknown_property(receiver, name);
                    self.report_name(site, problem);
                    Type::Any
                })
            }
            (Type::Array(group), &Type::Number(index, _)) => usize::try_from(index)
                .ok()
                .and_then(|index| group.items.get(index))
                .cloned()
                .unwrap_or_default()
                .passed_on(),
            (Type::OneOf(rows), Type::Number(..))
                if rows.items.len() <= MOST_ROWS && self.fuel > 0 =>
            {
                self.fuel = self.fuel.saturating_sub(rows.items.len());
                Type::one_of(rows.items.iter().map(|row| self.index(row, index)).collect())
            }
            (Type::List(_), _) => receiver.item(),
            _ => Type::Any,
        }
    }
}
