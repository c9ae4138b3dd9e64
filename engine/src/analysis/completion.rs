//! What could be typed at the cursor. The text is mended until it parses, and then the checks tell.

use std::ops::Range;

use super::Analysis;
use super::cursor::{Cursor, statement_starts, string_end};
use crate::pack::{Pack, Source};
use crate::script::checks::{self, CURSOR, NameKind};
use crate::script::language::{parse, with_room};
use crate::text::{escape, word_at};

/// A name as it is to be written, with the bytes of the script that it replaces.
pub type Offer = (String, NameKind, Range<usize>);

impl Analysis {
    /// The names that could stand at a byte of one of the scripts, whatever has been typed of them.
    pub fn complete(sources: &[Source], file: &str, offset: usize) -> Vec<Offer> {
        with_room(|| complete(sources.to_vec(), file, offset)).unwrap_or_default()
    }
}

fn complete(mut sources: Vec<Source>, file: &str, offset: usize) -> Option<Vec<Offer>> {
    let (_, script) =
        sources.iter_mut().flat_map(Source::texts_mut).find(|(path, _)| *path == file)?;
    let text = std::mem::take(script);
    let (before, after) = text.split_at_checked(offset)?;
    let cursor = Cursor::after(before);
    let word = word_at(&text, offset);
    let is_closed = cursor.string.is_some() && after[string_end(after)..].starts_with('"');
    let token = match cursor.string {
        Some(start) => start..if is_closed { offset + string_end(after) } else { offset },
        None if cursor.is_in_prose
            || text[word.clone()].starts_with(|c: char| c.is_ascii_digit()) =>
        {
            return None;
        }
        None => word.clone(),
    };
    *script = mended(&text, &cursor, &token, is_closed);

    let (pack, program) = Pack::with_program(&sources, None).0?;
    let mut notes = checks::notes(&program, pack.rules());
    let is_sure = notes.offers.iter().any(|(.., is_guess)| !is_guess);
    notes.offers.retain(|(name, _, is_guess)| name != CURSOR && *is_guess != is_sure);
    notes.offers.sort();
    notes.offers.dedup_by(|a, b| a.0 == b.0);
    // A card's name is a filter only by itself.
    let is_alone = text[token.start..offset].starts_with(char::is_uppercase) || token == word;
    let place = |(name, kind, _): (String, NameKind, bool)| match cursor.string {
        None => Some((name.replace(' ', "_"), kind, word.clone())),
        Some(_) if notes.is_in_filter && kind != NameKind::Card => Some((name, kind, word.clone())),
        Some(_) if notes.is_in_filter && !is_alone => None,
        Some(_) => Some((escape(&name), kind, token.clone())),
    };
    Some(notes.offers.into_iter().filter_map(place).collect())
}

/// The text with the cursor's mark for a token, and with no more left out than it takes to parse.
fn mended(text: &str, cursor: &Cursor, token: &Range<usize>, is_closed: bool) -> String {
    let end = statement_starts(text).find(|&start| start > token.end).unwrap_or(text.len());
    let (earlier, later) = (&text[..cursor.statement], &text[end..]);
    let (begun, rest) =
        (&text[cursor.statement..token.start], &text[token.end + usize::from(is_closed)..end]);
    let mark = if cursor.string.is_some() { format!("{CURSOR}\"") } else { CURSOR.to_owned() };
    let ending = cursor.ending();
    // It may also be a statement without its end, the key of a map, or a case.
    let forms = [rest, &ending].into_iter().flat_map(|rest| {
        ["", ";", ": 0", " => 0"].map(|added| format!("{begun}{mark}{added}{rest}"))
    });
    let mut forms = forms.peekable();
    let as_it_is = forms.peek().cloned().unwrap_or_default();
    let parses = |form: &String| parse(&format!("{form}\nnext")).is_ok();
    format!("{earlier}{}{later}", forms.find(parses).unwrap_or(as_it_is))
}
