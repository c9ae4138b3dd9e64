//! Spreadsheets as people save them, read into rows of text. It knows nothing of cards.

mod delimited;
mod tab;
pub mod values;
#[cfg(not(target_family = "wasm"))]
mod workbook;

pub use tab::{Book, Cell, HEADER_REACH, Tab, column_letters};

use crate::error::Problem;

/// The extensions of the files that can be sheets of cards.
pub const SHEET_EXTENSIONS: [&str; 5] = ["csv", "tsv", "xlsx", "xlsm", "ods"];

/// The size of the largest sheet that is read.
pub const SHEET_BYTES: usize = 8_000_000;

/// Goes by what a file holds, not by its name. `is_heading` helps to tell how cells are separated.
pub fn read(bytes: &[u8], is_heading: &dyn Fn(&str) -> bool) -> Result<Book, Problem> {
    match bytes {
        _ if bytes.len() > SHEET_BYTES => {
            Err(tab::too_large(&format!("{} MB", SHEET_BYTES / 1_000_000)))
        }
        #[cfg(not(target_family = "wasm"))]
        [b'P', b'K', 3, 4, ..] => workbook::read(bytes),
        [0xd0, 0xcf, 0x11, 0xe0, ..] => Err(Problem::with_help(
            "this is an old .xls workbook, or one with a password",
            "save it as .xlsx, with no password",
        )),
        _ => delimited::read(bytes, is_heading),
    }
}
