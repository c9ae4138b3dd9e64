//! Files of commands: running one as it is, and running its scenarios as tests.

mod case;
mod coverage;
mod editing;
mod exercise;
mod mutation;
mod snapshot;
mod suite;

use std::io;
use std::path::{Path, PathBuf};

use cardwright_engine::Location;
pub use case::{Case, Report, Runner};
#[doc(hidden)]
pub use coverage::report_coverage;
#[doc(hidden)]
pub use editing::{Part, commands, parts};
#[doc(hidden)]
pub use mutation::{Mutants, MutationScope};
pub use snapshot::snapshot_text;
pub use suite::{Snapshots, Suite};

use crate::render::Screen;
use crate::session::Session;

/// Why a file of commands stopped before its end.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Stopped {
    /// A command failed. The message starts with `FILE:LINE:`.
    #[error("{0}")]
    Failed(String),
    /// The input could not be read, or the output could not be written.
    #[error("{0}")]
    Io(#[from] io::Error),
}

/// Runs lines as they come, flushing after each, until one fails or says `quit`.
///
/// # Errors
/// The first failure.
pub fn run(
    session: &mut Session,
    file: &Path,
    lines: impl IntoIterator<Item = io::Result<String>>,
    screen: &mut Screen,
) -> Result<(), Stopped> {
    session.folder = file.parent().map(Path::to_owned);
    for (index, line) in lines.into_iter().enumerate() {
        let result = session.execute(&line?, screen);
        let flushed = screen.flush();
        result.map_err(|failure| Stopped::Failed(located(file, index + 1, failure)))?;
        flushed?;
        if session.has_quit {
            break;
        }
    }
    Ok(())
}

fn located(file: &Path, line: usize, problem: impl std::fmt::Display) -> String {
    format!("{}:{line}: {problem}", file.display())
}

fn is_under(folders: &[PathBuf], place: &Location) -> bool {
    let file = Path::new(&place.file);
    folders
        .iter()
        .any(|folder| file.starts_with(folder) || Path::new(".").join(file).starts_with(folder))
}
