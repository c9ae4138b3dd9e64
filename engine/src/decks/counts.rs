//! Numbers of copies, as people write them beside a name.

use crate::text::{fold, is_blank};

pub const TIMES: [char; 4] = ['x', 'X', '×', '*'];
pub const DELIMITERS: [char; 4] = ['\t', ';', ',', '|'];

/// A number of copies by itself, as a spreadsheet may have it: `2`, `2x`, `x2`, `2.0`, `2E+00`.
pub fn count(text: &str) -> Option<usize> {
    let text = fold(text);
    let number = text.trim_matches(|c| TIMES.contains(&c) || " '+".contains(c));
    let number = number.strip_suffix("e+00").unwrap_or(number);
    let whole = match number.split_once(['.', ',']) {
        // Three zeros may be thousands.
        Some((whole, "0" | "00")) => whole,
        _ => number,
    };
    whole.parse().ok()
}

/// `2 Name`, `2x Name`, `2 x Name`, `x2 Name`.
pub fn count_first(text: &str) -> Option<(usize, &str)> {
    let text = text.strip_prefix(TIMES).unwrap_or(text);
    let (digits, rest) = text.split_at(text.find(|c: char| !c.is_numeric())?);
    let times = rest
        .strip_prefix(TIMES)
        .or_else(|| trim(rest).strip_prefix(TIMES).filter(|name| name.starts_with(is_blank)));
    let name = times.or_else(|| rest.strip_prefix(is_blank))?;
    Some((count(digits)?, trim(name)))
}

/// `Name x2`, `Name 2x`, `Name (2)`, `Name: 2`, `Name 2`.
pub fn count_last(text: &str) -> Option<(usize, &str)> {
    let text = text.trim_end_matches(|c| c == ')' || TIMES.contains(&c));
    let rest = text.trim_end_matches(char::is_numeric);
    let ends_name = |name: &&str| name.ends_with(|c| is_blank(c) || "(:".contains(c));
    let times =
        trim_end(rest).strip_suffix(TIMES).filter(ends_name).or_else(|| rest.strip_suffix('×'));
    let name = times.or_else(|| Some(rest).filter(ends_name))?;
    Some((
        count(&text[rest.len()..])?,
        name.trim_end_matches(|c| is_blank(c) || "(:-–".contains(c)),
    ))
}

pub fn without_cost(name: &str) -> &str {
    let cost = name.strip_prefix('(').and_then(|rest| rest.split_once(')'));
    cost.filter(|(cost, _)| count(cost).is_some()).map_or(name, |(_, name)| trim(name))
}

pub fn trim(text: &str) -> &str {
    text.trim_matches(is_blank)
}

fn trim_end(text: &str) -> &str {
    text.trim_end_matches(is_blank)
}
