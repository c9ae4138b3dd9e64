//! Scenario files as tests, with their snapshots.

use std::io;
use std::path::{Path, PathBuf};

use cardwright_engine::CardInfo;
use cardwright_engine::text::counted;
use cardwright_engine::text::fold;

use super::snapshot::{self, Stored};
use super::{Case, Runner, is_under};
use crate::files;
use crate::render::{Color, Screen, Text, Tone, diff, flow, hanging};

const DIFFERS: &str = "the trace differs from its snapshot (- stored, + now)";

/// What to do with stored snapshots.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Snapshots {
    /// A trace that differs from its snapshot fails.
    Compare,
    /// A trace replaces its snapshot, if its scenario passes.
    Update,
    /// Only `expect` and `reject` count.
    Ignore,
}

/// One run of tests. It goes on after a failure.
pub struct Suite {
    runner: Runner,
    snapshots: Snapshots,
    filter: Option<String>,
    passed: usize,
    failed: usize,
    /// Scenarios with no stored transcript, and stored transcripts with no scenario.
    missing: usize,
    stale: usize,
    has_differences: bool,
    faults: Vec<(usize, String)>,
}

impl Suite {
    /// With a `filter`, it runs only the scenarios whose names hold that text, in any letter case.
    pub fn new(runner: Runner, snapshots: Snapshots, filter: Option<&str>) -> Self {
        Self {
            runner,
            snapshots,
            filter: filter.map(fold),
            passed: 0,
            failed: 0,
            missing: 0,
            stale: 0,
            has_differences: false,
            faults: Vec::new(),
        }
    }

    /// Runs the scenarios in `file`, whose snapshot belongs at `snapshot_file`. Both are read by `read`.
    pub fn run_file(
        &mut self,
        file: &Path,
        snapshot_file: &Path,
        read: impl Fn(&Path) -> io::Result<String>,
        screen: &mut Screen,
    ) {
        self.faults.clear();
        let file_name = file.display().to_string();
        let text = match read(file) {
            Ok(text) => text,
            Err(error) => return self.fail(&file_name, &error.to_string(), Vec::new(), screen),
        };
        let old = match (self.snapshots != Snapshots::Ignore).then(|| read(snapshot_file)) {
            Some(Ok(stored))
                if self.snapshots == Snapshots::Compare
                    && snapshot::transcripts(&stored).is_empty() =>
            {
                let problem = format!(
                    "{} holds no scenario's trace; `--update` writes it again",
                    snapshot_file.display()
                );
                return self.fail(&file_name, &problem, Vec::new(), screen);
            }
            Some(Ok(stored)) => snapshot::transcripts(&stored),
            Some(Err(error))
                if error.kind() != io::ErrorKind::NotFound
                    && self.snapshots == Snapshots::Compare =>
            {
                return self.fail(&file_name, &error.to_string(), Vec::new(), screen);
            }
            _ => Vec::new(),
        };
        let mut stored = Stored::new(&old);
        let cases = Case::all_in(file, &text);
        let new: Vec<String> = cases
            .iter()
            .filter_map(|case| self.run_case(case, stored.take(case.name()), screen))
            .collect();
        self.stale += stored.left_over();
        if self.snapshots == Snapshots::Update && new != old {
            match store(file, snapshot_file, &new) {
                Ok(()) => {
                    screen.line(Tone::Notice.of("updated ").plain(snapshot_file.to_string_lossy()))
                }
                Err(error) => self.fail(&file_name, &error.to_string(), Vec::new(), screen),
            }
        }
    }

    /// The line and the cause of each failure of a scenario in the file that ran last.
    #[doc(hidden)]
    pub fn faults(&self) -> &[(usize, String)] {
        &self.faults
    }

    /// Gives the transcript that an update would store.
    fn run_case(
        &mut self,
        case: &Case,
        stored: Option<String>,
        screen: &mut Screen,
    ) -> Option<String> {
        if self.filter.as_ref().is_some_and(|wanted| !fold(case.name()).contains(wanted)) {
            return stored;
        }
        let report = self.runner.run(case);
        let differing = stored.as_deref().filter(|old| !snapshot::agree(old, &report.transcript));
        self.faults.extend(report.fault.clone());
        if let Some(failure) = &report.failure {
            self.fail(case.name(), failure, lead_up(differing, &report.transcript), screen);
            return stored;
        }
        match differing {
            Some(old) if self.snapshots == Snapshots::Compare => {
                let diff = diff::lines(old, &report.transcript);
                let shown = Screen::capture(Color::Off, |screen| screen.lines(diff.clone())).0;
                self.faults.push((case.line(), format!("{DIFFERS}\n{}", shown.trim_end())));
                self.fail(case.name(), &case.locate(DIFFERS), diff, screen);
                self.has_differences = true;
            }
            _ => self.passed += 1,
        }
        self.missing += usize::from(stored.is_none());
        Some(report.transcript)
    }

    fn fail(&mut self, name: &str, problem: &str, details: Vec<Text>, screen: &mut Screen) {
        self.failed += 1;
        screen.line(Tone::Bad.of(format!("FAILED {name}")));
        screen.lines(hanging(Text::default(), 2, problem.lines().map(Text::from).collect()));
        screen.lines(hanging(Text::default(), 4, details));
        screen.line("");
    }

    /// Lists the cards declared under `folders` that have a script and were not exercised, at most
    /// `most` of them by name.
    pub fn report_unexercised(&self, folders: &[PathBuf], most: usize, screen: &mut Screen) {
        let is_tested =
            |card: &CardInfo| card.location.as_ref().is_some_and(|at| is_under(folders, at));
        let cards: Vec<CardInfo> =
            self.runner.unexercised().into_iter().filter(is_tested).collect();
        if cards.is_empty() {
            return;
        }
        screen.line(Tone::Notice.of("note: ").plain(format!(
            "no scenario exercises {} with a script:",
            counted(cards.len(), "card")
        )));
        let more = cards
            .len()
            .checked_sub(most)
            .filter(|&more| more > 0)
            .map(|more| Text::from(format!("and {more} more")));
        let names = cards.iter().take(most).map(|card| Text::from(&card.key)).chain(more);
        screen.lines(hanging(Text::default(), 2, flow(names, ", ", screen.width() - 2)));
    }

    /// Writes the last lines, and tells whether everything passed.
    pub fn finish(self, screen: &mut Screen) -> bool {
        let mut note = |applies: bool, note: String| {
            screen.lines(applies.then(|| Tone::Notice.of("note: ").plain(note)))
        };
        if self.snapshots == Snapshots::Compare {
            note(
                self.missing > 0,
                format!(
                    "no snapshot yet for {}; `--update` writes them",
                    counted(self.missing, "scenario")
                ),
            );
            note(
                self.stale > 0,
                format!(
                    "{} of no scenario; `--update` drops them",
                    counted(self.stale, "stored trace")
                ),
            );
            note(
                self.has_differences,
                "if the new traces are right, `--update` accepts them".to_owned(),
            );
        }
        let none_ran = self.passed + self.failed == 0;
        note(
            none_ran,
            if self.filter.is_some() {
                "no scenario's name matches"
            } else {
                "no scenario was found"
            }
            .to_owned(),
        );
        let tone = if self.failed == 0 { Tone::Good } else { Tone::Bad };
        screen.line(tone.of(format!("{} passed, {} failed", self.passed, self.failed)));
        self.failed == 0 && !(none_ran && self.filter.is_some())
    }
}

/// What led to a failure: how the trace so far differs from the stored one, or else its last lines.
fn lead_up(stored: Option<&str>, transcript: &str) -> Vec<Text> {
    const MOST_LINES: usize = 25;
    match stored.filter(|stored| !stored.starts_with(transcript)) {
        Some(stored) => diff::lines(stored, transcript),
        None => {
            let skipped = transcript.lines().count().saturating_sub(MOST_LINES).max(1);
            transcript.lines().skip(skipped).map(|line| Tone::Faint.of(line)).collect()
        }
    }
}

fn store(file: &Path, snapshot_file: &Path, transcripts: &[String]) -> io::Result<()> {
    if transcripts.is_empty() {
        return std::fs::remove_file(snapshot_file);
    }
    if let Some(folder) = snapshot_file.parent() {
        let named = |error: io::Error| {
            io::Error::new(error.kind(), format!("cannot create {}: {error}", folder.display()))
        };
        std::fs::create_dir_all(folder).map_err(named)?;
    }
    let text = snapshot::snapshot_text(transcripts.iter().map(String::as_str));
    files::write_atomically(snapshot_file, snapshot::file_text(file, &text))
}
