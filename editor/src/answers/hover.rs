//! What a name means: its entry in the reference, a card as printed, or its declaration.

use cardwright_engine::text::word_at;
use cardwright_engine::{CardInfo, HelpEntry, Mention, NameKind, Symbol};
use cardwright_repl::facts;
use cardwright_repl::scenario::commands;
use lsp_types::{Hover, HoverContents};

use super::{Spot, is_about, kind_in_words, markdown, narrowed};
use crate::occurrence::{Occurrence, Target};
use crate::project::Project;

pub fn hover(spot: &Spot) -> Option<Hover> {
    let (lines, text) = (spot.lines(), &spot.file().text);
    let (words, bytes) = match spot.occurrence() {
        Some(Occurrence { target: Target::Symbol(symbol), bytes, owner, .. }) => {
            (about(&spot.project, &symbol, owner.as_deref()), bytes)
        }
        Some(Occurrence { target: Target::Command(name), bytes, .. }) => {
            let [_, usage, help] = commands().find(|command| command[0] == name)?;
            (format!("{}\n{}", code(usage), help.replace('\n', "\n\n")), bytes)
        }
        Some(Occurrence { target, bytes, .. }) => {
            let all = spot.project.occurrences_in(&spot.path);
            let given = all.iter().find(|it| it.declares && it.target == target)?;
            let card = all.iter().rfind(|it| it.bytes.end < given.bytes.start)?.symbol()?;
            (about(&spot.project, card, None), bytes)
        }
        // A statement that does not parse has no names, but its words may be known all the same.
        None if !spot.project.analysis.findings().is_empty() => {
            let word = word_at(text, spot.offset);
            (
                spot.project.analysis.pack()?.help(&text[word.clone()]).iter().map(entry).collect(),
                word,
            )
        }
        None => return None,
    };
    (!words.is_empty()).then(|| Hover {
        contents: HoverContents::Markup(markdown(words)),
        range: Some(lines.range(&bytes)),
    })
}

fn about(project: &Project, symbol: &Symbol, owner: Option<&str>) -> String {
    let Some(pack) = project.analysis.pack() else { return String::new() };
    if let (NameKind::Card, Ok(card)) = (symbol.kind, pack.card(&symbol.name)) {
        return printed(&card);
    }
    let is_seat = symbol.kind == NameKind::Pronoun && symbol.name.starts_with('p');
    let mut entries = pack.help(if is_seat { "p1" } else { &symbol.name });
    entries.retain(|entry| is_about(entry, symbol.kind));
    let declarations = project.declarations(&Target::Symbol(symbol.clone()));
    let mut parts: Vec<String> = narrowed(entries, owner).iter().map(entry).collect();
    parts.extend(declarations.first().and_then(|mention| declaration(project, mention)));
    if parts.is_empty() {
        parts.push(format!("`{}`: {}", symbol.name, kind_in_words(symbol.kind)));
    }
    parts.join("\n")
}

fn code(text: &str) -> String {
    format!("```rhai\n{}\n```\n", text.trim())
}

fn entry(entry: &HelpEntry) -> String {
    let script = entry.example.iter().flat_map(|example| example.script.lines());
    let name = entry.name.replace(' ', "_");
    // An example is a whole small game, of which only a line or two are about this.
    let is_about_it =
        |line: &&str| line.contains(&name) && line.ends_with(';') && !line.starts_with(' ');
    let example = script.filter(is_about_it).min_by_key(|line| line.len());
    format!("{}{}\n\n{}", code(&entry.usage), entry.help, example.map(code).unwrap_or_default())
}

/// Its line, and the comment above that.
pub fn declaration(project: &Project, mention: &Mention) -> Option<String> {
    let lines: Vec<&str> =
        project.analysis.text(&mention.file)?.lines().take(mention.line).collect();
    let (own, above) = lines.split_last()?;
    let comment = above.iter().rev().map_while(|line| line.trim().strip_prefix("//"));
    let mut comment: Vec<&str> = comment.map(|line| line.trim_start_matches('/').trim()).collect();
    comment.reverse();
    Some(format!("{}{}", code(own.trim_end().trim_end_matches('{')), comment.join("\n")))
}

pub fn printed(card: &CardInfo) -> String {
    let facts: Vec<String> = facts(card).collect();
    format!(
        "**{}** · {}\n\n{}\n\n{}",
        card.name,
        card.kind,
        facts.join(", ").replace('_', " "),
        card.text
    )
}
