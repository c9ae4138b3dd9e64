//! Keeps the editor's list of problems up to date.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use cardwright_engine::Severity;
use lsp_types::{PublishDiagnosticsParams, Uri};

use crate::answers::problems::{self, Problem, Problems};
use crate::files::FileKind;
use crate::testing::{Job, Verdict};
use crate::text::Lines;
use crate::workspace::Workspace;

#[derive(Default)]
pub struct Board {
    /// Something has changed since the last news.
    pub is_stale: bool,
    /// The files that have been saved, or are scenarios and have been opened.
    pub to_test: Vec<PathBuf>,
    running: BTreeSet<PathBuf>,
    verdicts: BTreeMap<PathBuf, Verdict>,
    /// What the editor has, and for which version of each file.
    shown: BTreeMap<PathBuf, (Uri, Option<i32>, Vec<Problem>)>,
}

impl Board {
    pub fn problems(&self, path: &Path) -> &[Problem] {
        self.shown.get(path).map_or(&[], |(.., problems)| problems)
    }

    pub fn take_verdict(&mut self, verdict: Verdict) {
        self.running.remove(&verdict.file);
        let old = self.verdicts.get(&verdict.file).map_or(&[][..], |old| &old.faults);
        self.is_stale |= !(old.is_empty() && verdict.faults.is_empty());
        self.verdicts.insert(verdict.file.clone(), verdict);
    }

    pub fn awaits_verdicts(&self) -> bool {
        !self.running.is_empty()
    }

    /// A scenario file is run by itself, and any other file runs all of its pack's. The open ones come last, and so run first.
    pub fn jobs(&mut self, workspace: &mut Workspace) -> Vec<Job> {
        let mut jobs = Vec::new();
        for saved in std::mem::take(&mut self.to_test) {
            let Some(project) = workspace.project_of(&saved) else { continue };
            let mut findings = project.analysis.findings().iter();
            let Some(pack) = project
                .analysis
                .pack()
                .filter(|_| findings.all(|it| it.severity != Severity::Error))
            else {
                continue;
            };
            let is_alone = FileKind::of(&saved) == Some(FileKind::Scenario);
            let files = project.files.iter().filter(|(path, it)| {
                it.kind == FileKind::Scenario && (!is_alone || **path == saved)
            });
            jobs.extend(files.map(|(path, file)| Job {
                pack: pack.clone(),
                file: path.clone(),
                text: file.text.clone(),
                snapshot: workspace.host.snapshot_of(path),
            }));
        }
        jobs.sort_by_key(|job| workspace.documents.contains_key(&job.file));
        self.running.extend(jobs.iter().map(|job| job.file.clone()));
        jobs
    }

    /// The lists that differ from what the editor has.
    pub fn news(&mut self, workspace: &mut Workspace) -> Vec<PublishDiagnosticsParams> {
        if !std::mem::take(&mut self.is_stale) {
            return Vec::new();
        }
        let mut all: Problems = workspace
            .documents
            .keys()
            .chain(self.shown.keys())
            .map(|path| (path.clone(), Vec::new()))
            .collect();
        for root in workspace.roots() {
            for (path, found) in self.of_pack(workspace, &root) {
                let known = all.entry(path).or_default();
                found.into_iter().for_each(|problem| {
                    known.extend((!known.contains(&problem)).then_some(problem))
                });
            }
        }
        let (mut old, mut news) = (std::mem::take(&mut self.shown), Vec::new());
        for (path, problems) in all {
            let (was, version) =
                (old.remove(&path), workspace.documents.get(&path).map(|it| it.version));
            let is_closed = version.is_none();
            let as_shown = was.as_ref().filter(|_| is_closed).map(|it| it.0.clone());
            let Some(uri) = as_shown.or_else(|| workspace.uri(&path)) else { continue };
            let now = (uri.clone(), version, problems);
            if was.as_ref() != Some(&now) {
                let diagnostics = now.2.iter().map(|problem| problem.diagnostic.clone()).collect();
                news.push(PublishDiagnosticsParams::new(uri, diagnostics, version));
            }
            self.shown.extend((!is_closed || !now.2.is_empty()).then_some((path, now)));
        }
        news
    }

    fn of_pack(&self, workspace: &mut Workspace, root: &Path) -> Problems {
        let open: Vec<PathBuf> = workspace
            .documents
            .iter()
            .filter(|it| it.1.root == root)
            .map(|it| it.0.clone())
            .collect();
        let project = match workspace.project(root) {
            Ok(project) => project,
            Err(why) => {
                let problem = Problem::new(&Lines::of(""), &(0..0), why);
                return open.into_iter().map(|path| (path, vec![problem.clone()])).collect();
            }
        };
        let mut found = problems::of_pack(&project, &open[0]);
        for (path, file) in &project.files {
            let mut own =
                if open.contains(path) { problems::of_file(&project, file) } else { Vec::new() };
            // A verdict holds only for the text that was run, and says no more than a slip on its line.
            let verdict = self.verdicts.get(path).filter(|verdict| verdict.text == file.text);
            for (line, cause) in verdict.iter().flat_map(|verdict| &verdict.faults) {
                if own
                    .iter()
                    .all(|it: &Problem| it.diagnostic.range.start.line as usize + 1 != *line)
                {
                    let lines = Lines::of(&file.text);
                    own.push(Problem::new(&lines, &lines.trimmed(*line), cause.clone()));
                }
            }
            if !own.is_empty() {
                found.entry(path.clone()).or_default().extend(own);
            }
        }
        found
    }
}
