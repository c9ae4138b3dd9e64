//! Functions as values: by name, as pointers, and curried.

use super::typed::Typed;
use super::{Machine, errors, values};
use crate::kernel::play::{Cx, Flow};
use crate::kernel::rules::{Closure, Function, Value};
use crate::script::language::{Body, Name};

/// The id of what `Fn("name")` and `curry` give. It captures the name or callee, then the curried values.
pub const POINTER: u32 = u32::MAX;

pub fn with_body<T>(cx: &Cx, id: u32, read: impl FnOnce(&Body) -> T) -> Option<T> {
    match Typed::holding(cx, id) {
        Some(typed) => Some(read(typed.body(id))),
        None => Machine::of(cx.rules).script.bodies.get(id as usize).map(read),
    }
}

/// The function of the pack, or of the line being typed, that a name means.
pub fn find(cx: &Cx, name: &str, params: Option<usize>) -> Option<Function> {
    match Typed::latest(cx) {
        Some(typed) => typed.find(name, params),
        None => {
            let script = &Machine::of(cx.rules).script;
            script.find(name, params).map(|id| script.function(id))
        }
    }
}

/// `Fn(name)`.
pub fn pointer(cx: &mut Cx, name: &Value) -> Flow<Value> {
    let rules = cx.rules;
    let Some(text) = rules.words.str(name) else {
        return errors::mismatch(
            cx,
            "string",
            name,
            format!("`Fn` needs a name, but got {}", name.kind()),
        );
    };
    cx.spend(4 + text.len() as i64 / 16)?;
    if let Err(error) = rhai::FnPtr::new(text) {
        return errors::fault(cx, *error);
    }
    Ok(match find(cx, text, None) {
        Some(function) => Value::Function(function),
        // The engine gives a verb or a standard function one argument, such as the card to test.
        None => {
            Closure::new(Function { id: POINTER, arity: 1 }, [name.clone()].into_iter().collect())
                .into()
        }
    })
}

pub fn curry(cx: &mut Cx, callee: &Value, values: &[Value]) -> Flow<Value> {
    let Some(function) = callee.as_function() else {
        return errors::no_closure(cx, callee);
    };
    let head =
        if function.id == POINTER { callee.captures() } else { std::slice::from_ref(callee) };
    let arity = function.arity.saturating_sub(values.len().try_into().unwrap_or(u8::MAX));
    let captures = head.iter().chain(values).cloned().collect();
    values::allowed(cx, Closure::new(Function { id: POINTER, arity }, captures).into())
}

/// The name of what a closure or pointer calls, and how many values have been curried into it.
pub fn target(cx: &Cx, callee: &Value) -> Option<(Name, usize)> {
    match (callee.as_function()?.id, callee.captures()) {
        (POINTER, [inner, curried @ ..]) => match cx.rules.words.str(inner) {
            Some(name) => Some((name.into(), curried.len())),
            None => target(cx, inner).map(|(name, _)| (name, curried.len())),
        },
        (id, _) => with_body(cx, id, |body| (body.name.clone(), 0)),
    }
}

pub fn name_of(cx: &Cx, callee: &Value) -> Name {
    target(cx, callee).map(|(name, _)| name).unwrap_or_default()
}

pub fn property(cx: &Cx, callee: &Value, property: &str) -> Option<Value> {
    match property {
        "name" => Some(cx.rules.words.value(&name_of(cx, callee))),
        "is_anonymous" => Some(name_of(cx, callee).contains('$').into()),
        _ => None,
    }
}
