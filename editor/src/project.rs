//! One pack as the editor has it: saved files, with the unsaved text in their place.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use cardwright_engine::{Analysis, Mention, NameKind, Source};

use crate::decks;
use crate::files::{FileKind, real};
use crate::occurrence::{Occurrence, Spelling, Target};
use crate::scenarios::{Scenarios, line_of};
use crate::text::Lines;

pub struct Project {
    pub root: PathBuf,
    pub sources: Vec<Source>,
    pub analysis: Analysis,
    /// Its scripts and decks, with those of the packs beneath it, and its scenarios.
    pub files: BTreeMap<PathBuf, File>,
}

pub struct File {
    /// What the engine calls it.
    pub name: String,
    pub kind: FileKind,
    pub text: String,
}

impl Project {
    /// `open` has the text of every open file. `own` are the pack's files that `sources` may lack.
    pub fn new(
        root: PathBuf,
        mut sources: Vec<Source>,
        open: &dyn Fn(&Path) -> Option<String>,
        own: Vec<(PathBuf, String)>,
    ) -> Self {
        let mut files = BTreeMap::new();
        for (name, text) in sources.iter_mut().flat_map(Source::texts_mut) {
            let path = real(Path::new(name));
            *text = open(&path).unwrap_or_else(|| std::mem::take(text));
            let kind = FileKind::of(&path).unwrap_or(FileKind::Deck);
            files.insert(path, File { name: name.to_owned(), kind, text: text.clone() });
        }
        for (path, text) in own {
            let Some(kind) = FileKind::of(&path).filter(|_| !files.contains_key(&path)) else {
                continue;
            };
            let name = path.to_string_lossy().into_owned();
            if kind == FileKind::Script {
                // A game that is not saved yet is already no add-on.
                if path.ends_with("game.rhai") {
                    let is_own = |name: &str| real(Path::new(name)).starts_with(&root);
                    sources.retain_mut(|source| source.texts_mut().all(|(name, _)| is_own(name)));
                }
                let last = sources.pop_if(|it| {
                    it.texts_mut().any(|(name, _)| real(Path::new(name)).starts_with(&root))
                });
                sources.push(last.unwrap_or_else(|| Source::new("unsaved")).script(&name, &text));
            }
            files.insert(path, File { name, kind, text });
        }
        Self { analysis: Analysis::of(&sources), root, sources, files }
    }

    pub fn scenarios<'a>(&self, file: &'a File) -> Option<Scenarios<'a>> {
        let pack = self.analysis.pack().filter(|_| file.kind == FileKind::Scenario)?;
        Some(Scenarios::read(pack, &file.text))
    }

    /// Its sources, and the shadows of those of these files that are scenarios, under their names.
    pub fn with_shadows<'a>(&self, files: impl IntoIterator<Item = &'a File>) -> Vec<Source> {
        let shadow =
            |file: &'a File| Some((file, self.scenarios(file)?.shadow(self.analysis.pack()?)));
        let shadows = files.into_iter().filter_map(shadow);
        let shadows = shadows
            .fold(Source::new("scenarios"), |all, (file, text)| all.script(&file.name, text));
        self.sources.iter().cloned().chain([shadows]).collect()
    }

    /// The names in the files that are wanted, by file and in order.
    pub fn occurrences(
        &self,
        is_wanted: &dyn Fn(&Path, &File) -> bool,
    ) -> Vec<(&Path, &File, Vec<Occurrence>)> {
        let files: Vec<_> =
            self.files.iter().filter(|(path, file)| is_wanted(path, file)).collect();
        let has_scenarios = files.iter().any(|(_, file)| file.kind == FileKind::Scenario);
        let shadowed =
            has_scenarios.then(|| Analysis::of(&self.with_shadows(files.iter().map(|it| it.1))));
        let mentions = shadowed.as_ref().unwrap_or(&self.analysis).mentions();
        let by_file: BTreeMap<&str, &[Mention]> = mentions
            .chunk_by(|a, b| a.file == b.file)
            .map(|it| (it[0].file.as_str(), it))
            .collect();
        let of_file = |path: &Path, file: &File| {
            let (lines, scenarios) = (Lines::of(&file.text), self.scenarios(file));
            let mut found = match &scenarios {
                Some(scenarios) => scenarios.occurrences(&self.analysis, path),
                None if file.kind == FileKind::Deck => {
                    decks::occurrences(&self.analysis, &file.text)
                }
                None => Vec::new(),
            };
            // A shadow's own functions and parameters are nowhere in its scenario.
            let is_real = |it: &&Mention| {
                scenarios.is_none() || !it.declares && it.symbol.kind != NameKind::Variable
            };
            found.extend(
                by_file.get(file.name.as_str()).into_iter().copied().flatten().filter(is_real).map(
                    |it| {
                        let line = if scenarios.is_some() { line_of(it.line) } else { it.line };
                        Occurrence {
                            target: Target::Symbol(it.symbol.clone()),
                            bytes: lines.bytes(line, &it.columns),
                            spelling: if it.is_quoted {
                                Spelling::InString
                            } else {
                                Spelling::Identifier
                            },
                            declares: it.declares,
                            owner: it.owner.clone(),
                        }
                    },
                ),
            );
            found.sort_by_key(|it| it.bytes.start);
            found.dedup_by_key(|it| it.bytes.start);
            found
        };
        files.into_iter().map(|(path, file)| (path.as_path(), file, of_file(path, file))).collect()
    }

    pub fn occurrences_in(&self, path: &Path) -> Vec<Occurrence> {
        self.occurrences(&|it, _| it == path).pop().map(|(.., found)| found).unwrap_or_default()
    }

    /// Where a symbol is declared, the declaration that counts first.
    pub fn declarations(&self, target: &Target) -> Vec<&Mention> {
        let mentions = self.analysis.mentions().iter().rev().filter(|it| it.declares);
        mentions
            .filter(|it| matches!(target, Target::Symbol(symbol) if *symbol == it.symbol))
            .collect()
    }
}
