//! Declarations and their builder methods. The linker sees only the chains that ran, and no closure's
//! insides; this sees every chain, and tells each closure what it will be given.

use std::rc::Rc;

use super::arguments::Slot;
use super::types::{Builder, Closure, Type};
use super::{Checker, When};
use crate::error::Problem;
use crate::kernel::rules::{Holder, TypeId};
use crate::script::declare::{self, ABILITY_METHODS, CARD_METHODS, DECLARATIONS, Method};
use crate::script::language::{Kind, Node};
use crate::script::verbs::{Param, Signature, signature};

impl<'a> Checker<'a> {
    pub(super) fn declaration(
        &mut self,
        name: &'a str,
        node: &'a Node,
        args: &[Type<'a>],
    ) -> Type<'a> {
        if matches!(self.frame.when, When::Playing | When::Reading) {
            let message = format!("`{name}` declares something, so it cannot run during a game");
            self.report(
                node.site,
                Problem::with_help(message, "move it to the top level of a file"),
            );
            return Type::Any;
        }
        let is_card = self.program.type_builders.contains(name) && name != "effect";
        let known = DECLARATIONS.iter().find(|(known, ..)| *known == name && !is_card);
        let mut builder = Builder { name, head: node, params: Vec::new() };
        self.builder_arguments(
            &mut builder,
            (name, known.map_or(signature!("name"), |known| known.1)),
            node,
            args,
        );
        Type::Builder(Rc::new(builder))
    }

    pub(super) fn builder_method(
        &mut self,
        builder: &Rc<Builder<'a>>,
        name: &'a str,
        node: &'a Node,
        args: &[Type<'a>],
    ) -> Type<'a> {
        let mut builder = (**builder).clone();
        match self.method_signature(&builder, name, args.len()) {
            Ok(signature) => self.builder_arguments(&mut builder, (name, signature), node, args),
            Err(problem) => {
                self.record(node.site, problem);
                self.spoil(&builder, node);
            }
        }
        if declare::declares_card(self.program, builder.name) {
            args.iter().for_each(|value| self.attribute_value(name, value));
        }
        Type::Builder(Rc::new(builder))
    }

    /// A declaration that lacks one of its calls is not blamed for what that call would have done.
    fn spoil(&mut self, builder: &Builder, call: &Node) {
        let is_card =
            declare::declares_card(self.program, builder.name) && builder.head.site != call.site;
        if !is_card {
            self.findings.explained.insert(builder.head.site);
        }
        let arguments =
            call.children.iter().skip(usize::from(matches!(call.kind, Kind::Method(_))));
        let head = builder.head.children.iter().filter(|_| builder.name != "patch");
        for node in head.chain(arguments.filter(|_| !is_card)) {
            node.walk(&mut |node| {
                if let Kind::Str(name) = &node.kind {
                    self.findings.lost_names.push(name.to_string());
                }
            });
        }
    }

    pub(super) fn card_methods(&self) -> impl Iterator<Item = &'static Method> + use<> {
        let shorthands = self.program.module.into_iter().flat_map(|module| module.shorthands);
        shorthands.map(|shorthand| &shorthand.method).chain(ABILITY_METHODS).chain(CARD_METHODS)
    }

    pub(super) fn method_signature(
        &self,
        builder: &Builder,
        name: &str,
        count: usize,
    ) -> Result<Signature, Problem> {
        let rules = self.rules;
        if !declare::declares_card(self.program, builder.name) {
            let methods = DECLARATIONS
                .iter()
                .find(|(known, ..)| *known == builder.name)
                .map_or(&[][..], |known| known.2);
            let found = methods.iter().find(|(known, _)| *known == name).map(|method| method.1);
            return found.ok_or_else(|| {
                Problem::unknown(
                    &format!("method of `{}`", builder.name),
                    name,
                    methods.iter().map(|method| method.0),
                )
            });
        }
        let meaning = rules.named(name);
        match self
            .card_methods()
            .find(|(known, _)| *known == name && !declare::is_taken(rules, name))
        {
            Some(method) => Ok(method.1),
            None if meaning.keyword.is_some() && count == 0 => Ok(signature!("")),
            None if meaning.hook.is_some() => Ok(signature!("effect")),
            None if meaning.property[Holder::Card as usize].is_some() => Ok(signature!("value")),
            None if meaning.keyword.is_some() => Ok(signature!("")),
            None => {
                let kind = self.kind_of(builder).unwrap_or(TypeId::EFFECT);
                let what = if ["patch", "behaviour"].contains(&builder.name) {
                    "method of a card".to_owned()
                } else {
                    format!("method of a {}", rules[kind].name).replace("a effect", "an effect")
                };
                Err(Problem::unknown(&what, name, declare::method_names(self.program, rules, kind)))
            }
        }
    }

    /// The type of the card that it declares or patches.
    pub(super) fn kind_of(&self, builder: &Builder) -> Option<TypeId> {
        let rules = self.rules;
        match builder.head.children.first().map(|first| &first.kind) {
            Some(Kind::Str(card)) if builder.name == "patch" => {
                rules.named(card).card.map(|card| rules[card].kind)
            }
            _ => rules.named(builder.name).kind,
        }
    }

    pub(super) fn is_builder_method(&self, name: &str) -> bool {
        let meaning = self.rules.named(name);
        meaning.keyword.is_some()
            || meaning.hook.is_some()
            || meaning.property[Holder::Card as usize].is_some()
            || declare::is_builder_method(name)
            || self.card_methods().any(|method| method.0 == name)
    }

    pub(super) fn builder_methods(&self) -> Vec<String> {
        let kinds = (0..self.rules.types.len()).map(|index| TypeId(index as u8));
        let general = DECLARATIONS
            .iter()
            .flat_map(|declaration| declaration.2)
            .map(|method| method.0.to_owned());
        kinds
            .flat_map(|kind| declare::method_names(self.program, self.rules, kind))
            .chain(general)
            .collect()
    }

    fn builder_arguments(
        &mut self,
        builder: &mut Builder<'a>,
        (user, signature): (&'a str, Signature),
        node: &'a Node,
        args: &[Type<'a>],
    ) {
        self.note_declared(builder, node, user, args);
        if let Err(problem) = signature.fits(user, args.len()) {
            self.record(node.site, problem);
            return self.spoil(builder, node);
        }
        let nodes = &node.children[node.children.len() - args.len()..];
        let is_card = self.program.type_builders.contains(builder.name)
            || ["patch", "behaviour"].contains(&builder.name);
        let outer = (
            std::mem::replace(&mut self.keeping, true),
            std::mem::replace(&mut self.frame.on_card, is_card),
        );
        let (is_trigger, mut subject) = (signature.first() == Some(Param::Event), Type::Entity);
        let params = match (builder.name, user, args.len()) {
            // Its last bound is given before its first word is.
            ("action", "cards", 3) => vec![Param::Filter, Param::Number, Param::Number],
            _ => signature.assign(args.len()),
        };
        for ((param, arg), node) in params.into_iter().zip(args).zip(nodes) {
            let slot = Slot { param, user, site: node.site };
            match (param, arg) {
                (Param::Effect, Type::Closure(closure)) if is_trigger => {
                    drop(self.apply(closure, &[subject.clone(), Type::Entity], When::Playing))
                }
                (Param::Effect, Type::Closure(closure)) => {
                    drop(self.apply(closure, &[], When::Playing))
                }
                (
                    Param::Closure | Param::Condition | Param::Options | Param::Number,
                    Type::Closure(closure),
                ) => self.kept_closure(builder, user, closure),
                (Param::Condition, _) => self.expect(arg, Slot { param: Param::Filter, ..slot }),
                (Param::Changes, _) => self.changes(arg, slot, subject.holders()),
                (Param::Options, _) => {}
                _ => self.expect(arg, slot),
            }
            if param == Param::Filter {
                subject = self.matched_by(arg, !is_trigger);
            }
        }
        (self.keeping, self.frame.on_card) = outer;
        if builder.name == "action" {
            builder.params.extend(match user {
                "card" => Some(subject),
                "cards" => Some(Type::list(subject)),
                "number" => Some(Type::Int),
                "cell" => Some(Type::Cell),
                "option" => Some(Type::Any),
                _ => None,
            });
        }
    }

    /// Reads a closure that is no card's effect, with what the engine will give it.
    fn kept_closure(&mut self, builder: &Builder<'a>, user: &str, closure: &Closure<'a>) {
        // Only a move that is written as one chain has all of its arguments here.
        let params = if builder.head.site.file == closure.site.file && closure.in_place {
            &builder.params[..]
        } else {
            &[]
        };
        let (args, when) = match (builder.name, user) {
            ("action", "run") => (params.to_vec(), When::Playing),
            ("action", "waives") | ("bot", _) => (vec![], When::Reading),
            ("action", "requires" | "option" | "cards" | "number") => {
                (params.to_vec(), When::Reading)
            }
            ("deck_rules", "requires") => (vec![Type::list(Type::Printed)], When::Reading),
            ("final_score" | "measure", _) | (_, "private_status") => {
                (vec![Type::Player], When::Reading)
            }
            ("rounds", _) | (_, "stage" | "setup" | "sandbox") => (vec![], When::Playing),
            (_, "evaluation" | "player_status") => (vec![Type::Player], When::Reading),
            (_, "face" | "card_look" | "discount" | "cost") => (vec![Type::Card], When::Reading),
            (_, "computed" | "targeting") => (vec![Type::Entity], When::Reading),
            (_, "status" | "done_when" | "requires") => (vec![], When::Reading),
            _ => (vec![], When::Unknown),
        };
        self.apply(closure, &args, when);
    }

    /// A value for an attribute that lists its values, or that names a card.
    fn attribute_value(&mut self, attribute: &'a str, value: &Type<'a>) {
        let rules = self.rules;
        let Some(id) = rules.named(attribute).property[Holder::Card as usize] else { return };
        let names_card =
            self.program.module.is_some_and(|module| module.card_attributes.contains(&attribute));
        match value {
            _ if self.card_methods().any(|method| method.0 == attribute) => {}
            &Type::Literal(_, site) if names_card => {
                self.expect(value, Slot { param: Param::CardName, user: attribute, site })
            }
            &Type::Literal(text, site) if !rules[id].values.is_empty() => {
                self.note_value(text, site, id);
                if let Err(problem) = declare::attribute_value(rules, id, &rules.words.value(text))
                {
                    self.report(site, problem);
                }
            }
            Type::Array(group) if !rules[id].values.is_empty() => {
                group.items.iter().for_each(|item| self.attribute_value(attribute, item))
            }
            _ => {}
        }
    }
}
