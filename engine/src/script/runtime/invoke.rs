//! Calling what is only known as a script runs: closures, function pointers and names.

use rhai::{EvalAltResult, Position};
use smallvec::SmallVec;

use super::functions::{POINTER, find, pointer, target, with_body};
use super::typed::Typed;
use super::{Machine, errors};
use crate::kernel::play::{Cx, Flow, Routine, fill, with_frame};
use crate::kernel::rules::{Function, Value};

pub type Values = SmallVec<[Value; 4]>;

/// Calls a closure with exactly these arguments, and perhaps a `this` that it may change.
pub fn call(cx: &mut Cx, callee: &Value, this: Option<&mut Value>, args: &[Value]) -> Flow<Value> {
    let Some(function) = callee.as_function() else {
        return errors::no_closure(cx, callee);
    };
    match cx.routine(function.id) {
        Some(routine) if usize::from(function.arity) == args.len() => {
            run(cx, routine, callee, this, args)
        }
        _ => call_unusual(cx, function, callee, this, args),
    }
}

fn run(
    cx: &mut Cx,
    routine: &Routine,
    callee: &Value,
    this: Option<&mut Value>,
    args: &[Value],
) -> Flow<Value> {
    let site = cx.run.site;
    with_frame(routine.slots, |frame| {
        let given = args.iter().chain(callee.captures());
        frame.iter_mut().zip(given).for_each(|(slot, value)| fill(slot, value.clone()));
        let Some((slot, this)) = routine.this.zip(this) else { return cx.enter(routine, frame) };
        std::mem::swap(&mut frame[slot], this);
        frame[slot + 1] = true.into();
        let result = cx.enter(routine, frame);
        std::mem::swap(&mut frame[slot], this);
        result
    })
    .inspect(|_| cx.run.site = site)
}

#[inline(never)]
fn call_unusual(
    cx: &mut Cx,
    function: Function,
    callee: &Value,
    this: Option<&mut Value>,
    args: &[Value],
) -> Flow<Value> {
    let rules = cx.rules;
    cx.spend(4 + callee.captures().len() as i64)?;
    if let (POINTER, [target, curried @ ..]) = (function.id, callee.captures()) {
        let all: Values = curried.iter().chain(args).cloned().collect();
        return match rules.words.str(target) {
            Some(name) => (Machine::of(rules).call_name)(cx, name, this, all, curried.len()),
            None => cx.deeper(|cx| call(cx, target, this, &all)),
        };
    }
    let Some((name, params)) = with_body(cx, function.id, |body| {
        ((!body.is_closure()).then(|| body.name.clone()), body.params.len())
    }) else {
        return cx.fail("this closure no longer exists");
    };
    match (name, Typed::holding(cx, function.id)) {
        (_, Some(typed)) if params == args.len() => {
            run(cx, typed.routine(function.id), callee, this, args)
        }
        (_, None) if params == args.len() => match cx.routine(function.id) {
            Some(routine) => run(cx, routine, callee, this, args),
            None => cx.fail("this closure no longer exists"),
        },
        (Some(name), _) => (Machine::of(rules).call_name)(cx, &name, this, args.into(), 0),
        (None, _) => errors::worded(
            cx,
            EvalAltResult::ErrorFunctionNotFound("a closure".to_owned(), Position::NONE),
            format!("this closure takes {params} arguments, but here it gets {}", args.len()),
        ),
    }
}

/// A closure that an array or map calls for its items. By the arguments that it takes, it gets the
/// item as `this` or among them, and perhaps the index too.
pub struct Visitor {
    callee: Value,
    item_at: Option<usize>,
    takes_index: bool,
}

impl Visitor {
    /// It is given `count` other arguments. `item_at` is where among them an item may go.
    pub fn new(cx: &mut Cx, callee: &Value, count: usize, item_at: Option<usize>) -> Flow<Self> {
        let callee = if callee.is_string() { pointer(cx, callee)? } else { callee.clone() };
        let named = target(cx, &callee).filter(|(name, _)| !name.contains('$'));
        let arity = callee.as_function().map_or(0, |function| usize::from(function.arity));
        let takes = |count: usize| match &named {
            Some((name, curried)) => find(cx, name, Some(count + curried)).is_some(),
            None => arity == count,
        };
        let is_native = named.as_ref().is_some_and(|(name, _)| find(cx, name, None).is_none());
        let (item_at, takes_index) = match item_at {
            _ if is_native || takes(count) => (None, false),
            Some(_) => (item_at, !takes(count + 1)),
            None => (None, true),
        };
        Ok(Self { callee, item_at, takes_index })
    }

    pub fn visit(
        &self,
        cx: &mut Cx,
        item: Option<&mut Value>,
        args: &[Value],
        index: usize,
    ) -> Flow<Value> {
        let mut args: Values =
            args.iter().cloned().chain(self.takes_index.then(|| index.into())).collect();
        match (self.item_at, item) {
            (Some(at), Some(item)) => {
                args.insert(at, item.clone());
                call(cx, &self.callee, None, &args)
            }
            (_, item) => call(cx, &self.callee, item, &args),
        }
    }

    pub fn accepts(&self, cx: &mut Cx, item: &Value, args: &[Value], index: usize) -> Flow<bool> {
        Ok(self.visit(cx, Some(&mut item.clone()), args, index)? == Value::Bool(true))
    }
}
