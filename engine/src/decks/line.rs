//! What one line of a plain deck list says.

use super::counts::{TIMES, count_first, count_last, trim, without_cost};
use super::lexicon::{Lexicon, squash};
use super::{code, factions, posted};
use crate::error::Problem;
use crate::kernel::rules::DefId;
use crate::text::{fold, is_blank};

/// A larger number beside an unknown name is likelier a year in a title.
pub const MOST_LIKELY_COPIES: usize = 99;

#[derive(Debug)]
pub enum Line {
    /// A blank, a heading or a note.
    Nothing,
    Cards(Vec<(DefId, usize)>),
    Faction(String),
    /// A faction's name by itself, which may be a title or a heading.
    Hint(String),
    Code(String),
    /// It names no known card. If it is `counted`, it was surely meant to.
    Unknown {
        name: String,
        counted: bool,
    },
    Unreadable(Problem),
}

pub fn read(lexicon: &Lexicon, text: &str) -> Line {
    let text = trim(text);
    let uncommented = [" #", "\t#", " //", "\t//"]
        .iter()
        .filter_map(|mark| text.find(mark))
        .min()
        .map_or(text, |at| &text[..at]);
    let bare = unquoted(without_bullet(uncommented));
    if let Some(card) = card(lexicon, text).or_else(|| card(lexicon, bare)) {
        return Line::Cards(vec![card]);
    }
    if code::is_code(bare) {
        return Line::Code(bare.to_owned());
    }
    if let Some(line) =
        bare.split_once([':', '=']).and_then(|(key, value)| field(lexicon, key, value))
    {
        return line;
    }
    if factions::named(lexicon.rules, bare).is_some() {
        return Line::Hint(bare.to_owned());
    }
    if is_heading(lexicon, bare) {
        return Line::Nothing;
    }
    let leading = count_first(bare).map(|(copies, name)| (copies, without_cost(name)));
    let marked = || count_last(bare).filter(|(_, name)| bare[name.len()..].contains(TIMES));
    match leading.or_else(marked).filter(|(copies, _)| *copies <= MOST_LIKELY_COPIES) {
        Some((_, name)) => Line::Unknown { name: unquoted(name).to_owned(), counted: true },
        None => Line::Unknown { name: bare.to_owned(), counted: false },
    }
}

/// A card and its copies. A name may itself hold numbers, so the readings that cut least come first.
pub fn card(lexicon: &Lexicon, text: &str) -> Option<(DefId, usize)> {
    let text = trim(text);
    let readings = [Some((1, text)), count_first(text), count_last(text)];
    let plain = readings.into_iter().flatten().find_map(|(copies, name)| {
        let names = [name, unquoted(name), without_cost(name)];
        Some((names.into_iter().find_map(|name| lexicon.rules.named(name).card)?, copies))
    });
    plain.or_else(|| lexicon.is_lenient.then(|| posted::card(lexicon, text))?)
}

/// A card as a game client lists it in a comment: `2x (4) Name`. The card is `None` if it is unknown.
pub fn exported<'a>(
    lexicon: &Lexicon,
    comment: &'a str,
) -> Option<(Option<DefId>, usize, &'a str)> {
    let comment = trim(comment);
    if let Some((card, copies)) = lexicon.is_lenient.then(|| card(lexicon, comment)).flatten() {
        // Without a count it may be the deck's title.
        return lexicon.spelt(comment).is_none().then_some((Some(card), copies, comment));
    }
    let (copies, rest) = count_first(comment)?;
    let name = without_cost(rest);
    let is_marked = lexicon.is_lenient && comment[..comment.len() - rest.len()].contains(TIMES);
    (is_marked || name.len() < rest.len()).then(|| (lexicon.rules.named(name).card, copies, name))
}

/// A line such as `Faction: red`, if its key is a known one.
pub fn field(lexicon: &Lexicon, key: &str, value: &str) -> Option<Line> {
    let (key, value) = (fold(key), unquoted(value));
    match key.trim_end_matches(':') {
        "code" | "deck code" | "deckstring" => Some(Line::Code(value.to_owned())),
        "name" | "deck" | "deck name" | "title" | "format" | "author" | "date" | "cards"
        | "total" | "notes" | "sep" => Some(Line::Nothing),
        key if ["class", "hero", "faction"].contains(&key)
            || key == fold(factions::word(lexicon.rules)) =>
        {
            let value = posted::faction(lexicon, value).unwrap_or(value);
            Some(if value.is_empty() { Line::Nothing } else { Line::Faction(value.to_owned()) })
        }
        _ if !lexicon.is_lenient => None,
        key if posted::NOTES.contains(&squash(key).as_str()) => Some(Line::Nothing),
        key if posted::FACTIONS.contains(&squash(key).as_str()) => field(lexicon, "faction", value),
        _ => None,
    }
}

/// A line such as `Units (12)`, `Red cards`, `30 cards` or `-----`.
pub fn is_heading(lexicon: &Lexicon, text: &str) -> bool {
    const WORDS: [&str; 10] =
        ["card", "deck", "main", "list", "decklist", "total", "grand", "sum", "class", "count"];
    let is_known = |word: &str| {
        WORDS.contains(&word)
            || lexicon.is_lenient && posted::HEADINGS.contains(&word)
            || lexicon.rules.named(word).kind.is_some()
            || factions::is_common(lexicon.rules, word)
            || factions::named(lexicon.rules, word).is_some()
    };
    let folded = fold(text);
    let mut words = folded.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    words.all(|word| is_known(word) || word.strip_suffix('s').is_some_and(is_known))
}

/// `- Name` or `12. Name`.
fn without_bullet(text: &str) -> &str {
    let numbered =
        || text.trim_start_matches(|c: char| c.is_ascii_digit()).strip_prefix(['.', ')']);
    text.strip_prefix(['-', '*', '•', '–'])
        .or_else(numbered)
        .filter(|rest| rest.starts_with(is_blank))
        .unwrap_or(text)
}

fn unquoted(name: &str) -> &str {
    let quotes = ['"', '“', '”', '„', '\'', '‘', '’', '«', '»'];
    let name = trim(name);
    name.strip_prefix(quotes).and_then(|name| name.strip_suffix(quotes)).map_or(name, trim)
}
