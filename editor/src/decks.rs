//! The cards in a deck list.

use cardwright_engine::Analysis;
use cardwright_engine::text::is_word;

use crate::occurrence::{Occurrence, Spelling, card_at};
use crate::text::Lines;

/// Counts, costs and sets come before a name, so it may start at any of a line's first few words.
const MOST_BEFORE_NAME: usize = 8;

pub fn is_comment(line: &str) -> bool {
    line.trim_start().starts_with("//") || line.trim_start().starts_with('#')
}

/// On each line, the longest name that there is.
pub fn occurrences(analysis: &Analysis, text: &str) -> Vec<Occurrence> {
    let on_line = |(line, start): (&str, usize)| {
        let words = line
            .match_indices(is_word)
            .map(|(at, _)| at)
            .filter(|&at| !line[..at].ends_with(is_word));
        let cards = words
            .take(MOST_BEFORE_NAME)
            .filter_map(|at| Some((at, card_at(analysis, &line[at..])?)));
        let (at, (card, length)) = cards.max_by_key(|(_, (_, length))| *length)?;
        Some(Occurrence::new(card, start + at..start + at + length, Spelling::InList))
    };
    // A client's export lists its cards as comments, which start with their counts.
    let has_card = |(line, _): &(&str, usize)| {
        !is_comment(line)
            || line.trim_start_matches(['#', ' ']).starts_with(|c: char| c.is_ascii_digit())
    };
    Lines::of(text).all().filter(has_card).filter_map(on_line).collect()
}

/// Where a card's name starts on a line: after `2x (3)` or its like.
pub fn name_start(line: &str) -> usize {
    let is_count = |word: &&str| {
        let digits = word.trim().trim_matches(['x', 'X', '×', '(', ')']);
        word.ends_with(' ') && digits.chars().all(|c| c.is_ascii_digit())
    };
    line.split_inclusive(' ').take_while(is_count).map(str::len).sum()
}
