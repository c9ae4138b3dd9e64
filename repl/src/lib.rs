//! The REPL, scenario runner and JSON protocol of Cardwright.
//!
//! A [`Session`] runs commands. [`scenario`] runs files of them, and [`interactive`] is the prompt.

#![warn(missing_docs)]

#[doc(hidden)]
pub mod art;
mod commands;
mod failure;
pub mod files;
pub mod interactive;
mod library;
pub mod protocol;
mod render;
pub mod scenario;
mod session;
mod stream;
mod syntax;
mod watch;

#[doc(hidden)]
pub use commands::{Recording, has_move};
pub use failure::Failure;
pub use library::Library;
#[doc(hidden)]
pub use render::card::facts;
pub use render::{Color, Screen};
pub use session::{Input, Session};
pub use stream::lines;
pub use watch::Watcher;
