//! Cardwright's language server, for scripts, scenarios and deck lists.

#![warn(missing_docs)]

mod answers;
mod decks;
mod files;
mod host;
mod occurrence;
mod project;
mod scenarios;
mod server;
mod testing;
mod text;
mod transport;
mod workspace;

pub use host::Host;
pub use server::serve;
