//! Parses a filter string such as `enemy hand cost<=2 !damaged`.

use std::ops::Range;

use super::{
    Anchor, Comparison, Condition, Filter, Holder, Measure, Relation, Rules, Traits, TypeId, ZoneId,
};
use crate::error::{Problem, ProblemKind};
use crate::text::fold;

/// The words that every game has.
pub const BUILT_IN_WORDS: &[&str] = &[
    "my",
    "enemy",
    "opponent",
    "allied",
    "host",
    "self",
    "other",
    "character",
    "card",
    "anywhere",
    "undrawn",
    "drawn",
    "played",
    "dead",
    "damaged",
    "dying",
    "collectible",
    "adjacent",
    "same row",
    "same column",
];

const LONGEST_PHRASE: usize = 5;

const COMPARISONS: [(&str, Comparison); 7] = [
    ("<=", Comparison::AT_MOST),
    (">=", Comparison([false, true, true])),
    ("==", Comparison([false, true, false])),
    ("!=", Comparison([true, false, true])),
    ("<", Comparison([true, false, false])),
    (">", Comparison([false, false, true])),
    ("=", Comparison([false, true, false])),
];

/// Most phrases that are tried turn out to be none, so suggestions wait until one is reported.
enum Mistake {
    Word(String),
    Bound(String),
    Property(String),
    TooLarge,
}

impl Rules {
    /// The defaults are not yet filled in; see [`Filter::finished`].
    pub fn parse_filter(&self, text: &str) -> Result<Filter, Problem> {
        let yields = |it: &Condition| matches!(it, Condition::Allied | Condition::Host);
        let parsed = self.parse_words(text).and_then(|filter| match self.named(text).card {
            Some(_) if filter.conditions.iter().any(yields) => Err(Mistake::Word(text.to_owned())),
            _ => Ok(filter),
        });
        parsed.or_else(|mistake| match self.named(text).card {
            Some(card) => {
                Ok(Filter { types: Some(self[card].kind.bit()), ..Condition::Named(card).into() })
            }
            None => Err(self.explain(mistake, text)),
        })
    }

    #[cold]
    fn explain(&self, mistake: Mistake, text: &str) -> Problem {
        match mistake {
            Mistake::Word(name) | Mistake::Property(name) if name.is_empty() => {
                format!("the filter `{text}` lacks a word beside a `!`, a `|` or a comparison")
                    .into()
            }
            Mistake::Word(word) => Problem::unknown("filter word", &word, self.filter_vocabulary()),
            Mistake::Bound(phrase) => {
                let message = format!("`{phrase}` must compare with a whole number");
                Problem::new(ProblemKind::Unreadable { part: phrase }, message)
            }
            Mistake::TooLarge => super::filter::too_large(),
            Mistake::Property(name) => {
                let known =
                    self.properties.iter().filter(|property| property.holder != Holder::Game);
                Problem::unknown("property", &name, known.map(|property| &property.name))
            }
        }
    }

    fn parse_words(&self, text: &str) -> Result<Filter, Mistake> {
        let mut filter = Filter::default();
        for (_, term) in self.terms(text) {
            filter.and(&term?);
            if filter.is_too_large() {
                return Err(Mistake::TooLarge);
            }
        }
        Ok(filter)
    }

    /// The terms that can be read, each with its place. All of them must hold.
    pub fn filter_terms(&self, text: &str) -> Vec<(Range<usize>, Filter)> {
        self.terms(text).filter_map(|(place, term)| Some((place, term.ok()?))).collect()
    }

    fn terms(&self, text: &str) -> impl Iterator<Item = (Range<usize>, Result<Filter, Mistake>)> {
        let ((places, words), mut next) = (tight_words(text), 0);
        std::iter::from_fn(move || {
            let (rest, start) = (&words[next..], places.get(next)?.start);
            let mut lengths = (2..=rest.len().min(LONGEST_PHRASE)).rev();
            let phrase = lengths
                .find_map(|length| Some((Ok(self.known_term(&rest[..length].join(" "))?), length)));
            let (term, length) = phrase.unwrap_or_else(|| (self.term(&rest[0]), 1));
            next += length;
            Some((start..places[next - 1].end, term))
        })
    }

    /// A term of several words, if they are one. Most tries fail, and must not each look for a suggestion.
    fn known_term(&self, term: &str) -> Option<Filter> {
        let is_known = |phrase: &str| {
            let name =
                phrase.trim_start_matches('!').split(['<', '>', '=', '!']).next().unwrap_or("");
            self.is_declared(name) || BUILT_IN_WORDS.contains(&fold(name).as_str())
        };
        term.split('|').all(is_known).then(|| self.term(term).ok()).flatten()
    }

    /// One phrase, perhaps negated, or several with `|` between them.
    fn term(&self, term: &str) -> Result<Filter, Mistake> {
        if term.contains('|') {
            let (mut options, mut terms) = (Vec::new(), 0);
            for option in term.split('|') {
                let option = self.term(option)?;
                terms += 1 + option.terms as usize;
                options.push(option);
                if terms > crate::kernel::limits::ITEMS {
                    return Err(Mistake::TooLarge);
                }
            }
            let either = |part: fn(&Filter) -> Option<u32>| {
                options.iter().try_fold(0, |all, one| Some(all | part(one)?))
            };
            let (zones, types) = (either(|filter| filter.zones), either(|filter| filter.types));
            let is_only = |has: fn(&Filter) -> [bool; 3], wanted: [bool; 3]| {
                options.iter().all(|option| has(option) == wanted && is_of_printed_facts(option))
            };
            let has = |option: &Filter| {
                [option.types.is_some(), option.zones.is_some(), option.traits.is_single()]
            };
            let no_traits = options.iter().all(|option| !option.has_traits());
            // Several types, several zones and several values of attributes are each one mask.
            return Ok(match () {
                () if no_traits
                    && (is_only(has, [true, false, false])
                        || is_only(has, [false, true, false])) =>
                {
                    Filter { zones, types, ..Filter::default() }
                }
                () if is_only(has, [false, false, true]) => Condition::AnyTrait(
                    options.iter().fold(Traits::NONE, |all, one| all.or(one.traits)),
                )
                .into(),
                () => Filter { zones, types, ..Condition::Any(options.into()).into() },
            });
        }
        match term.strip_prefix('!') {
            Some(word) if self.is_plain_keyword(word) => {
                Ok(Filter { without_keywords: self.phrase(word)?.keywords, ..Filter::default() })
            }
            Some(word) => Ok(match self.phrase(word)? {
                value
                    if is_of_printed_facts(&value)
                        && value.traits.is_single()
                        && value.types.or(value.zones).is_none() =>
                {
                    Filter { without_traits: value.traits, ..Filter::default() }
                }
                other => Condition::Not(other.into()).into(),
            }),
            None => self.phrase(term),
        }
    }

    fn is_plain_keyword(&self, word: &str) -> bool {
        let meaning = self.named(word);
        meaning.keyword.is_some()
            && meaning.filter_word.is_none()
            && meaning.kind.is_none()
            && meaning.zone.is_none()
    }

    fn phrase(&self, phrase: &str) -> Result<Filter, Mistake> {
        if let Some(comparison) = self.comparison(phrase)? {
            return Ok(comparison.into());
        }
        let any = Filter::default();
        let zone = |zone: Option<ZoneId>| Filter {
            zones: Some(zone.map_or(0, ZoneId::bit)),
            ..Filter::default()
        };
        let meaning = self.named(phrase);
        Ok(match fold(phrase).as_str() {
            _ if meaning.filter_word.is_some() => {
                self.filter_words[usize::from(meaning.filter_word.unwrap_or(0))].filter.clone()
            }
            "my" => Filter { mine: true, ..any },
            "enemy" | "opponent" => Filter { enemy: true, ..any },
            "self" => Filter { only_self: true, ..any },
            "other" => Filter { not_self: true, ..any },
            "character" => Filter { types: Some(self.characters), ..any },
            "card" => Filter { types: Some(TypeId::CARDS), ..any },
            "anywhere" => Filter { zones: Some(!0), ..any },
            "undrawn" => zone(self.roles.deck),
            "drawn" => zone(self.roles.hand),
            "dead" => zone(self.roles.graveyard),
            "played" => Filter { zones: Some(self.in_play), ..any },
            "damaged" => Condition::Damaged.into(),
            "dying" => Condition::Dying.into(),
            "collectible" => Condition::Collectible.into(),
            "adjacent" => Condition::Near(Relation::Adjacent, Anchor::Me).into(),
            "same row" => Condition::Near(Relation::SameRow, Anchor::Me).into(),
            "same column" => Condition::Near(Relation::SameColumn, Anchor::Me).into(),
            _ => match (meaning.kind, meaning.zone, meaning.keyword, meaning.trait_bit) {
                (Some(kind), ..) => Filter { types: Some(kind.bit()), ..any },
                (_, Some(named), ..) => zone(Some(named)),
                (_, _, Some(keyword), _) => Filter { keywords: keyword.bit(), ..any },
                (.., Some(bit)) => Filter { traits: Traits::of(bit), ..any },
                // These come last, so that a pack's own use of the word stays what it was.
                _ if fold(phrase) == "allied" => Condition::Allied.into(),
                _ if fold(phrase) == "host" => Condition::Host.into(),
                _ => return Err(Mistake::Word(phrase.to_owned())),
            },
        })
    }

    fn comparison(&self, phrase: &str) -> Result<Option<Condition>, Mistake> {
        let split = COMPARISONS
            .iter()
            .find_map(|(sign, comparison)| Some((phrase.split_once(sign)?, *comparison)));
        let Some(((name, bound), comparison)) = split else { return Ok(None) };
        let bound = bound.parse().map_err(|_| Mistake::Bound(phrase.to_owned()))?;
        let [on_card, on_player, _] = self.named(name).property;
        let measure = match fold(name).as_str() {
            "distance" => Measure::Distance(Anchor::Me),
            "x" => Measure::X,
            "y" => Measure::Y,
            _ if on_card.or(on_player).is_some() => Measure::Property([on_card, on_player]),
            _ => return Err(Mistake::Property(name.to_owned())),
        };
        Ok(Some(Condition::Compare(measure, comparison, bound)))
    }

    /// Every word that a filter of this game may hold.
    pub fn filter_vocabulary(&self) -> impl Iterator<Item = &str> {
        let types =
            self.types.iter().enumerate().filter(|(index, _)| {
                ![TypeId::GAME.index(), TypeId::EFFECT.index()].contains(index)
            });
        let declared = (types.map(|(_, kind)| &kind.name))
            .chain(self.zones.iter().map(|zone| &zone.name))
            .chain(self.keywords.iter().map(|keyword| &keyword.name))
            .chain(&self.traits)
            .chain(self.filter_words.iter().map(|word| &word.name));
        BUILT_IN_WORDS.iter().copied().chain(declared.map(String::as_str))
    }
}

/// Whether it asks for nothing but zones, types and values that attributes have.
fn is_of_printed_facts(filter: &Filter) -> bool {
    filter.conditions.is_empty()
        && !(filter.mine || filter.enemy || filter.only_self || filter.not_self)
        && filter.keywords | filter.without_keywords == 0
        && filter.without_traits == Traits::NONE
        && filter.count.is_none()
}

/// The places of the words, and the words without the spaces around signs: `attack <= 2` is one.
fn tight_words(text: &str) -> (Vec<Range<usize>>, Vec<String>) {
    let mut words: Vec<(Range<usize>, String)> = Vec::new();
    for word in text.split_whitespace() {
        let start = word.as_ptr().addr() - text.as_ptr().addr();
        let is_sign = word.starts_with(['<', '>', '=', '|']) || word.starts_with("!=");
        match words.last_mut() {
            Some((place, last)) if is_sign || last.ends_with(['<', '>', '=', '|', '!']) => {
                place.end = start + word.len();
                last.push_str(word);
            }
            _ => words.push((start..start + word.len(), word.to_owned())),
        }
    }
    words.into_iter().unzip()
}
