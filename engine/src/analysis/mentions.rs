//! Where each name is written.

use std::collections::BTreeMap;
use std::ops::Range;

use super::tokens::{Token, Tokens};
use crate::kernel::rules::{Rules, Site};
use crate::script::checks::{NameKind, Note, Notes};
use crate::script::declare::Program;
use crate::script::language::{Body, Bound, Kind, Node};
use crate::text::{fold, unescape};

/// One thing that has a name. Two mentions of the same thing have equal symbols.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Symbol {
    /// What sort of thing it is.
    pub kind: NameKind,
    /// Its name: [folded](crate::text::fold), if it is one of a game's words.
    pub name: String,
    /// Where a variable is declared, since many share a name.
    declared: Option<(String, Site)>,
}

/// One place where a name is written.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mention {
    /// What it names.
    pub symbol: Symbol,
    /// The script, as the host named it.
    pub file: String,
    /// The line, from 1.
    pub line: usize,
    /// Its characters, from 1, without any quotes.
    pub columns: Range<usize>,
    /// Whether it is in a string.
    pub is_quoted: bool,
    /// Whether this is where the name is given.
    pub declares: bool,
    /// What it is a method or a property of, as the reference has it, if that is known.
    pub owner: Option<String>,
}

impl Symbol {
    pub(super) fn new(kind: NameKind, name: &str) -> Self {
        let name = if NameKind::DECLARED.contains(&kind) { fold(name) } else { name.to_owned() };
        Self { kind, name, declared: None }
    }
}

struct Finder<'a> {
    program: &'a Program,
    files: Vec<Tokens<'a>>,
    /// By file, line and column.
    found: BTreeMap<(u16, u16, usize), Mention>,
    /// Where each variable is declared.
    variables: BTreeMap<u32, Site>,
}

pub fn all(program: &Program, rules: &Rules, notes: &Notes) -> Vec<Mention> {
    let mut finder = Finder {
        program,
        files: Tokens::of(program),
        found: BTreeMap::new(),
        variables: BTreeMap::new(),
    };
    let mut noted: Vec<&Note> = notes.names.iter().collect();
    // Of two readings of one place, the one that knows more is kept.
    noted.sort_by_key(|note| (!note.declares, note.owner.is_none(), note.kind, &note.owner));
    noted.into_iter().for_each(|note| finder.add(note, None));
    program.bodies.iter().for_each(|body| finder.heading(body));
    program.trees().for_each(|tree| tree.walk(&mut |node| finder.declaration(node)));
    program.trees().for_each(|tree| tree.walk(&mut |node| finder.variable(node, rules)));
    finder.unexplained_strings(rules, notes);
    finder.found.into_values().collect()
}

impl Finder<'_> {
    fn add(&mut self, note: &Note, variable: Option<u32>) {
        let (site, index) = (note.site, usize::from(note.site.file));
        let place =
            self.files.get(index).and_then(|it| it.columns(site, &note.token, note.within.clone()));
        let Some((columns, is_quoted)) = place else { return };
        let file = self.program.sources[index].path.clone();
        // Not by the file's number, which changes as files are added.
        let declared = variable
            .and_then(|id| Some((file.clone(), Site { file: 0, ..*self.variables.get(&id)? })));
        let symbol =
            Symbol { declared, ..Symbol::new(note.kind, &note.token[note.within.clone()]) };
        let (line, declares, owner) = (site.line.into(), note.declares, note.owner.clone());
        let key = (site.file, site.line, columns.start);
        self.found.entry(key).or_insert(Mention {
            symbol,
            file,
            line,
            columns,
            is_quoted,
            declares,
            owner,
        });
    }

    fn word(
        &mut self,
        site: Site,
        name: &str,
        kind: NameKind,
        declares: bool,
        variable: Option<u32>,
    ) {
        if let Some(id) = variable.filter(|_| declares) {
            self.variables.insert(id, site);
        }
        let note = Note {
            site,
            token: name.to_owned(),
            within: 0..name.len(),
            kind,
            owner: None,
            declares,
        };
        self.add(&note, variable);
    }

    /// A function's name, and the parameters of a function or closure.
    fn heading(&mut self, body: &Body) {
        let start = body.tree.start();
        let (before, rest) = self.files[usize::from(body.site.file)].split_at(start);
        let is_heading = |pair: &[Token]| spells(&pair[0], "fn") && spells(&pair[1], &body.name);
        let heading = match start.line {
            _ if body.is_closure() => None,
            0 => rest.windows(2).find(|pair| is_heading(pair)),
            _ => before.windows(2).rfind(|pair| is_heading(pair)),
        };
        let heading = heading.map(|pair| pair[1].site);
        let param = |name| Some(before.iter().rfind(|token| spells(token, name))?.site);
        let params: Vec<Option<Site>> = body.params.iter().map(|name| param(name)).collect();
        heading
            .into_iter()
            .for_each(|site| self.word(site, &body.name, NameKind::Function, true, None));
        for ((name, site), id) in body.params.iter().zip(params).zip(body.first_param..) {
            site.into_iter()
                .for_each(|site| self.word(site, name, NameKind::Variable, true, Some(id)));
        }
    }

    fn declaration(&mut self, node: &Node) {
        let (names, from) = match &node.kind {
            Kind::Let { name, .. } => (vec![name], node.site),
            Kind::For(name, counter) => ([name].into_iter().chain(counter).collect(), node.site),
            Kind::Try(Some(name)) => (vec![name], node.site),
            _ => return,
        };
        for (name, offset) in names.into_iter().zip(0..) {
            let (_, rest) = self.files[usize::from(from.file)].split_at(from);
            let Some(site) = rest.iter().find(|token| spells(token, name)).map(|token| token.site)
            else {
                continue;
            };
            match node.bound {
                Bound::Variable(id) => {
                    self.word(site, name, NameKind::Variable, true, Some(id + offset))
                }
                _ => self.word(site, name, NameKind::Constant, true, None),
            }
        }
    }

    fn variable(&mut self, node: &Node, rules: &Rules) {
        let (kind, variable) = match (&node.kind, &node.bound) {
            (Kind::Map(keys), _) => {
                let cards = keys.iter().filter(|(key, _)| is_card(rules, key));
                return cards
                    .for_each(|(key, site)| self.word(*site, key, NameKind::Card, false, None));
            }
            (_, Bound::Variable(id)) => (NameKind::Variable, Some(*id)),
            (_, Bound::Constant(_)) => (NameKind::Constant, None),
            (_, Bound::Function(_)) => (NameKind::Function, None),
            (_, Bound::Pronoun(_)) => (NameKind::Pronoun, None),
            _ => return,
        };
        if let Kind::Variable(name) | Kind::Global(name) = &node.kind {
            self.word(node.site, name, kind, false, variable);
        }
    }

    /// The checks do not follow every string to its use. One that spells out a card's or an effect's
    /// name means it, and so does any word of the game's as a case of a `switch`.
    fn unexplained_strings(&mut self, rules: &Rules, notes: &Notes) {
        let mut named = Vec::new();
        for file in &self.files {
            for token in
                file.all.iter().filter(|it| it.is_string && !notes.prose.contains(&it.site))
            {
                let name = unescape(&token.text);
                let after =
                    file.rest_at(token.site).get(token.text.len() + 2..).unwrap_or("").trim_start();
                let is_case = after.starts_with("=>") || after.starts_with("| \"");
                let kind = match rules.named(&name).effect {
                    _ if is_card(rules, &name) => Some(NameKind::Card),
                    Some(effect) if rules[effect].key == name => Some(NameKind::Effect),
                    _ if is_case => {
                        NameKind::DECLARED.iter().find_map(|kind| kind.of(rules, &name))
                    }
                    _ => None,
                };
                named.extend(kind.map(|kind| (token.site, name, kind)));
            }
        }
        named.into_iter().for_each(|(site, name, kind)| self.word(site, &name, kind, false, None));
    }
}

fn spells(token: &Token, word: &str) -> bool {
    !token.is_string && token.text == word
}

fn is_card(rules: &Rules, name: &str) -> bool {
    rules.named(name).card.is_some_and(|card| rules[card].name == name || rules[card].key == name)
}
