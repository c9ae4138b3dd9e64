//! One scenario, run from nothing.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use cardwright_engine::{CardInfo, Game, Pack, contain};
use tempfile::TempDir;

use super::{exercise, located};
use crate::commands::is_call_of;
use crate::failure::{Failure, Result};
use crate::library::Library;
use crate::render::{Color, Screen, Text};
use crate::session::{Audience, Session, unfinished};
use crate::syntax::{clean, first_word};

/// A scenario as written.
#[derive(Clone, Debug)]
pub struct Case<'a> {
    file: &'a Path,
    name: String,
    /// Clean lines, with their numbers.
    lines: Vec<(usize, String)>,
}

impl<'a> Case<'a> {
    /// The scenarios in a file's text. Commands before the first `scenario` line are one named after
    /// the file.
    pub fn all_in(file: &'a Path, text: &str) -> Vec<Self> {
        let mut cases: Vec<Self> = Vec::new();
        for (index, line) in
            text.lines().map(clean).enumerate().filter(|(_, line)| !line.is_empty())
        {
            let (starts, rest) = (is_call_of("scenario", &line), first_word(&line).1);
            if starts || cases.is_empty() {
                let name = Some(rest).filter(|name| starts && !name.is_empty());
                let name = name.map_or_else(
                    || file.file_stem().unwrap_or_default().to_string_lossy(),
                    Into::into,
                );
                cases.push(Self { file, name: name.into_owned(), lines: Vec::new() });
            }
            cases
                .last_mut()
                .into_iter()
                .for_each(|case| case.lines.push((index + 1, line.clone())));
        }
        cases
    }

    /// What follows `scenario`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether it has an `expect` or a `reject`.
    pub fn has_expectation(&self) -> bool {
        self.lines.iter().any(|(_, line)| is_call_of("expect", line) || is_call_of("reject", line))
    }

    /// The number of its first line.
    pub fn line(&self) -> usize {
        self.lines.first().map_or(1, |(number, _)| *number)
    }

    /// Where it starts, as `FILE:LINE:`, and then `message`.
    pub fn locate(&self, message: impl std::fmt::Display) -> String {
        located(self.file, self.line(), message)
    }
}

/// How a scenario went.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// What went wrong, starting with `FILE:LINE:`.
    pub failure: Option<String>,
    /// Its part of a snapshot, as far as it got: its name, then each command that changed the game
    /// or was rejected, with what followed.
    pub transcript: String,
    /// The line of the failure, and its words alone.
    pub(super) fault: Option<(usize, String)>,
}

/// Runs scenarios against one pack, and keeps track of the cards that they exercise.
pub struct Runner {
    library: Arc<dyn Library>,
    pack: Pack,
    exercised: BTreeSet<String>,
    shelter: Option<Arc<TempDir>>,
}

impl Runner {
    /// Loads the scripts, once for all scenarios.
    ///
    /// # Errors
    /// [`Failure::File`] if they do not load.
    pub fn new(library: impl Library + 'static) -> Result<Self> {
        let pack = library.load().map_err(Failure::File)?;
        Ok(Self { library: Arc::new(library), pack, exercised: BTreeSet::new(), shelter: None })
    }

    /// Keeps whatever its scenarios save or record in a temporary folder.
    ///
    /// # Errors
    /// [`Failure::File`] if there is none to be had.
    #[doc(hidden)]
    pub fn sheltered(self) -> Result<Self> {
        Ok(Self { shelter: Some(Arc::new(TempDir::new()?)), ..self })
    }

    pub(super) fn session(&self, file: &Path) -> Session {
        let mut session =
            Session::with_pack(Arc::clone(&self.library), self.pack.clone(), Audience::Snapshot);
        (session.folder, session.shelter) =
            (file.parent().map(Path::to_owned), self.shelter.clone());
        session
    }

    /// Runs a scenario up to its first failure.
    pub fn run(&mut self, case: &Case) -> Report {
        self.run_in(&mut self.session(case.file), case)
    }

    /// A text that names every card and effect that a scenario had to do with.
    pub(super) fn involved_in(&mut self, case: &Case) -> String {
        let mut session = self.session(case.file);
        let transcript = self.run_in(&mut session, case).transcript;
        [transcript, session.game().map(Game::save).unwrap_or_default()].concat()
    }

    fn run_in(&mut self, session: &mut Session, case: &Case) -> Report {
        let (transcript, fault) = Screen::capture(Color::Off, |transcript| {
            transcript.line(format!("scenario {}", case.name));
            for (number, line) in &case.lines {
                if let Err(failure) = contain(|| self.run_line(session, line, transcript)) {
                    return Some((*number, failure.to_string()));
                }
                if session.has_quit {
                    break;
                }
            }
            let last = case.lines.last().map_or(1, |(number, _)| *number);
            session.game().ok().and_then(unfinished).map(|problem| (last, problem))
        });
        let failure = fault.as_ref().map(|(line, problem)| located(case.file, *line, problem));
        Report { failure, transcript, fault }
    }

    fn run_line(&mut self, session: &mut Session, line: &str, transcript: &mut Screen) -> Result {
        let (changes, from) = (session.changes, session.game().map_or(0, Game::trace_length));
        let (output, result) = Screen::capture(Color::Off, |screen| session.execute(line, screen));
        if (session.changes != changes && !is_call_of("scenario", line))
            || is_call_of("reject", line)
        {
            transcript.line(format!(
                "> {}",
                line.split(' ').filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
            ));
            transcript.lines(output.lines().map(|line| Text::from("    ").plain(line)));
        }
        if let Ok(game) = session.game() {
            self.exercised.extend(exercise::exercised(game, from, line));
        }
        result
    }

    /// The cards that have a script, and that no scenario run so far has exercised.
    pub fn unexercised(&self) -> Vec<CardInfo> {
        let mut cards = self.pack.cards();
        cards.retain(|card| card.scripted && !self.exercised.contains(&card.name));
        cards
    }
}
