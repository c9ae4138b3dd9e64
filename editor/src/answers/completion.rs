//! What could be typed next.

use std::collections::HashMap;
use std::ops::Range;

use cardwright_engine::text::{fold, word_at};
use cardwright_engine::{Analysis, HelpEntry, NameKind, Offer, Pack};
use cardwright_repl::scenario::{Part, Runner, commands};
use lsp_types::{CompletionItem, CompletionItemKind, CompletionTextEdit, Documentation, TextEdit};

use super::hover::printed;
use super::{Spot, is_about, kind_in_words, markdown};
use crate::decks;
use crate::files::FileKind;
use crate::scenarios::shadow_line;
use crate::text::Lines;

pub fn complete(spot: &Spot) -> Vec<CompletionItem> {
    let (project, file) = (&spot.project, spot.file());
    let pack = project.analysis.pack();
    let offers = match (file.kind, pack) {
        (FileKind::Script, _) => Analysis::complete(&project.sources, &file.name, spot.offset),
        (FileKind::Scenario, Some(pack)) => {
            in_expression(spot).unwrap_or_else(|| in_command(spot, pack))
        }
        (FileKind::Deck, Some(pack)) => in_deck(spot, pack),
        (_, None) => Vec::new(),
    };
    let mut reference: HashMap<String, Vec<HelpEntry>> = HashMap::new();
    for entry in pack.map(Pack::reference).unwrap_or_default() {
        reference.entry(fold(&entry.name)).or_default().push(entry);
    }
    let lines = spot.lines();
    let item = |(text, kind, bytes): Offer| {
        let name = text.trim_matches('"');
        let mut entries = reference.get(&fold(name)).into_iter().flatten();
        let (detail, help) = match (kind, entries.find(|entry| is_about(entry, kind))) {
            (NameKind::Card, _) => {
                (None, pack.and_then(|pack| pack.card(name).ok()).map(|card| printed(&card)))
            }
            (NameKind::Function, _) => {
                let params = project.analysis.parameters(name);
                (params.first().map(|params| format!("{name}({})", params.join(", "))), None)
            }
            (NameKind::Word, None) => commands()
                .find(|it| it[0] == name)
                .map(|it| (it[1].to_owned(), it[2].to_owned()))
                .unzip(),
            (_, entry) => entry.map(|entry| (entry.usage.clone(), entry.help.clone())).unzip(),
        };
        let is_quoting = file.text[bytes.clone()].starts_with('"');
        CompletionItem {
            label: name.to_owned(),
            kind: Some(item_kind(kind)),
            detail: detail.or_else(|| Some(kind_in_words(kind).to_owned())),
            documentation: help.map(|help| Documentation::MarkupContent(markdown(help))),
            // A filter's words go before the hundreds of cards.
            sort_text: Some(format!("{}{name}", u8::from(kind == NameKind::Card))),
            filter_text: is_quoting.then(|| format!("\"{name}")),
            text_edit: Some(CompletionTextEdit::Edit(TextEdit::new(
                lines.range(&bytes),
                text.clone(),
            ))),
            ..CompletionItem::default()
        }
    };
    offers.into_iter().map(item).collect()
}

/// `None` if the cursor is in no expression.
fn in_expression(spot: &Spot) -> Option<Vec<Offer>> {
    let (project, file, lines) = (&spot.project, spot.file(), spot.lines());
    let scenarios = project.scenarios(file)?;
    let is_here = |bytes: &Range<usize>| (bytes.start..=bytes.end).contains(&spot.offset);
    let piece = scenarios
        .pieces
        .iter()
        .find(|it| is_here(&it.bytes))
        .filter(|it| it.part == Part::Expression)?;
    let shadow = scenarios.shadow(project.analysis.pack()?);
    let indent = file.text[lines.line(piece.line).1..piece.bytes.start].chars().count();
    let start = Lines::of(&shadow).line(shadow_line(piece.line) - 1).1 + indent;
    let offset = start + spot.offset - piece.bytes.start;
    let moved = |at: usize| (at + piece.bytes.start).checked_sub(start);
    let found = Analysis::complete(&project.with_shadows([file]), &file.name, offset).into_iter();
    let found = found.filter(|it| {
        !it.0.starts_with("zz_") && ![NameKind::Variable, NameKind::Declaration].contains(&it.1)
    });
    let mut offers: Vec<Offer> = found
        .filter_map(|(name, kind, at)| Some((name, kind, moved(at.start)?..moved(at.end)?)))
        .collect();
    if offers.iter().any(|offer| offer.1 == NameKind::Pronoun) {
        let names = scenarios.labels(piece).chain(Analysis::PROMPT_NAMES.iter().copied());
        offers.extend(
            names.map(|name| {
                (name.to_owned(), NameKind::Variable, word_at(&file.text, spot.offset))
            }),
        );
    }
    Some(offers)
}

/// What the prompt would offer, after the scenario's earlier lines.
fn in_command(spot: &Spot, pack: &Pack) -> Vec<Offer> {
    let text = &spot.file().text;
    let (before, after) = text.split_at(spot.offset);
    let line_start = before.rfind('\n').map_or(0, |at| at + 1);
    let runner = Runner::new(pack.clone()).and_then(Runner::sheltered);
    let Some(runner) = runner.ok().filter(|_| !before[line_start..].contains('#')) else {
        return Vec::new();
    };
    let (start, names) = runner.completions(&spot.path, before);
    let (start, is_in_quotes) =
        (line_start + start, before[line_start..].matches('"').count() % 2 == 1);
    let closing = after.split('\n').next().and_then(|rest| rest.find('"')).filter(|_| is_in_quotes);
    let end = closing.map_or(word_at(text, spot.offset).end, |at| spot.offset + at + 1);
    let offer = |name: String| {
        let is_first = text[line_start..start].trim().is_empty();
        let meanings =
            spot.project.analysis.meanings(name.trim_matches('"')).into_iter().map(|it| it.kind);
        let kind = meanings.into_iter().find(|&kind| (kind == NameKind::Move) == is_first);
        (name, kind.unwrap_or(NameKind::Word), start..end)
    };
    names.into_iter().map(offer).collect()
}

fn in_deck(spot: &Spot, pack: &Pack) -> Vec<Offer> {
    let lines = spot.lines();
    let (line, start) = lines.line(lines.position(spot.offset).line as usize);
    let bytes = start + decks::name_start(&line[..spot.offset - start])..start + line.len();
    let cards =
        pack.cards().into_iter().filter(|card| card.collectible && !decks::is_comment(line));
    cards.map(|card| (card.key, NameKind::Card, bytes.clone())).collect()
}

fn item_kind(kind: NameKind) -> CompletionItemKind {
    match kind {
        NameKind::Card | NameKind::Effect => CompletionItemKind::CLASS,
        NameKind::Verb | NameKind::Function | NameKind::Move => CompletionItemKind::FUNCTION,
        NameKind::Declaration | NameKind::CardType => CompletionItemKind::CONSTRUCTOR,
        NameKind::Method | NameKind::Hook => CompletionItemKind::METHOD,
        NameKind::Property | NameKind::Zone => CompletionItemKind::PROPERTY,
        NameKind::Variable | NameKind::Pronoun => CompletionItemKind::VARIABLE,
        NameKind::Constant => CompletionItemKind::CONSTANT,
        NameKind::Event | NameKind::Stage => CompletionItemKind::EVENT,
        _ => CompletionItemKind::KEYWORD,
    }
}
