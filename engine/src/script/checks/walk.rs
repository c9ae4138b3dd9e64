//! Statements, expressions and variables.

use super::types::{Group, Sort, Type, Variable};
use super::{Checker, Frame, When};
use crate::error::Problem;
use crate::script::language::{Bound, Kind, Node};
use crate::script::verbs::access::Pronoun;

impl<'a> Checker<'a> {
    /// Checks a node and all within it, and gives what is known of its value.
    pub(super) fn read(&mut self, node: &'a Node) -> Type<'a> {
        self.fuel = self.fuel.saturating_sub(1);
        stacker::maybe_grow(1 << 17, 1 << 21, || self.read_node(node))
    }

    pub(super) fn read_all(&mut self, nodes: &'a [Node]) -> Vec<Type<'a>> {
        nodes.iter().map(|node| self.read(node)).collect()
    }

    fn read_node(&mut self, node: &'a Node) -> Type<'a> {
        let (children, may_be_missing) =
            (&node.children[..], std::mem::take(&mut self.may_be_missing));
        match &node.kind {
            Kind::Unit => Type::Unit,
            Kind::Bool(_) => Type::Bool,
            Kind::Int(number) => Type::Number(*number, node.site),
            Kind::Str(text) => Type::Literal(text, node.site),
            Kind::Interpolated => (self.read_all(children), Type::Str).1,
            Kind::Array => Group::of(self.read_all(children)).map_or(Type::Any, Type::Array),
            Kind::Map(keys) => Group::of(self.read_all(children))
                .map_or(Type::Any, |values| Type::Map(keys, values)),
            Kind::Variable(name) | Kind::Global(name) => self.variable(name, node),
            Kind::Closure(body) => self.closure(*body, node.site),
            Kind::Call(name) | Kind::Borrowing(name) | Kind::Method(name) => self.call(name, node),
            Kind::Property(name) => match self.receiver(node, name) {
                receiver
                    if (may_be_missing || matches!(children[0].kind, Kind::Optional))
                        && receiver.may_be_map()
                        && !self.is_slip_for_property(&receiver, name) =>
                {
                    Type::Any
                }
                receiver => self.property(&receiver, name, node.site),
            },
            Kind::Index => match (self.read(&children[0]), self.read(&children[1])) {
                (receiver, _) if may_be_missing && receiver.may_be_map() => Type::Any,
                (receiver, index) => self.index(&receiver, &index),
            },
            Kind::Optional => self.read_tested(&children[0]),
            Kind::Qualified(name) => {
                self.record(
                    node.site,
                    format!("scripts have no modules, so `{name}` means nothing").into(),
                );
                Type::Any
            }
            Kind::And | Kind::Or => {
                children.iter().for_each(|operand| self.condition(operand));
                Type::Bool
            }
            Kind::Coalesce => {
                children.iter().for_each(|operand| drop(self.read_tested(operand)));
                Type::Any
            }
            Kind::Block => {
                self.scoped(|checker| checker.read_all(children).pop().unwrap_or(Type::Unit))
            }
            Kind::If => {
                self.condition(&children[0]);
                Type::one_of(self.read_all(&children[1..]))
            }
            Kind::While | Kind::Do { .. } => {
                self.condition(&children[0]);
                (self.read(&children[1]), Type::Any).1
            }
            Kind::For(_, counter) => self.scoped(|checker| {
                let item = match (checker.read(&children[0]), &children[0].kind) {
                    (_, Kind::Call(range)) if range == ".." || range == "..=" => Type::Int,
                    (items, _) => items.item(),
                };
                if let Bound::Variable(id) = node.bound {
                    checker.declare(id, item);
                    counter.iter().for_each(|_| checker.declare(id + 1, Type::Int));
                }
                (checker.read(&children[1]), Type::Any).1
            }),
            Kind::Let { .. } => {
                match (self.read(&children[0]), &node.bound) {
                    (value, &Bound::Constant(id)) => self.constants.extend([(id, value)]),
                    (value, &Bound::Variable(id)) => self.declare(id, value),
                    _ => {}
                }
                Type::Unit
            }
            Kind::Assign(operator) => (self.assignment(node, operator.is_some()), Type::Unit).1,
            Kind::Literal(_) | Kind::This | Kind::Continue => Type::Any,
            Kind::Break | Kind::Return | Kind::Throw => (self.read_all(children), Type::Any).1,
            Kind::Switch(_) => {
                self.read(&children[0]);
                self.pass_test(&children[0]);
                (self.read_all(&children[1..]), Type::Any).1
            }
            Kind::Try(_) => self.scoped(|checker| {
                checker.read(&children[0]);
                if let Bound::Variable(id) = node.bound {
                    checker.declare(id, Type::Any);
                }
                (checker.read(&children[1]), Type::Any).1
            }),
        }
    }

    /// Reads what stands before the dot of a property.
    fn receiver(&mut self, property: &'a Node, name: &str) -> Type<'a> {
        let receiver = self.read(&property.children[0]);
        self.note_property(&receiver, name, property.site);
        receiver
    }

    /// Reads a value that is then tested for `()`.
    pub(super) fn read_tested(&mut self, node: &'a Node) -> Type<'a> {
        self.may_be_missing = true;
        self.read(node)
    }

    fn scoped(&mut self, body: impl FnOnce(&mut Self) -> Type<'a>) -> Type<'a> {
        let outer = self.frame.variables.len();
        let value = body(self);
        self.frame.variables.truncate(outer);
        value
    }

    pub(super) fn declare(&mut self, id: u32, value: Type<'a>) {
        let variable = self.program.variable(id);
        let name = variable.name.as_str();
        let is_handle = value.sort().is_some_and(Sort::is_entity);
        let value = match value {
            Type::Builder(_) => value,
            _ if variable.reassigned || variable.altered && !is_handle => Type::Any,
            value => value,
        };
        self.frame.variables.push(Variable { name, value, outside_game: false });
    }

    pub(super) fn local(&self, name: &str) -> Option<&Variable<'a>> {
        self.frame.variables.iter().rfind(|variable| variable.name == name)
    }

    fn variable(&mut self, name: &'a str, node: &Node) -> Type<'a> {
        self.offer_beginnings(name);
        let value = match (&node.bound, self.local(name)) {
            (Bound::Pronoun(Pronoun::Me), _) if self.frame.on_card => Type::Card,
            (Bound::Pronoun(Pronoun::Me), _) => Type::Entity,
            (Bound::Pronoun(Pronoun::Game), _) => Type::Game,
            (Bound::Pronoun(Pronoun::Event), _) => Type::Event,
            (Bound::Pronoun(_), _) => Type::Player,
            (Bound::Variable(_) | Bound::Constant(_), Some(variable))
                if matches!(node.kind, Kind::Variable(_)) =>
            {
                variable.value.clone()
            }
            (&Bound::Constant(id), _) => self.constant(id),
            (Bound::Nothing, _) if !self.survey.tests_variables => {
                (self.unknown_variable(name, node), Type::Any).1
            }
            _ => Type::Any,
        };
        value.passed_on()
    }

    /// A constant that has not come up yet is read out of turn.
    fn constant(&mut self, id: u32) -> Type<'a> {
        if let Some(value) = self.constants.get(&id) {
            return value.clone();
        }
        let Some(&node) = self.survey.constants.get(&id) else { return Type::Any };
        self.constants.insert(id, Type::Any);
        let outer =
            (std::mem::take(&mut self.frame), std::mem::replace(&mut self.looking_ahead, true));
        let value = self.read(node);
        (self.frame, self.looking_ahead) = outer;
        self.constants.insert(id, value.clone());
        value
    }

    fn unknown_variable(&mut self, name: &str, node: &Node) {
        if self.looking_ahead {
            return;
        }
        let Frame { variables, hidden, .. } = &self.frame;
        let known = variables.iter().map(|variable| variable.name).chain(hidden.iter().copied());
        let constants = self.program.constants.keys().map(|name| name.as_str());
        let known = known.chain(constants).chain(["me", "you", "foe", "game", "event"]);
        let help = match crate::text::suggest(name, known) {
            _ if self.survey.top_level_variables.contains(name) => {
                "functions and other files see a top-level `const`, but not a `let`".to_owned()
            }
            Some(near) => format!("did you mean `{near}`?"),
            None => "declare it with `let`, or put it in quotes if it is a word".to_owned(),
        };
        // A closure looks for what it captures as soon as it is made.
        self.findings.stopped.insert(self.statement);
        self.record(node.site, Problem::unheard_of("name", name).helped(Some(help)));
    }

    fn condition(&mut self, test: &'a Node) {
        let value = self.read(test);
        self.expect_flag(&value, test.site);
        self.pass_test(test);
    }

    /// What follows a test may rely on it, so what was known of the values it tests no longer holds.
    fn pass_test(&mut self, test: &'a Node) {
        match &test.kind {
            Kind::Variable(name) if Pronoun::parse(name).is_none() => {
                self.frame.guarded = true;
                if self.local(name).is_none_or(|variable| variable.value.is_written()) {
                    let outside_game =
                        self.local(name).is_some_and(|variable| variable.outside_game);
                    let is_known =
                        self.local(name).is_some() || self.program.constants.contains_key(name);
                    let forgotten = Variable { name, value: Type::Any, outside_game };
                    match self.frame.variables.iter_mut().rfind(|variable| variable.name == name) {
                        Some(variable) => *variable = forgotten,
                        None if is_known => self.frame.variables.push(forgotten),
                        None => {}
                    }
                }
            }
            Kind::Property(_) if matches!(&test.children[0].kind, Kind::Variable(name) if Pronoun::parse(name).is_none()) =>
            {
                self.frame.guarded = true;
            }
            Kind::Closure(..) => self.frame.guarded = true,
            // Their operands were tests in their own right.
            Kind::And | Kind::Or => {}
            _ => test.children.iter().for_each(|child| self.pass_test(child)),
        }
    }

    fn assignment(&mut self, node: &'a Node, is_compound: bool) {
        let (place, value) = (&node.children[0], self.read(&node.children[1]));
        self.check_not_kept(place);
        match &place.kind {
            Kind::Property(name) => {
                let receiver = self.receiver(place, name);
                if is_compound || !matches!(receiver, Type::Any | Type::Map(..) | Type::OneOf(_)) {
                    let held = self.property(&receiver, name, place.site);
                    self.set_property(&receiver, name, place.site, (&held, &value));
                }
            }
            Kind::Variable(name) if Pronoun::parse(name).is_some() => {
                self.report(place.site, format!("`{name}` cannot be given another value"));
            }
            _ => drop(self.read(place)),
        }
    }

    /// Reports a change to a variable that a card's closure took from outside the game.
    pub(super) fn check_not_kept(&mut self, mut place: &'a Node) {
        let Some(name) = place.root_variable() else { return };
        let is_kept = match self.local(name) {
            Some(variable) => variable.outside_game,
            None => matches!(place.root().bound, Bound::Constant(_)),
        };
        if is_kept && matches!(self.frame.when, When::Playing | When::Reading) {
            while let Some(receiver) = place.children.first() {
                place = receiver;
            }
            self.findings.stopped.insert(self.statement);
            self.record(place.site, crate::script::runtime::errors::changes_captured(name));
        }
    }
}
