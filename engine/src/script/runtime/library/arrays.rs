//! The functions of arrays and maps that call no closure.

use std::sync::Arc;

use super::{Function, callbacks};
use crate::kernel::limits;
use crate::kernel::play::{Cx, Flow};
use crate::kernel::rules::{Bulk, List, Value};
use crate::script::runtime::values::{self, find_key, offset, position, start};
use crate::script::runtime::{equality, sequences};

type Found = Flow<Option<Value>>;

const DONE: Found = Ok(Some(Value::Unit));

pub fn find(name: &str, count: usize) -> Option<Function> {
    Some(match (name, count) {
        ("len", 1) => |cx, args| Ok(length(cx, &args[0])?.map(Value::from)),
        ("is_empty", 1) => |cx, args| Ok(length(cx, &args[0])?.map(|length| (length == 0).into())),
        ("contains", 2) => contains,
        ("index_of", 2 | 3) => index_of,
        ("get", 2) => get,
        ("set", 3) => set,
        ("keys", 1) => |cx, args| of_entries(cx, &args[0], |(key, _)| key),
        ("values", 1) => |cx, args| of_entries(cx, &args[0], |(_, value)| value),
        ("extract", 2 | 3) => extract,
        ("push", 2) => |cx, args| match args {
            [Value::List(list), item] => extend(cx, list, std::slice::from_ref(item)).and(DONE),
            _ => Ok(None),
        },
        ("append", 2) => |cx, args| match args {
            [Value::List(list), Value::List(more)] => extend(cx, list, &more.items).and(DONE),
            _ => Ok(None),
        },
        ("insert", 3) => |cx, args| match args {
            [Value::List(list), Value::Int(index), item] => {
                let at = offset(list.items.len(), *index);
                edit(cx, list, |items| items.insert(at, item.clone())).and(DONE)
            }
            _ => Ok(None),
        },
        ("pop", 1) => |cx, args| match args {
            [Value::List(list)] => remove_at(cx, list, -1),
            _ => Ok(None),
        },
        ("shift", 1) => |cx, args| match args {
            [Value::List(list)] => remove_at(cx, list, 0),
            _ => Ok(None),
        },
        ("remove", 2) => remove,
        ("reverse", 1) => |cx, args| match args {
            [Value::List(list)] => edit(cx, list, |items| items.reverse()).and(DONE),
            _ => Ok(None),
        },
        ("pad", 3) => pad,
        _ => return None,
    })
}

/// Adds items at the end. The caller checks the size.
#[inline]
pub fn extend<'l>(cx: &mut Cx, list: &'l mut Arc<List>, more: &[Value]) -> Flow<&'l mut List> {
    let list = make_room(cx, list, more.len())?;
    let added = Bulk::of(more);
    if added.owns_memory && more.iter().any(|item| matches!(item, Value::Map(_))) {
        cx.spend(i64::from(added.items) / 16)?;
    }
    list.within.add(added);
    list.items.extend_from_slice(more);
    Ok(list)
}

/// An array that is about to get so many more items.
#[inline(always)]
pub fn make_room<'l>(cx: &mut Cx, list: &'l mut Arc<List>, more: usize) -> Flow<&'l mut List> {
    cx.spend(more as i64 / 8)?;
    if Arc::strong_count(list) > 1 {
        cx.spend(list.items.len() as i64 / 8)?;
        let mut items = Vec::with_capacity(list.items.len() + more.max(4));
        items.extend_from_slice(&list.items);
        *list = Arc::new(List { items, ..**list });
    }
    Ok(Arc::make_mut(list))
}

/// Any other change to an array, which counts as going through it.
pub fn edit<T>(
    cx: &mut Cx,
    list: &mut Arc<List>,
    change: impl FnOnce(&mut Vec<Value>) -> T,
) -> Flow<T> {
    let length = list.items.len();
    let list = values::unshare(cx, list, length)?;
    let result = change(&mut list.items);
    list.within = Bulk::of(&list.items);
    cx.spend((length as i64 + i64::from(list.within.items)) / 16).map(|()| result)
}

fn length(cx: &mut Cx, value: &Value) -> Flow<Option<usize>> {
    match (value, cx.rules.words.str(value)) {
        (Value::List(list), _) => Ok(Some(list.items.len())),
        (Value::Map(entries), _) => Ok(Some(entries.len())),
        (_, Some(text)) => cx.spend(text.len() as i64 / 256).map(|()| Some(text.chars().count())),
        _ => Ok(None),
    }
}

fn search(cx: &mut Cx, items: &[Value], sought: &Value) -> Flow<Option<usize>> {
    cx.spend(items.len() as i64 / 8)?;
    for (index, item) in items.iter().enumerate() {
        if equality::equal(cx, item, sought)? {
            return Ok(Some(index));
        }
    }
    Ok(None)
}

fn contains(cx: &mut Cx, args: &mut [Value]) -> Found {
    Ok(Some(Value::Bool(match &*args {
        [Value::List(list), sought] => search(cx, &list.items, sought)?.is_some(),
        [Value::Map(entries), key] if key.is_string() => find_key(cx.rules, entries, key).is_ok(),
        [range, Value::Int(number)] => match sequences::range_holds(range, *number) {
            Some(holds) => holds,
            None => return Ok(None),
        },
        _ => return Ok(None),
    })))
}

fn index_of(cx: &mut Cx, args: &mut [Value]) -> Found {
    let [Value::List(list), sought, rest @ ..] = &*args else { return Ok(None) };
    let Some(start) = start(list.items.len(), rest) else { return Ok(None) };
    let found = match sought.is_callable() {
        true => callbacks::position(cx, &list.items, sought, start, true)?,
        false => search(cx, &list.items[start..], sought)?.map(|index| start + index),
    };
    Ok(Some(found.map_or(Value::Int(-1), Value::from)))
}

fn get(cx: &mut Cx, args: &mut [Value]) -> Found {
    Ok(Some(match &*args {
        [Value::List(list), Value::Int(index)] => {
            list.items.get(offset(list.items.len(), *index)).cloned().into()
        }
        [Value::Map(entries), key] if key.is_string() => {
            find_key(cx.rules, entries, key).ok().map(|index| entries[index].1.clone()).into()
        }
        _ => return Ok(None),
    }))
}

fn set(cx: &mut Cx, args: &mut [Value]) -> Found {
    match args {
        [Value::List(list), Value::Int(index), value] => {
            let at = offset(list.items.len(), *index);
            edit(cx, list, |items| items.get_mut(at).map(|item| *item = value.clone()))?;
        }
        [Value::Map(entries), key, value] if key.is_string() => {
            let (found, length) = (find_key(cx.rules, entries, key), entries.len());
            let entries = values::unshare(cx, entries, length)?;
            match found {
                Ok(index) => entries[index].1 = value.clone(),
                Err(index) => entries.insert(index, (key.clone(), value.clone())),
            }
        }
        _ => return Ok(None),
    }
    DONE
}

fn of_entries(cx: &mut Cx, map: &Value, part: fn(&(Value, Value)) -> &Value) -> Found {
    let Value::Map(entries) = map else { return Ok(None) };
    values::allowed(cx, Value::list(entries.iter().map(|entry| part(entry).clone()))).map(Some)
}

fn extract(cx: &mut Cx, args: &mut [Value]) -> Found {
    let (list, start, count) = match &*args {
        [Value::List(list), Value::Int(start)] => (list, *start, usize::MAX),
        [Value::List(list), Value::Int(start), Value::Int(count)] => {
            (list, *start, usize::try_from(*count).unwrap_or(0))
        }
        _ => return Ok(None),
    };
    let items = list.items[offset(list.items.len(), start)..].iter().take(count);
    values::allowed(cx, Value::list(items.cloned())).map(Some)
}

fn remove_at(cx: &mut Cx, list: &mut Arc<List>, index: i64) -> Found {
    let length = list.items.len();
    let Some(at) = position(length, index) else { return DONE };
    if list.items[at].owns_memory() {
        return edit(cx, list, |items| Some(items.remove(at)));
    }
    cx.spend((length - at) as i64 / 64)?;
    Ok(Some(values::unshare(cx, list, length)?.items.remove(at)))
}

fn remove(cx: &mut Cx, args: &mut [Value]) -> Found {
    match args {
        [Value::List(list), Value::Int(index)] => remove_at(cx, list, *index),
        [Value::Map(entries), key] if key.is_string() => {
            let (Ok(index), length) = (find_key(cx.rules, entries, key), entries.len()) else {
                return DONE;
            };
            Ok(Some(values::unshare(cx, entries, length)?.remove(index).1))
        }
        _ => Ok(None),
    }
}

fn pad(cx: &mut Cx, args: &mut [Value]) -> Found {
    let [padded, Value::Int(length), with] = args else { return Ok(None) };
    let length = usize::try_from(*length).unwrap_or(0);
    match padded {
        Value::List(list) if length <= limits::ITEMS => {
            cx.spend(length as i64 / 8)?;
            edit(cx, list, |items| items.resize(length.max(items.len()), with.clone())).and(DONE)
        }
        text if text.is_string() => super::text::pad(cx, text, length, with),
        _ if length > limits::ITEMS => cx.fail(values::too_large()),
        _ => Ok(None),
    }
}
