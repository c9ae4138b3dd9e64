//! From a request to rows: choosing the tabs, settling the columns, and passing over what is no card.

use std::collections::BTreeMap;
use std::fmt::Write;

use rustc_hash::FxHashSet;

use super::columns::{self, Header, Role, plain};
use super::record::ReadTab;
use super::requests::Request;
use super::rows::Row;
use crate::error::{Diagnostic, Problem};
use crate::kernel::rules::{Holder, Property, Site, SourceFile, Storage, TypeId, Value};
use crate::script::declare::Linker;
use crate::script::language::Kind;
use crate::sheets::values::{self, Number};
use crate::sheets::{self, Cell, Tab};
use crate::text::{fold, placeholders};

/// The rows of one tab.
pub struct Batch {
    pub rows: Vec<Row>,
    /// Where its heading for names is.
    pub site: Site,
    /// The type of the new cards that name none.
    pub kind: Option<TypeId>,
}

impl Linker<'_> {
    pub(super) fn read_sheet(&mut self, request: &Request) -> Vec<Batch> {
        let file = &self.program.sheets[request.file];
        let start = SourceFile::sheet(file.path.clone(), String::new()).locate(1, 1);
        let meaning = |heading: &str| {
            let renamed = request.renamed.iter().rfind(|(from, ..)| *from == plain(heading));
            renamed.map(|(_, role, _)| (*role, 0)).or_else(|| columns::role(&self.rules, heading))
        };
        let is_heading = |cell: &str| cell.len() < 200 && meaning(cell).is_some();
        let found = sheets::read(&file.bytes, &is_heading).and_then(|mut book| {
            let mut tabs = std::mem::take(&mut book.tabs);
            choose_named(&mut tabs, request)?;
            let headed = |tab| {
                Some((Header::find(&tab, &|it| meaning(it).filter(|_| it.len() < 200))?, tab))
            };
            let tabs: Vec<_> = tabs.into_iter().filter_map(headed).collect();
            let help = "head one column `name`, or say which it is: .column(\"Titel\", \"name\")";
            let none =
                || Problem::with_help("this sheet has no header with a column of names", help);
            if tabs.is_empty() { Err(none()) } else { Ok((tabs, book.guessed)) }
        });
        let (mut tabs, guessed) = match found {
            Ok(found) => found,
            Err(problem) => {
                self.sheets.notes.has_lost_sheet = true;
                self.mistakes.push(Diagnostic::new(problem, Some(start)));
                return Vec::new();
            }
        };
        if let Some(encoding) = guessed {
            let message = format!("this sheet is not in UTF-8, and was read as {encoding}");
            let problem =
                Problem::with_help(message, "if a letter is wrong, save it as CSV in UTF-8");
            self.sheets.notes.warnings.push(Diagnostic::new(problem, Some(start)));
        }
        // Beside tabs of cards, one with only names and counts is a deck list or a summary.
        let says_more = |(header, _): &(Header, Tab)| {
            header.used().any(|(_, column)| ![Role::Name, Role::Copies].contains(&column.role))
        };
        if request.tabs.is_empty() && tabs.iter().any(says_more) {
            tabs.retain(says_more);
        }
        for (from, _, site) in request.renamed.iter().filter(|_| request.revises.is_none()) {
            let headings =
                || tabs.iter().flat_map(|(it, _)| it.columns.values()).map(|it| &it.heading);
            if !headings().any(|heading| plain(heading) == *from) {
                self.warn(Problem::unknown("heading", from, headings()), *site);
            }
        }
        tabs.into_iter().map(|(header, tab)| self.read_tab(request, header, &tab)).collect()
    }

    fn read_tab(&mut self, request: &Request, mut header: Header, tab: &Tab) -> Batch {
        let file = &self.program.sheets[request.file];
        let wanted = self.wanted_names(&header, tab);
        self.infer_attributes(&mut header, &wanted, request);
        let names = header.place(Role::Name).unwrap_or(1);
        let site = Site {
            file: self.rules.files.len() as u16,
            line: header.row as u16,
            column: names as u16,
        };
        let source = SourceFile::sheet(file.path.clone(), used_text(&header, tab));
        self.rules.files = self.rules.files.iter().cloned().chain([source]).collect();
        let read = ReadTab { pack: file.pack, name: tab.name.clone(), header: header.clone() };
        self.sheets.tabs.insert(site.file, read);
        self.check_header(&header, &wanted, site);

        let numeric = self.numeric_columns(&header, tab);
        let mut rows = Vec::new();
        for (&number, cells) in tab.rows.range(header.row + 1..) {
            let site = Site { line: number as u16, ..site };
            if self.is_card_row(&header, tab, cells, site) {
                rows.push(Row::read(&self.rules, &header, cells, site, &numeric));
            }
        }
        let named = tab.name.as_deref().into_iter().chain([file.stem()]);
        let named = named.filter_map(|name| columns::card_type(&self.rules, name).ok()).next();
        let only = columns::card_types(&self.rules)
            .next()
            .filter(|_| columns::card_types(&self.rules).count() == 1);
        Batch { rows, site, kind: request.kind.or(named).or(only) }
    }

    /// The names that texts have in braces, and with `false` those that scripts only read after a dot.
    fn wanted_names(&self, header: &Header, tab: &Tab) -> FxHashSet<(String, bool)> {
        let column = header.place(Role::Text);
        let cells = tab.rows.values().filter_map(|cells| cells.get(&column?)).map(Cell::text);
        let texts = cells.chain(self.program.strings.iter().map(|text| text.as_str()));
        let mut names: FxHashSet<_> =
            texts.flat_map(placeholders).map(|(_, name)| (plain(name), true)).collect();
        for tree in self.program.trees() {
            tree.walk(&mut |node| {
                if let Kind::Property(name) = &node.kind {
                    names.insert((plain(name), false));
                }
            });
        }
        names
    }

    /// A column that a text or a script reads needs no declaration, and neither do copies.
    fn infer_attributes(
        &mut self,
        header: &mut Header,
        wanted: &FxHashSet<(String, bool)>,
        request: &Request,
    ) {
        for column in header.columns.values_mut() {
            let name = plain(&column.heading);
            let is_wanted = |in_text| wanted.contains(&(name.clone(), in_text));
            let is_own = match column.role {
                _ if name.is_empty() || request.renamed.iter().any(|(from, ..)| *from == name) => {
                    false
                }
                Role::Unused => is_wanted(true) || is_wanted(false),
                // `{count}` in a text is no number of copies.
                Role::Copies | Role::Type | Role::Art => column.rank > 1 && is_wanted(true),
                _ => false,
            };
            if is_own && self.rules.named(&name).keyword.is_none() {
                let attribute = Property::new(
                    &name.replace(' ', "_"),
                    Holder::Card,
                    Storage::Attribute(Value::Unit),
                );
                if let Ok(id) = self.rules.add_property(attribute) {
                    column.role = Role::Property(id);
                    self.sheets.inferred.insert(name);
                }
            }
        }
        if header.place(Role::Copies).is_some() {
            self.declare_copies();
        }
    }

    pub(super) fn declare_copies(&mut self) {
        // The game may have it already.
        self.rules
            .add_property(Property::new("copies", Holder::Card, Storage::Attribute(Value::Unit)))
            .ok();
    }

    fn check_header(&mut self, header: &Header, wanted: &FxHashSet<(String, bool)>, site: Site) {
        if let Some(column) = header.repeated() {
            let problem =
                Problem::with_help("an earlier column means the same", "rename or remove one");
            self.report(problem, Site { column: column as u16, ..site });
        }
        let mut in_texts: Vec<&str> =
            wanted.iter().filter(|it| it.1).map(|it| it.0.as_str()).collect();
        in_texts.sort_unstable();
        for (&at, column) in header.columns.iter().filter(|(_, it)| it.role == Role::Unused) {
            let is_missing =
                |name: &&str| header.columns.values().all(|it| plain(&it.heading) != plain(name));
            let known =
                columns::known(&self.rules).chain(in_texts.iter().copied()).filter(is_missing);
            let problem = Problem::unknown_near("column", &plain(&column.heading), known);
            if problem.kind.is_slip() {
                let message = format!("the column `{}` is passed over", column.heading);
                self.warn(Problem { message, ..problem }, Site { column: at as u16, ..site });
            }
        }
    }

    /// The undeclared columns in which at least half of the filled cells are whole numbers.
    fn numeric_columns(&self, header: &Header, tab: &Tab) -> Vec<usize> {
        let is_numeric = |at: &usize| {
            let cells = tab.rows.range(header.row + 1..).filter_map(|(_, cells)| cells.get(at));
            let cells = cells.map(Cell::text).filter(|text| !values::is_dash(text));
            let is_whole = |text: &&str| matches!(values::number(text), Some(Number::Whole(_)));
            2 * cells.clone().filter(is_whole).count() >= cells.count()
        };
        let inferred =
            header.used().filter(|(_, it)| self.sheets.inferred.contains(&plain(&it.heading)));
        inferred.map(|(at, _)| at).filter(is_numeric).collect()
    }

    /// Whether it is none of: a note, the header again, a heading among the rows, a row of totals.
    fn is_card_row(
        &mut self,
        header: &Header,
        tab: &Tab,
        cells: &BTreeMap<usize, Cell>,
        site: Site,
    ) -> bool {
        let filled: Vec<_> =
            header.used().filter_map(|(at, it)| Some((it, cells.get(&at)?.text()))).collect();
        let name = cells.get(&site.column.into()).map(Cell::text);
        let first = cells.values().next().map_or("", Cell::text);
        let is_sum = |text: &str| {
            ["total", "totals", "sum", "subtotal", "grand total", "average"]
                .contains(&plain(text).as_str())
        };
        let is_last = tab.rows.keys().next_back() == Some(&site.line.into());
        let only_numbers =
            filled.iter().all(|(_, text)| values::number(text).is_some() || is_sum(text));
        // A template's spare rows may have unticked boxes, and formulas that give nothing.
        let says_nothing = filled.iter().all(|(_, text)| values::flag(text) == Ok(false));
        let is_header = filled.iter().all(|(column, text)| fold(text) == fold(&column.heading));
        let is_remark = first.starts_with("//")
            || first.starts_with('#') && (cells.len() == 1 || first.starts_with("# "));
        let is_totals = only_numbers
            && (name.is_none() && is_last || cells.values().any(|it| is_sum(it.text())));
        if is_header || is_remark || is_totals || name.is_none() && says_nothing {
            return false;
        }
        let is_alone = cells.len() == 1 && header.place(Role::Type).is_some();
        if is_alone && name.is_none_or(|name| !self.sheets.rows.contains_key(&fold(name)))
            || cells.len() == 1 && name.is_none()
        {
            let message = format!(
                "`{first}` stands alone in its row, so it is taken for a heading or a note"
            );
            self.warn(
                Problem::with_help(message, "begin it with # to say so, or give the card a type"),
                site,
            );
            return false;
        }
        let width = tab.widths.get(&header.row).copied().unwrap_or(usize::MAX);
        if let Some(&beyond) = cells.keys().find(|&&column| column > width) {
            let help = "put quotation marks around a text that has the separator in it";
            let problem = Problem::with_help("this row has more cells than the header", help);
            self.report(problem, Site { column: beyond as u16, ..site });
        } else if name.is_none() {
            self.report("this row has no name", site);
        }
        name.is_some()
    }
}

/// Keeps the tabs that are asked for, or else those that are not hidden.
fn choose_named(tabs: &mut Vec<Tab>, request: &Request) -> Result<(), Problem> {
    let is_called =
        |tab: &Tab, name: &str| tab.name.as_deref().is_none_or(|own| fold(own) == fold(name));
    if let Some(name) =
        request.tabs.iter().find(|name| !tabs.iter().any(|tab| is_called(tab, name)))
    {
        let problem =
            Problem::unknown("tab", name, tabs.iter().filter_map(|tab| tab.name.as_ref()));
        return Err(problem.of_kind(crate::error::ProblemKind::Other));
    }
    tabs.retain(|tab| match &request.tabs[..] {
        [] => !tab.is_hidden,
        names => names.iter().any(|name| is_called(tab, name)),
    });
    Ok(())
}

/// A line for each row, with the cells that count. It is what a pack's fingerprint sees of a sheet.
fn used_text(header: &Header, tab: &Tab) -> String {
    let (mut text, mut lines) = (String::new(), 1);
    for (&row, cells) in tab.rows.range(header.row + 1..) {
        text += &"\n".repeat(row - std::mem::replace(&mut lines, row));
        for (column, cell) in header.used().filter_map(|(at, it)| Some((it, cells.get(&at)?))) {
            write!(text, "{}: {}; ", column.heading, cell.text().replace('\n', "\\n")).ok();
        }
    }
    text
}
