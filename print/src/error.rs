//! Why nothing could be printed.

/// A mistake in a template, a font or a request. Its message names the place and the cause.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(pub(crate) String);

/// The result of printing.
pub type Result<T, E = Error> = std::result::Result<T, E>;

impl From<cardwright_engine::Error> for Error {
    fn from(error: cardwright_engine::Error) -> Self {
        Self(error.to_string())
    }
}

pub fn in_file(path: &std::path::Path, cause: impl std::fmt::Display) -> Error {
    Error(format!("{}: {cause}", path.display()))
}
