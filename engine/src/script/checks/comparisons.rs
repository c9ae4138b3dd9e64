//! Operators, and the comparisons that can never hold. Rhai lets those be false in silence.

use super::Checker;
use super::types::{Sort, Type, Vocabulary};
use crate::error::Problem;
use crate::kernel::rules::Site;
use crate::script::language::Node;

/// A longer array is data, which may hold more than any one use needs.
const MOST_ITEMS: usize = 64;

impl<'a> Checker<'a> {
    pub(super) fn operator(&mut self, sign: &str, node: &Node, args: &[Type<'a>]) -> Type<'a> {
        let is_number = |value: &Type| value.sort() == Some(Sort::Number);
        match (sign, args) {
            ("==" | "!=" | "<" | "<=" | ">" | ">=", [left, right]) => {
                // A function that several callers share may well test what it was given.
                if self.frame.caller.is_none() {
                    self.compare(sign, node.site, left, right);
                }
                Type::Bool
            }
            ("!", [operand]) => {
                self.expect_flag(operand, node.children[0].site);
                Type::Bool
            }
            ("+" | "-" | "*" | "/" | "%", _) if args.iter().all(is_number) => Type::Int,
            _ => Type::Any,
        }
    }

    fn compare(&mut self, sign: &str, site: Site, left: &Type<'a>, right: &Type<'a>) {
        let is_equality = matches!(sign, "==" | "!=");
        if is_equality {
            self.check_spelling(left, right);
            self.check_spelling(right, left);
        }
        let Some((a, b)) = left.sort().zip(right.sort()) else { return };
        let may_be = |a: Sort, b: Sort| a.is_entity() && (b == Sort::String || b == Sort::Entity);
        if a == b
            || is_equality && (may_be(a, b) || may_be(b, a))
            || left.is_written() && right.is_written()
        {
            return;
        }
        let outcome = if sign == "!=" { "always holds" } else { "never holds" };
        let message = format!("this {outcome}: it compares {} with {}", a.words(), b.words());
        let has = |sort: Sort| a == sort || b == sort;
        let help = match () {
            () if has(Sort::Array) && has(Sort::Number) => "compare its `.len()`",
            () if has(Sort::Array) => "to look in an array, write `item in array`",
            () if has(Sort::Card) && has(Sort::Player) => "compare the card's `.controller`",
            () if has(Sort::Flag) => "test it as it is, or with `!`",
            () if has(Sort::Number) && has(Sort::String) => {
                "a number has no quotes, and a word does"
            }
            () => "compare one of its properties",
        };
        self.report(site, Problem::with_help(message, help));
    }

    /// `sought in items`.
    pub(super) fn membership(&mut self, items: &Type<'a>, sought: &Type<'a>) {
        match items {
            _ if self.frame.caller.is_some() => {}
            Type::Array(group) if group.items.len() <= MOST_ITEMS => {
                group.items.iter().for_each(|item| self.check_spelling(sought, item));
            }
            Type::List(item) => self.check_spelling(item, sought),
            _ => {}
        }
    }

    /// Reports a string that `value` can never be.
    fn check_spelling(&mut self, value: &Type<'a>, written: &Type<'a>) {
        let &Type::Literal(text, site) = written else { return };
        self.note_compared(value, text, site);
        let rules = self.rules;
        let among = |what: &str, known: Vec<&str>| {
            (!known.contains(&text)).then(|| Problem::unknown(what, text, known))
        };
        let is_player = rules.find_player(text).is_some();
        let problem = match value {
            Type::Player => (!is_player).then(|| self.unknown_player(text)),
            Type::Entity | Type::Word(Vocabulary::Names) if is_player => None,
            Type::Card | Type::Entity | Type::Word(Vocabulary::Names) => {
                match rules.named(text).card {
                    Some(card) if rules[card].name == text => None,
                    _ => among("card", rules.defs.iter().map(|def| def.name.as_str()).collect()),
                }
            }
            Type::Word(Vocabulary::Types) => {
                among("card type", rules.types.iter().map(|kind| kind.name.as_str()).collect())
            }
            Type::Word(Vocabulary::Zones) => among(
                "zone",
                rules.zones.iter().map(|zone| zone.name.as_str()).chain(["nowhere"]).collect(),
            ),
            Type::Word(Vocabulary::Events) => {
                among("event", rules.events.iter().map(|event| event.name.as_str()).collect())
            }
            &Type::Word(Vocabulary::Attribute(id)) => {
                among(&rules[id].name, rules[id].values.iter().map(String::as_str).collect())
            }
            Type::OneOf(options) if options.items.len() <= MOST_ITEMS => {
                let word = |option: &Type<'a>| {
                    if let Type::Literal(word, _) = *option { Some(word) } else { None }
                };
                let words = options.items.iter().map(word).collect::<Option<Vec<_>>>();
                words
                    .and_then(|words| among("option", words))
                    .filter(|problem| problem.kind.is_slip())
            }
            _ => None,
        };
        // An empty string is how a constant says "none".
        if let Some(problem) = problem.filter(|_| !text.is_empty()) {
            self.report(
                site,
                Problem {
                    message: format!("{}, so this is never equal to it", problem.message),
                    ..problem
                },
            );
        }
    }
}
