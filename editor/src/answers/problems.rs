//! What is wrong in a pack's files, and the quick fixes for it.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

use cardwright_engine::text::{fold, suggest};
use cardwright_engine::{Analysis, Error, Finding, Pack, Severity};
use cardwright_repl::scenario::{Part, commands};
use lsp_types::{
    CodeAction, CodeActionKind, Diagnostic, DiagnosticSeverity, TextEdit, Uri, WorkspaceEdit,
};

use crate::files::{FileKind, real};
use crate::occurrence::Spelling;
use crate::project::{File, Project};
use crate::scenarios::{line_of, unquoted};
use crate::text::Lines;

#[derive(Clone, PartialEq)]
pub struct Problem {
    pub diagnostic: Diagnostic,
    /// What the word at fault was probably meant to be.
    pub fix: Option<String>,
}

pub type Problems = BTreeMap<PathBuf, Vec<Problem>>;

impl Problem {
    pub fn new(lines: &Lines, bytes: &Range<usize>, message: String) -> Self {
        let diagnostic = Diagnostic {
            range: lines.range(bytes),
            severity: Some(DiagnosticSeverity::ERROR),
            source: Some("cardwright".to_owned()),
            message,
            ..Diagnostic::default()
        };
        Self { diagnostic, fix: None }
    }

    /// `line` is that of `text` on which it is.
    fn of(text: &str, line: usize, mistake: &cardwright_engine::Diagnostic) -> Self {
        let (lines, help) =
            (Lines::of(text), mistake.help.as_ref().map(|help| format!("\n{help}")));
        let message = format!("{}{}", mistake.message, help.unwrap_or_default());
        let bytes = lines.bytes(line, &mistake.span().unwrap_or(1..1));
        let Some((typed, meant)) = mistake.correction() else {
            return Self::new(&lines, &bytes, message);
        };
        // In a deck list a name is several tokens, and the mistake may be placed before it.
        let whole = lines.trimmed(line);
        let found = text[whole.clone()].match_indices(typed).map(|(at, _)| whole.start + at);
        let found = found.min_by_key(|at| at.abs_diff(bytes.start)).map(|at| at..at + typed.len());
        let is_exact = fold(&text[bytes.clone()]) == fold(typed);
        let Some(bytes) = is_exact.then(|| bytes.clone()).or(found) else {
            return Self::new(&lines, &bytes, message);
        };
        let is_code =
            text[..bytes.start].ends_with('.') || text[bytes.end..].starts_with(['(', ':']);
        let spelling =
            if is_code && !typed.contains(' ') { Spelling::Identifier } else { Spelling::InList };
        Self { fix: Some(spelling.spell(meant)), ..Self::new(&lines, &bytes, message) }
    }

    pub fn quick_fix(&self, uri: &Uri) -> Option<CodeAction> {
        let fix = self.fix.clone()?;
        Some(CodeAction {
            title: format!("Change to `{fix}`"),
            kind: Some(CodeActionKind::QUICKFIX),
            diagnostics: Some(vec![self.diagnostic.clone()]),
            is_preferred: Some(true),
            edit: Some(WorkspaceEdit::new(
                [(uri.clone(), vec![TextEdit::new(self.diagnostic.range, fix)])].into(),
            )),
            ..CodeAction::default()
        })
    }
}

/// Those of the scripts, the decks and the sheets. One that is in no file on disk is put at the top of `fallback`.
pub fn of_pack(project: &Project, fallback: &Path) -> Problems {
    let mut problems = Problems::new();
    for Finding { severity, diagnostic, .. } in project.analysis.findings() {
        let place = diagnostic.location.as_ref().map(|at| (real(Path::new(&at.file)), at.line));
        let (path, mut problem) = match place.filter(|(path, _)| path.is_absolute()) {
            Some((path, line)) => {
                let problem = match project.files.get(&path) {
                    Some(file) => Problem::of(&file.text, line, diagnostic),
                    // A sheet's places are cells, which its message names.
                    None => Problem::of(&"\n".repeat(line), line, diagnostic),
                };
                (path, problem)
            }
            None => {
                (fallback.to_owned(), Problem::new(&Lines::of(""), &(0..0), diagnostic.to_string()))
            }
        };
        if *severity == Severity::Warning {
            problem.diagnostic.severity = Some(DiagnosticSeverity::WARNING);
        }
        problems.entry(path).or_default().push(problem);
    }
    problems
}

/// Those of an open scenario, or of a deck that is not among the pack's own.
pub fn of_file(project: &Project, file: &File) -> Vec<Problem> {
    let Some(pack) = project.analysis.pack() else { return Vec::new() };
    let placed =
        |it: &cardwright_engine::Diagnostic| it.location.clone().filter(|at| at.file == file.name);
    match file.kind {
        FileKind::Script => Vec::new(),
        FileKind::Deck => match pack.read_deck(&file.name, &file.text) {
            Err(Error::Invalid(mistakes)) if project.analysis.findings().is_empty() => mistakes
                .iter()
                .map(|it| Problem::of(&file.text, placed(it).map_or(1, |at| at.line), it))
                .collect(),
            _ => Vec::new(),
        },
        FileKind::Scenario => {
            let shadowed = Analysis::of(&project.with_shadows([file]));
            let mistakes = shadowed.findings().iter().map(|finding| &finding.diagnostic);
            let in_expressions = mistakes
                .filter_map(|it| Some(Problem::of(&file.text, line_of(placed(it)?.line), it)));
            unknown_words(project, pack, file).into_iter().chain(in_expressions).collect()
        }
    }
}

/// The commands, zones and cards that a scenario names, and that there are not.
fn unknown_words(project: &Project, pack: &Pack, file: &File) -> Vec<Problem> {
    let (lines, Some(scenarios)) = (Lines::of(&file.text), project.scenarios(file)) else {
        return Vec::new();
    };
    let moves = pack.moves().into_iter().map(|known| known.name);
    let first_words: Vec<String> =
        moves.chain(commands().map(|[name, ..]| name.to_owned())).collect();
    let zones: Vec<String> = pack.zones().into_iter().map(str::to_owned).collect();
    let cards: Vec<String> =
        pack.cards().into_iter().flat_map(|card| [card.name, card.key]).collect();
    let mut problems = Vec::new();
    for piece in &scenarios.pieces {
        let written = scenarios.written(piece);
        let (mut typed, mut within, mut spelling) = unquoted(written);
        let (what, known) = match piece.part {
            Part::Move => ("command", &first_words),
            Part::Zone => ("zone", &zones),
            Part::Card if typed.parse::<i64>().is_err() => ("card", &cards),
            // A move's first argument in quotes may be any word, so only a near miss is a mistake.
            Part::References
                if written.matches('"').count() == 2 && written.trim_start().starts_with('"') =>
            {
                let (start, end) =
                    (written.find('"').unwrap_or(0), written.rfind('"').unwrap_or(0));
                (typed, within, spelling) =
                    (written[start + 1..end].to_owned(), start + 1..end, Spelling::InString);
                let is_written = |text: &str| text.contains(&format!("\"{typed}\""));
                let is_a_word = project
                    .files
                    .values()
                    .any(|it| it.kind == FileKind::Script && is_written(&it.text));
                if is_a_word
                    || !typed.starts_with(char::is_uppercase)
                    || suggest(&typed, cards.iter().map(String::as_str)).is_none()
                {
                    continue;
                }
                ("card", &cards)
            }
            _ => continue,
        };
        let name = fold(typed.trim_matches(['“', '”', '\'']));
        if name.is_empty() || known.iter().any(|it| fold(it).trim_matches('\'') == name) {
            continue;
        }
        let meant = suggest(&typed, known.iter().map(String::as_str));
        let help = meant.map(|meant| format!("\ndid you mean `{meant}`?")).unwrap_or_default();
        let bytes = piece.bytes.start + within.start..piece.bytes.start + within.end;
        let problem = Problem::new(&lines, &bytes, format!("unknown {what} `{typed}`{help}"));
        problems.push(Problem { fix: meant.map(|meant| spelling.spell(meant)), ..problem });
    }
    problems
}
