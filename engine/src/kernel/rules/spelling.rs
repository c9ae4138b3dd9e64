//! Filters as their scripts write them, for the tools that must point at one word.

use std::ops::{Deref, Range};

use super::{Filter, Rules, Value};
use crate::error::Problem;

/// A filter that is declared, with the value that it was read from.
#[derive(Clone, Debug, Default)]
pub struct Spelt {
    filter: Filter,
    pub written: Value,
}

impl Deref for Spelt {
    type Target = Filter;

    #[inline(always)]
    fn deref(&self) -> &Filter {
        &self.filter
    }
}

impl From<Filter> for Spelt {
    /// One of the engine's own, which has no words.
    fn from(filter: Filter) -> Self {
        Self { filter, written: Value::Unit }
    }
}

impl Rules {
    pub fn spelt(&self, written: &Value) -> Result<Spelt, Problem> {
        Ok(Spelt { filter: self.filter(written)?.into_owned(), written: written.clone() })
    }

    /// Where each name stands in a filter: every word or phrase, and the property of each comparison.
    pub fn filter_names(&self, text: &str) -> Vec<Range<usize>> {
        let mut names = Vec::new();
        for (term, _) in self.filter_terms(text) {
            let mut start = term.start;
            for option in text[term].split('|') {
                let rest = option.trim_start_matches(['!', ' ']);
                let name = rest.split(['<', '>', '=', '!']).next().unwrap_or("").trim_end();
                let at = start + option.len() - rest.len();
                names.push(at..at + name.len());
                start += option.len() + 1;
            }
        }
        names
    }
}
