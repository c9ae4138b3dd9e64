//! What drawings are made into.

mod pages;
mod pdf;
mod png;
mod record;
mod tabletop;

pub use pages::{Duplex, Pages};
pub use pdf::pdf;
pub use png::png;
pub use record::Record;
pub use tabletop::tabletop;
