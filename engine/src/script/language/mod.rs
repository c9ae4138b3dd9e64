//! From a script's text to its resolved form, which the checks and the machine both read.
//!
//! Rhai parses ([`parse`]), [`lower`] copies its tree into ours, and [`resolve`] settles what every
//! name means.

mod lower;
mod parse;
mod recovery;
mod resolve;
mod script;
pub mod standard;
mod statements;
mod tree;
mod typography;

pub use parse::{parse, with_room};
pub use recovery::Losses;
pub use resolve::resolve;
pub use script::{Body, Script, Sharing, Variable};
pub use tree::*;
pub use typography::mask_code;
