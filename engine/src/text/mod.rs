//! Text as people type and save it.

mod decode;
mod guard;

pub use decode::decode;
pub(crate) use decode::unix_lines;
pub use guard::as_cell;
pub(crate) use guard::unguarded;
use unicode_normalization::UnicodeNormalization;

/// The form in which names are compared: one case, one kind of quote, dash and space.
pub fn fold(name: &str) -> String {
    let mut folded = String::with_capacity(name.len());
    let mut push = |c: char| match c {
        c if c.is_ascii_alphanumeric() => folded.push(c.to_ascii_lowercase()),
        '‘' | '’' | '‚' | 'ʼ' | '`' => folded.push('\''),
        '“' | '”' | '„' => folded.push('"'),
        '‐' | '‑' | '–' | '—' => folded.push('-'),
        '\u{feff}' | '\u{200b}' => {}
        c if c == '_' || c.is_whitespace() => {
            if !folded.is_empty() && !folded.ends_with(' ') {
                folded.push(' ');
            }
        }
        // Upper case first, so that `ß` meets `SS` and the two lower-case sigmas meet.
        c => folded.extend(c.to_uppercase().flat_map(char::to_lowercase)),
    };
    if name.is_ascii() {
        name.chars().for_each(&mut push);
    } else {
        name.nfkc().for_each(&mut push);
    }
    folded.truncate(folded.trim_end().len());
    folded
}

/// A file's name without its folder and extension.
pub(crate) fn stem(file: &str) -> &str {
    let name = file.rsplit(['/', '\\']).next().unwrap_or(file);
    match name.rsplit_once('.') {
        Some((stem, extension))
            if !stem.is_empty() && extension.chars().all(|c| c.is_ascii_alphabetic()) =>
        {
            stem
        }
        _ => name,
    }
}

/// Each `{name}` in a text, as in `Deal {power} damage`: where it stands, with its braces, and the name.
pub fn placeholders(text: &str) -> impl Iterator<Item = (std::ops::Range<usize>, &str)> {
    text.match_indices('{').filter_map(|(start, _)| {
        let rest = &text[start + 1..];
        let length = rest.find(|c: char| !c.is_alphanumeric() && !" _-".contains(c))?;
        rest[length..].starts_with('}').then(|| (start..start + length + 2, &rest[..length]))
    })
}

pub(crate) fn lower_first(mut message: String) -> String {
    if let Some(first) = message.get_mut(..1) {
        first.make_ascii_lowercase();
    }
    message
}

/// The known name that `typed` is most likely a slip for.
pub fn suggest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = fold(typed);
    let length = typed.chars().count();
    if length > 100 {
        return None;
    }
    let slips_allowed = (length / 3).max(1);
    let scored = known.into_iter().filter_map(|name| {
        let folded = fold(name);
        let is_part = length >= 4 && folded.contains(&typed);
        // Each slip accounts for one letter at most, and counting those is much quicker.
        let fewest_slips = typed.chars().filter(|&letter| !folded.contains(letter)).count();
        if !is_part && fewest_slips.max(folded.chars().count().abs_diff(length)) > slips_allowed {
            return None;
        }
        match strsim::damerau_levenshtein(&typed, &folded) {
            slips if slips <= slips_allowed => Some((slips, name)),
            slips => is_part.then_some((100 + slips, name)),
        }
    });
    scored.min().map(|(_, name)| name)
}

/// `text` with whatever could steer a terminal written out as an escape. Line breaks stay.
pub fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '\n' => safe.push(c),
            '\t' => safe.push(' '),
            c if steers_terminal(c) => safe.extend(c.escape_default()),
            c => safe.push(c),
        }
    }
    safe
}

fn steers_terminal(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The part of a source line around `column` that fits a screen, and the column within it.
pub(crate) fn excerpt(line: &str, column: usize) -> (String, usize) {
    const REACH: usize = 100;
    let skipped = column.saturating_sub(REACH);
    let shown = line.chars().skip(skipped).take(2 * REACH);
    let shown: String = shown.map(|c| if steers_terminal(c) { ' ' } else { c }).collect();
    (shown.trim_end().to_owned(), (column - skipped).max(1))
}

/// The word, quoted string or sign that starts so many characters into a line.
pub(crate) fn token_at(line: &str, skipped: usize) -> &str {
    let rest = line.char_indices().nth(skipped).map_or("", |(start, _)| &line[start..]);
    let is_sign = |c: char| "+-*/%&|^<>=!?.".contains(c);
    let end = match rest.chars().next() {
        None => Some(0),
        Some(quote @ ('"' | '`' | '\'')) => {
            let mut is_escaped = false;
            let closes = |c: char| {
                let is_plain = !is_escaped;
                is_escaped = is_plain && c == '\\';
                is_plain && c == quote
            };
            rest[1..].find(closes).map(|end| end + 2)
        }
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
    let escaped = name.replace('\\', "\\\\").replace('"', "\\\"");
    format!("\"{}\"", printable(&escaped.replace('\n', "\\n").replace('\t', "\\t")))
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

/// `1 card`, `2 cards`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_fold_to_one_form() {
        assert_eq!(fold("  Sen’jin\u{a0} SHIELDMASTA "), "sen'jin shieldmasta");
        assert_eq!(fold("E\u{301}pe\u{301}e"), fold("ÉPÉE"));
        assert_eq!(fold("Straße"), fold("STRASSE"));
        assert_ne!(fold("ハト"), fold("バト"));
    }

    #[test]
    fn a_slip_gets_a_suggestion_and_nonsense_gets_none() {
        let known = ["Fireball", "Frostbolt", "Chillwind Yeti"];
        assert_eq!(suggest("firebal", known), Some("Fireball"));
        assert_eq!(suggest("yeti", known), Some("Chillwind Yeti"));
        assert_eq!(suggest("zzz", known), None);
    }

    #[test]
    fn control_characters_are_written_out() {
        assert_eq!(printable("a\u{1b}[2Jb\n"), "a\\u{1b}[2Jb\n");
    }
}
