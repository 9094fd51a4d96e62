//! A puzzle while it is being solved.

use super::cells::{Axis, Cells, Line, Placement, runs, widened};
use super::{Mark, Puzzle};
use crate::bits::members;
use crate::ships::Cell;

/// What is known so far. Any other cell is water.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Board {
    pub ships: Cells,
    pub unknown: Cells,
}

impl Board {
    pub fn given(puzzle: &Puzzle) -> Self {
        let mut board = Self::default();
        for (cell, mark) in puzzle.grid.cells() {
            match mark {
                Mark::Unknown => board.unknown.insert(cell),
                Mark::Water => {}
                _ => board.ships.insert(cell),
            }
        }
        board
    }

    /// Changes only cells that are unknown.
    #[inline]
    pub fn mark(&mut self, line: Line, bits: u32, is_ship: bool) {
        if is_ship {
            self.ships.add(line, bits & self.unknown.of(line));
        }
        self.unknown.remove(line, bits);
    }

    pub fn mark_cell(&mut self, cell: Cell, is_ship: bool) {
        self.mark(Line::through(cell, Axis::Across).0, 1 << cell.col, is_ship);
    }

    /// Marks a ship, and the water around it.
    pub fn lay(&mut self, ship: Placement) {
        self.mark(ship.line, ship.bits(), true);
        let [before, after] = ship.line.neighbours();
        [before, ship.line, after].into_iter().for_each(|line| self.mark(line, ship.reach(), false));
    }

    /// How many more ship cells a line needs, which is negative if it has too many.
    #[inline]
    pub fn lacking(&self, line: Line, count: u8) -> i32 {
        i32::from(count) - self.ships.of(line).count_ones() as i32
    }

    /// Those of `starts` from which a ship of `length` would lie on `usable` cells, touch no other ship cell, and not
    /// add more than `lacking` to its line.
    #[inline]
    pub fn fitting(&self, line: Line, mut starts: u32, length: usize, usable: u32, lacking: i32) -> u32 {
        let ships = self.ships.of(line);
        let clear = usable & !widened(self.ships.beside(line));
        starts &= runs(clear, length) & !(ships << 1) & !(ships >> length);
        if length as i32 > lacking {
            // It must then lie on some cells that are known.
            starts &= (0..length).fold(0, |over, step| over | (ships & usable) >> step);
            for start in members(starts) {
                let added = (Placement { line, start, length }.bits() & !ships).count_ones();
                starts &= !(u32::from(added as i32 > lacking) << start);
            }
        }
        starts
    }
}
