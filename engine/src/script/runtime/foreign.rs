//! Calling Rhai's own functions, and the values that only they understand.
//!
//! They get copies. A card or a closure is a sealed [`Handle`] to them, so they reach neither the game nor
//! any script.

use std::fmt::Write;
use std::sync::Arc;

use rhai::{Dynamic, EvalAltResult as Fault, NativeCallContext, Position};

use super::kinds::{Handle, RHAI, convert, of};
use super::{errors, functions, values};
use crate::kernel::limits;
use crate::kernel::play::{Cx, Flow};
use crate::kernel::rules::Value;
use crate::script::language::standard;

/// What one call costs, apart from the size of its values.
const CALL_WORK: i64 = 20;
pub const BYTES_PER_OPERATION: usize = 16;

fn to_rhai(cx: &mut Cx, value: &Value) -> Flow<Dynamic> {
    let rules = cx.rules;
    let bytes = match (rules.words.str(value), of(value)) {
        (Some(text), _) => text.len(),
        (_, Some(foreign)) => foreign.as_blob_ref().map_or(0, |blob| 8 * blob.len()),
        _ => 0,
    };
    cx.spend(1 + (bytes / BYTES_PER_OPERATION) as i64)?;
    Ok(match (value, rules.words.str(value), of(value)) {
        (_, Some(text), _) => text.into(),
        (_, _, Some(foreign)) => foreign.clone(),
        (Value::Unit, ..) => Dynamic::UNIT,
        (Value::Bool(flag), ..) => (*flag).into(),
        (Value::Int(number), ..) => (*number).into(),
        (Value::Fraction(number), ..) => number.get().into(),
        (Value::List(list), ..) => Dynamic::from_array(
            list.items.iter().map(|item| to_rhai(cx, item)).collect::<Flow<_>>()?,
        ),
        (Value::Map(entries), ..) => {
            let mut map = rhai::Map::new();
            for (key, value) in entries.iter() {
                let key = rules.words.str(key).unwrap_or("");
                cx.spend(1 + (key.len() / BYTES_PER_OPERATION) as i64)?;
                map.insert(key.into(), to_rhai(cx, value)?);
            }
            Dynamic::from_map(map)
        }
        _ => {
            let words = match value.is_callable() {
                true => format!("Fn({})", functions::name_of(cx, value)),
                false => cx.table().describe(value),
            };
            cx.spend(1 + (words.len() / BYTES_PER_OPERATION) as i64)?;
            cx.examine_in_draft(value);
            Dynamic::from(Handle { value: value.clone(), words })
        }
    })
}

pub fn from_rhai(cx: &mut Cx, value: &Dynamic) -> Flow<Value> {
    let Some(converted) = convert(&cx.rules.words, value, 0) else {
        return cx.fail(values::too_large());
    };
    let bytes = value.as_blob_ref().map_or(0, |blob| blob.len());
    cx.spend(i64::from(converted.bulk().items) + (bytes / BYTES_PER_OPERATION) as i64)?;
    values::allowed(cx, converted)
}

/// Calls a function or an operator; `None` if Rhai has none for these values. If it `changes_first`, the
/// first argument is what it has become.
pub fn try_call(
    cx: &mut Cx,
    name: &str,
    args: &mut [Value],
    changes_first: bool,
) -> Flow<Option<Value>> {
    cx.spend(CALL_WORK + (name.len() / BYTES_PER_OPERATION) as i64)?;
    let is_withheld =
        name.starts_with("get_fn_metadata") || name == "sleep" || name == "parse_json";
    let takes_name = args.first().is_some_and(|first| first.as_list().is_some())
        && args[1..].iter().any(Value::is_string)
        && standard::only_calls(name);
    if is_withheld || takes_name {
        return Ok(None);
    }
    let mut copies = args.iter().map(|arg| to_rhai(cx, arg)).collect::<Flow<Vec<_>>>()?;
    let global = RHAI.new_global_runtime_state();
    let context =
        NativeCallContext::new_with_all_fields(&RHAI, name, None, &global, Position::NONE);
    let result = match context.call_native_fn_raw(
        name,
        changes_first,
        &mut copies.iter_mut().collect::<Vec<_>>(),
    ) {
        Ok(result) => result,
        Err(fault) => {
            return match *fault {
                Fault::ErrorFunctionNotFound(..) if name != "sort" => Ok(None),
                Fault::ErrorDotExpr(..) => Ok(None),
                fault => errors::fault(cx, fault),
            };
        }
    };
    if let Some((first, copy)) = args.first_mut().zip(copies.first()).filter(|_| changes_first) {
        let zone = if let Value::List(list) = first { list.zone } else { None };
        *first = from_rhai(cx, copy)?;
        if let Value::List(list) = first {
            Arc::make_mut(list).zone = zone;
        }
    }
    from_rhai(cx, &result).map(Some)
}

pub fn call(cx: &mut Cx, name: &str, args: &mut [Value]) -> Flow<Value> {
    try_call(cx, name, args, false)?.map_or_else(|| errors::no_function(cx, name, args), Ok)
}

pub fn equal(cx: &mut Cx, a: &Value, b: &Value) -> Flow<bool> {
    Ok(try_call(cx, "==", &mut [a.clone(), b.clone()], false)? == Some(true.into()))
}

/// Adds a value to a string, as `${value}` does.
#[inline]
pub fn append(cx: &mut Cx, text: &mut String, value: &Value) -> Flow {
    let rules = cx.rules;
    cx.examine_in_draft(value);
    match value {
        Value::Word(word) => text.push_str(rules.words.text(*word)),
        Value::Text(words) => text.push_str(words),
        Value::Unit => {}
        &Value::Int(digit @ 0..=9) => text.push(char::from(b'0' + digit as u8)),
        Value::Int(number) => drop(write!(text, "{number}")),
        Value::Bool(flag) => drop(write!(text, "{flag}")),
        Value::Entity(card) if cx.st.is_card(*card) => text.push_str(&rules[cx.st[*card].def].name),
        Value::Entity(_) => text.push_str(&cx.table().describe(value)),
        _ => {
            let words = call(cx, "to_string", &mut [value.clone()])?;
            text.push_str(rules.words.str(&words).unwrap_or(""));
        }
    }
    if text.len() > limits::TEXT_BYTES { cx.fail(values::too_large()) } else { Ok(()) }
}
