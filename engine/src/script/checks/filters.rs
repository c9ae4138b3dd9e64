//! The words of filters, and what a filter can match.

use std::rc::Rc;

use super::arguments::Slot;
use super::types::{Sort, Type};
use super::{Checker, When};
use crate::error::Problem;
use crate::kernel::rules::{Filter, Site, TypeId};
use crate::script::verbs::Param;
use crate::text::is_word;

/// A longer array is a list of cards, not a filter's parts.
const MOST_PARTS: usize = 16;

impl<'a> Checker<'a> {
    fn parsed(&mut self, text: &'a str) -> Result<Rc<Filter>, Problem> {
        let rules = self.rules;
        self.filters.entry(text).or_insert_with(|| rules.parse_filter(text).map(Rc::new)).clone()
    }

    /// Reports each unknown word of a filter where it stands in the string.
    pub(super) fn filter_words(&mut self, text: &'a str, site: Site) {
        let Err(mut problem) = self.parsed(text) else { return };
        let rules = self.rules;
        if text.starts_with(char::is_uppercase)
            && let Err(as_card) = rules.find_card(&rules.words.value(text))
            && as_card.kind.is_slip()
        {
            return self.report_name(site, as_card);
        }
        let mut rest = text.to_owned();
        loop {
            let mut word = problem.kind.subject().unwrap_or("").to_owned();
            let mut start = find_word(&rest, &word);
            if let Some((at, phrase, better)) =
                start.and_then(|start| self.misspelt_phrase(&rest, start, word.len()))
            {
                (start, word, problem) = (Some(at), phrase, better);
            }
            let before = start.map_or(0, |start| rest[..start].chars().count());
            let shift = if before == 0 { 0 } else { u16::try_from(before + 1).unwrap_or(0) };
            let goes_on = problem.kind.is_slip();
            self.report_name(Site { column: site.column.saturating_add(shift), ..site }, problem);
            let Some(start) = start.filter(|_| goes_on) else { return };
            rest.replace_range(start..start + word.len(), &" ".repeat(word.chars().count()));
            match rules.parse_filter(&rest) {
                Err(next) if next.kind.is_slip() => problem = next,
                _ => return,
            }
        }
    }

    /// An unknown word and its neighbour, if together they are nearly one of the game's phrases.
    fn misspelt_phrase(
        &self,
        text: &str,
        start: usize,
        length: usize,
    ) -> Option<(usize, String, Problem)> {
        let after = text[start + length..]
            .strip_prefix(' ')
            .map(|rest| rest.len() - rest.trim_start_matches(is_word).len());
        let before =
            text[..start].strip_suffix(' ').map(|rest| rest.trim_end_matches(is_word).len());
        let spans = [
            after.map(|next| (start, start + length + 1 + next)),
            before.map(|previous| (previous, start + length)),
        ];
        spans.into_iter().flatten().find_map(|(from, to)| {
            let phrases = self.rules.filter_vocabulary().filter(|known| known.contains(' '));
            let problem = Problem::unknown("filter word", &text[from..to], phrases);
            problem.kind.is_slip().then(|| (from, text[from..to].to_owned(), problem))
        })
    }

    pub(super) fn filter_parts(&mut self, parts: &Type<'a>, slot: Slot<'a>) {
        let subject = self.matched_by(parts, !self.keeping);
        self.each_part(parts, Slot { param: Param::Filter, ..slot }, |checker, part, slot| {
            match part {
                Type::Closure(closure) if checker.arity(closure) > 0 => {
                    let result = checker.call_closure(
                        closure,
                        slot.user,
                        std::slice::from_ref(&subject),
                        When::Reading,
                    );
                    checker.expect_flag(&result, closure.site);
                }
                Type::Closure(closure) => drop(checker.apply(closure, &[], When::Reading)),
                Type::Literal(..) | Type::Array(_) => checker.expect(part, slot),
                Type::OneOf(_) => checker.filter_parts(part, slot),
                _ => {}
            }
        });
    }

    /// Whether a filter asks for some number of cards; `None` if that cannot be told.
    pub(super) fn asks_for_several(&self, filter: &Type<'a>) -> Option<bool> {
        let part = |part: &Type<'a>| match part {
            Type::Closure(closure) => (self.arity(closure) > 0).then_some(false),
            Type::Array(_) => None,
            other => other.sort().map(|sort| sort == Sort::Number),
        };
        match filter {
            Type::Array(group) if group.parts <= MOST_PARTS => {
                group.items.iter().try_fold(false, |several, item| Some(several | part(item)?))
            }
            other => part(other),
        }
    }

    /// What matches a filter: in a search, or else as the subject of an event.
    pub(super) fn matched_by(&mut self, written: &Type<'a>, is_search: bool) -> Type<'a> {
        let parts = match written {
            Type::Card | Type::Player | Type::Game => return written.clone(),
            Type::List(item) if !item.holders().is_empty() => return (**item).clone(),
            Type::Array(group) if group.parts <= MOST_PARTS => &group.items[..],
            other => std::slice::from_ref(other),
        };
        let (mut filter, mut is_whole) = (Filter::default(), is_search);
        for part in parts {
            match part {
                Type::Literal(text, _) => match self.parsed(text) {
                    Ok(words) => filter.and(&words),
                    Err(_) => return Type::Entity,
                },
                Type::Closure(closure) if self.arity(closure) > 0 => {}
                Type::Int | Type::Number(..) => {}
                _ => is_whole = false,
            }
        }
        let searched = (is_whole && !filter.only_self)
            .then(|| filter.clone().finished(self.rules).search_types);
        match filter.types.or(searched) {
            Some(types) if types & !TypeId::CARDS == 0 => Type::Card,
            Some(types) if types == TypeId::PLAYER.bit() => Type::Player,
            _ => Type::Entity,
        }
    }
}

/// Where `word` stands in `text` as a whole word.
fn find_word(text: &str, word: &str) -> Option<usize> {
    let is_whole = |&(at, _): &(usize, &str)| {
        !text[..at].ends_with(char::is_alphanumeric)
            && !text[at + word.len()..].starts_with(char::is_alphanumeric)
    };
    text.match_indices(word).find(is_whole).map(|(at, _)| at).filter(|_| !word.is_empty())
}
