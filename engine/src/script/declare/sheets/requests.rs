//! Which sheets a pack asks for, and how they are to be read.

use super::columns::{self, Role};
use crate::error::Problem;
use crate::kernel::rules::{Layout, Rules, Site, TypeId, ZoneId};
use crate::script::declare::{Call, Declaration, Linked, Linker, Method, SheetFile, methods};
use crate::sheets::SHEET_EXTENSIONS;
use crate::text::{file_name, fold};

pub const SHEET_METHODS: &[Method] =
    methods!["tab" "text", "of_type" "text", "column" "text text", "stocks" "zone"];

#[derive(Clone, Default)]
pub struct Request {
    /// Its index among the program's sheets.
    pub file: usize,
    pub tabs: Vec<String>,
    /// The type of the rows that name none.
    pub kind: Option<TypeId>,
    /// What some folded headings mean.
    pub renamed: Vec<(String, Role, Site)>,
    pub stocks: Option<ZoneId>,
    /// The request whose sheet this is a new version of.
    pub revises: Option<usize>,
    /// Where the header is, if it has a column of copies.
    pub counts: Option<Site>,
}

impl Linker<'_> {
    pub(super) fn request(&mut self, declaration: &Declaration) -> Option<Request> {
        let (head, program) = (&declaration.head, self.program);
        let pack = program.files.get(usize::from(head.site.file))?.pack;
        let script = &program.sources[usize::from(head.site.file)].path;
        let file = self.attempt(head.site, |rules| {
            find(&program.sheets, pack, script, &head.text(rules, 0)?)
        })?;
        let mut request = Request { file, ..Request::default() };
        self.each_call(declaration, |rules, call| request.take(rules, call));
        Some(request)
    }

    /// A sheet that is a pack by itself is read like the earlier one of its name, or else the last.
    pub(super) fn requests_for_lone(&self, file: usize) -> Vec<Request> {
        let (files, earlier) = (&self.program.sheets, &self.sheets.requests);
        let is_namesake = |other: &&Request| {
            fold(files[file].stem()).starts_with(&fold(files[other.file].stem()))
        };
        let namesake =
            earlier.iter().filter(is_namesake).max_by_key(|it| files[it.file].stem().len());
        let Some(original) = namesake.or(earlier.last()) else {
            return vec![Request { file, ..Request::default() }];
        };
        let alike = earlier.iter().enumerate().filter(|(_, other)| other.file == original.file);
        let again = |(index, other): (usize, &Request)| Request {
            file,
            revises: other.revises.or(Some(index)),
            ..other.clone()
        };
        alike.map(again).collect()
    }
}

impl Request {
    fn take(&mut self, rules: &Rules, call: &Call) -> Linked {
        match call.name.as_str() {
            "tab" => self.tabs.push(call.text(rules, 0)?),
            "of_type" => self.kind = Some(columns::card_type(rules, &call.text(rules, 0)?)?),
            "column" => {
                let role = columns::role_named(rules, &call.text(rules, 1)?)?;
                self.renamed.push((columns::plain(&call.text(rules, 0)?), role, call.site));
            }
            _ => {
                let zone = rules.find_zone(call.arg(0))?;
                if matches!(rules[zone].layout, Layout::Grid { .. } | Layout::Stack) {
                    return Err("only a row or a pile can be stocked".into());
                }
                self.stocks = Some(zone);
            }
        }
        Ok(())
    }
}

/// Looks beside the script, and then in each folder above it, among the pack's own sheets.
fn find(files: &[SheetFile], pack: usize, script: &str, name: &str) -> Linked<usize> {
    let own = || files.iter().enumerate().filter(|(_, file)| file.pack == pack);
    let (folders, wanted) = (parts(script.split(['/', '\\'])), name.split(['/', '\\']));
    let is_full = name.starts_with(['/', '\\', '~']) || name.contains(':');
    for depth in (0..folders.len()).rev().filter(|_| !is_full) {
        let path = parts(folders[..depth].iter().copied().chain(wanted.clone()));
        if let Some((index, _)) =
            own().find(|(_, file)| parts(file.path.split(['/', '\\'])) == path)
        {
            return Ok(index);
        }
    }
    let extension = name.rsplit('.').next().unwrap_or("").to_ascii_lowercase();
    let known = own().map(|(_, file)| file_name(&file.path));
    Err(if is_full || parts(wanted).first() == Some(&"..") {
        Problem::with_help(
            format!("the sheet `{name}` is outside its pack"),
            "copy it into the pack's folder",
        )
    } else if !SHEET_EXTENSIONS.contains(&extension.as_str()) {
        let help = format!("save it as one of: {}", SHEET_EXTENSIONS.join(", "));
        Problem::with_help(format!("`{name}` is not a sheet"), help)
    } else {
        let help = Problem::unknown("sheet", name, known).help;
        let usual = "a sheet lies in the pack's folder, but not under decks/ or tests/";
        Problem::with_help(
            format!("this pack has no sheet `{name}`"),
            help.unwrap_or(usual.to_owned()),
        )
    })
}

/// A path's parts, with `.` and `..` worked out.
fn parts<'a>(path: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let mut parts = Vec::new();
    for part in path.filter(|part| !["", "."].contains(part)) {
        match parts.last() {
            Some(&last) if part == ".." && last != ".." => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    parts
}
