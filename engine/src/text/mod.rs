//! Text as people type and save it.

mod decode;
mod guard;
mod spelling;
mod terminal;

pub use decode::decode;
pub(crate) use decode::unix_lines;
#[doc(hidden)]
pub use guard::as_cell;
pub(crate) use guard::unguarded;
#[doc(hidden)]
pub use spelling::{
    closing_quote, escape, is_word, quote, quote_argument, unescape, unquote, word_at,
};
pub(crate) use spelling::{is_blank, token_at};
pub(crate) use terminal::excerpt;
pub use terminal::printable;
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

/// A file's name without its folder, whichever system wrote the path.
#[doc(hidden)]
pub fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// A file's name without its folder and extension.
pub(crate) fn stem(file: &str) -> &str {
    let name = file_name(file);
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
#[doc(hidden)]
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

/// `1 card`, `2 cards`.
#[doc(hidden)]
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
}
