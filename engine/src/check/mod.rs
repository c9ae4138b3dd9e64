//! Finds the mistakes in a pack: by reading its scripts, judging its decks, and [`trials`] of its cards.

mod trials;

use serde::Serialize;

use crate::error::{Diagnostic, Error};
use crate::pack::{Pack, Source};

/// All that [`Pack::check`] found.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct CheckReport {
    /// The mistakes: those in scripts, those in decks, and then those that came out in play.
    pub findings: Vec<Finding>,
    /// How many cards were played. None is while the scripts have mistakes.
    pub cards_played: usize,
    /// How many whole games were played at random.
    pub games_played: usize,
}

/// One mistake, or one thing that may be one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Finding {
    /// How bad it is.
    pub severity: Severity,
    /// What and where.
    #[serde(flatten)]
    pub diagnostic: Diagnostic,
    /// For a crash, the REPL commands that lead to it, one a line.
    pub scenario: Option<String>,
}

/// How bad a [`Finding`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Severity {
    /// The pack is wrong.
    Error,
    /// The pack works, but probably not as meant.
    Warning,
}

impl CheckReport {
    /// How many findings are this bad.
    pub fn count(&self, severity: Severity) -> usize {
        self.findings.iter().filter(|finding| finding.severity == severity).count()
    }
}

impl Finding {
    fn error(diagnostic: Diagnostic) -> Self {
        Self { severity: Severity::Error, diagnostic, scenario: None }
    }

    fn warning(diagnostic: Diagnostic) -> Self {
        Self { severity: Severity::Warning, diagnostic, scenario: None }
    }
}

impl Pack {
    /// Finds every mistake that [`Pack::load`] would, and the illegal decks. If the scripts load, it
    /// also plays each card on generated boards, and some random games. The same sources always
    /// give the same report.
    pub fn check(sources: &[Source]) -> CheckReport {
        let (pack, mistakes) = Self::load_leniently(sources);
        let loads = mistakes.is_empty();
        let findings = found_by_reading(pack.as_ref(), mistakes);
        let mut report = CheckReport { findings, ..CheckReport::default() };
        if let Some(pack) = pack.filter(|_| loads) {
            trials::run(&pack, &mut report);
        }
        report
    }
}

/// The mistakes of a load, with those of the decks and the warnings.
pub(crate) fn found_by_reading(pack: Option<&Pack>, mistakes: Vec<Diagnostic>) -> Vec<Finding> {
    let of_decks = pack.map(|pack| deck_mistakes(pack, mistakes.is_empty())).unwrap_or_default();
    let warnings = pack.into_iter().flat_map(Pack::warnings).cloned().map(Finding::warning);
    mistakes.into_iter().chain(of_decks).map(Finding::error).chain(warnings).collect()
}

fn deck_mistakes(pack: &Pack, loads: bool) -> Vec<Diagnostic> {
    let rules = pack.rules();
    // While the scripts have mistakes, a card that they name may only have failed to be declared.
    let is_consequence = |mistake: &Diagnostic| {
        mistake.kind.unknown().is_some_and(|name| {
            rules.files.iter().any(|file| file.text.contains(&format!("\"{name}\"")))
        })
    };
    let mut mistakes = Vec::new();
    for name in pack.deck_names() {
        if let Err(Error::Invalid(found)) = pack.deck(name)
            && (loads || !found.iter().any(is_consequence))
        {
            mistakes.extend(found);
        }
    }
    for name in &rules.decks.defaults {
        if let Err(Error::Malformed(message)) = pack.deck(name) {
            let written = format!("\"{name}\"");
            let mut places = rules.files.iter().flat_map(|file| {
                let lines = file.text.lines().zip(1..);
                lines.filter_map(|(text, line)| {
                    Some(file.locate(line, text[..text.find(&written)?].chars().count() + 1))
                })
            });
            mistakes.push(Diagnostic::new(message, places.next()));
        }
    }
    mistakes
}
