//! What compiled scripts call as they run. Each module uses only those before it.

mod machine;

pub mod kinds;
pub mod typed;
pub mod values;

pub mod errors;

pub mod functions;
mod reached;
pub mod recording;

pub mod foreign;
pub mod invoke;

pub mod equality;
pub mod sequences;

pub mod library;

pub mod natives;

pub use machine::{Call, Declaration, Loading, Machine};
pub use reached::{Mark, Reached};
