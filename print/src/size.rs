//! Sizes of cards and of paper.

use std::ops::RangeInclusive;

use crate::error::{Error, Result};

pub const POINTS_PER_MM: f32 = 72.0 / 25.4;

/// A width and a height, in millimetres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Size {
    pub(crate) width: f32,
    pub(crate) height: f32,
}

const CARDS: [(&str, f32, f32); 5] = [
    ("poker", 63.5, 88.9),
    ("bridge", 57.15, 88.9),
    ("mini", 44.45, 63.5),
    ("tarot", 69.85, 120.65),
    ("square", 63.5, 63.5),
];

const PAPERS: [(&str, f32, f32); 4] =
    [("a4", 210.0, 297.0), ("letter", 215.9, 279.4), ("a3", 297.0, 420.0), ("legal", 215.9, 355.6)];

impl Size {
    pub(crate) const POKER: Self = Self { width: CARDS[0].1, height: CARDS[0].2 };

    /// `poker`, `bridge`, `mini`, `tarot`, `square`, or millimetres as in `41x63`.
    ///
    /// # Errors
    /// If it is none of these.
    pub fn of_card(name: &str) -> Result<Self> {
        Self::find(name, &CARDS, 20.0..=250.0)
    }

    /// `a4`, `letter`, `a3`, `legal`, or millimetres as in `297x210`.
    ///
    /// # Errors
    /// If it is none of these.
    pub fn of_paper(name: &str) -> Result<Self> {
        Self::find(name, &PAPERS, 30.0..=2000.0)
    }

    fn find(name: &str, known: &[(&str, f32, f32)], sides: RangeInclusive<f32>) -> Result<Self> {
        let name = name.trim().to_lowercase();
        let named = known.iter().find(|(known, ..)| *known == name).map(|it| (it.1, it.2));
        let side = |text: &str| text.trim().parse().ok().filter(|side| sides.contains(side));
        let measured = || {
            let (width, height) = name.trim_end_matches("mm").split_once(['x', '×'])?;
            side(width).zip(side(height))
        };
        named.or_else(measured).map(|(width, height)| Self { width, height }).ok_or_else(|| {
            let names = known.iter().map(|(name, ..)| *name).collect::<Vec<_>>().join(", ");
            let (least, most) = (sides.start(), sides.end());
            Error(format!(
                "give one of {names}, or WIDTHxHEIGHT in millimetres, each from {least} to {most}"
            ))
        })
    }

    /// With so much more on every side.
    pub(crate) fn grown(self, by: f32) -> Self {
        Self { width: self.width + 2.0 * by, height: self.height + 2.0 * by }
    }
}
