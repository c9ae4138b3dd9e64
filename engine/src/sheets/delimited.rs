//! CSV and its kin.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

use super::tab::{Book, Cell, HEADER_REACH, Tab};
use crate::error::Problem;
use crate::text;

pub fn read(bytes: &[u8], is_heading: &dyn Fn(&str) -> bool) -> Result<Book, Problem> {
    let mut book = Book::default();
    let mut text = decode(bytes, &mut book).ok_or_else(|| {
        let help = "save it as CSV in UTF-8, or as .xlsx or .ods";
        Problem::with_help("this is not a spreadsheet in a format that can be read", help)
    })?;
    let best_header = |delimiter| {
        let rows = records(&text, delimiter).map(|(_, _, cells)| cells);
        let rows = rows.filter(|cells| cells.iter().any(|cell| !cell.trim().is_empty()));
        let scored = rows.take(HEADER_REACH).map(|cells| {
            let is_spaced = cells.iter().skip(1).all(|cell| cell.starts_with(' '));
            (cells.iter().take(1_000).filter(|cell| is_heading(cell)).count(), is_spaced)
        });
        scored.max().unwrap_or_default()
    };
    // The last wins a tie.
    let tried = [b'|', b'\t', b';', b','].map(|delimiter| (delimiter, best_header(delimiter)));
    let (delimiter, (_, is_spaced)) =
        tried.into_iter().max_by_key(|(_, (headings, _))| *headings).unwrap_or_default();
    if is_spaced {
        // A quote only opens a cell if no space stands before it.
        let sign = char::from(delimiter);
        let mut parts: Vec<&str> = text.split('"').collect();
        for outside in
            parts.iter_mut().step_by(2).filter(|it| it.trim_end_matches(' ').ends_with(sign))
        {
            *outside = outside.trim_end_matches(' ');
        }
        text = parts.join("\"");
    }
    book.tabs.push(Tab::default());
    for (row, written, cells) in records(&text, delimiter) {
        if written.trim().contains('\n') && written.matches('"').count() % 2 == 1 {
            let help = "close it, and write a quotation mark inside a cell twice";
            return Err(Problem::with_help(
                format!("row {row}: a quotation mark is never closed"),
                help,
            ));
        }
        for (cell, column) in cells.iter().zip(1..) {
            book.put(row, column, Cell::of(cell))?;
        }
        let tab = &mut book.tabs[0];
        tab.widths.extend(tab.rows.contains_key(&row).then_some((row, cells.len())));
    }
    Ok(book)
}

/// Each with the number that a spreadsheet would give it, and its text as written.
fn records(text: &str, delimiter: u8) -> impl Iterator<Item = (usize, &str, csv::StringRecord)> {
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(delimiter)
        .from_reader(text.as_bytes());
    let mut row = 0;
    std::iter::from_fn(move || {
        let (start, mut cells) = (reader.position().byte() as usize, csv::StringRecord::new());
        reader.read_record(&mut cells).ok().filter(|&is_read| is_read)?;
        let written = text.get(start..reader.position().byte() as usize)?;
        row += 1 + written.bytes().take_while(|&byte| byte == b'\n').count();
        Some((row, written, cells))
    })
}

/// With only a few accents to go by, a guess is worse than the usual Western encoding.
fn decode(bytes: &[u8], book: &mut Book) -> Option<String> {
    const ENOUGH_TO_GUESS: usize = 8;
    let usual = text::decode(bytes)?;
    let strays: usize = bytes.utf8_chunks().map(|chunk| chunk.invalid().len()).sum();
    if strays < ENOUGH_TO_GUESS || bytes.contains(&0) {
        return Some(usual);
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..bytes.len().min(100_000)], bytes.len() <= 100_000);
    let encoding = detector.guess(None, Utf8Detection::Deny);
    if encoding.name() == "windows-1252" {
        return Some(usual);
    }
    book.guessed = Some(encoding.name());
    Some(text::unix_lines(&encoding.decode(bytes).0))
}
