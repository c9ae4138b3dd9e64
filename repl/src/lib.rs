//! The REPL, scenario runner and JSON protocol of Cardwright.
//!
//! A [`Session`] runs commands. [`scenario`] runs files of them, and [`interactive`] is the prompt.

#![warn(missing_docs)]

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

pub use commands::Recording;
pub use failure::Failure;
pub use library::Library;
pub use render::{Color, Screen};
pub use session::{Input, Session};
pub use stream::lines;
pub use watch::Watcher;
