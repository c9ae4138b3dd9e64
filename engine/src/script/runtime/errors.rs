//! The errors that `try` can catch. They are Rhai's, and are put in a designer's terms only if none does.

use std::any::Any;

use rhai::{EvalAltResult as Fault, Position};

use super::{Machine, kinds};
use crate::error::Problem;
use crate::kernel::play::{Cx, Exit, Flow, Halt};
use crate::kernel::rules::{Site, Value};
use crate::script::verbs::{access, written_name};
use crate::text::{lower_first, suggest};

/// Making, unwinding and catching an error.
const WORK: i64 = 20;

pub struct Thrown {
    what: What,
    site: Site,
}

enum What {
    Value(Value),
    /// With its wording, where that is better than Rhai's.
    Fault(Box<Fault>, Option<Problem>),
    Function {
        name: String,
        types: String,
    },
}

fn raise<T>(cx: &mut Cx, what: What) -> Flow<T> {
    cx.spend(WORK)?;
    cx.run.scratch.exit = Some(Exit::Thrown(Box::new(Thrown { what, site: cx.run.site })));
    Err(Halt)
}

/// All of these are at the site that the run has reached.
#[cold]
pub fn throw<T>(cx: &mut Cx, value: Value) -> Flow<T> {
    raise(cx, What::Value(value))
}

#[cold]
pub fn fault<T>(cx: &mut Cx, fault: Fault) -> Flow<T> {
    raise(cx, What::Fault(Box::new(fault), None))
}

#[cold]
pub fn worded<T>(cx: &mut Cx, fault: Fault, problem: impl Into<Problem>) -> Flow<T> {
    raise(cx, What::Fault(Box::new(fault), Some(problem.into())))
}

#[cold]
pub fn no_function<T>(cx: &mut Cx, name: &str, args: &[Value]) -> Flow<T> {
    cx.spend((name.len() / 16 + args.len()) as i64)?;
    let types: Vec<&str> = args.iter().map(kinds::type_name).collect();
    raise(cx, What::Function { name: written_name(name).to_owned(), types: types.join(", ") })
}

#[cold]
pub fn mismatch<T>(cx: &mut Cx, wanted: &str, got: &Value, problem: String) -> Flow<T> {
    let types = (wanted.to_owned(), kinds::type_name(got).to_owned());
    worded(cx, Fault::ErrorMismatchDataType(types.0, types.1, Position::NONE), problem)
}

#[cold]
pub fn no_condition<T>(cx: &mut Cx, got: &Value, site: Site) -> Flow<T> {
    cx.run.site = site;
    let problem = format!("a condition must be true or false, but this is {}", got.kind());
    mismatch(cx, "bool", got, problem)
}

#[cold]
pub fn no_closure<T>(cx: &mut Cx, got: &Value) -> Flow<T> {
    mismatch(cx, "Fn", got, format!("expected a closure, but got {}", got.kind()))
}

#[cold]
pub fn no_variable<T>(cx: &mut Cx, name: &str) -> Flow<T> {
    fault(cx, Fault::ErrorVariableNotFound(name.to_owned(), Position::NONE))
}

/// The error under way, if it is one that can be caught.
pub fn catch(cx: &mut Cx) -> Option<Box<Thrown>> {
    let is_free = cx.run.stop.is_none();
    match cx.run.scratch.exit.take_if(|exit| is_free && matches!(exit, Exit::Thrown(_)))? {
        Exit::Thrown(thrown) => thrown.downcast().ok(),
        _ => None,
    }
}

/// A bare `throw` in a `catch` block throws what was caught.
pub fn rethrow(cx: &mut Cx, caught: Box<Thrown>) {
    if let Some(new) = catch(cx) {
        let is_bare = matches!(new.what, What::Value(Value::Unit));
        cx.run.scratch.exit = Some(Exit::Thrown(if is_bare { caught } else { new }));
    }
}

impl Thrown {
    /// What `catch` is given: the value that was thrown, or a map about the error.
    pub fn value(&self, cx: &Cx) -> Value {
        let not_found;
        let fault = match &self.what {
            What::Value(value) => return value.clone(),
            What::Fault(fault, _) => &**fault,
            What::Function { name, types } => {
                not_found =
                    Fault::ErrorFunctionNotFound(format!("{name} ({types})"), Position::NONE);
                &not_found
            }
        };
        let (words, debugged) = (&cx.rules.words, format!("{fault:?}"));
        let fields = [
            ("error", words.value(debugged.split('(').next().unwrap_or(""))),
            ("message", words.value(&fault.to_string())),
            ("line", Value::Int(self.site.line.into())),
            ("position", Value::Int(self.site.column.into())),
        ];
        words.map(fields.map(|(key, value)| (words.value(key), value)).into())
    }
}

/// Stops play with an error that nothing caught.
pub fn report<T>(cx: &mut Cx, thrown: Box<dyn Any + Send>) -> Flow<T> {
    let Ok(thrown) = thrown.downcast::<Thrown>() else { return cx.fail("the script failed") };
    cx.run.site = thrown.site;
    let problem = match thrown.what {
        What::Value(value) => cx.table().describe(&value).into(),
        What::Fault(_, Some(problem)) => problem,
        What::Fault(fault, None) => explain(cx, *fault),
        What::Function { name, types } => unknown_function(Machine::of(cx.rules), &name, &types),
    };
    cx.fail(problem)
}

fn explain(cx: &Cx, mut fault: Fault) -> Problem {
    match fault.clear_position() {
        Fault::ErrorVariableNotFound(name, _) => unknown_name(cx, name),
        Fault::ErrorRuntime(thrown, _) => thrown.to_string().into(),
        other => lower_first(other.to_string()).into(),
    }
}

pub fn how_to_name(card: &str) -> String {
    format!(
        "in an expression a card goes by a label, a path such as p1.hand[0], or card(\"{card}\")"
    )
}

fn unknown_name(cx: &Cx, name: &str) -> Problem {
    let rules = cx.rules;
    if rules.named(name).card.is_some() {
        return Problem::unheard_of("name", name).helped(Some(how_to_name(name)));
    }
    let labels = cx.st.labels().iter().map(|(label, _)| label.as_str());
    let constants = Machine::of(rules).script.constants.keys().map(|name| name.as_str());
    let known = labels.chain(access::PRONOUNS).chain(access::PROMPT_NAMES).chain(constants);
    Problem::unknown_near("name", name, known)
}

fn unknown_function(machine: &Machine, name: &str, types: &str) -> Problem {
    if let Some(verb) = machine.script.verb(name) {
        return Problem::with_help(
            format!("`{name}` does not take that many arguments"),
            verb.advice(types.split(", ").count()),
        );
    }
    let functions = machine.script.bodies.iter().filter(|body| !body.is_closure());
    let known = (machine.script.verbs().map(|verb| written_name(verb.name)))
        .chain(functions.map(|body| body.name.as_str()))
        .chain(machine.declarations.iter().map(String::as_str));
    match suggest(name, known) {
        Some(near) if near != name && super::super::language::standard::forms(name).is_empty() => {
            Problem::unknown_near("function", name, [near])
        }
        _ => format!("there is no function `{name}` that takes ({types})").into(),
    }
}

pub fn changes_captured(name: &str) -> Problem {
    Problem::with_help(
        format!(
            "this closure changes `{name}`, which it captured; undo, save and clone would miss that"
        ),
        "state belongs in the game: declare a `counter` or a `variable`",
    )
}
