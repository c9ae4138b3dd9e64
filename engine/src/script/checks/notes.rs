//! What the checks learn of each name on their way, kept for an editor and for mutation.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::types::{Builder, Type, Vocabulary};
use super::{Checker, NameKind};
use crate::kernel::rules::{Holder, Property, PropertyId, Site};
use crate::script::declare;
use crate::script::language::{Bound, Node};
use crate::script::verbs::{Param, written_name};

/// A name in a script.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Note {
    /// Where its token is.
    pub site: Site,
    /// The token's text, without quotes, and the name's bytes in that.
    pub token: String,
    pub within: Range<usize>,
    pub kind: NameKind,
    /// What it is a method or a property of.
    pub owner: Option<String>,
    pub declares: bool,
}

#[derive(Default)]
pub struct Notes {
    pub names: FxHashSet<Note>,
    /// The strings that are known to be words for people.
    pub prose: FxHashSet<Site>,
    /// The strings that are filters, and whether each is searched with, or only matched against.
    pub filters: FxHashMap<Site, bool>,
    /// What could stand at the [cursor](super::CURSOR), and whether that is only a guess.
    pub offers: Vec<(String, NameKind, bool)>,
    pub is_in_filter: bool,
}

impl<'a> Checker<'a> {
    fn note(
        &mut self,
        site: Site,
        token: &str,
        kind: NameKind,
        owner: Option<&str>,
        declares: bool,
    ) {
        let Some(notes) = &mut self.notes else { return };
        let (within, owner) = (0..token.len(), owner.map(str::to_owned));
        notes.names.insert(Note { site, token: token.to_owned(), within, kind, owner, declares });
    }

    /// A string or key that names the first of these kinds of thing that has such a name.
    pub(super) fn note_name(&mut self, text: &str, site: Site, kinds: &[NameKind]) {
        if self.notes.is_some() {
            self.offer_names(text, kinds);
            let kind = kinds.iter().find_map(|kind| kind.of(self.rules, text));
            kind.into_iter().for_each(|kind| self.note(site, text, kind, None, false));
        }
    }

    /// A key of what a buff or an aura does.
    pub(super) fn note_change(&mut self, key: &str, site: Site) {
        if key != super::CURSOR {
            return self.note_name(key, site, &[NameKind::Property, NameKind::Keyword]);
        }
        let rules = self.rules;
        let is_stat =
            |it: &&Property| rules.find_stat(it.holder, &rules.words.value(&it.name)).is_ok();
        self.offer(NameKind::Property, rules.properties.iter().filter(is_stat).map(|it| &it.name));
        self.offer_names(key, &[NameKind::Keyword]);
    }

    /// A string that is one of an attribute's values.
    pub(super) fn note_value(&mut self, text: &str, site: Site, attribute: PropertyId) {
        self.note_name(text, site, &[NameKind::Value]);
        if text == super::CURSOR {
            self.offer(NameKind::Value, &self.rules[attribute].values);
        }
    }

    /// A string that a value is compared with.
    pub(super) fn note_compared(&mut self, value: &Type, text: &str, site: Site) {
        let kind = match value {
            Type::Card | Type::Entity | Type::Word(Vocabulary::Names) => NameKind::Card,
            Type::Word(Vocabulary::Types) => NameKind::CardType,
            Type::Word(Vocabulary::Zones) => NameKind::Zone,
            Type::Word(Vocabulary::Events) => NameKind::Event,
            Type::Word(Vocabulary::Attribute(id)) => return self.note_value(text, site, *id),
            _ => return,
        };
        self.note_name(text, site, &[kind]);
    }

    pub(super) fn note_argument(&mut self, text: &str, site: Site, param: Param, user: &str) {
        let (rules, kinds) = (self.rules, NameKind::for_argument(param));
        let Some(notes) = &mut self.notes else { return };
        if matches!(param, Param::Text | Param::Prompt) {
            notes.prose.insert(site);
        }
        if kinds != NameKind::IN_FILTERS {
            self.offer_words(text, param);
            return self.note_name(text, site, kinds);
        }
        let is_matched = user == "matches"
            || self.keeping && !["aura", "card", "cards", "requires"].contains(&user);
        notes.filters.insert(site, !is_matched);
        let names = rules.filter_names(text);
        if rules.named(text).card.is_some() && names.len() < text.split_whitespace().count() {
            return self.note_name(text, site, &[NameKind::Card]);
        }
        for within in names {
            let is_compared = text[within.end..].trim_start().starts_with(['<', '>', '='])
                || text[within.end..].trim_start().starts_with("!=");
            let kinds = if is_compared { &[NameKind::Property] } else { kinds };
            if let Some(kind) = kinds.iter().find_map(|kind| kind.of(rules, &text[within.clone()]))
            {
                let token = text.to_owned();
                notes.names.insert(Note {
                    site,
                    token,
                    within,
                    kind,
                    owner: None,
                    declares: false,
                });
            }
        }
        self.offer_filter_words(text);
    }

    pub(super) fn note_property(&mut self, receiver: &Type<'a>, name: &str, site: Site) {
        if self.notes.is_none() {
            return;
        }
        self.offer_members(receiver, name);
        let owner = match receiver {
            Type::Event => return self.note(site, name, NameKind::Word, Some("event"), false),
            Type::Cell => return self.note(site, name, NameKind::Word, Some("cell"), false),
            Type::Printed => Some(Holder::Card.name()),
            Type::Card | Type::Player | Type::Game => Some(receiver.holders()[0].name()),
            Type::Entity => None,
            // It may as well be a map, if any has such a key.
            Type::Any | Type::OneOf(_) if !self.survey.map_keys.contains(name) => None,
            _ => return,
        };
        let kinds = [NameKind::Property, NameKind::Zone, NameKind::Keyword];
        let kind = kinds.iter().find_map(|kind| kind.of(self.rules, name));
        kind.into_iter().for_each(|kind| self.note(site, name, kind, owner, false));
    }

    pub(super) fn note_call(&mut self, name: &str, node: &'a Node, args: &[Type<'a>]) {
        if self.notes.is_none() {
            return;
        }
        self.offer_for_call(name, node, args);
        let (site, is_method) = (node.site, node.is_link());
        let of_cards = [NameKind::Hook, NameKind::Keyword, NameKind::Property];
        let own = of_cards.iter().find_map(|kind| kind.of(self.rules, name));
        match (&node.bound, args.first().filter(|_| is_method)) {
            (Bound::Function(_) | Bound::Borrowing(..), _) => {
                self.note(site, name, NameKind::Function, None, false)
            }
            (_, Some(Type::Builder(builder)))
                if !declare::declares_card(self.program, builder.name) =>
            {
                let is_stat = ["counter", "variable"].contains(&builder.name);
                self.note(
                    site,
                    name,
                    NameKind::Method,
                    Some(if is_stat { "stat" } else { builder.name }),
                    false,
                );
            }
            (_, Some(Type::Builder(_))) | (Bound::Nothing, Some(Type::Any)) => {
                let is_general = self
                    .card_methods()
                    .any(|it| it.0 == name && !declare::is_taken(self.rules, name));
                match own.filter(|_| !is_general) {
                    Some(kind) => self.note(site, name, kind, Some("card"), false),
                    None if is_general => {
                        self.note(site, name, NameKind::Method, Some("card"), false)
                    }
                    None => {}
                }
            }
            (bound, None)
                if self.program.is_declaration(name)
                    && (!matches!(bound, Bound::Verb(_))
                        || self.frame.when == super::When::Loading) =>
            {
                let is_type = self.program.type_builders.contains(name) && name != "effect";
                self.note(
                    site,
                    name,
                    if is_type { NameKind::CardType } else { NameKind::Declaration },
                    None,
                    false,
                );
            }
            (Bound::Verb(verb), _) => {
                self.note(site, written_name(verb.name), NameKind::Verb, None, false)
            }
            _ => {}
        }
        if let ("Fn", [Type::Literal(function, site)]) = (name, args)
            && self.program.find(function, None).is_some()
        {
            self.note(*site, function, NameKind::Function, None, false);
        }
    }

    /// The names that a declaration, or one of its methods, gives to something.
    pub(super) fn note_declared(
        &mut self,
        builder: &Builder,
        node: &Node,
        user: &str,
        args: &[Type<'a>],
    ) {
        if self.notes.is_none() {
            return;
        }
        let is_card = self.program.type_builders.contains(builder.name) && builder.name != "effect";
        let kind = if is_card { Some(NameKind::Card) } else { NameKind::declared_by(builder.name) };
        let is_head = std::ptr::eq(builder.head, node);
        for (index, arg) in args.iter().enumerate() {
            let kind = match (builder.name, user, index) {
                ("card_type", "hooks", _) => Some(NameKind::Hook),
                ("attribute", _, 1..) if is_head => Some(NameKind::Value),
                (_, _, 0) if is_head || user == "key" => kind,
                _ => None,
            };
            let Some(kind) = kind else { continue };
            for item in arg.group().map_or(std::slice::from_ref(arg), |group| &group.items) {
                if let &Type::Literal(name, site) = item {
                    self.note(site, name, kind.of(self.rules, name).unwrap_or(kind), None, true);
                }
            }
        }
    }
}
