//! Holds arguments against the parameters of a signature.

use std::rc::Rc;

use super::types::{Closure, Sort, Type};
use super::{Checker, NameKind, When};
use crate::error::Problem;
use crate::kernel::rules::{Holder, PropertyId, Site, Value};
use crate::script::language::Node;
use crate::script::verbs::past::PERIODS;
use crate::script::verbs::written_name;
use crate::script::verbs::{DURATIONS, PILE_ENDS, Param, Role, Verb};
use crate::text::fold;

/// An array with more parts than this is judged only once for each use that it is put to.
const LARGE: usize = 16;
/// Past so many mistakes, the search for a like-named card would take too long.
const MOST_SUGGESTIONS: usize = 200;

/// One argument's place.
#[derive(Clone, Copy)]
pub struct Slot<'a> {
    pub param: Param,
    /// The verb or method that takes it.
    pub user: &'a str,
    pub site: Site,
}

impl<'a> Checker<'a> {
    /// Gives what the verb's first filter, or its cards, are.
    pub(super) fn verb_arguments(
        &mut self,
        verb: &'static Verb,
        node: &'a Node,
        args: &[Type<'a>],
    ) -> Type<'a> {
        let (user, mut params) = (written_name(verb.name), verb.signature.assign(args.len()));
        // Changes may be given as two numbers, and else the duration comes straight after them.
        if let [_, Param::Changes, Param::Number, ..] = params[..] {
            match args[1].sort() {
                Some(Sort::Number) => params[1] = Param::Number,
                Some(Sort::String | Sort::Map | Sort::Array) => params[2] = Param::Duration,
                _ => params[1..3].fill(Param::Value),
            }
        }
        let mut subject = Type::Entity;
        for (index, (param, arg)) in params.into_iter().zip(args).enumerate() {
            let slot = Slot { param, user, site: node.children[index].site };
            match (param, arg) {
                (
                    Param::Effect
                    | Param::Fallback
                    | Param::Details
                    | Param::Branch
                    | Param::Normal
                    | Param::Combo,
                    Type::Closure(closure),
                ) => {
                    let given =
                        (param == Param::Effect && verb.takes_filter()).then(|| subject.clone());
                    self.effect(verb, closure, given);
                }
                (Param::Number, Type::Closure(closure)) if verb.role == Role::Builds => {
                    self.apply(closure, &[Type::Entity], When::Reading);
                }
                (Param::Changes, _) => self.changes(arg, slot, subject.holders()),
                (Param::Key, Type::Closure(closure)) => {
                    drop(self.call_closure(closure, user, &[subject.clone()], When::Reading))
                }
                (Param::Players, Type::Array(_)) => {
                    self.each_part(arg, Slot { param: Param::Player, ..slot }, Self::expect)
                }
                (Param::Players, Type::List(_) | Type::OneOf(_) | Type::Closure(_)) => {}
                (Param::Players, _) => self.expect(arg, Slot { param: Param::Player, ..slot }),
                (Param::Counter | Param::Key, &Type::Literal(name, site)) => {
                    self.counter(name, site, subject.holders())
                }
                _ => self.expect(arg, slot),
            }
            if index == 0 && verb.takes_filter() {
                subject = self.matched_by(arg, true);
            }
        }
        subject
    }

    fn effect(&mut self, verb: &Verb, closure: &Closure<'a>, given: Option<Type<'a>>) {
        let outer = (self.frame.on_card, self.frame.when);
        let when = if outer.1 == When::Reading { When::Reading } else { When::Playing };
        let args: Vec<Type> = given.into_iter().collect();
        self.frame.on_card &= verb.name != "as_card";
        if matches!(verb.role, Role::Plans | Role::Branches) && outer.1 != when {
            // In a plan it may also take the targets that were picked on the way, or its trigger's.
            self.keeping = outer.1 == When::Loading;
            self.apply(closure, if self.arity(closure) == 1 { &args } else { &[] }, when);
            self.keeping = false;
        } else {
            self.call_closure(closure, verb.name, &args, when);
        }
        self.frame.on_card = outer.0;
    }

    pub(super) fn expect(&mut self, value: &Type<'a>, slot: Slot<'a>) {
        let is_filter = matches!(slot.param, Param::Filter | Param::Cards);
        match value {
            Type::OneOf(_) => self.each_part(value, slot, Self::expect),
            Type::Closure(closure) => match (self.arity(closure), slot.param) {
                (
                    _,
                    Param::Value | Param::Values | Param::Closure | Param::Effect | Param::Fallback,
                ) => {}
                (0, Param::Branch) => drop(self.apply(closure, &[], When::Playing)),
                (0, param) if COMPUTED.contains(&param) => {
                    let result = self.apply(closure, &[], When::Reading);
                    let is_condition = is_filter && result.sort() == Some(Sort::Flag);
                    if !is_condition && !matches!(result, Type::Closure(_)) {
                        self.expect(&result, slot);
                    }
                }
                (1.., Param::Filter | Param::Cards | Param::Options) => {
                    let result =
                        self.call_closure(closure, slot.user, &[Type::Entity], When::Reading);
                    self.expect_flag(&result, closure.site);
                }
                (1.., Param::Number) if !self.keeping => {
                    drop(self.call_closure(closure, slot.user, &[], When::Reading))
                }
                _ => {}
            },
            &Type::Literal(text, site) => self.name(text, site, slot),
            &Type::Number(id, site)
                if matches!(slot.param, Param::CardName | Param::CardNames | Param::Branch) =>
            {
                if let Err(problem) = self.rules.find_card(&Value::Int(id)) {
                    self.report(site, problem);
                }
            }
            Type::Array(group) => match (slot.param, &group.items[..]) {
                (Param::Filter | Param::Cards | Param::Source, _) => self.filter_parts(value, slot),
                (Param::Options, items)
                    if items.iter().any(|item| matches!(item, Type::Closure(_))) =>
                {
                    self.filter_parts(value, slot)
                }
                (Param::Branch, [Type::Literal(..), effect]) => self.expect(effect, slot),
                (
                    Param::CardNames
                    | Param::Keywords
                    | Param::Actions
                    | Param::Stages
                    | Param::Zones
                    | Param::Zone
                    | Param::Property,
                    _,
                ) => self.each_part(value, slot, Self::expect),
                _ => self.expect_sort(Sort::Array, slot),
            },
            Type::Map(keys, _) if slot.param == Param::Details => {
                keys.iter().for_each(|(key, site)| self.detail(key, *site));
            }
            Type::Map(keys, _) if slot.param == Param::Price => {
                keys.iter()
                    .for_each(|(key, site)| self.note_name(key, *site, &[NameKind::Property]));
                let kinds = self.rules.mana.iter().map(|kind| kind.0).chain([PropertyId::COST]);
                let known: Vec<&str> = kinds.map(|kind| self.rules[kind].name.as_str()).collect();
                for (key, site) in
                    keys.iter().filter(|(key, _)| !known.iter().any(|kind| fold(kind) == fold(key)))
                {
                    self.report_name(*site, Problem::unknown("kind of mana", key, &known));
                }
            }
            other => other.sort().into_iter().for_each(|sort| self.expect_sort(sort, slot)),
        }
    }

    /// Judges each item of an array, or each value that something may have.
    pub(super) fn each_part(
        &mut self,
        value: &Type<'a>,
        slot: Slot<'a>,
        mut judge: impl FnMut(&mut Self, &Type<'a>, Slot<'a>),
    ) {
        let Some(group) = value.group() else { return };
        let several = self.among_several || matches!(value, Type::OneOf(_));
        let outer = std::mem::replace(&mut self.among_several, several);
        let is_repeat = group.parts > LARGE
            && !self.looking_ahead
            && self.judged.insert((Rc::as_ptr(group), slot.param), Rc::clone(group)).is_some();
        if !is_repeat {
            group.items.iter().for_each(|item| judge(self, item, slot));
        }
        self.among_several = outer;
    }

    fn expect_sort(&mut self, sort: Sort, slot: Slot) {
        let (fits, wanted) = match slot.param {
            // What a declaration is given, the linker judges.
            _ if self.keeping => return,
            Param::Number => (sort == Sort::Number, "a whole number"),
            Param::Flag => (sort == Sort::Flag, "true or false"),
            Param::Text | Param::Prompt => (sort == Sort::String, "a string"),
            Param::Event
            | Param::Stage
            | Param::Hook
            | Param::Ability
            | Param::Period
            | Param::Duration
            | Param::EffectName
            | Param::PileEnd
            | Param::KeywordOrEffect
            | Param::Counter => (sort == Sort::String, "a name in quotes"),
            Param::Player => {
                (matches!(sort, Sort::Player | Sort::Entity | Sort::String), "a player")
            }
            Param::Cards => {
                (!matches!(sort, Sort::Number | Sort::Flag | Sort::Map), "cards or a filter")
            }
            Param::Filter => (!matches!(sort, Sort::Number | Sort::Flag | Sort::Map), "a filter"),
            Param::Effect | Param::Fallback => (sort == Sort::Closure, "a closure"),
            _ => return,
        };
        if !fits {
            let message =
                format!("`{}` needs {wanted} here, but this is {}", slot.user, sort.words());
            let help = self.verbs.get(slot.user).map(|verb| format!("write {}", verb.usage()));
            self.report(slot.site, Problem::from(message).helped(help));
        }
    }

    pub(super) fn expect_flag(&mut self, value: &Type, site: Site) {
        if let Some(sort) = value.sort().filter(|&sort| sort != Sort::Flag) {
            let help = match sort {
                Sort::Number => "compare it, as in `> 0`",
                Sort::Array => "test it with `.len() > 0`",
                _ => "compare it, as in `!= ()`",
            };
            let message =
                format!("a condition must give true or false, but this one gives {}", sort.words());
            self.report(site, Problem::with_help(message, help));
        }
    }

    /// A string where something is meant by name.
    fn name(&mut self, text: &'a str, site: Site, slot: Slot<'a>) {
        let rules = self.rules;
        self.note_argument(text, site, slot.param, slot.user);
        let (name, meaning) = (rules.words.value(text), rules.named(text));
        let is_player = || rules.find_player(text).is_some();
        let found = match slot.param {
            Param::Cards
            | Param::Source
            | Param::Card
            | Param::Place
            | Param::Zone
            | Param::Player
                if is_player() =>
            {
                Ok(())
            }
            Param::Filter | Param::Cards | Param::Source | Param::Options => {
                return self.filter_words(text, site);
            }
            Param::Card | Param::CardName | Param::CardNames | Param::Branch | Param::Place
                if meaning.card.is_none() =>
            {
                match self.findings.mistakes.len() < MOST_SUGGESTIONS {
                    true => rules.find_card(&name).map(drop),
                    false => Err(Problem::unheard_of("card", text)),
                }
            }
            Param::Player => Err(self.unknown_player(text)),
            Param::Zone | Param::Zones => rules.find_zone(&name).map(drop),
            Param::Keyword | Param::Keywords => rules.find_keyword(&name).map(drop),
            Param::KeywordOrEffect if meaning.keyword.is_none() && meaning.effect.is_none() => {
                let effects = rules
                    .of_type(crate::kernel::rules::TypeId::EFFECT)
                    .iter()
                    .map(|&id| &rules[id].key);
                Err(Problem::unknown(
                    "keyword",
                    text,
                    rules.keywords.iter().map(|keyword| &keyword.name).chain(effects),
                ))
            }
            Param::EffectName => rules.find_effect(&name).map(drop),
            Param::Event => rules.find_event(&name).map(drop),
            Param::Stage | Param::Stages => rules.find_stage(&name).map(drop),
            Param::Actions => rules.find_action(&name).map(drop),
            Param::Hook => rules.find_hook(&name).map(drop),
            Param::Ability => rules.find_ability(&name).map(drop),
            Param::Period if !PERIODS.iter().any(|period| period.0 == text) => {
                Err(Problem::unknown("period", text, PERIODS.map(|period| period.0)))
            }
            Param::Property => rules.find_property(Holder::Card, &name).map(drop),
            Param::Duration if meaning.duration.is_none() && !DURATIONS.contains(&text) => {
                Err(Problem::unknown(
                    "duration",
                    text,
                    DURATIONS.into_iter().chain(rules.durations.iter().map(String::as_str)),
                ))
            }
            Param::PileEnd | Param::Spot
                if !PILE_ENDS.iter().any(|end| fold(end) == fold(text)) =>
            {
                Err(Problem::unknown("pile end", text, PILE_ENDS))
            }
            _ => return self.expect_sort(Sort::String, slot),
        };
        found.unwrap_or_else(|problem| self.report_name(site, problem));
    }

    pub(super) fn unknown_player(&self, name: &str) -> Problem {
        let seats = (1..=self.rules.players.1).map(|seat| format!("p{seat}"));
        Problem::unknown("player", name, self.rules.player_names.iter().cloned().chain(seats))
    }

    /// An event may have any details, but one that nothing reads and that is nearly a built-in one is a slip.
    fn detail(&mut self, key: &str, site: Site) {
        let problem = Problem::unknown("detail of an event", key, ["amount", "source", "target"]);
        let is_shown =
            || self.rules.events.iter().any(|event| event.says.contains(&format!("{{{key}}}")));
        if problem.kind.is_slip()
            && !self.survey.properties.contains(key)
            && !self.survey.strings.contains(key)
            && !is_shown()
        {
            self.report_name(site, problem);
        }
    }

    fn counter(&mut self, name: &str, site: Site, holders: &[Holder]) {
        self.note_name(name, site, &[NameKind::Property]);
        let known = self
            .rules
            .properties
            .iter()
            .filter(|property| holders.is_empty() || holders.contains(&property.holder));
        if !known.clone().any(|property| fold(&property.name) == fold(name)) {
            self.report_name(
                site,
                Problem::unknown("property", name, known.map(|property| &property.name)),
            );
        }
    }

    /// What a buff or an aura does to one of `holders`.
    pub(super) fn changes(&mut self, value: &Type<'a>, slot: Slot<'a>, holders: &[Holder]) {
        let rules = self.rules;
        match value {
            Type::Array(_) | Type::OneOf(_) => {
                self.each_part(value, slot, |checker, item, slot| {
                    checker.changes(item, slot, holders)
                })
            }
            Type::Literal(..) => self.expect(value, Slot { param: Param::Keyword, ..slot }),
            Type::Closure(closure) if self.arity(closure) == 0 => {
                let result = self.apply(closure, &[], When::Reading);
                if !matches!(result, Type::Closure(_)) {
                    self.changes(&result, slot, holders);
                }
            }
            Type::Map(keys, amounts) => {
                for ((key, site), amount) in keys.iter().zip(&amounts.items) {
                    self.note_change(key, *site);
                    let name = rules.words.value(key);
                    if rules.names_layer(&name) {
                        if let &Type::Literal(layer, site) = amount
                            && let Err(problem) = rules.find_layer(&rules.words.value(layer))
                        {
                            self.report_name(site, problem);
                        }
                        continue;
                    }
                    let holders = if holders.is_empty() { &Holder::ALL } else { holders };
                    if rules.named(key).keyword.is_none()
                        && !holders.iter().any(|&holder| {
                            rules.named(key).property[holder as usize].is_some()
                                && rules.find_stat(holder, &name).is_ok()
                        })
                    {
                        rules
                            .find_stat(holders[0], &name)
                            .map_or_else(|problem| self.report_name(*site, problem), drop);
                    }
                    match amount {
                        Type::Closure(closure) => drop(self.call_closure(
                            closure,
                            slot.user,
                            &[Type::Entity],
                            When::Reading,
                        )),
                        Type::Literal(_, site) => self
                            .report(*site, format!("`{key}` needs a number, but this is a string")),
                        _ => {}
                    }
                }
            }
            _ => {}
        }
    }
}

/// The arguments for which a closure that takes nothing is called, to read their value.
#[rustfmt::skip]
const COMPUTED: &[Param] = &[
    Param::Number, Param::Text, Param::Prompt, Param::Flag, Param::Filter, Param::Cards, Param::Card,
    Param::CardName, Param::CardNames, Param::Player, Param::Zone, Param::Event, Param::Stage, Param::Hook,
    Param::Ability, Param::Period,    Param::Duration, Param::EffectName, Param::Keywords, Param::KeywordOrEffect, Param::PileEnd,
    Param::Source, Param::Options, Param::Price, Param::Data,
];
