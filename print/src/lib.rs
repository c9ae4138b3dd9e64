//! Draws Cardwright's cards, and sets them out as a PDF, as pictures, or for Tabletop Simulator.
//!
//! A [`Press`] draws each [`Card`] as SVG, by its default face or a pack's template. Every output is
//! made from those drawings.

#![warn(missing_docs)]

mod card;
mod design;
mod error;
mod fonts;
mod output;
mod press;
mod size;
mod svg;
mod threads;
mod typeset;

pub use card::{Card, Drawing, Pile};
pub use error::{Error, Result};
pub use output::{Duplex, Pages, Record, pdf, png, tabletop};
pub use press::{Press, Sources};
pub use size::Size;
