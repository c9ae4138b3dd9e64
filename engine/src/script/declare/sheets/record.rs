//! What linking keeps of the sheets that it has read.

use indexmap::IndexMap;
use rustc_hash::FxHashSet;

use super::columns::Header;
use super::requests::Request;
use super::rows::Row;
use crate::error::{Diagnostic, Problem};
use crate::kernel::rules::Site;
use crate::sheets::column_letters;

#[derive(Default)]
pub struct Record {
    /// By the file of their sites.
    pub(super) tabs: IndexMap<u16, ReadTab>,
    pub(super) requests: Vec<Request>,
    /// By folded key, all that the rows so far have said of a card, and the request that made it.
    pub(super) rows: IndexMap<String, (Row, usize)>,
    /// The columns that became attributes without being declared.
    pub(super) inferred: FxHashSet<String>,
    /// The cards with a bad cell, which are not blamed for lacking its value too.
    pub(super) spoiled: FxHashSet<String>,
    pub notes: SheetNotes,
}

pub(super) struct ReadTab {
    pub pack: usize,
    pub name: Option<String>,
    pub header: Header,
}

#[derive(Default)]
pub struct SheetNotes {
    pub warnings: Vec<Diagnostic>,
    /// The cards that could not be made.
    pub lost: Vec<String>,
    /// A whole sheet could not be read, so any name may be unknown for that reason.
    pub has_lost_sheet: bool,
}

impl Record {
    pub fn pack_of(&self, site: Site) -> Option<usize> {
        self.tabs.get(&site.file).map(|tab| tab.pack)
    }

    pub fn is_spoiled(&self, key: &str) -> bool {
        !self.spoiled.is_empty() && self.spoiled.contains(&crate::text::fold(key))
    }

    /// Says where a cell is as a spreadsheet would.
    pub fn placed(&self, problem: Problem, site: Site) -> Problem {
        let Some(ReadTab { name, header, .. }) = self.tabs.get(&site.file) else { return problem };
        let tab = name.as_ref().map(|name| format!("tab `{name}`, ")).unwrap_or_default();
        let column = header.columns.get(&site.column.into());
        let heading = column.map(|column| format!(" ({})", column.heading)).unwrap_or_default();
        let (row, letters) = (site.line, column_letters(site.column.into()));
        let message = format!("{tab}row {row}, column {letters}{heading}: {}", problem.message);
        Problem { message, ..problem }
    }
}
