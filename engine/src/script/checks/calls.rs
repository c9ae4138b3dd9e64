//! Finds what a call or a method means, and counts its arguments.

use super::types::{Sort, Type};
use super::{Checker, When, standard};
use crate::error::Problem;
use crate::kernel::rules::{Holder, StageBody};
use crate::script::language::{Bound, Kind, Node};
use crate::script::verbs::written_name;
use crate::script::verbs::{Gives, Param, Role, Verb, crossed_bounds};
use crate::text::counted;

/// Rhai's functions that are called only to change their first argument.
const CHANGERS: &[&str] = &[
    "append", "clear", "drain", "insert", "mixin", "pop", "push", "remove", "retain", "set",
    "shift", "splice", "truncate",
];

impl<'a> Checker<'a> {
    pub(super) fn call(&mut self, name: &'a str, node: &'a Node) -> Type<'a> {
        let (program, when) = (self.program, self.frame.when);
        let (count, is_method) = (node.children.len(), matches!(node.kind, Kind::Method(_)));
        let (function, verb) = match node.bound {
            Bound::Function(id) | Bound::Borrowing(id, _) => (Some(id), None),
            Bound::Verb(verb) => (None, Some(verb)),
            _ => (None, None),
        };
        let declares = !is_method && function.is_none() && program.is_declaration(name);
        let verb = verb.filter(|_| function.is_none() && !(declares && when == When::Loading));
        if let Some(verb) = verb.filter(|verb| {
            !is_method && when == When::Loading && matches!(verb.role, Role::Reads | Role::Acts)
        }) {
            let caller =
                self.frame.caller.filter(|caller| caller.line > 0 && self.frame.in_function);
            self.report(
                caller.unwrap_or(node.site),
                caller.map_or(verb.too_early(), |_| too_early_within(verb)),
            );
            self.frame.when = When::Playing;
        }
        let is_unit_test = (name == "==" || name == "!=")
            && node.children.iter().any(|side| matches!(side.kind, Kind::Unit));
        let args: Vec<Type> = match is_unit_test || name == "type_of" {
            true => node.children.iter().map(|side| self.read_tested(side)).collect(),
            false => self.read_all(&node.children),
        };
        self.note_call(name, node, &args);
        let outer = std::mem::replace(&mut self.call, node.site);
        let result = match (args.first(), function, verb) {
            _ if standard::is_operator(name) => self.operator(name, node, &args),
            (_, Some(id), _) => self.call_function(id, &args[usize::from(is_method)..], node.site),
            (Some(Type::Builder(builder)), ..) if is_method => {
                self.builder_method(builder, name, node, &args[1..])
            }
            // A receiver that could be anything could be a declaration, or a map that holds a closure.
            (Some(Type::Any | Type::OneOf(_)), ..)
                if is_method
                    && when != When::Playing
                    && when != When::Reading
                    && self.is_builder_method(name) =>
            {
                Type::Any
            }
            (Some(Type::Any | Type::OneOf(_) | Type::Map(..)), ..)
                if is_method && self.survey.keys.contains(name) =>
            {
                Type::Any
            }
            // A function may be declared for one type of `this`.
            (_, None, None)
                if is_method
                    && program.overloads(name).any(|id| program.body(id).this_type.is_some()) =>
            {
                Type::Any
            }
            (.., Some(_)) if standard::takes(name, count) || declares && when == When::Unknown => {
                Type::Any
            }
            (.., Some(verb)) => self.verb(verb, node, &args),
            _ if declares && (when == When::Loading || !self.verbs.contains_key(name)) => {
                self.declaration(name, node, &args)
            }
            _ if declares && when == When::Unknown => Type::Any,
            _ if standard::takes(name, count) => self.standard(name, node, &args),
            _ => {
                let problem = self.no_such_function(name, node, args.first());
                self.record(node.site, problem);
                Type::Any
            }
        };
        (self.call, self.frame.when) = (outer, when);
        result
    }

    fn verb(&mut self, verb: &'static Verb, node: &'a Node, args: &[Type<'a>]) -> Type<'a> {
        let name = written_name(verb.name);
        let is_link = verb.signature.first() == Some(Param::Chain)
            || name == "shuffle" && matches!(args.first(), Some(Type::Any));
        if self.frame.when == When::Reading
            && matches!(verb.role, Role::Acts | Role::Plans)
            && !is_link
        {
            self.report_acting(&format!("`{name}`"), node.site);
        }
        let subject = self.verb_arguments(verb, node, args);
        if let ("ask_cards" | "ask_number", &[.., Type::Number(min, _), Type::Number(max, _)]) =
            (name, args)
            && min > max
        {
            self.report(node.site, crossed_bounds(name, min, max));
        }
        if name == "then" || name == "then_each" {
            self.stage_arguments(node, args);
        }
        let first = args.first().unwrap_or(&Type::Any);
        match verb.gives {
            Gives::Always(shape) => Type::of(shape),
            // Given straight to a hook, it only stands for what it will do.
            Gives::Picks
                if verb.role == Role::Plans
                    && self.frame.when != When::Playing
                    && args.len() > 1 =>
            {
                Type::Any
            }
            Gives::Picks => match self.asks_for_several(first) {
                Some(true) => Type::list(subject),
                Some(false) => subject,
                None => Type::Any,
            },
            Gives::Matches => Type::list(subject),
            Gives::Made if matches!(first, Type::Literal(..)) => Type::Card,
            Gives::Made => Type::Any,
            Gives::Option => {
                let params = verb.signature.assign(args.len());
                let options =
                    params.into_iter().zip(args).find(|(param, _)| *param == Param::Options);
                options
                    .filter(|(_, options)| is_words(options))
                    .map_or(Type::Any, |(_, options)| options.item())
            }
        }
    }

    /// A function that acts is blamed on the call that should not have been made.
    pub(super) fn report_acting(&mut self, what: &str, site: crate::kernel::rules::Site) {
        let help = "filters, conditions and computed values may only read";
        match self.frame.caller.filter(|caller| caller.line > 0 && self.frame.in_function) {
            Some(caller) if !self.reported.contains(&site) => {
                let message = format!(
                    "this call would change the game, with {what}, which is not allowed here"
                );
                self.report(caller, Problem::with_help(message, help));
            }
            _ => self.report(
                site,
                Problem::with_help(
                    format!("{what} would change the game, which is not allowed here"),
                    help,
                ),
            ),
        }
    }

    fn stage_arguments(&mut self, node: &Node, args: &[Type]) {
        let Type::Literal(name, _) = args[0] else { return };
        let Some(id) = self.rules.named(name).stage else { return };
        let StageBody::Script(body) = &self.rules[id].body else { return };
        let (takes, given) =
            (body.as_function().map_or(0, |function| function.arity.into()), args.len() - 1);
        if given < takes || given > takes && !self.survey.reads_stage_arguments {
            let message = format!(
                "the stage `{name}` takes {}, but this gives it {given}",
                counted(takes, "argument")
            );
            let help = self
                .rules
                .locate(self.rules[id].site)
                .map(|at| format!("it is declared at {}:{}", at.file, at.line));
            self.report(node.site, Problem::from(message).helped(help));
        }
    }

    fn standard(&mut self, name: &'a str, node: &'a Node, args: &[Type<'a>]) -> Type<'a> {
        let Some(first) = args.first() else { return Type::Any };
        if let Some(sort) =
            first.sort().filter(|&sort| !standard::applies_to(name, args.len(), sort))
        {
            let message = format!("`{name}` does not apply to {}", sort.words());
            let help = if sort == Sort::Array {
                "apply it to one item"
            } else {
                "it is for arrays, strings or numbers"
            };
            self.report(node.site, Problem::with_help(message, help));
            return Type::Any;
        }
        if CHANGERS.contains(&name) {
            self.check_not_kept(&node.children[0]);
        }
        let when = self.frame.when;
        match (name, first, args.get(1)) {
            ("contains", _, Some(sought)) if first.sort() == Some(Sort::Array) => {
                self.membership(first, sought)
            }
            ("call", Type::Closure(closure), _) => {
                let (takes, given) = (self.arity(closure), args.len() - 1);
                if takes != given {
                    self.report(
                        node.site,
                        format!(
                            "this closure takes {}, but gets {given}",
                            counted(takes, "argument")
                        ),
                    );
                }
                self.apply(closure, &args[1..], when);
            }
            ("Fn", &Type::Literal(function, site), _)
                if self.program.find(function, None).is_none()
                    && !self.verbs.contains_key(function)
                    && standard::arities(function).is_empty() =>
            {
                self.report_name(
                    site,
                    Problem::unknown("function", function, self.function_names()),
                );
            }
            (_, _, Some(Type::Closure(closure)))
                if first.sort() == Some(Sort::Array) && standard::VISITORS.contains(&name) =>
            {
                self.call_closure(closure, name, &[first.item(), Type::Int], when);
            }
            (_, _, Some(Type::Closure(closure))) if standard::VISITORS.contains(&name) => {
                self.apply(closure, &[], when);
            }
            _ => {}
        }
        standard::result(name, first)
    }

    fn function_names(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let functions = self.program.bodies.iter().filter(|body| !body.is_closure());
        let verbs = self.program.verbs().map(|verb| written_name(verb.name));
        functions.map(|body| body.name.as_str()).chain(verbs).chain(standard::functions())
    }

    fn no_such_function(&self, name: &'a str, node: &Node, first: Option<&Type>) -> Problem {
        let (program, is_method) = (self.program, matches!(node.kind, Kind::Method(_)));
        let (count, written) = (node.children.len(), written_name(name));
        let miscounted =
            |given: usize| format!("`{written}` does not take {}", counted(given, "argument"));
        if let Some(verb) = self.verbs.get(name) {
            let receiver = if is_method { ", counting what is before the dot" } else { "" };
            return Problem::with_help(miscounted(count) + receiver, verb.advice(count));
        }
        if let Some(id) = program.find(name, Some(count)).or_else(|| program.find(name, None)) {
            let params = &program.bodies[id as usize].params;
            let help = format!("write {name}({})", params.join(", "));
            return match is_method && params.len() == count {
                true => Problem::with_help(format!("`{name}` is a function, not a method"), help),
                false => Problem::with_help(miscounted(count - usize::from(is_method)), help),
            };
        }
        let arities = standard::arities(name)
            .into_iter()
            .filter_map(|arity| arity.checked_sub(is_method.into()));
        let arities: Vec<String> = arities.map(|arity| arity.to_string()).collect();
        if !arities.is_empty() {
            return Problem::with_help(
                miscounted(count - usize::from(is_method)),
                format!("it takes {}", arities.join(" or ")),
            );
        }
        let what = if is_method { "method" } else { "function" };
        let is_property = Holder::ALL.iter().any(|&holder| self.has_property(holder, name));
        let help = match first {
            _ if self.local(name).is_some() || program.constants.contains_key(name) => {
                format!("a closure in a variable is called as {name}.call(...)")
            }
            _ if is_method && count == 1 && is_property => {
                format!("`{name}` is a property: leave out the brackets")
            }
            Some(Type::Any) if is_method && self.frame.when != When::Playing => {
                return Problem::unknown(
                    what,
                    name,
                    self.function_names().map(str::to_owned).chain(self.builder_methods()),
                );
            }
            _ if self.frame.when == When::Loading
                && !is_method
                && crate::text::suggest(name, program.declaration_names()).is_some() =>
            {
                return Problem::unknown(what, name, program.declaration_names());
            }
            _ => {
                return Problem::unknown(
                    what,
                    name,
                    self.function_names().chain(program.declaration_names()),
                );
            }
        };
        Problem::unheard_of(what, name).helped(Some(help))
    }
}

fn too_early_within(verb: &Verb) -> Problem {
    let message = format!(
        "this call would run `{}` while the pack loads, when there is no game",
        written_name(verb.name)
    );
    Problem::with_help(message, "put it in a closure: || ...")
}

fn is_words(options: &Type) -> bool {
    matches!(options, Type::Array(group) if group.items.iter().all(|item| matches!(item, Type::Literal(..))))
}
