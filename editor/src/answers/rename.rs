//! Giving something another name everywhere, or saying why it cannot have one.

use std::path::Path;

use cardwright_engine::text::fold;
use cardwright_engine::text::is_word;
use cardwright_engine::{Analysis, Finding, Mention, NameKind, Source};
use lsp_types::{Range, TextEdit, WorkspaceEdit};

use super::{Spot, kind_in_words};
use crate::files::real;
use crate::occurrence::{Occurrence, Target};
use crate::text::Lines;
use crate::workspace::Workspace;

/// The name at the cursor, if it is the pack's own to change.
fn renamable(spot: &Spot) -> Result<Occurrence, String> {
    let found = spot.occurrence().ok_or("there is no name here to change")?;
    let (project, name) = (&spot.project, &spot.file().text[found.bytes.clone()]);
    let declarations = project.declarations(&found.target);
    let is_own = |file: &str| real(Path::new(file)).starts_with(&project.root);
    match &found.target {
        Target::Label(..) => Ok(found),
        Target::Symbol(symbol) if project.analysis.is_fixed(symbol) => {
            Err(format!("the engine knows `{name}` by that name"))
        }
        Target::Symbol(_)
            if !declarations.is_empty() && declarations.iter().all(|it| is_own(&it.file)) =>
        {
            Ok(found)
        }
        _ => Err(format!("`{name}` is not declared by name in a script of this pack")),
    }
}

pub fn prepare(spot: &Spot) -> Result<Range, String> {
    renamable(spot).map(|found| spot.lines().range(&found.bytes))
}

pub fn rename(workspace: &Workspace, spot: &Spot, name: &str) -> Result<WorkspaceEdit, String> {
    let (project, name, old) = (&spot.project, name.trim(), renamable(spot)?);
    check_name(spot, &old, name)?;
    let (mut sources, mut changes) = (project.sources.clone(), Vec::new());
    for (path, file, mut found) in project.occurrences(&|_, _| true) {
        found.retain(|it| it.target == old.target);
        if found.is_empty() {
            continue;
        }
        let uri =
            workspace.uri(path).ok_or_else(|| format!("{} uses it, and is built in", file.name))?;
        let lines = Lines::of(&file.text);
        let edit = |it: &Occurrence| TextEdit::new(lines.range(&it.bytes), it.spelling.spell(name));
        changes.push((uri, found.iter().map(edit).collect()));
        for (_, text) in
            sources.iter_mut().flat_map(Source::texts_mut).filter(|it| it.0 == file.name)
        {
            found
                .iter()
                .rev()
                .for_each(|it| text.replace_range(it.bytes.clone(), &it.spelling.spell(name)));
        }
    }
    // A name may also be in a sheet, or be put together as a script runs.
    let (renamed, before) = (Analysis::of(&sources), project.analysis.findings());
    let line = |it: &Finding| it.diagnostic.location.as_ref().map(|at| (at.file.clone(), at.line));
    match renamed.findings().iter().find(|new| before.iter().all(|old| line(old) != line(new))) {
        Some(finding) => {
            Err(format!("with that name the pack would have a mistake: {}", finding.diagnostic))
        }
        None => Ok(WorkspaceEdit::new(changes.into_iter().collect())),
    }
}

fn check_name(spot: &Spot, old: &Occurrence, name: &str) -> Result<(), String> {
    let (analysis, text) = (&spot.project.analysis, &spot.file().text);
    let kind = old.symbol().map_or(NameKind::Variable, |symbol| symbol.kind);
    let is_code = [NameKind::Function, NameKind::Constant, NameKind::Variable].contains(&kind);
    let is_well_formed = match kind {
        NameKind::Card | NameKind::Effect => !name.is_empty() && !name.contains(['\n', '\r']),
        _ => {
            name.starts_with(|c: char| c.is_alphabetic() || c == '_')
                && name.chars().all(|c| is_word(c) || c == ' ' && !is_code)
        }
    };
    if !is_well_formed {
        return Err(format!("`{name}` cannot be the name of this {}", kind_in_words(kind)));
    }
    let is_taken = match kind {
        NameKind::Variable => {
            let all = spot.project.occurrences_in(&spot.path);
            let is_own = |it: &Occurrence| it.target == old.target;
            let span =
                all.iter().position(is_own).unwrap_or(0)..all.iter().rposition(is_own).unwrap_or(0);
            all[span].iter().any(|it| {
                !is_own(it)
                    && &text[it.bytes.clone()] == name
                    && !text[..it.bytes.start].ends_with(['.', '"'])
            })
        }
        NameKind::Function | NameKind::Constant => {
            let is_same = |it: &Mention| it.symbol.name == name && it.symbol.kind == kind;
            analysis.mentions().iter().any(is_same)
                || analysis.pack().is_some_and(|pack| {
                    pack.help(name).iter().any(|it| it.name == name && it.kind == "verb")
                })
        }
        // A filter could not tell it from any other of the game's words.
        _ => analysis
            .meanings(name)
            .iter()
            .any(|it| it.kind == kind || kind != NameKind::Card && it.kind == NameKind::FilterWord),
    };
    match is_taken && fold(name) != fold(&text[old.bytes.clone()]) {
        true => Err(format!("`{name}` already means something there")),
        false => Ok(()),
    }
}
