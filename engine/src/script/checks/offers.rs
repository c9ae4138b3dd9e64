//! What could stand where an editor's cursor is. The text has [`CURSOR`] there, as a name or a string.

use super::arguments::Slot;
use super::types::{Sort, Type};
use super::{Checker, NameKind, When};
use crate::kernel::rules::{Holder, TypeId};
use crate::script::declare::{self, DECLARATIONS, HOLDERS, SHOWN, VISIBILITIES};
use crate::script::language::Node;
use crate::script::verbs::access::{CELL_FIELDS, EVENT_FIELDS, property_names};
use crate::script::verbs::past::PERIODS;
use crate::script::verbs::{PILE_ENDS, Param, Role, written_name};

pub const CURSOR: &str = "zz_the_cursor";

/// Of Rhai's hundreds of functions, those that cards have a use for.
const ARRAY_METHODS: &[&str] = &[
    "len", "is_empty", "contains", "map", "filter", "find", "some", "all", "reduce", "index_of",
    "push", "pop", "sort", "reverse", "extract",
];

impl<'a> Checker<'a> {
    pub(super) fn offer(
        &mut self,
        kind: NameKind,
        names: impl IntoIterator<Item = impl Into<String>>,
    ) {
        if let Some(notes) = &mut self.notes {
            notes.offers.extend(names.into_iter().map(|name| (name.into(), kind, false)));
        }
    }

    pub(super) fn offer_names(&mut self, text: &str, kinds: &[NameKind]) {
        for &kind in kinds.iter().filter(|_| text == CURSOR) {
            self.offer(kind, kind.names(self.rules));
        }
    }

    pub(super) fn offer_words(&mut self, text: &str, param: Param) {
        let rules = self.rules;
        match param {
            _ if text != CURSOR => {}
            Param::Period => self.offer(NameKind::Word, PERIODS.map(|it| it.0)),
            Param::PileEnd | Param::Spot => self.offer(NameKind::Word, PILE_ENDS),
            Param::Holder => self.offer(NameKind::Word, HOLDERS.map(|it| it.0)),
            Param::Visibility => self.offer(NameKind::Word, VISIBILITIES.map(|it| it.0)),
            Param::Shown => self.offer(NameKind::Word, SHOWN.map(|it| it.0)),
            Param::Player => self.offer(NameKind::Word, &rules.player_names),
            _ => {}
        }
    }

    pub(super) fn offer_filter_words(&mut self, text: &str) {
        let (rules, Some(notes)) = (self.rules, self.notes.as_mut().filter(|_| text == CURSOR))
        else {
            return;
        };
        notes.is_in_filter = true;
        for word in rules.filter_vocabulary() {
            let kind = NameKind::IN_FILTERS.iter().find_map(|kind| kind.of(rules, word));
            self.offer(kind.unwrap_or(NameKind::FilterWord), [word]);
        }
        let numbers =
            rules.properties.iter().filter(|it| it.holder != Holder::Game && it.slot().is_some());
        self.offer(NameKind::Property, numbers.filter(|it| !it.silent).map(|it| &it.name));
        self.offer_names(text, &[NameKind::Card]);
    }

    /// Where a variable or a call would start.
    pub(super) fn offer_beginnings(&mut self, name: &str) {
        if name != CURSOR {
            return;
        }
        let (program, when) = (self.program, self.frame.when);
        let variables = self.frame.variables.iter().map(|variable| variable.name);
        let variables: Vec<&str> = variables.chain(self.frame.hidden.iter().copied()).collect();
        self.offer(NameKind::Variable, variables);
        self.offer(NameKind::Constant, program.constants.keys().map(|name| name.as_str()));
        let functions = program.bodies.iter().filter(|body| !body.is_closure());
        self.offer(NameKind::Function, functions.map(|body| body.name.as_str()));
        let fits = |role| match when {
            When::Loading => !matches!(role, Role::Reads | Role::Acts),
            When::Reading => !matches!(role, Role::Acts | Role::Plans),
            When::Playing | When::Unknown => true,
        };
        let verbs = program
            .verbs()
            .filter(|it| fits(it.role) && it.signature.first() != Some(Param::Chain));
        self.offer(NameKind::Verb, verbs.map(|verb| written_name(verb.name)));
        if when != When::Loading {
            self.offer(NameKind::Pronoun, ["me", "you", "foe", "game", "event", "p1", "p2"]);
        }
        if matches!(when, When::Loading | When::Unknown) {
            self.offer(NameKind::Declaration, program.declaration_names());
        }
    }

    /// After a dot.
    pub(super) fn offer_members(&mut self, receiver: &Type<'a>, name: &str) {
        if name != CURSOR {
            return;
        }
        let (rules, program) = (self.rules, self.program);
        let first_offer = self.notes.as_ref().map_or(0, |notes| notes.offers.len());
        let holders: &[Holder] = match receiver {
            Type::Builder(builder) if declare::declares_card(program, builder.name) => {
                let kind = self.kind_of(builder).unwrap_or(TypeId::EFFECT);
                return self.offer(NameKind::Method, declare::method_names(program, rules, kind));
            }
            Type::Builder(builder) => {
                let methods =
                    DECLARATIONS.iter().filter(|it| it.0 == builder.name).flat_map(|it| it.2);
                return self.offer(NameKind::Method, methods.map(|method| method.0));
            }
            Type::Event => {
                let details: Vec<&str> = self.survey.details.iter().flatten().copied().collect();
                return self.offer(NameKind::Property, EVENT_FIELDS.into_iter().chain(details));
            }
            Type::Cell => return self.offer(NameKind::Property, CELL_FIELDS),
            Type::Map(keys, _) => {
                return self.offer(NameKind::Word, keys.iter().map(|key| key.0.as_str()));
            }
            Type::List(_) | Type::Array(_) => {
                return self.offer(NameKind::Method, ARRAY_METHODS.iter().copied());
            }
            Type::Printed => &[Holder::Card],
            Type::Any | Type::OneOf(_) => &Holder::ALL,
            other => other.holders(),
        };
        for name in holders.iter().flat_map(|&holder| property_names(rules, holder)) {
            let kinds = [NameKind::Property, NameKind::Zone, NameKind::Keyword];
            let kind = kinds.iter().find_map(|kind| kind.of(rules, &name));
            self.offer(kind.unwrap_or(NameKind::Property), [name]);
        }
        let takes_it = |first| match receiver.sort() {
            Some(Sort::Card | Sort::Entity) => matches!(first, Param::Card | Param::Cards),
            Some(Sort::Player) => first == Param::Player,
            None => first == Param::Chain,
            Some(_) => false,
        };
        let verbs = program.verbs().filter(|verb| verb.signature.first().is_some_and(takes_it));
        self.offer(NameKind::Verb, verbs.map(|verb| written_name(verb.name)));
        // A function is read once knowing nothing of its arguments, and again for each call.
        let is_guess = matches!(receiver, Type::Any | Type::OneOf(_));
        let offers = self.notes.iter_mut().flat_map(|notes| &mut notes.offers[first_offer..]);
        offers.for_each(|offer| offer.2 = is_guess);
    }

    /// A call that is being typed lacks its later arguments, so each number of them is tried.
    pub(super) fn offer_for_call(&mut self, name: &str, node: &'a Node, args: &[Type<'a>]) {
        let receiver = args.first().filter(|_| node.is_link());
        match receiver {
            Some(receiver) => self.offer_members(receiver, name),
            None => self.offer_beginnings(name),
        }
        let Some(index) = args.iter().position(holds_cursor) else { return };
        let skipped = usize::from(receiver.is_some());
        let (signature, place) =
            match (receiver, self.program.find(name, None), self.verbs.get(name)) {
                (_, Some(id), _) => {
                    return drop(self.call_function(id, &args[skipped..], node.site));
                }
                (Some(Type::Builder(builder)), ..) => {
                    (self.method_signature(builder, name, 1).ok(), index.saturating_sub(1))
                }
                (None, ..)
                    if self.frame.when == When::Loading && self.program.is_declaration(name) =>
                {
                    (DECLARATIONS.iter().find(|it| it.0 == name).map(|it| it.1), index)
                }
                (.., verb) => (verb.map(|verb| verb.signature), index),
            };
        let given = args.len() - (index - place);
        for signature in signature.iter() {
            for count in signature.arities().filter(|&count| count >= given).take(3) {
                let slot =
                    Slot { param: signature.assign(count)[place], user: "", site: node.site };
                match slot.param {
                    Param::Changes => self.changes(&args[index], slot, &[]),
                    Param::Condition => {
                        self.expect(&args[index], Slot { param: Param::Filter, ..slot })
                    }
                    _ => self.expect(&args[index], slot),
                }
            }
        }
    }
}

fn holds_cursor(value: &Type) -> bool {
    match value {
        Type::Literal(text, _) => *text == CURSOR,
        Type::Map(keys, _) => keys.iter().any(|key| key.0 == CURSOR),
        Type::Array(group) => group.items.iter().any(holds_cursor),
        _ => false,
    }
}
