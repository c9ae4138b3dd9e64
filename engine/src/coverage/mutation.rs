//! Small changes to cards, each of which some test should notice.

use std::collections::BTreeMap;
use std::ops::Range;

use rustc_hash::FxHashSet;

use super::{Coverage, Reach};
use crate::analysis::Tokens;
use crate::error::Location;
use crate::kernel::rules::{Filter, Rules, Site};
use crate::pack::Source;
use crate::script::checks::{self, Notes};
use crate::script::declare::declares_card;
use crate::script::language::{Bound, Kind, Node, with_room};
use crate::script::runtime::Mark;

/// Each sign, the one that differs from it least, and what moves its bound the other way.
const SIGNS: [(&str, &str, i64); 7] = [
    ("<=", "<", 1),
    (">=", ">", -1),
    ("==", "!=", 1),
    ("!=", "==", 1),
    ("<", "<=", -1),
    (">", ">=", 1),
    ("=", "!=", 1),
];

/// One change to one number, comparison or filter word.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mutation {
    /// Where it starts.
    pub location: Location,
    /// What is written there.
    pub from: String,
    /// What replaces that. It is empty if a word is left out.
    pub to: String,
    /// The card or effect whose declaration it is in.
    pub card: Option<String>,
    /// The statement that it is in, unless that runs as the pack loads.
    statement: Option<Site>,
}

impl Mutation {
    /// The sources with this change.
    pub fn applied(&self, sources: &[Source]) -> Vec<Source> {
        let (mut sources, at) = (sources.to_vec(), &self.location);
        for (_, text) in sources.iter_mut().flat_map(Source::texts_mut).filter(|it| it.0 == at.file)
        {
            let whole = text.trim_start_matches('\u{feff}');
            let line: usize = whole.split_inclusive('\n').take(at.line - 1).map(str::len).sum();
            let column: usize = whole[line..].chars().take(at.column - 1).map(char::len_utf8).sum();
            let (before, rest) = whole.split_at(line + column);
            *text = [before, &self.to, rest.strip_prefix(&self.from).unwrap_or(rest)].concat();
        }
        sources
    }

    /// Whether the code that it changes has run; `None` if it changes a declaration.
    pub fn is_within(&self, reach: &Reach) -> Option<bool> {
        Some(reach.0.contains(&Mark::Statement(self.statement?)))
    }
}

struct Mutator<'a> {
    coverage: &'a Coverage,
    rules: &'a Rules,
    notes: Notes,
    files: Vec<Tokens<'a>>,
    is_for_all: bool,
    /// The functions and constants that have been seen to.
    visited: FxHashSet<(bool, u32)>,
    found: BTreeMap<(Site, String), Mutation>,
}

/// What a node is part of.
#[derive(Clone, Copy, Default)]
struct Within<'a> {
    card: Option<&'a str>,
    statement: Option<Site>,
}

impl Coverage {
    /// The changes to the cards, effects and rules, and to the functions and constants that they use.
    /// Ids are left alone. So are costs, a type's own stats and the rest of the game, unless `all` is set.
    pub fn mutations(&self, all: bool) -> Vec<Mutation> {
        let (program, rules) = (&self.program, &**self.pack.rules());
        with_room(|| {
            let mut mutator = Mutator {
                coverage: self,
                rules,
                notes: checks::notes(program, rules),
                files: Tokens::of(program),
                is_for_all: all,
                visited: FxHashSet::default(),
                found: BTreeMap::new(),
            };
            for statement in program.files.iter().flat_map(|file| &file.top_level.children) {
                if all || mutator.declares(statement, 0) {
                    mutator.node(
                        statement,
                        Within { card: mutator.card_of(statement), statement: None },
                        &[],
                    );
                }
            }
            mutator.found.into_values().collect()
        })
    }
}

impl<'a> Mutator<'a> {
    /// Whether it declares a card, perhaps through functions.
    fn declares(&self, tree: &Node, depth: usize) -> bool {
        const DEEPEST: usize = 4;
        let program = &self.coverage.program;
        tree.any(&|node| match (&node.kind, &node.bound) {
            (_, &Bound::Function(id)) => {
                depth < DEEPEST && self.declares(&program.body(id).tree, depth + 1)
            }
            (Kind::Call(name), _) => declares_card(program, name),
            _ => false,
        })
    }

    /// The name at the head of a chain, if that is a card's or an effect's and no standing rule's.
    fn card_of(&self, node: &'a Node) -> Option<&'a str> {
        match (&node.kind, &node.children.first()?.kind) {
            (Kind::Method(_), _) => self.card_of(&node.children[0]),
            (Kind::Call(head), Kind::Str(name)) if head != "rule" => {
                let meaning = self.rules.named(name);
                meaning.card.or(meaning.effect).map(|_| name.as_str())
            }
            _ => None,
        }
    }

    fn body(&mut self, id: u32, within: Within<'a>) {
        let tree = &self.coverage.program.body(id).tree;
        self.node(tree, within, &tree.statements());
    }

    fn node(&mut self, node: &'a Node, mut within: Within<'a>, statements: &[&Node]) {
        let program = &self.coverage.program;
        if statements.iter().any(|statement| std::ptr::eq(*statement, node)) {
            let ran_at_load = self.coverage.at_load.contains(&Mark::Statement(node.start()));
            within.statement = (!ran_at_load).then(|| node.start());
        }
        let mut children = &node.children[..];
        match (&node.kind, &node.bound) {
            (&Kind::Int(number), _) => self.number(node.site, number, 1, within),
            (Kind::Str(text), _) => self.filter(node.site, text, within),
            (&Kind::Closure(id), _) => self.body(id, within),
            (_, &Bound::Function(id)) if self.visited.insert((true, id)) => {
                self.body(id, Within::default())
            }
            (Kind::Variable(_), &Bound::Constant(id)) if self.visited.insert((false, id)) => {
                let top_levels = program.files.iter().flat_map(|file| &file.top_level.children);
                for declared in
                    top_levels.filter(|it| matches!(it.bound, Bound::Constant(own) if own == id))
                {
                    self.node(declared, Within::default(), &[]);
                }
            }
            (Kind::Method(name), _)
                if within.statement.is_none() && self.is_printing(name, children) =>
            {
                children = &children[..1];
            }
            (Kind::Call(sign), _) => {
                if let Some(&(from, to, step)) = SIGNS.iter().find(|known| known.0 == sign) {
                    self.add(node.site, from, 0..from.len(), to.to_owned(), within);
                    if let [_, bound @ Node { kind: Kind::Int(number), .. }] = children {
                        self.number(bound.site, *number, step, within);
                        children = &children[..1];
                    }
                }
            }
            _ => {}
        }
        children.iter().for_each(|child| self.node(child, within, statements));
    }

    /// Whether a method only gives what is printed in a card's corners.
    fn is_printing(&self, method: &str, arguments: &[Node]) -> bool {
        let is_stat =
            self.rules.types.iter().any(|kind| kind.stats.iter().any(|stat| stat == method));
        let is_computed = arguments[1..].iter().any(|it| matches!(it.kind, Kind::Closure(_)));
        method == "id"
            || !self.is_for_all && !is_computed && (is_stat || ["cost", "stats"].contains(&method))
    }

    fn number(&mut self, site: Site, number: i64, step: i64, within: Within) {
        let written = number.to_string();
        self.add(site, &written, 0..written.len(), number.saturating_add(step).to_string(), within);
    }

    fn filter(&mut self, site: Site, text: &str, within: Within) {
        let (rules, Some(&is_search)) = (self.rules, self.notes.filters.get(&site)) else { return };
        let meaning = |text: &str| {
            let filter = rules.parse_filter(text).ok()?.finished(rules);
            Some(format!(
                "{:?}",
                if is_search { Filter { zones: None, types: None, ..filter } } else { filter }
            ))
        };
        for (place, _) in
            rules.filter_terms(text).into_iter().filter(|_| rules.named(text).card.is_none())
        {
            let term = &text[place.clone()];
            let sign = SIGNS.iter().find_map(|sign| Some((place.start + term.find(sign.0)?, sign)));
            if let Some((at, &(from, to, step))) = sign.filter(|_| !term.contains('|')) {
                let bound = text[at + from.len()..place.end].trim_start();
                self.add(site, text, at..at + from.len(), to.to_owned(), within);
                if let Ok(number) = bound.parse::<i64>() {
                    self.add(
                        site,
                        text,
                        place.end - bound.len()..place.end,
                        (number + step).to_string(),
                        within,
                    );
                }
            } else if meaning(&[&text[..place.start], &text[place.end..]].concat()) != meaning(text)
            {
                self.add(site, text, place, String::new(), within);
            }
        }
    }

    /// Changes some bytes of the token at a place.
    fn add(&mut self, site: Site, token: &str, part: Range<usize>, to: String, within: Within) {
        let tokens = &self.files[usize::from(site.file)];
        let Some((columns, _)) = tokens.columns(site, token, part.clone()) else { return };
        let site = Site { column: columns.start as u16, ..site };
        let Some(location) = self.rules.locate(site) else { return };
        let (from, card) = (token[part].to_owned(), within.card.map(str::to_owned));
        self.found.insert(
            (site, to.clone()),
            Mutation { location, from, to, card, statement: within.statement },
        );
    }
}
