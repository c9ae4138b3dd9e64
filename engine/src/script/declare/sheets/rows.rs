//! What one row says of its card.

use std::collections::BTreeMap;

use unicode_normalization::UnicodeNormalization;

use super::columns::{self, Header, Role};
use crate::error::Problem;
use crate::kernel::limits;
use crate::kernel::rules::{Holder, PropertyId, Rules, Site, TypeId, Value, Words};
use crate::script::declare::{Call, Linked};
use crate::sheets::Cell;
use crate::sheets::values::{self, Number};
use crate::text::{fold, unguarded};

/// The calls that only rows make. No script can spell them, so no name of a game's can hide them.
pub const SET: &str = "=";
pub const CLEAR: &str = "-";
pub const WITHOUT: &str = "!keywords";
pub const BEHAVE: &str = "!behaviour";

#[derive(Clone, Default)]
pub struct Row {
    pub name: String,
    pub key: String,
    pub site: Site,
    pub kind: Option<TypeId>,
    /// One for each filled cell.
    pub calls: Vec<Call>,
    /// For each empty one, the call that takes its value away, and whether it has a dash.
    pub blanks: Vec<(Call, bool)>,
    pub keywords: u64,
    /// The keywords that it says the card lacks, and those of which it only says nothing.
    pub denied: u64,
    pub unsaid: u64,
    pub problems: Vec<(Problem, Site)>,
}

impl Row {
    /// `numeric` are the undeclared columns that hold numbers.
    pub fn read(
        rules: &Rules,
        header: &Header,
        cells: &BTreeMap<usize, Cell>,
        site: Site,
        numeric: &[usize],
    ) -> Self {
        let mut row = Self { site, ..Self::default() };
        for (at, column) in header.used() {
            let site = Site { column: at as u16, ..site };
            let taken = match cells.get(&at) {
                Some(Cell::Broken(problem)) => Err((**problem).clone()),
                Some(Cell::Text(text)) if text.len() > limits::TEXT_BYTES => {
                    Err(format!("a cell may have {} bytes", limits::TEXT_BYTES).into())
                }
                Some(Cell::Text(text)) if !values::is_dash(text) || column.role == Role::Name => {
                    row.take(rules, column.role, text, site, numeric.contains(&at))
                }
                dash => {
                    row.leave(rules, column.role, site, dash.is_some());
                    Ok(())
                }
            };
            row.problems.extend(taken.err().map(|problem| (problem, site)));
        }
        if row.key.is_empty() {
            row.key.clone_from(&row.name);
        }
        // Its own cells override what its behaviour says.
        row.calls.sort_by_key(|call| call.name != BEHAVE);
        row
    }

    fn take(
        &mut self,
        rules: &Rules,
        role: Role,
        cell: &str,
        site: Site,
        is_numeric: bool,
    ) -> Linked {
        let text: String = unguarded(cell).nfc().collect();
        let one_line = || text.split('\n').map(str::trim).collect::<Vec<_>>().join(" ");
        let (name, args) = match role {
            Role::Name | Role::Key => {
                *if role == Role::Name { &mut self.name } else { &mut self.key } = one_line();
                return Ok(());
            }
            Role::Type => {
                return columns::card_type(rules, &text).map(|kind| self.kind = Some(kind));
            }
            Role::Keywords => return self.take_keywords(rules, &text, site),
            Role::Keyword(id) => {
                *if values::flag(&text)? { &mut self.keywords } else { &mut self.denied } |=
                    id.bit();
                return Ok(());
            }
            Role::Text => ("text".to_owned(), vec![rules.words.owned(text)]),
            Role::Art => ("art".to_owned(), vec![rules.words.owned(text.replace('\\', "/"))]),
            Role::Collectible => ("collectible".to_owned(), vec![values::flag(&text)?.into()]),
            Role::Behaviour => {
                (BEHAVE.to_owned(), values::items(&text).map(|it| rules.words.value(it)).collect())
            }
            Role::Ids | Role::Stats => {
                let items = text.split([' ', '/', ';']).filter(|item| !item.is_empty());
                let numbers =
                    items.map(|item| values::whole(item.trim_end_matches(',')).map(Value::Int));
                let name = if role == Role::Ids { "id" } else { "stats" };
                (name.to_owned(), numbers.collect::<Linked<_>>()?)
            }
            Role::Copies => match values::whole(text.trim_matches(['x', 'X', '×', ' '])) {
                Ok(copies) if (0..=limits::ENTITIES as i64).contains(&copies) => {
                    (format!("{SET}copies"), vec![Value::Int(copies)])
                }
                _ => {
                    let most = limits::ENTITIES;
                    return Err(
                        format!("`{text}` is not a number of copies from 0 to {most}").into()
                    );
                }
            },
            Role::Property(id) => {
                (setter(rules, id), vec![value_of(rules, id, cell, &text, is_numeric)?])
            }
            Role::Unused => return Ok(()),
        };
        self.calls.push(Call { name, args, site });
        Ok(())
    }

    fn leave(&mut self, rules: &Rules, role: Role, site: Site, is_dash: bool) {
        let lacking = if is_dash { &mut self.denied } else { &mut self.unsaid };
        let (name, args) = match role {
            Role::Keywords => return *lacking = !0,
            Role::Keyword(id) => return *lacking |= id.bit(),
            Role::Text => ("text".to_owned(), vec![rules.words.value("")]),
            Role::Art => (format!("{CLEAR}art"), Vec::new()),
            Role::Behaviour => (BEHAVE.to_owned(), Vec::new()),
            Role::Collectible => (format!("{CLEAR}collectible"), Vec::new()),
            Role::Copies => (format!("{CLEAR}copies"), Vec::new()),
            Role::Property(id) => (format!("{CLEAR}{}", rules[id].name), Vec::new()),
            _ => return,
        };
        self.blanks.push((Call { name, args, site }, is_dash));
    }

    /// `Taunt, Spell Damage +1`, or with only spaces between.
    fn take_keywords(&mut self, rules: &Rules, text: &str, site: Site) -> Linked {
        self.denied = !0;
        for item in values::items(text) {
            let words: Vec<&str> = item.trim_end_matches('.').split_whitespace().collect();
            let mut rest = &words[..];
            while !rest.is_empty() {
                let longest = (1..=rest.len().min(6))
                    .rfind(|&count| self.take_keyword(rules, &rest[..count], site));
                let known = || rules.keywords.iter().filter(|it| !it.silent).map(|it| &it.name);
                let unknown = || Problem::unknown("keyword", &rest.join(" "), known());
                rest = &rest[longest.ok_or_else(unknown)?..];
            }
        }
        Ok(())
    }

    fn take_keyword(&mut self, rules: &Rules, words: &[&str], site: Site) -> bool {
        if let Some(keyword) = rules.named(&words.join(" ")).keyword {
            self.keywords |= keyword.bit();
            return true;
        }
        let Some((last, name)) = words.split_last() else { return false };
        let property =
            rules.named(name.join(" ").trim_end_matches(':')).property[Holder::Card as usize];
        let number = values::whole(last.trim_matches(['(', ')'])).ok();
        let Some((id, number)) = property.filter(|&id| rules[id].slot().is_some()).zip(number)
        else {
            return false;
        };
        self.calls.push(Call { name: setter(rules, id), args: vec![Value::Int(number)], site });
        true
    }
}

/// A cost goes by its own name, since a later one replaces one that is computed.
fn setter(rules: &Rules, id: PropertyId) -> String {
    let as_a_script_spells_it = rules[id].name.replace(' ', "_");
    format!("{}{as_a_script_spells_it}", if id == PropertyId::COST { "" } else { SET })
}

fn value_of(
    rules: &Rules,
    id: PropertyId,
    cell: &str,
    text: &str,
    is_numeric: bool,
) -> Linked<Value> {
    let property = &rules[id];
    let is_listed = |text: &str| property.values.iter().any(|known| fold(known) == fold(text));
    match attribute_of(&rules.words, cell) {
        _ if property.slot().is_some() => values::whole(text).map(Value::Int),
        _ if is_listed(text) => Ok(rules.words.value(text)),
        Value::List(list) => Ok(Value::List(list)),
        Value::Int(number) if !property.values.is_empty() => {
            Ok(rules.words.owned(number.to_string()))
        }
        _ if !property.values.is_empty() => {
            let mut items: Vec<Value> =
                values::items(text).map(|it| rules.words.value(it)).collect();
            Ok(if items.len() == 1 { items.remove(0) } else { Value::list(items) })
        }
        _ if is_numeric => values::whole(text).map(Value::Int).map_err(|problem| {
            let help =
                format!("to allow words in this column, declare attribute(\"{}\")", property.name);
            Problem { help: problem.help.or(Some(help)), ..problem }
        }),
        value => Ok(value),
    }
}

/// What a cell means for an attribute that may be anything. After an apostrophe, it is text.
pub fn attribute_of(words: &Words, cell: &str) -> Value {
    let text: String = unguarded(cell).nfc().collect();
    let typed = |text: &str| match values::number(text) {
        _ if text.starts_with('0') && text[1..].starts_with(|c: char| c.is_ascii_digit()) => None,
        Some(Number::Whole(number)) => Some(Value::Int(number)),
        Some(Number::Fraction(spelt)) => Some(words.owned(spelt)),
        _ if text.starts_with(['[', '{']) => from_json(words, &serde_json::from_str(text).ok()?),
        _ => text.to_ascii_lowercase().parse::<bool>().ok().map(Value::from),
    };
    match text.strip_prefix('\'') {
        _ if text != cell && cell.starts_with('\'') => words.owned(text),
        Some(rest) if typed(rest).is_some() || values::is_dash(rest) => words.value(rest),
        _ => typed(&text).unwrap_or_else(|| words.owned(text)),
    }
}

fn from_json(words: &Words, json: &serde_json::Value) -> Option<Value> {
    use serde_json::Value as Json;
    Some(match json {
        Json::Null => Value::Unit,
        Json::Bool(flag) => (*flag).into(),
        Json::Number(number) => Value::Int(number.as_i64()?),
        Json::String(text) => words.value(text),
        Json::Array(items) => Value::list(
            items.iter().map(|item| from_json(words, item)).collect::<Option<Vec<_>>>()?,
        ),
        Json::Object(entries) => {
            let entries =
                entries.iter().map(|(key, it)| Some((words.value(key), from_json(words, it)?)));
            words.map(entries.collect::<Option<_>>()?)
        }
    })
}
