//! Where cards and cut marks lie on a page. All is in millimetres, from the top left.

use crate::error::{Error, Result};
use crate::size::Size;

/// What a printer is taken to leave blank at each edge.
const UNPRINTABLE: f32 = 3.0;
const MARK: f32 = 5.0;
/// Each arm of the cross at a corner between cards.
const CROSS: f32 = 1.0;

/// How a PDF's pages are set out.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Pages {
    /// The size of the paper.
    pub paper: Size,
    /// Whether to draw cut marks.
    pub marks: bool,
    /// How the printer turns a sheet over, to print its backs.
    pub duplex: Duplex,
    /// How far to move the backs to the right and down, for a printer whose two sides do not meet.
    pub back_offset: (f32, f32),
}

/// The edge about which a sheet is turned over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Duplex {
    /// Its long edge, as printers do by default.
    LongEdge,
    /// Its short edge.
    ShortEdge,
}

impl Pages {
    /// With cut marks, for turning about the long edge.
    pub fn new(paper: Size) -> Self {
        Self { paper, marks: true, duplex: Duplex::LongEdge, back_offset: (0.0, 0.0) }
    }

    /// Whether a sheet is turned top over bottom, so that its backs must be upside down.
    pub(super) fn is_tumbled(&self) -> bool {
        (self.duplex == Duplex::ShortEdge) == (self.paper.height >= self.paper.width)
    }
}

/// As many cards as fit, in the middle of the page.
pub struct Grid {
    paper: Size,
    /// A card with its bleed.
    pub cell: Size,
    bleed: f32,
    columns: usize,
    rows: usize,
}

pub type Point = (f32, f32);

impl Grid {
    pub fn new(paper: Size, card: Size, bleed: f32) -> Result<Self> {
        let (cell, usable) = (card.grown(bleed), paper.grown(-UNPRINTABLE));
        let (columns, rows) =
            ((usable.width / cell.width) as usize, (usable.height / cell.height) as usize);
        if columns * rows == 0 {
            return Err(Error(format!(
                "a card of {} by {} mm does not fit on paper of {} by {} mm",
                cell.width, cell.height, paper.width, paper.height
            )));
        }
        Ok(Self { paper, cell, bleed, columns, rows })
    }

    pub fn capacity(&self) -> usize {
        self.columns * self.rows
    }

    pub fn corner(&self, index: usize) -> Point {
        let first = |page: f32, cell: f32, count: usize| (page - cell * count as f32) / 2.0;
        (
            first(self.paper.width, self.cell.width, self.columns)
                + (index % self.columns) as f32 * self.cell.width,
            first(self.paper.height, self.cell.height, self.rows)
                + (index / self.columns) as f32 * self.cell.height,
        )
    }

    /// The place that lies behind a card's, when the sheet is turned about its upright edge.
    pub fn behind(&self, index: usize) -> usize {
        index - index % self.columns + (self.columns - 1 - index % self.columns)
    }

    /// Lines in the margins for every cut around so many cards, and crosses at their corners, since the
    /// first cuts take the margins away.
    pub fn marks(&self, cards: usize) -> Vec<[Point; 2]> {
        let (columns, rows) = (self.columns.min(cards), cards.div_ceil(self.columns));
        let cuts = |start: f32, cell: f32, count: usize| {
            let both = |index| {
                [
                    start + index as f32 * cell + self.bleed,
                    start + (index + 1) as f32 * cell - self.bleed,
                ]
            };
            let mut cuts: Vec<f32> = (0..count).flat_map(both).collect();
            cuts.dedup_by(|a, b| (*a - *b).abs() < 0.01);
            cuts
        };
        let (left, top) = self.corner(0);
        let (right, bottom) =
            (left + columns as f32 * self.cell.width, top + rows as f32 * self.cell.height);
        let (xs, ys) = (cuts(left, self.cell.width, columns), cuts(top, self.cell.height, rows));
        let mut marks = Vec::new();
        for &x in &xs {
            marks.extend([[(x, top - MARK), (x, top)], [(x, bottom), (x, bottom + MARK)]]);
            for &y in &ys {
                marks.extend([[(x - CROSS, y), (x + CROSS, y)], [(x, y - CROSS), (x, y + CROSS)]]);
            }
        }
        for &y in &ys {
            marks.extend([[(left - MARK, y), (left, y)], [(right, y), (right + MARK, y)]]);
        }
        marks
    }
}
