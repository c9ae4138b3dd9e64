//! What a cell's text stands for, in any country's way of writing it.

use unicode_normalization::UnicodeNormalization;

use crate::error::Problem;
use crate::text::fold;

#[derive(Debug, PartialEq, Eq)]
pub enum Number {
    Whole(i64),
    /// Spelt with a point.
    Fraction(String),
    /// `1,000` is a thousand to some, and one to others.
    Doubtful,
}

pub fn number(text: &str) -> Option<Number> {
    let text: String = text.nfkc().collect();
    let (is_negative, digits) = match text.strip_prefix(['-', '−', '–']) {
        Some(rest) => (true, rest),
        None => (false, text.strip_prefix('+').unwrap_or(&text)),
    };
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    let is_grouped = |whole: &str, marks: &[char]| {
        let mut groups = whole.split(marks);
        groups
            .next()
            .is_some_and(|first| is_digits(first) && first.len() <= 3 && !first.starts_with('0'))
            && groups.all(|group| is_digits(group) && group.len() == 3)
    };
    let pointed = match digits.rsplit_once(['.', ',']) {
        _ if is_digits(digits) => digits.to_owned(),
        _ if is_grouped(digits, &[' ', '\'', '’']) => digits.replace([' ', '\'', '’'], ""),
        Some((whole, _)) if is_grouped(digits, &['.']) || is_grouped(digits, &[',']) => {
            if is_digits(whole) {
                return Some(Number::Doubtful);
            }
            digits.replace(['.', ','], "")
        }
        Some((whole, rest))
            if is_digits(rest) && is_grouped(whole, &['.', ',', ' ', '\'', '’']) =>
        {
            format!("{}.{rest}", whole.replace(|c: char| !c.is_ascii_digit(), ""))
        }
        Some((whole, _)) if is_digits(whole) => digits.replace(',', "."),
        // An exponent has its sign, unlike the name of a card or a place.
        None if digits.contains(['+', '-']) && digits.starts_with(|c: char| c.is_ascii_digit()) => {
            digits.to_owned()
        }
        _ => return None,
    };
    let size: f64 = pointed.parse().ok().filter(|size| *size < 1e15)?;
    let value = if is_negative { -size } else { size };
    Some(match (value - value.round()).abs() < 1e-9 {
        true => Number::Whole(value.round() as i64),
        false => Number::Fraction(value.to_string()),
    })
}

pub fn whole(text: &str) -> Result<i64, Problem> {
    match number(text.trim_start_matches('\'')) {
        Some(Number::Whole(number)) => Ok(number),
        Some(Number::Doubtful) => Err(Problem::with_help(
            format!("`{text}` could have decimals or thousands"),
            "write it with neither",
        )),
        _ if text.starts_with('=') => Err(Problem::with_help(
            format!("`{text}` is a formula, not its result"),
            "have the spreadsheet program save the results",
        )),
        _ => Err(format!("`{text}` is not a whole number").into()),
    }
}

pub fn flag(text: &str) -> Result<bool, Problem> {
    const YES: &str =
        "yes y x true 1 1.0 1,0 ✓ ✔ ☑ ✅ wahr vrai verdadero vero waar ja oui si sí sì sim";
    const NO: &str = "no n false 0 0.0 0,0 ☐ falsch faux falso onwaar nein non nee não";
    let is_among =
        |words: &str| words.split(' ').any(|word| word == fold(text).trim_end_matches('\u{fe0f}'));
    match (is_among(YES), is_among(NO)) {
        (false, false) => Err(format!("`{text}` is neither yes nor no").into()),
        (is_yes, _) => Ok(is_yes),
    }
}

/// Whether a cell says that it has nothing.
pub fn is_dash(text: &str) -> bool {
    ["-", "--", "–", "—", "n/a", "N/A"].contains(&text)
}

/// The items of a cell that lists several.
pub fn items(text: &str) -> impl Iterator<Item = &str> {
    text.split([',', ';', '|', '/', '\n']).map(str::trim).filter(|item| !item.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_read_in_every_spelling() {
        for text in [
            "3",
            "+3",
            "3.0",
            "3,0",
            "3,00",
            "03",
            "3E+00",
            "3,00E+00",
            "３",
            "'3",
            "2.99999999999999",
        ] {
            assert_eq!(whole(text), Ok(3), "{text}");
        }
        for text in ["1200", "1 200", "1\u{202f}200", "1'200", "1,200.00", "1.200,0", "1.2E+03"] {
            assert_eq!(whole(text), Ok(1200), "{text}");
        }
        assert_eq!((whole("−2"), whole("1,200,000")), (Ok(-2), Ok(1_200_000)));
        assert_eq!(number("0,125"), Some(Number::Fraction("0.125".to_owned())));
        assert_eq!(number("3.000"), Some(Number::Doubtful));
        for text in ["", "-", "3x", "1-2", "1/2", "2E5", "inf", "1.2.3", "1,2,3", "1e+400"] {
            assert_eq!(number(text), None, "{text}");
        }
    }
}
