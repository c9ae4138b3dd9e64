//! Binds Rhai to the kernel. Each folder is one step, and uses only those above it.
//!
//! | Step | Gives |
//! |---|---|
//! | [`verbs`] | the table of what scripts can call, read and set |
//! | [`language`] | one resolved form, from the text |
//! | [`modules`] | the scripts that a pack includes |
//! | [`runtime`] | what running code calls |
//! | [`machine`] | code that runs, from that form |
//! | [`declare`] | the [`Rules`], from what the top levels recorded |
//! | [`checks`] | the mistakes in that form, given those rules |

pub mod checks;
pub mod declare;
pub mod language;
pub mod machine;
pub mod modules;
pub mod runtime;
pub mod verbs;

use std::sync::Arc;

use declare::{ModuleSpec, Program, SheetFile};
use language::{Losses, Script};
use machine::loading;
use runtime::{Machine, Reached, natives};
use verbs::{Pronoun, access};

use crate::error::Diagnostic;
use crate::kernel::play::Ruleset;
use crate::kernel::rules::{SourceFile, Words};
use crate::text::file_name;

/// What linking needs to know of the packs, besides their scripts.
pub struct Besides {
    /// The pack whose changed cards are also kept as they were.
    pub keeps_originals: Option<usize>,
    pub sheets: Vec<SheetFile>,
    pub has_decks: bool,
    /// Where to note what runs, if coverage is measured.
    pub reached: Option<Arc<Reached>>,
}

/// Compiles the scripts of some packs, each given as paths and texts. `modules` are the rule modules
/// that `rules(...)` may ask for. It gets as far as it can, so that one mistake does not hide the
/// others; rules that come with mistakes are not to be played.
pub fn load<'a>(
    packs: impl Iterator<Item = &'a [(String, String)]>,
    besides: Besides,
    modules: &'static [ModuleSpec],
) -> (Option<(Arc<Ruleset>, Program)>, Vec<Diagnostic>) {
    let mut files = Vec::new();
    for (pack, scripts) in packs.enumerate() {
        let mut scripts: Vec<_> = scripts.iter().collect();
        scripts.sort_by_key(|(path, _)| file_name(path) != "game.rhai");
        files.extend(scripts.into_iter().map(|(path, text)| {
            (pack, SourceFile::new(path.clone(), text.trim_start_matches('\u{feff}').to_owned()))
        }));
    }
    let mut mistakes = Vec::new();
    let loaded = language::with_room(|| compile(files, besides, modules, &mut mistakes));
    mistakes.sort_by(|a, b| (&a.location, &a.message).cmp(&(&b.location, &b.message)));
    mistakes.dedup();
    (loaded, mistakes)
}

fn compile(
    files: Vec<(usize, SourceFile)>,
    besides: Besides,
    modules: &'static [ModuleSpec],
    mistakes: &mut Vec<Diagnostic>,
) -> Option<(Arc<Ruleset>, Program)> {
    let (mut losses, mut linked) = (Losses::default(), Vec::new());
    let mut script = Script::parse(files, mistakes, &mut losses);
    let included = modules::included(&script, mistakes);
    if !included.is_empty() {
        // They come first, so that the pack's own functions and cards replace theirs.
        let own = script.files.iter().map(|file| file.pack).zip(script.sources.iter().cloned());
        let files = included.into_iter().map(|file| (modules::NO_PACK, file)).chain(own).collect();
        script = Script::parse(files, mistakes, &mut losses);
    }
    let mut program = Program::resolve(script, modules, &losses, mistakes);
    let reached;
    Besides {
        reached,
        keeps_originals: program.keeps_originals,
        sheets: program.sheets,
        has_decks: program.has_decks,
    } = besides;
    let declarations = Arc::new(program.declaration_names().map(str::to_owned).collect());
    let mut words = Words::default();
    let mut written: Vec<_> = program.strings.iter().collect();
    written.sort_unstable();
    written.into_iter().for_each(|text| words.intern(text));
    let loaded = loading::run_top_levels(
        &program.script,
        &declarations,
        &mut words,
        &mut losses,
        reached.clone(),
    )?;
    let machine = Machine::new(
        Arc::clone(&program.script),
        declarations,
        loaded.constants,
        natives::call_name,
        reached,
    );
    let (rules, notes) =
        declare::link(&program, machine, words, loaded.declarations, &mut linked).unzip();
    let (rules, notes) = (rules.map(Ruleset::seal), notes.unwrap_or_default());
    notes.lost.iter().for_each(|name| losses.lose(name));
    let findings = rules.as_ref().map(|rules| checks::check(&program, rules));
    let mut found = findings.unwrap_or_default().merge(&program, linked, losses);
    if notes.has_lost_sheet && found.iter().any(|mistake| mistake.kind.unknown().is_none()) {
        found.retain(|mistake| mistake.kind.unknown().is_none());
    }
    mistakes.append(&mut found);
    program.warnings = notes.warnings;
    Some((rules?, program))
}

/// Whether a scenario may use this as a label. At the prompt, one named like a pronoun hides it.
pub fn is_free_name(name: &str) -> bool {
    rhai::is_valid_function_name(name)
        && !matches!(Pronoun::parse(name), Some(Pronoun::Seat(_)))
        && !access::PROMPT_NAMES.contains(&name)
}
