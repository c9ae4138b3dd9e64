//! Finding a tab's header, and what each of its columns means in this game.

use std::collections::BTreeMap;

use crate::error::Problem;
use crate::kernel::rules::{Holder, KeywordId, PropertyId, Rules, TypeId};
use crate::script::declare::Linked;
use crate::script::declare::cards::is_printable;
use crate::sheets::{HEADER_REACH, Tab};
use crate::text::fold;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Name,
    Key,
    Type,
    Text,
    Art,
    Keywords,
    Copies,
    Collectible,
    Ids,
    Stats,
    Behaviour,
    Property(PropertyId),
    Keyword(KeywordId),
    Unused,
}

/// The headings that every game knows. Of two with one meaning, the earlier counts.
const GENERAL: [(Role, &[&str]); 11] = [
    (Role::Name, &["name", "card name", "title", "card title", "card", "names"]),
    (Role::Type, &["type", "card type", "kind"]),
    (Role::Text, &["text", "rules text", "card text", "rules", "effect", "ability", "description"]),
    (Role::Keywords, &["keywords", "keyword"]),
    (Role::Key, &["key"]),
    (Role::Art, &["art", "image", "picture", "artwork", "illustration"]),
    (Role::Copies, &["copies", "number of copies", "count", "quantity", "qty"]),
    (Role::Collectible, &["collectible"]),
    (Role::Ids, &["ids"]),
    (Role::Stats, &["stats"]),
    (Role::Behaviour, &["behaviour", "behavior"]),
];

/// So many of those mean the same even in a game that has a property of that name.
const FIXED: usize = 4;

const ABBREVIATIONS: [(&str, &str); 4] =
    [("mana cost", "cost"), ("mana", "cost"), ("hp", "health"), ("atk", "attack")];

#[derive(Clone, Default)]
pub struct Header {
    pub row: usize,
    pub columns: BTreeMap<usize, Column>,
}

#[derive(Clone)]
pub struct Column {
    pub heading: String,
    pub role: Role,
    /// How far the heading is from the role's own name.
    pub rank: usize,
}

/// A heading without its case, its punctuation, or a remark in brackets.
pub fn plain(heading: &str) -> String {
    let words = heading.split_once(['(', '[']).map_or(heading, |(words, _)| words);
    fold(&words.replace(|c: char| c.is_ascii_punctuation(), " "))
}

/// What a heading means, and its rank.
pub fn role(rules: &Rules, heading: &str) -> Option<(Role, usize)> {
    let (words, squashed) = (plain(heading), plain(heading).replace(' ', ""));
    let is_it = |name: &str| plain(name).replace(' ', "") == squashed;
    let general = GENERAL.iter().enumerate().find_map(|(index, (role, names))| {
        Some((index, *role, names.iter().position(|name| is_it(name))?))
    });
    let own = |name: &str| {
        let meaning = rules.named(name);
        let property =
            meaning.property[Holder::Card as usize].filter(|&id| is_printable(rules, id));
        property.map(Role::Property).or(meaning.keyword.map(Role::Keyword))
    };
    let unspaced = || own(own_names(rules).find(|name| is_it(name))?);
    let abbreviated = || own(ABBREVIATIONS.iter().find(|(short, _)| *short == words)?.1);
    match (general, own(heading).or_else(|| own(&words)).or_else(unspaced)) {
        (Some((..FIXED, role, 0)), _) => Some((role, 0)),
        (Some((_, Role::Copies, 0)), _) => Some((Role::Copies, 0)),
        (_, Some(role)) => Some((role, usize::from(words != fold(heading)))),
        (Some((_, role, rank)), _) => Some((role, 2 * rank + usize::from(words != fold(heading)))),
        (None, None) => abbreviated().map(|role| (role, 2)),
    }
}

fn own_names(rules: &Rules) -> impl Iterator<Item = &str> {
    let ids = (0..rules.properties.len()).map(|index| PropertyId(index as u16));
    let printable = ids.filter(|&id| rules[id].holder == Holder::Card && is_printable(rules, id));
    printable
        .map(|id| rules[id].name.as_str())
        .chain(rules.keywords.iter().map(|it| it.name.as_str()))
}

/// Every heading that means something, by its usual name.
pub fn known(rules: &Rules) -> impl Iterator<Item = &str> {
    GENERAL.iter().map(|(_, names)| names[0]).chain(own_names(rules))
}

/// For `.column(...)`, where `""` passes a column over.
pub fn role_named(rules: &Rules, name: &str) -> Linked<Role> {
    match role(rules, name) {
        _ if name.is_empty() => Ok(Role::Unused),
        Some((role, _)) => Ok(role),
        None => Err(Problem::unknown("column", name, known(rules))),
    }
}

pub fn card_types(rules: &Rules) -> impl Iterator<Item = TypeId> + use<> {
    (0..rules.types.len())
        .map(|index| TypeId(index as u8))
        .filter(|kind| kind.bit() & TypeId::CARDS != 0)
}

/// A type by its name, which a tab or a file may have in the plural.
pub fn card_type(rules: &Rules, name: &str) -> Linked<TypeId> {
    let word = plain(name);
    let stems = [("", ""), ("s", ""), ("es", ""), ("ies", "y")];
    let mut singulars =
        stems.iter().filter_map(|&(end, new)| Some(word.strip_suffix(end)?.to_owned() + new));
    singulars
        .find_map(|word| card_types(rules).find(|&kind| plain(&rules[kind].name) == word))
        .ok_or_else(|| {
            Problem::unknown("card type", name, card_types(rules).map(|kind| &rules[kind].name))
        })
}

impl Header {
    /// The row near the top that has a column of names, and the most other known ones.
    pub fn find(tab: &Tab, meaning: &dyn Fn(&str) -> Option<(Role, usize)>) -> Option<Self> {
        let headers = tab.rows.iter().take(HEADER_REACH).map(|(&row, cells)| {
            let column = |heading: &str| {
                let (role, rank) = meaning(heading).unwrap_or((Role::Unused, 0));
                Column {
                    heading: heading.split_whitespace().collect::<Vec<_>>().join(" "),
                    role,
                    rank,
                }
            };
            Self {
                row,
                columns: cells.iter().map(|(&at, cell)| (at, column(cell.text()))).collect(),
            }
        });
        let mut header = headers
            .filter(|header| header.place(Role::Name).is_some())
            .min_by_key(|header| std::cmp::Reverse(header.used().count()))?;
        let all = header.clone();
        for column in header.columns.values_mut() {
            if all.used().any(|(_, other)| other.role == column.role && other.rank < column.rank) {
                column.role = Role::Unused;
            }
        }
        Some(header)
    }

    pub fn used(&self) -> impl Iterator<Item = (usize, &Column)> {
        self.columns.iter().filter(|(_, it)| it.role != Role::Unused).map(|(&at, it)| (at, it))
    }

    pub fn place(&self, role: Role) -> Option<usize> {
        self.used().find(|(_, column)| column.role == role).map(|(at, _)| at)
    }

    /// The second of two columns that mean the same. Keywords may be spread over several.
    pub fn repeated(&self) -> Option<usize> {
        let mut columns = self.used().filter(|(_, column)| column.role != Role::Keywords);
        columns.find(|(at, column)| self.place(column.role) != Some(*at)).map(|(at, _)| at)
    }
}
