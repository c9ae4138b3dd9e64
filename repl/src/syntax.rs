//! The shape of a command line: comments, quotes and words.

use cardwright_engine::text::closing_quote;

use crate::failure::{Failure, Result};

/// A line without its comment and outer space, with straight quotes around strings and plain spaces
/// between words.
pub fn clean(line: &str) -> String {
    let mut cleaned = String::with_capacity(line.len());
    let mut rest = without_comment(line);
    while let Some(first) = rest.chars().next() {
        let length = string_length(rest).unwrap_or(first.len_utf8());
        let (piece, after) = rest.split_at(length);
        match first {
            '“' | '”' | '„' => {
                let inner = &piece[first.len_utf8()..];
                cleaned.push('"');
                cleaned.push_str(inner.strip_suffix(['“', '”']).unwrap_or(inner));
                cleaned.extend(inner.ends_with(['“', '”']).then_some('"'));
            }
            '\u{feff}' | '\u{200b}' => {}
            space if space.is_whitespace() => cleaned.push(' '),
            _ => cleaned.push_str(piece),
        }
        rest = after;
    }
    cleaned.trim().to_owned()
}

/// The length in bytes of the string or character literal that `text` starts with, if it does.
/// A double quote that is never closed runs to the end.
fn string_length(text: &str) -> Option<usize> {
    let mut chars = text.char_indices();
    let closers: &[char] = match chars.next()?.1 {
        '"' => &['"'],
        '“' | '”' | '„' => &['"', '“', '”'],
        '`' => return text[1..].find('`').map(|end| end + 2),
        // Any other apostrophe belongs to a name.
        '\'' => return chars.nth(1).filter(|&(_, c)| c == '\'').map(|(end, _)| end + 1),
        _ => return None,
    };
    let (inside, start) = (chars.as_str(), chars.offset());
    let end = |at: usize| text.ceil_char_boundary(start + at + 1);
    Some(closing_quote(inside, closers).map_or(text.len(), end))
}

/// The characters of `text` that are in no string and no brackets, with their byte offsets.
/// The outermost brackets themselves are among them.
pub fn top_level(text: &str) -> Vec<(usize, char)> {
    let (mut found, mut depth, mut at) = (Vec::new(), 0_usize, 0);
    while let Some(c) = text[at..].chars().next() {
        if let Some(length) = string_length(&text[at..]) {
            at += length;
            continue;
        }
        depth = depth.saturating_sub(usize::from(matches!(c, ')' | ']' | '}')));
        found.extend((depth == 0).then_some((at, c)));
        depth += usize::from(matches!(c, '(' | '[' | '{'));
        at += c.len_utf8();
    }
    found
}

/// What is before and after the first `after` that is in no string and no brackets.
pub fn split_at_after(text: &str) -> Option<(&str, &str)> {
    const AFTER: &str = " after ";
    let is_after = |&at: &usize| {
        text.get(at..at + AFTER.len()).is_some_and(|word| word.eq_ignore_ascii_case(AFTER))
    };
    let at = top_level(text).into_iter().map(|(at, _)| at).find(is_after)?;
    Some((text[..at].trim(), text[at + AFTER.len()..].trim()))
}

/// A line as it is written, up to its comment.
pub fn without_comment(line: &str) -> &str {
    let mut at = 0;
    while let Some(c) =
        line[at..].chars().next().filter(|&c| c != '#' || line[at..].starts_with("#{"))
    {
        at += string_length(&line[at..]).unwrap_or(c.len_utf8());
    }
    &line[..at]
}

/// The first word of a clean line, and the rest.
pub fn first_word(line: &str) -> (&str, &str) {
    let end = line
        .char_indices()
        .skip(1)
        .find(|&(_, c)| c == ' ' || c == '"')
        .map_or(line.len(), |(at, _)| at);
    (&line[..end], line[end..].trim_start())
}

/// The words of a clean line. A quoted one keeps its quotes.
pub fn words(text: &str) -> Result<Vec<&str>> {
    let mut words = Vec::new();
    let mut rest = text.trim_start();
    while !rest.is_empty() {
        let quoted = string_length(rest).filter(|_| rest.starts_with('"'));
        let (word, after) = rest.split_at(quoted.or_else(|| rest.find(' ')).unwrap_or(rest.len()));
        if quoted.is_some() && (word.len() < 2 || !word.ends_with('"')) {
            return Err(Failure::malformed(format!("the quote in `{word}` is never closed")));
        }
        words.push(word);
        rest = after.trim_start();
    }
    Ok(words)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hash_starts_a_comment_except_in_a_string_or_a_map() {
        assert_eq!(clean("end # done"), "end");
        assert_eq!(clean("  # all of it"), "");
        assert_eq!(clean(r##"eval "a \" # b" # c"##), r##"eval "a \" # b""##);
        assert_eq!(clean("eval buff(x, #{ a: 1 })# why"), "eval buff(x, #{ a: 1 })");
        assert_eq!(clean("eval `#` + '#' # c"), "eval `#` + '#'");
        assert_eq!(clean("play Witch's Brew # it's good"), "play Witch's Brew");
    }

    #[test]
    fn quotes_and_spaces_are_made_plain() {
        assert_eq!(clean("\u{feff}expect\tx.zone ==\u{a0}“deck” \r"), "expect x.zone == \"deck\"");
        assert_eq!(clean("play \"The “Big” One\""), "play \"The “Big” One\"");
        assert_eq!(clean("play “"), "play \"");
    }

    #[test]
    fn only_an_after_outside_strings_and_brackets_splits() {
        assert_eq!(
            split_at_after(r#"x.name == "a after b" after play Ever After"#),
            Some((r#"x.name == "a after b""#, "play Ever After"))
        );
        assert_eq!(split_at_after("é after"), None);
    }

    #[test]
    fn words_keep_quoted_names_whole() {
        assert_eq!(
            words(r#"p1  hand "Old Oak" as x"#).unwrap(),
            ["p1", "hand", "\"Old Oak\"", "as", "x"]
        );
        assert!(words("p1 \"Old Oak").is_err());
        assert_eq!(first_word("play\"Old Oak\""), ("play", "\"Old Oak\""));
    }
}
