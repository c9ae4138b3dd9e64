//! What an editor asks about scripts, which may be half typed.

mod completion;
mod cursor;
mod mentions;
mod tokens;

use std::sync::OnceLock;

pub use completion::Offer;
pub use cursor::OpenCall;
pub use mentions::{Mention, Symbol};
pub(crate) use tokens::Tokens;

use crate::check::{Finding, found_by_reading};
use crate::pack::{Pack, Source};
use crate::script::checks::{self, NameKind};
use crate::script::declare::Program;
use crate::script::language::with_room;
use crate::script::verbs::access::PROMPT_NAMES;

/// Some packs as they are written, mistakes and all.
///
/// ```
/// use cardwright_engine::{Analysis, NameKind, Source};
///
/// let script = r#"zone("hand"); stage("main", || say(count("my hnad"))); turn(["main"]);"#;
/// let analysis = Analysis::of(&[Source::new("mine").script("game.rhai", script)]);
/// assert_eq!(analysis.findings()[0].diagnostic.correction(), Some(("hnad", "hand")));
/// let stages = analysis.mentions().iter().filter(|it| it.symbol.kind == NameKind::Stage);
/// assert_eq!(stages.map(|it| it.declares).collect::<Vec<_>>(), [true, false]);
/// ```
pub struct Analysis {
    loaded: Option<(Pack, Program)>,
    findings: Vec<Finding>,
    mentions: OnceLock<Vec<Mention>>,
}

impl Analysis {
    /// The names that a line at the prompt has, besides labels and zones, and a script has not.
    pub const PROMPT_NAMES: &[&str] = &PROMPT_NAMES;

    /// Loads them as far as they go. It plays nothing.
    pub fn of(sources: &[Source]) -> Self {
        let (loaded, mistakes) = Pack::with_program(sources, None);
        let findings = found_by_reading(loaded.as_ref().map(|(pack, _)| pack), mistakes);
        Self { loaded, findings, mentions: OnceLock::new() }
    }

    /// As much of a pack as could be made. It may be asked, but not played if there are mistakes.
    pub fn pack(&self) -> Option<&Pack> {
        self.loaded.as_ref().map(|(pack, _)| pack)
    }

    /// What [`Pack::check`] finds before it plays anything.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// Every name in the scripts that stands for something, in order.
    pub fn mentions(&self) -> &[Mention] {
        self.mentions.get_or_init(|| {
            let Some((pack, program)) = &self.loaded else { return Vec::new() };
            with_room(|| {
                mentions::all(program, pack.rules(), &checks::notes(program, pack.rules()))
            })
        })
    }

    /// All that a word of the game's stands for, a card first.
    pub fn meanings(&self, name: &str) -> Vec<Symbol> {
        let Some(pack) = self.pack() else { return Vec::new() };
        let kinds = NameKind::DECLARED.iter().filter_map(|kind| kind.of(pack.rules(), name));
        kinds.map(|kind| Symbol::new(kind, name)).collect()
    }

    /// Whether the engine gives a symbol a meaning by its name, so that it cannot have another.
    pub fn is_fixed(&self, symbol: &Symbol) -> bool {
        let Some(pack) = self.pack() else { return true };
        let (roles, zone) = (&pack.rules().roles, pack.rules().named(&symbol.name).zone);
        let kind = match symbol.kind {
            NameKind::Zone => {
                let is_modules = pack
                    .rules()
                    .module
                    .as_ref()
                    .zip(zone)
                    .is_some_and(|(it, zone)| it.owns_zone(zone));
                return is_modules || [roles.deck, roles.hand, roles.graveyard].contains(&zone);
            }
            NameKind::CardType => "declaration",
            NameKind::Property => "property",
            NameKind::Keyword => "keyword",
            NameKind::Hook => "hook",
            NameKind::Event => "event",
            NameKind::Move => "move",
            _ => return false,
        };
        pack.help(&symbol.name).iter().any(|entry| entry.kind == kind && entry.example.is_some())
    }

    /// The parameters of each of the scripts' functions that has this name.
    pub fn parameters(&self, function: &str) -> Vec<Vec<&str>> {
        let Some((_, program)) = &self.loaded else { return Vec::new() };
        let params = |id| program.body(id).params.iter().map(|name| name.as_str()).collect();
        program.overloads(function).map(params).collect()
    }

    /// The text of a script, which may be a module's.
    pub fn text(&self, file: &str) -> Option<&str> {
        let (_, program) = self.loaded.as_ref()?;
        Some(&program.sources.iter().find(|source| source.path == file)?.text)
    }
}
