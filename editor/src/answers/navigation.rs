//! Where a name is declared and used, and the outline of a file.

use std::path::Path;

use cardwright_engine::NameKind;
use cardwright_repl::scenario::Part;
use lsp_types::{DocumentSymbol, Location, Position, Range, SymbolKind};

use super::{Spot, kind_in_words};
use crate::files::{FileKind, real};
use crate::occurrence::Target;
use crate::project::Project;
use crate::text::Lines;
use crate::workspace::Workspace;

pub fn definition(workspace: &mut Workspace, spot: &Spot) -> Option<Vec<Location>> {
    let (target, project) = (spot.occurrence()?.target, &spot.project);
    let Target::Symbol(symbol) = &target else {
        let given = project
            .occurrences_in(&spot.path)
            .into_iter()
            .find(|it| it.declares && it.target == target)?;
        return Some(vec![Location::new(
            workspace.uri(&spot.path)?,
            spot.lines().range(&given.bytes),
        )]);
    };
    let mut places = Vec::new();
    for mention in project.declarations(&target) {
        let path = real(Path::new(&mention.file));
        let text = project
            .files
            .get(&path)
            .map(|file| file.text.as_str())
            .or(project.analysis.text(&mention.file))?;
        let lines = Lines::of(text);
        let range = lines.range(&lines.bytes(mention.line, &mention.columns));
        places.extend(workspace.uri_to_read(&path, text).map(|uri| Location::new(uri, range)));
    }
    // A card may come from a row of a sheet, or from a loop.
    if places.is_empty() && symbol.kind == NameKind::Card {
        let at = project.analysis.pack()?.card(&symbol.name).ok()?.location?;
        let start = Position::new(at.line.saturating_sub(1) as u32, 0);
        let uri = workspace.uri_to_read(
            &real(Path::new(&at.file)),
            project.analysis.text(&at.file).unwrap_or(""),
        )?;
        places.push(Location::new(uri, Range::new(start, start)));
    }
    Some(places)
}

pub fn references(
    workspace: &mut Workspace,
    spot: &Spot,
    with_declarations: bool,
) -> Option<Vec<Location>> {
    let (target, mut places) = (spot.occurrence()?.target, Vec::new());
    for (path, file, mut found) in spot.project.occurrences(&|_, _| true) {
        found.retain(|it| it.target == target && (with_declarations || !it.declares));
        if let Some(uri) = found.first().and_then(|_| workspace.uri_to_read(path, &file.text)) {
            let lines = Lines::of(&file.text);
            places
                .extend(found.iter().map(|it| Location::new(uri.clone(), lines.range(&it.bytes))));
        }
    }
    Some(places)
}

/// What a script declares, a file's scenarios, or a deck's cards.
pub fn outline(project: &Project, path: &Path) -> Option<Vec<DocumentSymbol>> {
    let file = project.files.get(path)?;
    let (text, lines) = (&file.text, Lines::of(&file.text));
    let mut names: Vec<_> = match project.scenarios(file) {
        Some(scenarios) => {
            let titles = scenarios.pieces.iter().filter(|piece| piece.part == Part::Title);
            titles.map(|piece| (piece.bytes.clone(), None)).collect()
        }
        None => {
            let found = project
                .occurrences_in(path)
                .into_iter()
                .filter(|it| it.declares || file.kind == FileKind::Deck);
            found.map(|it| (it.bytes.clone(), it.symbol().map(|symbol| symbol.kind))).collect()
        }
    };
    names.retain(|(bytes, kind)| {
        !text[bytes.clone()].trim().is_empty()
            && !matches!(kind, Some(NameKind::Variable | NameKind::Value))
    });
    let next_starts = names.iter().skip(1).map(|(bytes, _)| bytes.start).chain([text.len()]);
    let symbol = |((bytes, kind), next): (&(std::ops::Range<usize>, Option<NameKind>), usize)| {
        let line_start = |at: usize| text[..at].rfind('\n').map_or(0, |newline| newline + 1);
        let end = if next == text.len() { next } else { line_start(next) };
        let whole = line_start(bytes.start)..text[..end].trim_end().len().max(bytes.end);
        #[expect(deprecated, reason = "the protocol's type has no default")]
        DocumentSymbol {
            name: text[bytes.clone()].trim().to_owned(),
            detail: Some(kind.map_or("scenario", kind_in_words).to_owned()),
            kind: symbol_kind(*kind),
            range: lines.range(&whole),
            selection_range: lines.range(bytes),
            tags: None,
            deprecated: None,
            children: None,
        }
    };
    Some(names.iter().zip(next_starts).map(symbol).collect())
}

fn symbol_kind(kind: Option<NameKind>) -> SymbolKind {
    match kind {
        Some(NameKind::Card) => SymbolKind::CLASS,
        Some(NameKind::Effect | NameKind::CardType) => SymbolKind::STRUCT,
        Some(NameKind::Function) => SymbolKind::FUNCTION,
        Some(NameKind::Constant) => SymbolKind::CONSTANT,
        Some(NameKind::Property | NameKind::Zone) => SymbolKind::PROPERTY,
        Some(NameKind::Event | NameKind::Stage) => SymbolKind::EVENT,
        Some(NameKind::Move) | None => SymbolKind::METHOD,
        Some(_) => SymbolKind::ENUM_MEMBER,
    }
}
