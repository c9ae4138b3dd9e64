//! Enters rows among the cards that scripts declare: as new cards, or as changes to earlier ones.

use rustc_hash::{FxHashMap, FxHashSet};

use super::columns::{Role, card_types};
use super::reading::Batch;
use super::requests::Request;
use super::rows::{CLEAR, Row, SET, WITHOUT};
use crate::error::Problem;
use crate::kernel::rules::{Site, TypeId, Value, bits};
use crate::script::declare::cards::blank_def;
use crate::script::declare::{Call, Declaration, Linker};
use crate::text::fold;

struct Declared {
    all: Vec<Declaration>,
    /// By folded key, the indices of the declarations of a card, and their types.
    by_key: FxHashMap<String, Vec<(usize, TypeId)>>,
    /// Where each declaration is to stand among those of the scripts.
    places: Vec<usize>,
    place: usize,
}

impl Linker<'_> {
    /// `sheets` come with how many of `cards` were declared before them.
    pub(in crate::script::declare) fn with_rows(
        &mut self,
        cards: Vec<Declaration>,
        sheets: &[(usize, Declaration)],
    ) -> Vec<Declaration> {
        if sheets.is_empty() && self.program.sheets.is_empty() {
            return cards;
        }
        let mut declared = Declared {
            places: (0..cards.len()).map(|at| 2 * at + 1).collect(),
            all: cards,
            by_key: FxHashMap::default(),
            place: 0,
        };
        for (index, card) in declared.all.iter().enumerate() {
            if let Some(def) =
                blank_def(&self.rules, card).ok().filter(|def| def.kind != TypeId::EFFECT)
            {
                declared.by_key.entry(fold(&def.key)).or_default().push((index, def.kind));
            }
        }
        let program = self.program;
        let has_scripts = |pack| program.files.iter().any(|file| file.pack == pack);
        let mut lone =
            program.sheets.iter().enumerate().filter(|(_, it)| !has_scripts(it.pack)).peekable();
        let scripted = declared.all.len();
        for asked in sheets.iter().map(Some).chain([None]) {
            let pack = asked.map_or(usize::MAX, |(_, sheet)| self.pack_of(sheet.head.site));
            while let Some((file, sheet)) = lone.next_if(|(_, it)| it.pack + 1 < pack) {
                let is_earlier = |card: &Declaration| self.pack_of(card.head.site) <= sheet.pack;
                declared.place = 2 * declared.all[..scripted]
                    .iter()
                    .rposition(is_earlier)
                    .map_or(0, |at| at + 1);
                for request in self.requests_for_lone(file) {
                    self.enter_sheet(request, &mut declared);
                }
            }
            let Some((before, sheet)) = asked else { break };
            declared.place = 2 * before;
            match self.request(sheet) {
                Some(request) => self.enter_sheet(request, &mut declared),
                None => self.sheets.notes.has_lost_sheet = true,
            }
        }
        let mut placed: Vec<_> = declared.places.into_iter().zip(declared.all).collect();
        placed.sort_by_key(|(place, _)| *place);
        placed.into_iter().map(|(_, card)| card).collect()
    }

    fn enter_sheet(&mut self, mut request: Request, declared: &mut Declared) {
        let batches = self.read_sheet(&request);
        let origin = request.revises.unwrap_or(self.sheets.requests.len());
        let counts =
            |it: &&Batch| self.sheets.tabs[&it.site.file].header.place(Role::Copies).is_some();
        request.counts = batches.iter().find(counts).map(|batch| batch.site);
        let revises = request.revises.is_some();
        self.sheets.requests.push(request);
        let (mut seen, mut is_whole) = (FxHashSet::default(), true);
        for batch in &batches {
            for row in &batch.rows {
                is_whole &= !self.sheets.rows.contains_key(&fold(&row.key)) || self.is_whole(row);
                seen.insert(fold(&row.key));
                self.enter_row(row.clone(), batch, origin, declared);
            }
        }
        // A new version of a sheet, unlike a few rows that patch it, means that the rest are gone.
        let old = self.sheets.rows.iter().filter(|(_, (_, request))| *request == origin);
        let (kept, gone): (Vec<_>, Vec<_>) = old.partition(|(key, _)| seen.contains(*key));
        if let Some(first) =
            batches.first().filter(|_| revises && is_whole && kept.len() > gone.len())
        {
            let call = |name: &str, args| Call { name: name.to_owned(), args, site: first.site };
            for (_, (row, _)) in &gone {
                let calls = vec![
                    call(&format!("{SET}copies"), vec![Value::Int(0)]),
                    call("token", Vec::new()),
                ];
                declared.push(Declaration {
                    head: call("patch", vec![self.rules.words.value(&row.key)]),
                    calls,
                });
            }
            if !gone.is_empty() {
                self.declare_copies();
            }
        }
    }

    /// Whether a row's blank cells mean "none" and not "as it was": it gives its type, or has all of the
    /// columns that its card had before.
    fn is_whole(&self, row: &Row) -> bool {
        let header = |site: Site| &self.sheets.tabs[&site.file].header;
        let has_all = |(earlier, _): &(Row, usize)| {
            header(earlier.site).used().all(|(_, it)| header(row.site).place(it.role).is_some())
        };
        match self.sheets.rows.get(&fold(&row.key)) {
            Some(earlier) => has_all(earlier),
            None => row.kind.is_some(),
        }
    }

    fn enter_row(&mut self, mut row: Row, batch: &Batch, origin: usize, declared: &mut Declared) {
        let (key, pack) = (fold(&row.key), self.pack_of(row.site));
        if !row.problems.is_empty() {
            self.sheets.spoiled.insert(key.clone());
        }
        let has_problems = !row.problems.is_empty();
        std::mem::take(&mut row.problems)
            .into_iter()
            .for_each(|(problem, site)| self.report(problem, site));
        let earlier = self.sheets.rows.get(&key).cloned();
        if let Some((first, _)) =
            earlier.as_ref().filter(|(first, _)| self.pack_of(first.site) == pack)
        {
            return self.report_twice(&row, first);
        }
        let mut so_far = declared.by_key.get(&key).into_iter().flatten().copied();
        let card = so_far.rfind(|(index, _)| self.pack_of(declared.all[*index].head.site) <= pack);
        let call = |name: &str, text: &str| Call {
            name: name.to_owned(),
            args: vec![self.rules.words.value(text)],
            site: row.site,
        };
        match (card, row.kind.or(batch.kind)) {
            (Some((index, kind)), _) => {
                let is_scripts = self.sheets.pack_of(declared.all[index].head.site).is_none();
                let mut calls =
                    self.changes(&row, earlier.as_ref().map(|(it, _)| it), &declared.all[index]);
                if let Some(new) = row.kind.filter(|&new| new != kind) {
                    if is_scripts {
                        let message =
                            format!("a script declares {} as a {}", row.key, self.rules[kind].name);
                        return self.report(
                            Problem::with_help(
                                message,
                                "give this card another name, or that type",
                            ),
                            row.site,
                        );
                    }
                    declared.all[index].head.name.clone_from(&self.rules[new].name);
                    calls.push(call("key", &row.key));
                }
                if self.pack_of(declared.all[index].head.site) == pack {
                    declared.all[index].calls.append(&mut calls);
                } else if !calls.is_empty() {
                    declared.push(Declaration { head: call("patch", &row.key), calls });
                }
            }
            (None, Some(kind)) if !row.name.is_empty() => {
                let mut calls = row.calls.clone();
                calls.extend((row.key != row.name).then(|| call("key", &row.key)));
                calls.extend(self.keyword_call("keywords", row.keywords, row.site));
                declared.by_key.entry(key.clone()).or_default().push((declared.all.len(), kind));
                declared.push(Declaration { head: call(&self.rules[kind].name, &row.name), calls });
                self.warn_of_slip(&row, batch, declared);
            }
            _ => {
                self.sheets.notes.lost.push(row.key.clone());
                if !has_problems {
                    self.report_no_type(&row, declared);
                }
                return;
            }
        }
        let origin = earlier.map_or(origin, |(_, request)| request);
        self.sheets.rows.insert(key, (row, origin));
    }

    /// The calls that make a card as a row has it. What an earlier row said too is left out, so that
    /// only the cards that were edited count as changed.
    fn changes(&self, row: &Row, earlier: Option<&Row>, card: &Declaration) -> Vec<Call> {
        let is_own = self.pack_of(card.head.site) == self.pack_of(row.site);
        let is_whole = !is_own && self.is_whole(row);
        let bare =
            |call: &Call| call.name.trim_start_matches(SET).trim_start_matches(CLEAR).to_owned();
        let had = |call: &Call| {
            earlier.is_none_or(|it| it.calls.iter().any(|old| bare(old) == bare(call)))
        };
        let cleared =
            row.blanks.iter().filter(|(call, is_dash)| (is_whole || *is_dash) && had(call));
        let is_old = |call: &Call| {
            // A cost that is computed is printed as 0.
            let is_computed = |own: &Call| own.name == "cost" && own.arg(0).is_callable();
            earlier.is_some_and(|it| {
                it.calls.iter().any(|old| (&old.name, &old.args) == (&call.name, &call.args))
            }) || call.name == "cost"
                && *call.arg(0) == Value::Int(0)
                && card.calls.iter().any(is_computed)
                || call.name == "id" && card.calls.iter().any(|own| own.name == "id")
        };
        let lacked = (row.denied | if is_whole { row.unsaid } else { 0 }) & !row.keywords;
        let before = earlier.map(|it| it.keywords);
        let removable = before.unwrap_or(if is_own { 0 } else { self.plain_keywords() });
        (cleared
            .map(|(call, _)| call)
            .chain(row.calls.iter().filter(|call| !is_old(call)))
            .cloned())
        .chain(self.keyword_call(WITHOUT, lacked & removable, row.site))
        .chain(self.keyword_call("keywords", row.keywords & !before.unwrap_or(0), row.site))
        .collect()
    }

    /// Those that are no sign of a script's hook.
    fn plain_keywords(&self) -> u64 {
        let shorthands = self.program.module.map_or(&[][..], |module| module.shorthands);
        let keywords = self.rules.keywords.iter().enumerate().filter(|(_, keyword)| {
            self.rules.named(&keyword.name).hook.is_none()
                && shorthands.iter().all(|it| it.keyword != Some(&keyword.name))
        });
        keywords.fold(0, |all, (index, _)| all | 1 << index)
    }

    fn keyword_call(&self, name: &str, keywords: u64, site: Site) -> Option<Call> {
        let named = bits(keywords).filter_map(|bit| self.rules.keywords.get(usize::from(bit)));
        let args: Vec<Value> = named.map(|keyword| self.rules.words.value(&keyword.name)).collect();
        (!args.is_empty()).then(|| Call { name: name.to_owned(), args, site })
    }

    /// In a sheet that is a patch, a new card that is named almost like an old one was likely meant to be it.
    fn warn_of_slip(&mut self, row: &Row, batch: &Batch, declared: &Declared) {
        let pack = self.pack_of(row.site);
        if self.program.files.iter().any(|file| file.pack.wrapping_add(1) == pack) {
            return;
        }
        let older = declared.all.iter().filter(|card| self.pack_of(card.head.site) < pack);
        let names = older.filter_map(|card| self.rules.words.str(card.head.arg(0)));
        let near = Problem::unknown_near("card", &row.key, names);
        let has_row = |name: &str| batch.rows.iter().any(|other| fold(&other.key) == fold(name));
        if near.kind.is_slip() && !near.kind.nearest().is_some_and(has_row) {
            self.warn(
                Problem { message: format!("`{}` is a new card", row.key), ..near },
                row.site,
            );
        }
    }

    fn report_twice(&mut self, row: &Row, first: &Row) {
        let tab = self.sheets.tabs[&first.site.file].name.as_ref();
        let file = &self.rules.files[usize::from(first.site.file)].path;
        let (place, help) = match (first.site.file == row.site.file, tab) {
            (true, _) => (String::new(), "rename one, or add up their copies"),
            (false, Some(tab)) => {
                (format!(" of the tab `{tab}`"), "rename one, or choose tabs with .tab(\"...\")")
            }
            (false, None) => (format!(" of {file}"), "rename one"),
        };
        let message = format!("`{}` is also in row {}{place}", row.key, first.site.line);
        self.report(Problem::with_help(message, help), row.site);
    }

    fn report_no_type(&mut self, row: &Row, declared: &Declared) {
        let known = declared.by_key.keys().map(String::as_str);
        let near = Problem::unknown_near("card", &row.key, known);
        let types: Vec<&str> =
            card_types(&self.rules).map(|kind| self.rules[kind].name.as_str()).collect();
        let usual = format!(
            "give it one of {} under `type`, or all rows one with .of_type(\"...\")",
            types.join(", ")
        );
        let help = near.help.filter(|_| near.kind.is_slip()).unwrap_or(usual);
        let column = self.sheets.tabs[&row.site.file].header.place(Role::Type);
        let site = Site { column: column.map_or(row.site.column, |at| at as u16), ..row.site };
        self.report(
            Problem::with_help(format!("the new card `{}` has no type", row.key), help),
            site,
        );
    }
}

impl Declared {
    fn push(&mut self, declaration: Declaration) {
        self.all.push(declaration);
        self.places.push(self.place);
    }
}
