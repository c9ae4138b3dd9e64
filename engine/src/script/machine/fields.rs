//! Reading what follows a dot, or stands in square brackets.

use std::sync::Arc;

use rhai::{EvalAltResult, Position};

use crate::error::Problem;
use crate::kernel::play::{Cx, Flow, Getter, Ruleset};
use crate::kernel::rules::{
    EntityId, Holder, Meaning, Player, PropertyId, Site, Storage, Value, ZoneId,
};
use crate::script::runtime::{errors, foreign, functions, library, sequences, values};
use crate::script::verbs::access;

/// A property's name, with what it means on a card, a player and the game.
#[derive(Clone)]
pub struct Field {
    pub name: Value,
    pub site: Site,
    by_holder: [Access; 3],
    common: Option<Common>,
}

#[derive(Clone)]
#[repr(u8)]
pub enum Access {
    Number(usize),
    Keyword(u64),
    /// Its value for each kind of card.
    Printed(Arc<[Value]>),
    /// With its default.
    Variable(PropertyId, Value),
    Native(Getter),
    Property(PropertyId),
    /// The card in a player's own zone for one.
    Sole(ZoneId),
    Other,
}

/// The names that are often read on what is no card or player.
#[derive(Clone, Copy)]
enum Common {
    Length,
    X,
    Y,
    Card,
    Amount,
    Target,
}

impl Access {
    fn of(rules: &Ruleset, meaning: &Meaning, holder: Holder) -> Self {
        let Some(id) = meaning.property[holder as usize] else {
            let is_sole = |&zone: &ZoneId| {
                holder == Holder::Player && rules[zone].single && !rules[zone].shared
            };
            return match (meaning.zone, meaning.keyword) {
                (Some(_), _) => meaning.zone.filter(is_sole).map_or(Self::Other, Self::Sole),
                (_, keyword) => keyword.map_or(Self::Other, |keyword| Self::Keyword(keyword.bit())),
            };
        };
        match (&rules[id].storage, rules.printed_values(id)) {
            (_, Some(values)) => Self::Printed(values),
            (Storage::Stat(slot) | Storage::Counter(slot), _) => Self::Number(*slot),
            (Storage::Variable(default), _) => Self::Variable(id, default.clone()),
            (Storage::Native(_, getter), _) => Self::Native(rules.getter(*getter)),
            _ => Self::Property(id),
        }
    }
}

impl Field {
    pub fn new(rules: &Ruleset, name: Value, site: Site) -> Self {
        let by_holder = Holder::ALL.map(|holder| Access::of(rules, rules.meaning(&name), holder));
        let common = match rules.words.str(&name) {
            Some("len") => Some(Common::Length),
            Some("x") => Some(Common::X),
            Some("y") => Some(Common::Y),
            Some("card") => Some(Common::Card),
            Some("amount") => Some(Common::Amount),
            Some("target") => Some(Common::Target),
            _ => None,
        };
        Self { name, site, by_holder, common }
    }

    pub fn on(&self, holder: Holder) -> &Access {
        &self.by_holder[holder as usize]
    }

    #[inline(never)]
    pub fn read(&self, cx: &mut Cx, of: &Value) -> Flow<Value> {
        Ok(match (of, self.common, cx.run.events.last()) {
            (&Value::Entity(entity), ..) => return self.read_entity(cx, entity),
            (Value::Map(entries), ..) => values::find_key(cx.rules, entries, &self.name)
                .map_or(Value::Unit, |index| entries[index].1.clone()),
            (Value::List(list), Some(Common::Length), _) => list.items.len().into(),
            (Value::Cell(cell), Some(Common::X), _) => i32::from(cell.x).into(),
            (Value::Cell(cell), Some(Common::Y), _) => i32::from(cell.y).into(),
            (Value::Cell(cell), Some(Common::Card), _) => {
                cx.rules.roles.grid.and_then(|grid| cx.table().occupant(grid, *cell)).into()
            }
            (Value::Event, Some(Common::Amount), Some(event)) => event.amount.into(),
            (Value::Event, Some(Common::Target), Some(event)) => event.target.into(),
            _ => return self.read_other(cx, of),
        })
    }

    #[inline(never)]
    fn read_entity(&self, cx: &mut Cx, entity: EntityId) -> Flow<Value> {
        cx.run.site = self.site;
        Ok(match *self.on(cx.st.holder(entity)) {
            Access::Number(slot) => cx.st.number(entity, slot).into(),
            Access::Keyword(bit) => (cx.st[entity].keywords & bit != 0).into(),
            Access::Printed(ref values) => values[cx.st[entity].def.index()].clone(),
            Access::Variable(id, ref default) => {
                cx.st.variable(entity, id).unwrap_or(default).clone()
            }
            Access::Sole(zone) => sole(cx, entity, zone),
            Access::Native(getter) => return getter(cx, entity),
            Access::Property(id) => return cx.read(entity, id),
            Access::Other => return self.read_other(cx, &entity.into()),
        })
    }

    #[inline(never)]
    pub fn read_other(&self, cx: &mut Cx, of: &Value) -> Flow<Value> {
        if let Value::Map(entries) = of {
            let found = values::find_key(cx.rules, entries, &self.name);
            return Ok(found.map_or(Value::Unit, |index| entries[index].1.clone()));
        }
        cx.run.site = self.site;
        if access::has_properties(of) {
            return access::get(cx, of, &self.name);
        }
        let rules = cx.rules;
        let name = rules.words.str(&self.name).unwrap_or("");
        let found = match (of, name) {
            (Value::List(list), "len") => Some(list.items.len().into()),
            (Value::List(list), "is_empty") => Some(list.items.is_empty().into()),
            (Value::Function(_) | Value::Closure(_), _) => functions::property(cx, of, name),
            (_, "chars" | "bits") => {
                library::find(name, 1).map_or(Ok(None), |get| get(cx, &mut [of.clone()]))?
            }
            _ => foreign::try_call(cx, &format!("get${name}"), &mut [of.clone()], false)?,
        };
        found.map_or_else(|| self.missing(cx, of), Ok)
    }

    #[cold]
    pub fn missing<T>(&self, cx: &mut Cx, of: &Value) -> Flow<T> {
        let name = cx.table().describe(&self.name);
        let problem = match of {
            Value::Unit => Problem::with_help(
                format!("there is nothing here to have `{name}`: the value is `()`"),
                "test for that first, with `!= ()`",
            ),
            _ => Problem {
                message: format!("unknown property `{name}` of {}", of.kind()),
                ..Problem::unheard_of("property", &name)
            },
        };
        cx.run.site = self.site;
        errors::worded(
            cx,
            EvalAltResult::ErrorDotExpr(problem.message.clone(), Position::NONE),
            problem,
        )
    }
}

#[inline(always)]
pub fn sole(cx: &Cx, player: EntityId, zone: ZoneId) -> Value {
    cx.st.held(zone, Player(player.0 as u8 - 1)).first().copied().into()
}

/// `of[key]`, at the site that the run has reached.
#[inline]
pub fn index(cx: &mut Cx, of: &Value, key: &Value) -> Flow<Value> {
    match of {
        Value::List(list) => Ok(list.items[list_index(cx, list.items.len(), key)?].clone()),
        Value::Map(entries) => {
            check_key(cx, key)?;
            Ok(values::find_key(cx.rules, entries, key)
                .map_or(Value::Unit, |index| entries[index].1.clone()))
        }
        _ if access::has_properties(of) && key.is_string() => {
            cx.read_in_draft(of, key);
            access::get(cx, of, key)
        }
        _ => sequences::index(cx, of, key),
    }
}

#[inline]
pub fn list_index(cx: &mut Cx, length: usize, key: &Value) -> Flow<usize> {
    match *key {
        Value::Int(index) => values::position(length, index).map_or_else(
            || errors::fault(cx, EvalAltResult::ErrorArrayBounds(length, index, Position::NONE)),
            Ok,
        ),
        _ => errors::mismatch(
            cx,
            "i64",
            key,
            format!("an array's index is a whole number, not {}", key.kind()),
        ),
    }
}

pub fn check_key(cx: &mut Cx, key: &Value) -> Flow {
    match cx.rules.words.str(key) {
        Some(text) => cx.spend(text.len() as i64 / 64),
        None => errors::mismatch(
            cx,
            "string",
            key,
            format!("a map's key is a string, not {}", key.kind()),
        ),
    }
}
