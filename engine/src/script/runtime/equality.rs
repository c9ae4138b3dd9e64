//! When two values are equal.

use super::{foreign, kinds};
use crate::kernel::play::{Cx, Flow};
use crate::kernel::rules::Value;

/// Whether a `switch` takes a value for one of its cases: it has the same type, and is equal.
pub fn is_same(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::List(a), Value::List(b)) => {
            a.items.len() == b.items.len()
                && a.items.iter().zip(&b.items).all(|(a, b)| is_same(a, b))
        }
        (Value::Map(a), Value::Map(b)) => {
            a.len() == b.len()
                && a.iter().zip(b.iter()).all(|(a, b)| a.0 == b.0 && is_same(&a.1, &b.1))
        }
        (Value::Special(_), _) => {
            kinds::character(a).is_some_and(|a| kinds::character(b) == Some(a))
        }
        _ => a == b,
    }
}

/// `==`, under which a card or player also equals its name, and a player their seat: `"p1"`.
#[inline(always)]
pub fn equal(cx: &mut Cx, a: &Value, b: &Value) -> Flow<bool> {
    match (a, b) {
        (Value::Word(a), Value::Word(b)) => Ok(a == b),
        (Value::Entity(a), Value::Entity(b)) => Ok(a == b),
        (Value::Int(a), Value::Int(b)) => Ok(a == b),
        (_, Value::Unit) => Ok(matches!(a, Value::Unit)),
        _ => equal_otherwise(cx, a, b),
    }
}

fn equal_otherwise(cx: &mut Cx, a: &Value, b: &Value) -> Flow<bool> {
    match (a, b) {
        (Value::Entity(entity), name) | (name, Value::Entity(entity)) => {
            if name.is_string() {
                cx.examine_in_draft(&(*entity).into());
            }
            Ok(cx.st.is_called(cx.rules, *entity, name))
        }
        (Value::Def(def), name) | (name, Value::Def(def)) if name.is_string() => {
            Ok(cx.rules.def_names[def.index()] == *name)
        }
        (Value::Text(a), Value::Text(b)) => {
            cx.spend(a.len().min(b.len()) as i64 / 256).map(|()| a == b)
        }
        (Value::List(a), Value::List(b)) if a.items.len() == b.items.len() => {
            all_equal(cx, a.items.iter().zip(&b.items))
        }
        (Value::Map(a), Value::Map(b)) if a.len() == b.len() => {
            all_equal(cx, a.iter().zip(b.iter()).flat_map(|(a, b)| [(&a.0, &b.0), (&a.1, &b.1)]))
        }
        (Value::List(_) | Value::Map(_), _) | (_, Value::List(_) | Value::Map(_)) => Ok(false),
        _ if kinds::is_for_rhai(a) || kinds::is_for_rhai(b) => foreign::equal(cx, a, b),
        _ => Ok(a == b),
    }
}

fn all_equal<'v>(cx: &mut Cx, pairs: impl Iterator<Item = (&'v Value, &'v Value)>) -> Flow<bool> {
    for (count, (a, b)) in pairs.enumerate() {
        cx.spend(i64::from(count % 8 == 0))?;
        if !equal(cx, a, b)? {
            return Ok(false);
        }
    }
    Ok(true)
}
