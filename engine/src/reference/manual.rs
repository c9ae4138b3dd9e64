//! Reads the reference's text. A topic is a heading, lines of `- KIND KEY: HELP`, and the example that
//! shows them all: a `rhai` block if it declares anything, a `csv` block if that reads one, and a `scenario` block. The first `rhai`
//! block of a manual is the game that its examples add to.

use super::{HelpExample, items};
use crate::script::declare::ModuleSpec;

pub const GENERAL: &[&str] = &[
    include_str!("text/effects.md"),
    include_str!("text/words.md"),
    include_str!("text/declarations.md"),
    include_str!("text/tabletop.md"),
    include_str!("text/machinery.md"),
];

const KINDS: [&str; 10] = [
    "verb",
    "declaration",
    "method",
    "hook",
    "property",
    "pronoun",
    "filter word",
    "keyword",
    "duration",
    "event",
];

pub struct Entry {
    pub kind: &'static str,
    pub key: &'static str,
    pub help: &'static str,
    pub example: HelpExample,
}

fn block(text: &'static str, language: &str) -> &'static str {
    let rest = text.split_once(&format!("```{language}\n")).map_or("", |(_, rest)| rest);
    rest.split("```").next().unwrap_or("")
}

/// The kind, key and help of an entry's line.
fn parts(line: &'static str) -> Option<(&'static str, &'static str, &'static str)> {
    let (head, help) = line.strip_prefix("- ")?.split_once(": ")?;
    KINDS
        .into_iter()
        .find_map(|kind| Some((kind, head.strip_prefix(kind)?.strip_prefix(' ')?, help)))
}

pub fn read(files: &[&'static str]) -> Vec<Entry> {
    let game = files.first().map_or("", |first| block(first, "rhai"));
    let topics = files.iter().flat_map(|file| file.split("\n### "));
    let entries = topics.flat_map(|topic| {
        let example = HelpExample {
            game,
            script: block(topic, "rhai"),
            sheet: block(topic, "csv"),
            scenario: block(topic, "scenario"),
        };
        topic.lines().filter_map(parts).map(move |(kind, key, help)| Entry {
            kind,
            key,
            help,
            example: example.clone(),
        })
    });
    entries.collect()
}

/// The text with each entry's key written out as it is used.
pub fn page(files: &[&'static str], module: Option<&'static ModuleSpec>) -> String {
    let items = items::callable(module);
    let line = |line: &'static str| match parts(line) {
        Some((kind, key, help)) => {
            let usage = items
                .iter()
                .find(|item| item.kind == kind && item.key == key)
                .map_or(key, |item| &item.usage);
            format!("- `{usage}` ({kind}): {help}\n")
        }
        None => format!("{line}\n"),
    };
    files
        .iter()
        .map(|file| file.lines().map(line).collect::<String>())
        .collect::<Vec<_>>()
        .join("\n")
}
