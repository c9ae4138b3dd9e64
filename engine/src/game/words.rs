//! Dividing a command into its words, and those among a move's arguments.

use super::refs::parse_cell;
use crate::error::{Error, Result};
use crate::kernel::rules::{Action, ParamKind, Rules};
use crate::pack::usage;
use crate::text::{closing_quote, unquote};

pub const ARROW: &str = "->";
const LONGEST_NAME: usize = 12;

/// A word of a command. A quoted one keeps its quotes, and so is never taken for a keyword.
type Word = String;

pub fn split_words(line: &str) -> Result<Vec<Word>> {
    let mut words = Vec::new();
    let mut rest = line.trim_start();
    while let Some(first) = rest.chars().next() {
        let length = match first {
            '"' | '“' | '„' | '”' => {
                let start = first.len_utf8();
                let at = closing_quote(&rest[start..], &['"', '”', '“']).ok_or_else(|| {
                    Error::Malformed(format!("the quote in `{rest}` is never closed"))
                })?;
                rest.ceil_char_boundary(start + at + 1)
            }
            '(' if rest.find(')').is_some_and(|end| parse_cell(&rest[..=end]).is_some()) => {
                rest.find(')').unwrap_or(0) + 1
            }
            '→' => first.len_utf8(),
            _ if rest.starts_with(ARROW) => ARROW.len(),
            _ => [rest.find(char::is_whitespace), rest.find(ARROW)]
                .into_iter()
                .flatten()
                .min()
                .unwrap_or(rest.len()),
        };
        words.push(if first == '→' {
            ARROW.to_owned()
        } else {
            rest[..length].replace("\\\"", "\"").replace("\\\\", "\\")
        });
        rest = rest[length..].trim_start();
    }
    Ok(words)
}

/// Joins the words of each unquoted card name, so that the `for` in one is not read as a keyword.
pub fn join_names(rules: &Rules, words: &[Word]) -> Vec<Word> {
    let mut joined = Vec::new();
    let mut rest = words;
    while !rest.is_empty() {
        let mut lengths = (2..=rest.len().min(LONGEST_NAME)).rev();
        let length = lengths
            .find(|&length| rules.named(unquote(&rest[..length].join(" "))).card.is_some())
            .unwrap_or(1);
        joined.push(rest[..length].join(" "));
        rest = &rest[length..];
    }
    joined
}

/// The text of each parameter, then of `choose`, then of `->`.
pub fn assign_words(action: &Action, words: &[Word]) -> Result<Vec<Option<String>>> {
    let aim = action.aims.map(|_| ["choose", ARROW]).into_iter().flatten();
    let keywords: Vec<&str> =
        action.params.iter().map(|param| param.word.as_str()).chain(aim).collect();
    let mut texts: Vec<Option<String>> = vec![None; keywords.len()];
    let misuse = |problem: String| Error::Malformed(format!("{problem}; usage: {}", usage(action)));
    let mut open: Option<usize> = None;
    for (at, word) in words.iter().enumerate() {
        let is_keyword = |keyword: &&str| keyword.eq_ignore_ascii_case(word);
        let free = |index: &usize| texts[*index].is_none();
        if let Some(index) =
            (0..keywords.len()).filter(free).find(|&index| is_keyword(&keywords[index]))
        {
            (texts[index], open) = (Some(String::new()), Some(index));
            continue;
        }
        if keywords.iter().any(is_keyword) || word == ARROW {
            return Err(misuse(format!("`{word}` does not belong there")));
        }
        let waiting = open.filter(|&index| texts[index].as_deref() == Some(""));
        let positional = (0..keywords.len()).filter(free).find(|&index| keywords[index].is_empty());
        // A set goes on until a keyword, or leaves a word for each argument that has none.
        let is_set = |&index: &usize| {
            matches!(action.params.get(index).map(|it| &it.kind), Some(ParamKind::Cards(..)))
        };
        let unnamed =
            (0..keywords.len()).filter(free).filter(|&index| keywords[index].is_empty()).count();
        let is_plain =
            |later: &&Word| !keywords.iter().any(|keyword| keyword.eq_ignore_ascii_case(later));
        let is_spare = words[at..].iter().take_while(is_plain).count() > unnamed;
        open = waiting.or(open.filter(|open| is_spare && is_set(open))).or(positional).or(open);
        let text = texts[open.ok_or_else(|| misuse(format!("`{word}` does not belong there")))?]
            .get_or_insert_default();
        *text = format!("{text} {word}").trim_start().to_owned();
    }
    match texts.iter().position(|text| text.as_deref() == Some("")) {
        Some(index) => Err(misuse(format!("something must follow `{}`", keywords[index]))),
        None => Ok(texts),
    }
}
