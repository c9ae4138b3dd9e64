//! XLSX and ODS. Both are measured before they are read, since a small file can stand for a vast one.

use std::io::{Cursor, Read};

use calamine::{Data, DataRef, Ods, Reader, SheetType, SheetVisible, Xlsx};
use quick_xml::events::{BytesStart, Event};

use super::tab::{Book, Cell, MOST_COLUMNS, MOST_KEPT, MOST_ROWS, Tab, check_size};
use crate::error::Problem;

type Bytes<'a> = Cursor<&'a [u8]>;

/// Merged cells: the first row and column, and the last.
type Merged = [(usize, usize); 2];

pub fn read(bytes: &[u8]) -> Result<Book, Problem> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let (mut unpacked, mut content) = (0, None);
    for index in 0..archive.len() {
        let (part, mut contents) = (archive.by_index(index).map_err(damaged)?, Vec::new());
        let is_content = part.name_raw() == b"content.xml";
        // The sizes that an archive states may be false.
        part.take((MOST_KEPT + 1 - unpacked) as u64).read_to_end(&mut contents).map_err(damaged)?;
        unpacked += contents.len();
        check_size(0, 0, unpacked)?;
        if is_content {
            content = Some(contents);
        }
    }
    let read = || match &content {
        Some(content) => open_document(bytes, &survey(content)?),
        None => excel(bytes),
    };
    crate::contain(|| Ok(read()))
        .unwrap_or_else(|_: crate::Error| Err(damaged("its parts do not fit together")))
}

fn damaged(cause: impl std::fmt::Display) -> Problem {
    let help = "open it in a spreadsheet program, and save it again as .xlsx, .ods or .csv";
    Problem::with_help(format!("this workbook cannot be read: {cause}"), help)
}

fn tabs<'a>(workbook: &impl Reader<Bytes<'a>>) -> Vec<Tab> {
    let sheets = workbook.sheets_metadata().iter().filter(|it| it.typ == SheetType::WorkSheet);
    let tab = |sheet: &calamine::Sheet| Tab {
        name: Some(sheet.name.clone()),
        is_hidden: sheet.visible != SheetVisible::Visible,
        ..Tab::default()
    };
    sheets.map(tab).collect()
}

fn excel(bytes: &[u8]) -> Result<Book, Problem> {
    let (mut workbook, mut book) =
        (Xlsx::new(Cursor::new(bytes)).map_err(damaged)?, Book::default());
    let from_one = |(row, column): (u32, u32)| (row as usize + 1, column as usize + 1);
    for tab in tabs(&workbook) {
        let name = tab.name.clone().unwrap_or_default();
        book.tabs.push(tab);
        let mut cells = workbook.worksheet_cells_reader(&name).map_err(damaged)?;
        while let Some(found) = cells.next_cell_with_formula_metadata().map_err(damaged)? {
            let (row, column) = from_one(found.pos);
            let cell = match found.value {
                DataRef::Empty if found.formula.is_some() => not_worked_out(),
                value => cell(&value.into()),
            };
            book.put(row, column, cell)?;
        }
        drop(cells);
        for area in workbook.merge_cells_by_sheet_name(&name).map_err(damaged)? {
            spread(&mut book, [area.start, area.end].map(from_one))?;
        }
    }
    Ok(book)
}

fn open_document(bytes: &[u8], merged: &[(String, Merged)]) -> Result<Book, Problem> {
    let (mut workbook, mut book) =
        (Ods::new(Cursor::new(bytes)).map_err(damaged)?, Book::default());
    for tab in tabs(&workbook) {
        let name = tab.name.clone().unwrap_or_default();
        book.tabs.push(tab);
        let cells = workbook.worksheet_range(&name).map_err(damaged)?;
        let (top, left) = cells.start().unwrap_or_default();
        for (row, column, value) in cells.used_cells() {
            book.put(top as usize + row + 1, left as usize + column + 1, cell(value))?;
        }
        for (_, area) in merged.iter().filter(|(tab, _)| *tab == name) {
            spread(&mut book, *area)?;
        }
    }
    Ok(book)
}

fn not_worked_out() -> Cell {
    let help = "open the workbook in a spreadsheet program, and save it";
    Cell::broken("its formula was saved without its result", help)
}

fn cell(value: &Data) -> Cell {
    match value {
        // A formula's whole result may be off in its last digits.
        Data::Float(number) if (number - number.round()).abs() < 1e-9 => {
            Cell::of(&(number.round() + 0.0).to_string())
        }
        Data::DateTime(_) | Data::DateTimeIso(_) | Data::DurationIso(_) => Cell::broken(
            "it holds a date or a time",
            "a spreadsheet takes 1/2 or 3-4 for a date: format the column as text, and type it again",
        ),
        value => Cell::of(&value.to_string()),
    }
}

/// A cell that is merged downwards holds for each of its rows.
fn spread(book: &mut Book, [(top, column), (bottom, _)]: Merged) -> Result<(), Problem> {
    let Some(tab) = book.tabs.last().filter(|_| top < bottom) else { return Ok(()) };
    let Some(cell) = tab.rows.get(&top).and_then(|row| row.get(&column)).cloned() else {
        return Ok(());
    };
    let rows: Vec<usize> = tab.rows.range(top + 1..=bottom).map(|(row, _)| *row).collect();
    rows.into_iter().try_for_each(|row| book.put(row, column, cell.clone()))
}

/// Refuses an ODS whose repeated rows, cells or spaces come to too much, and gives its merged cells.
fn survey(content: &[u8]) -> Result<Vec<(String, Merged)>, Problem> {
    let attribute = |tag: &BytesStart, name: &str| {
        let found = tag.try_get_attribute(name).ok()??;
        Some(found.normalized_value(quick_xml::XmlVersion::Implicit1_0).ok()?.into_owned())
    };
    let times = |tag: &BytesStart, name| {
        attribute(tag, name).map_or(1, |text| text.parse().unwrap_or(MOST_KEPT).clamp(1, MOST_KEPT))
    };
    let (mut reader, mut merged) = (quick_xml::Reader::from_reader(content), Vec::new());
    let (mut tab, mut kept) = (String::new(), 0usize);
    // The last row and column that the present cell fills, and how many of each it does.
    let (mut row, mut column, mut rows, mut columns) = (0, 0, 1, 1);
    let (mut reach, mut widest) = (0, 0);
    loop {
        let size = match reader.read_event().map_err(damaged)? {
            Event::Eof => return Ok(merged),
            Event::Start(tag) | Event::Empty(tag) => match tag.local_name().as_ref() {
                "table" => {
                    tab = attribute(&tag, "table:name").unwrap_or_default();
                    (kept, row, reach, widest) = (kept + reach * widest * 32, 0, 0, 0);
                    continue;
                }
                "table-row" => {
                    rows = times(&tag, "table:number-rows-repeated");
                    (row, column) = (row + rows, 0);
                    continue;
                }
                "table-cell" | "covered-table-cell" => {
                    columns = times(&tag, "table:number-columns-repeated");
                    column += columns;
                    let last = row + times(&tag, "table:number-rows-spanned") - 1;
                    merged.extend(
                        (last > row).then(|| (tab.clone(), [(row, column), (last, column)])),
                    );
                    let has_value = tag.attributes_raw().contains("value")
                        || tag.attributes_raw().contains("formula");
                    if has_value { tag.len() } else { continue }
                }
                "s" => times(&tag, "text:c"),
                _ => continue,
            },
            Event::Text(text) if !text.trim().is_empty() => text.len(),
            Event::CData(text) => text.len(),
            _ => continue,
        };
        (reach, widest) = (row.min(MOST_ROWS), widest.max(column.min(MOST_COLUMNS)));
        kept = kept.saturating_add(size.saturating_mul(rows).saturating_mul(columns));
        check_size(row, column, kept.saturating_add(reach * widest * 32))?;
    }
}
