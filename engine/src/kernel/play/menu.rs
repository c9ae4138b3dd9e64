//! The legal moves of one decision.

use std::ops::Range;

use super::{Arg, Move};
use crate::kernel::rules::{ActionId, Cell, EntityId, Player, ZoneId, bits};
use crate::kernel::state::State;

/// Moves that differ only in one card are kept as one line, and lines may share their lists of cards or
/// point to whole zones. A bot that wants one move at random then never pays for spelling out the rest.
/// So it can only be read beside the state that it was made in.
pub struct Menu {
    lines: Vec<Line>,
    /// What lines refer to.
    moves: Vec<Move>,
    pub targets: Vec<EntityId>,
    cells: Vec<Cell>,
    count: u32,
}

impl Default for Menu {
    #[cold]
    fn default() -> Self {
        let (moves, targets, cells) = Default::default();
        Self { lines: Vec::with_capacity(32), moves, targets, cells, count: 0 }
    }
}

#[derive(Clone, Copy)]
struct Line {
    /// The index in the menu of its first move.
    first: u32,
    base: Base,
    varies: Varies,
    targets: Targets,
}

/// What the moves of a line have in common.
#[derive(Clone, Copy)]
pub enum Base {
    Bare(ActionId),
    /// With its first argument.
    By(ActionId, EntityId),
    Kept(u16),
}

/// Where a line's card goes in its moves.
#[derive(Clone, Copy)]
pub enum Varies {
    Nothing,
    Aim,
    Argument(u8),
}

/// The cards of a line.
#[derive(Clone, Copy)]
pub enum Targets {
    /// From this place in [`Menu::targets`] on.
    Listed(u32),
    /// Likewise for a line of cells.
    Cells(u32),
    /// All in some of the first 16 zones, for some players, player by player. Both are bits.
    Held { zones: u16, players: u8 },
}

impl Menu {
    #[inline(always)]
    pub fn clear(&mut self) {
        self.lines.clear();
        self.moves.clear();
        self.targets.clear();
        self.cells.clear();
        self.count = 0;
    }

    #[inline(always)]
    pub fn count(&self) -> usize {
        self.count as usize
    }

    /// Past 65,535 of these a menu is wrong, but by then it is refused for its size.
    #[inline]
    pub fn keep(&mut self, base: Move) -> Base {
        self.moves.push(base);
        Base::Kept((self.moves.len() - 1) as u16)
    }

    #[inline]
    pub fn push(&mut self, legal: Move) {
        let base = self.keep(legal);
        self.push_one(base);
    }

    #[inline(always)]
    pub fn push_one(&mut self, base: Base) {
        self.push_each(base, Varies::Nothing, Targets::Listed(0), 1);
    }

    /// Adds a move for each of so many cards.
    #[inline(always)]
    pub fn push_each(&mut self, base: Base, varies: Varies, targets: Targets, count: usize) {
        let first = self.count;
        self.count += count as u32;
        self.lines.push(Line { first, base, varies, targets });
    }

    /// The same for a stretch of [`Menu::targets`].
    #[inline(always)]
    pub fn push_listed(&mut self, base: Base, varies: Varies, targets: Range<usize>) {
        self.push_each(
            base,
            varies,
            Targets::Listed(targets.start as u32),
            targets.end - targets.start,
        );
    }

    /// Adds a move for each of the cards whose bits are set, with that as one of its arguments.
    #[inline]
    pub fn push_some(&mut self, base: Move, argument: usize, cards: &[EntityId], these: u64) {
        if these != 0 {
            let (base, start) = (self.keep(base), self.targets.len());
            bits(these).for_each(|index| self.targets.push(cards[usize::from(index)]));
            self.push_listed(base, Varies::Argument(argument as u8), start..self.targets.len());
        }
    }

    /// The same for cells.
    #[inline]
    pub fn push_cells(&mut self, base: Move, argument: usize, cells: &[Cell], these: u64) {
        if these != 0 {
            let (base, start) = (self.keep(base), self.cells.len());
            bits(these).for_each(|index| self.cells.push(cells[usize::from(index)]));
            let (varies, count) = (Varies::Argument(argument as u8), self.cells.len() - start);
            self.push_each(base, varies, Targets::Cells(start as u32), count);
        }
    }

    #[inline(always)]
    pub fn get(&self, state: &State, index: usize) -> Move {
        const FEW: usize = 12;
        // A line with no cards starts where the next does, so the last one to start in time is it.
        let has_started = |line: &Line| line.first <= index as u32;
        let line = match &self.lines[..] {
            few if few.len() <= FEW => {
                few.iter().rfind(|line| has_started(line)).unwrap_or_else(|| &few[0])
            }
            many => &many[many.partition_point(has_started) - 1],
        };
        let mut legal = match line.base {
            Base::Bare(action) => Move::bare(action),
            Base::By(action, card) => Move::bare(action).by(card),
            Base::Kept(place) => self.moves[usize::from(place)],
        };
        let target = || self.target(state, line.targets, index - line.first as usize);
        match line.varies {
            Varies::Nothing => {}
            Varies::Aim => legal.aim.target = target().entity(),
            Varies::Argument(index) => legal.args[usize::from(index)] = target(),
        }
        legal
    }

    fn target(&self, state: &State, targets: Targets, mut index: usize) -> Arg {
        match targets {
            Targets::Listed(first) => Arg::Entity(self.targets[first as usize + index]),
            Targets::Cells(first) => Arg::Cell(self.cells[first as usize + index]),
            Targets::Held { zones, players } => {
                for player in bits(players.into()).map(Player) {
                    for zone in bits(zones.into()).map(ZoneId) {
                        let cards = state.held(zone, player);
                        match cards.get(index) {
                            Some(&card) => return Arg::Entity(card),
                            None => index -= cards.len(),
                        }
                    }
                }
                unreachable!("the state is the one that the menu was made in")
            }
        }
    }

    pub fn spelled_out(&self, state: &State) -> Vec<Move> {
        (0..self.count()).map(|index| self.get(state, index)).collect()
    }
}
