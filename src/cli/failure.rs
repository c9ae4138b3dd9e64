//! Why a command ends early, and the exit status for it.

use std::io;
use std::process::ExitCode;

use super::output;

pub type Result<T = (), E = Failure> = std::result::Result<T, E>;

/// `?` turns any error into an [`Input`](Self::Input), or a [`ClosedPipe`](Self::ClosedPipe) if it is one.
#[derive(Debug)]
pub enum Failure {
    /// The arguments do not go together. Status 2.
    Usage(String),
    /// An input failed. Status 1.
    Input(String),
    /// A check failed, and the command has already said so. Status 1.
    Reported,
    /// Ctrl-C was pressed, and the command has reported what it had. Status 130, as in a shell.
    Interrupted,
    /// Nobody is reading the output any more. Status 0.
    ClosedPipe,
}

impl Failure {
    pub const INTERRUPTED: u8 = 130;

    pub fn report(self) -> ExitCode {
        let (message, status) = match self {
            Self::Usage(message) => (message, 2),
            Self::Input(message) => (message, 1),
            Self::Reported => return ExitCode::FAILURE,
            Self::Interrupted => return ExitCode::from(Self::INTERRUPTED),
            Self::ClosedPipe => return ExitCode::SUCCESS,
        };
        output::note(format_args!("error: {message}"));
        ExitCode::from(status)
    }
}

impl<E: std::error::Error + 'static> From<E> for Failure {
    fn from(error: E) -> Self {
        let mut causes =
            std::iter::successors(Some(&error as &dyn std::error::Error), |error| error.source());
        if causes.any(|cause| {
            cause
                .downcast_ref()
                .is_some_and(|io: &io::Error| io.kind() == io::ErrorKind::BrokenPipe)
        }) {
            return Self::ClosedPipe;
        }
        Self::Input(error.to_string())
    }
}
