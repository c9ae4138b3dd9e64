//! What a spreadsheet holds, and how large it may be.

use std::collections::BTreeMap;

use crate::error::Problem;
use crate::text::is_blank;

pub const MOST_ROWS: usize = 20_000;
pub const MOST_COLUMNS: usize = 256;
/// The text of all cells, each counted with what it takes to keep it.
pub const MOST_KEPT: usize = 64_000_000;
/// How many filled rows may come before a header.
pub const HEADER_REACH: usize = 50;

#[derive(Default)]
pub struct Book {
    pub tabs: Vec<Tab>,
    /// The encoding of a text file, if it had to be guessed.
    pub guessed: Option<&'static str>,
    kept: usize,
}

#[derive(Default)]
pub struct Tab {
    /// A text file has one tab, with no name.
    pub name: Option<String>,
    pub is_hidden: bool,
    /// The cells that are not blank, by row and column. Both count from 1.
    pub rows: BTreeMap<usize, BTreeMap<usize, Cell>>,
    /// In a text file, how many cells each row was written with.
    pub widths: BTreeMap<usize, usize>,
}

#[derive(Clone)]
pub enum Cell {
    Text(String),
    /// It has no value that a card could use.
    Broken(Box<Problem>),
}

impl Cell {
    pub fn broken(message: impl Into<String>, help: &str) -> Self {
        Self::Broken(Box::new(Problem::with_help(message, help)))
    }

    pub fn of(text: &str) -> Self {
        const ERRORS: [&str; 9] = [
            "#REF!", "#DIV/0!", "#N/A", "#NAME?", "#VALUE!", "#NUM!", "#NULL!", "#ERROR!",
            "#SPILL!",
        ];
        match text.trim_matches(is_blank) {
            error if ERRORS.contains(&error) => {
                Self::broken(format!("its formula gives {error}"), "mend the formula")
            }
            text => Self::Text(crate::text::unix_lines(text)),
        }
    }

    pub fn text(&self) -> &str {
        if let Self::Text(text) = self { text } else { "" }
    }
}

impl Book {
    /// Puts a cell in the last tab.
    pub(super) fn put(&mut self, row: usize, column: usize, cell: Cell) -> Result<(), Problem> {
        if matches!(&cell, Cell::Text(text) if text.is_empty()) {
            return Ok(());
        }
        self.kept += cell.text().len() + 64;
        check_size(row, column, self.kept)?;
        if let Some(tab) = self.tabs.last_mut() {
            tab.rows.entry(row).or_default().insert(column, cell);
        }
        Ok(())
    }
}

pub fn check_size(row: usize, column: usize, kept: usize) -> Result<(), Problem> {
    match () {
        () if row > MOST_ROWS => Err(too_large(&format!("{MOST_ROWS} rows"))),
        () if column > MOST_COLUMNS => Err(too_large(&format!("{MOST_COLUMNS} columns"))),
        () if kept > MOST_KEPT => Err(too_large(&format!("{} MB unpacked", MOST_KEPT / 1_000_000))),
        () => Ok(()),
    }
}

pub fn too_large(limit: &str) -> Problem {
    let help = "split it, or keep pictures and other data in files of their own";
    Problem::with_help(format!("this sheet is too large: one may have {limit}"), help)
}

/// `A` for 1, and `AA` for 27.
pub fn column_letters(column: usize) -> String {
    match column.checked_sub(1) {
        Some(index) => {
            format!("{}{}", column_letters(index / 26), (b'A' + (index % 26) as u8) as char)
        }
        None => String::new(),
    }
}
