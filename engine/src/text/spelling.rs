//! How words and strings are spelt in scripts and commands.

use std::ops::Range;

use super::terminal::printable;

/// The word, quoted string or sign that starts so many characters into a line.
pub fn token_at(line: &str, skipped: usize) -> &str {
    let rest = line.char_indices().nth(skipped).map_or("", |(start, _)| &line[start..]);
    let is_sign = |c: char| "+-*/%&|^<>=!?.".contains(c);
    let end = match rest.chars().next() {
        None => Some(0),
        Some(quote @ ('"' | '`' | '\'')) => closing_quote(&rest[1..], &[quote]).map(|end| end + 2),
        Some(first) if is_word(first) => rest.find(|c| !is_word(c)),
        Some(first) if is_sign(first) => rest.find(|c| !is_sign(c)),
        Some(first) => Some(first.len_utf8()),
    };
    &rest[..end.unwrap_or(rest.len())]
}

/// A name as it can stand in a command.
pub fn quote(name: &str) -> String {
    if !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || "_-/".contains(c)) {
        return name.to_owned();
    }
    format!("\"{}\"", printable(&escape(name).replace('\n', "\\n").replace('\t', "\\t")))
}

/// A path or a `NAME=VALUE` as it can stand in a command. Unlike in a name, a backslash is itself.
pub fn quote_argument(word: &str) -> String {
    let bare = word.replace(['.', '=', '+'], "-");
    if quote(&bare) == bare {
        word.to_owned()
    } else {
        format!("\"{}\"", word.replace('"', "\\\""))
    }
}

/// Whether a character can be part of a name in a script.
pub fn is_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// The bytes of the word that touches an offset.
pub fn word_at(text: &str, offset: usize) -> Range<usize> {
    let (before, after) = text.split_at(offset);
    before.trim_end_matches(is_word).len()..text.len() - after.trim_start_matches(is_word).len()
}

/// `text` without the quotes around it, straight or curly.
pub fn unquote(text: &str) -> &str {
    let text = text.trim();
    let inner =
        text.strip_prefix(['"', '“', '„', '”']).and_then(|rest| rest.strip_suffix(['"', '”', '“']));
    let single = || text.strip_prefix(['\'', '‘']).and_then(|rest| rest.strip_suffix(['\'', '’']));
    inner.or_else(single).unwrap_or(text)
}

/// A text as it stands between double quotes.
pub fn escape(text: &str) -> String {
    text.replace('\\', r"\\").replace('"', "\\\"")
}

/// The reverse of [`escape`]. It also reads `\n` and `\t`.
pub fn unescape(text: &str) -> String {
    let parts = text
        .split(r"\\")
        .map(|part| part.replace(r"\n", "\n").replace(r"\t", "\t").replace("\\\"", "\""));
    parts.collect::<Vec<_>>().join("\\")
}

/// The byte of the first of these quotes that has no backslash of its own before it.
pub fn closing_quote(text: &str, quotes: &[char]) -> Option<usize> {
    let mut is_escaped = false;
    text.find(|c: char| {
        let is_plain = !is_escaped;
        is_escaped = is_plain && c == '\\';
        is_plain && quotes.contains(&c)
    })
}

/// Whether a character is a space, or one that takes no room at all.
pub fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quoted_name_ends_at_its_last_quote_and_comes_back_as_it_was() {
        for name in ["Old Oak", r#"The "Big" One"#, r"Back\", r#"a\"b"#, r"C:\new", "a\nb\tc"] {
            let quoted = quote(name);
            assert_eq!(closing_quote(&quoted[1..], &['"']), Some(quoted.len() - 2), "{name}");
            assert_eq!(unescape(unquote(&quoted)), name);
        }
    }
}
