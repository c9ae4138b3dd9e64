//! The one reference to what scripts can say. Its words and examples are in `text/` and with each rule
//! module; its names and signatures come from the engine's own tables.

mod definitions;
mod items;
mod manual;

use serde::Serialize;

use crate::pack::Pack;
use crate::text::fold;

/// One thing that a script can name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct HelpEntry {
    /// Its name alone.
    pub name: String,
    /// What it is: `verb`, `declaration`, `method`, `hook`, `property`, `pronoun`, `filter word`,
    /// `keyword`, `duration`, `event` or `move`.
    pub kind: String,
    /// How it is written, with its parameters.
    pub usage: String,
    /// What it means.
    pub help: String,
    /// It in use. What a pack declares itself has none.
    pub example: Option<HelpExample>,
}

/// An example that runs.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct HelpExample {
    /// The `game.rhai` of the small game that it adds to.
    pub game: &'static str,
    /// What it declares, if anything.
    pub script: &'static str,
    /// The `cards.csv` that its script reads, if any.
    #[serde(skip_serializing_if = "str::is_empty")]
    pub sheet: &'static str,
    /// The REPL commands that show it at work.
    pub scenario: &'static str,
}

impl Pack {
    /// Everything that this pack's scripts can name, built in or its own, but for its cards.
    pub fn reference(&self) -> Vec<HelpEntry> {
        let module = self.module();
        let manuals: Vec<_> = module
            .map(|module| manual::read(&[module.reference]))
            .into_iter()
            .chain([manual::read(manual::GENERAL)])
            .collect();
        let entry = |item: items::Item| {
            let found = manuals
                .iter()
                .flatten()
                .find(|entry| entry.kind == item.kind && entry.key == item.key);
            HelpEntry {
                name: item.name,
                kind: item.kind.to_owned(),
                usage: item.usage,
                help: found.map_or(item.own_help, |entry| entry.help.to_owned()),
                example: found.map(|entry| entry.example.clone()),
            }
        };
        items::of(self.rules(), module).into_iter().map(entry).collect()
    }

    /// The entries of [`Pack::reference`] for a name in any letter case. `zone.limit` means only that `limit`.
    pub fn help(&self, name: &str) -> Vec<HelpEntry> {
        let wanted =
            fold(name.trim().trim_start_matches('.').trim_end_matches("()").trim_matches('"'));
        let is_meant = |entry: &HelpEntry| {
            fold(&entry.name) == wanted
                || entry.usage.split('(').next().is_some_and(|head| fold(head) == wanted)
        };
        self.reference().into_iter().filter(is_meant).collect()
    }

    /// A Rhai definition file, `.d.rhai`, that tells an editor about this pack's functions and properties.
    pub fn definitions(&self) -> String {
        definitions::write(&self.reference())
    }
}

/// The whole reference as a Markdown page, with every rule module's part.
pub fn reference_page() -> String {
    let modules: &'static [_] = &[crate::duel::MODULE];
    let general = manual::page(manual::GENERAL, None);
    [general]
        .into_iter()
        .chain(modules.iter().map(|module| manual::page(&[module.reference], Some(module))))
        .collect::<Vec<_>>()
        .join("\n")
}
