//! The cells of a game's grid, and for a small one its sets of cells as bits.

use super::Cell;

#[derive(Default)]
pub struct Grid {
    /// From p2's back row to p1's; none if there is no grid.
    pub cells: Vec<Cell>,
    columns: i32,
    first_row: i32,
    /// For each cell, the cells that are nearer to it than 0 steps, than 1, and so on up to all.
    discs: Vec<Vec<u64>>,
}

impl Grid {
    pub fn new(cells: Vec<Cell>) -> Self {
        let discs_around = |from: &Cell| {
            let farthest = cells.iter().map(|cell| from.distance(*cell)).max().unwrap_or(0);
            let nearer_than = |steps| {
                let is_nearer = |cell: &Cell| u64::from(from.distance(*cell) < steps);
                cells.iter().rev().fold(0, |disc, cell| disc << 1 | is_nearer(cell))
            };
            (0..=farthest + 1).map(nearer_than).collect()
        };
        Self {
            columns: cells.last().map_or(0, |last| last.x.into()),
            first_row: cells.first().map_or(0, |first| first.row()),
            discs: cells.iter().filter(|_| cells.len() <= 64).map(discs_around).collect(),
            cells,
        }
    }

    /// Whether all its cells fit in the bits of a word.
    #[inline(always)]
    pub fn is_small(&self) -> bool {
        !self.discs.is_empty()
    }

    /// The place among the cells of one that is on the grid.
    #[inline(always)]
    pub fn index(&self, cell: Cell) -> usize {
        ((cell.row() - self.first_row) * self.columns + i32::from(cell.x) - 1) as usize
    }

    /// The cells from `least` to `most` steps away from this one, if it is on a small grid.
    #[inline(always)]
    pub fn ring(&self, from: Cell, least: i64, most: i64) -> Option<u64> {
        let index = self.index(from);
        let discs = self.discs.get(index).filter(|_| self.cells[index] == from)?;
        let nearer_than = |steps: i64| discs[(steps.max(0) as usize).min(discs.len() - 1)];
        Some(nearer_than(most + 1) & !nearer_than(least))
    }
}
