//! Cards from spreadsheets. Each row becomes the calls that a script would have made, at the sites of
//! its cells, and is linked like any other card.

mod columns;
mod copies;
mod entering;
mod printing;
mod reading;
mod record;
mod requests;
mod rows;

pub use printing::{apply, escaped, fill_text, take_behaviours, with_behaviours};
pub use record::{Record, SheetNotes};
pub use requests::SHEET_METHODS;
pub use rows::attribute_of;
