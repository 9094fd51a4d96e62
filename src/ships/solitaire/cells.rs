//! Sets of cells that can be read by rows or by columns, a line at a time.

use std::fmt;

use crate::bits::members;
use crate::ships::Cell;
use crate::ships::cell::LONGEST_SIDE;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Axis {
    Across,
    Down,
}

impl Axis {
    pub const BOTH: [Self; 2] = [Self::Across, Self::Down];

    pub fn other(self) -> Self {
        if self == Self::Across { Self::Down } else { Self::Across }
    }
}

/// A row or a column. Some of its cells are the bits of a `u32`, from the left or the top.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Line {
    pub axis: Axis,
    pub index: usize,
}

impl Line {
    /// The line through a cell, and the cell's place in it.
    pub fn through(cell: Cell, axis: Axis) -> (Self, usize) {
        match axis {
            Axis::Across => (Self { axis, index: cell.row }, cell.col),
            Axis::Down => (Self { axis, index: cell.col }, cell.row),
        }
    }

    pub fn cell(self, at: usize) -> Cell {
        match self.axis {
            Axis::Across => Cell { row: self.index, col: at },
            Axis::Down => Cell { row: at, col: self.index },
        }
    }

    pub fn cells(self, bits: u32) -> impl Iterator<Item = Cell> {
        members(bits).map(move |at| self.cell(at))
    }

    /// The lines on either side. One that is off the board is empty in every set.
    pub fn neighbours(self) -> [Self; 2] {
        [self.index.wrapping_sub(1), self.index + 1].map(|index| Self { index, ..self })
    }
}

/// `row 3` or `column C`.
impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.axis {
            Axis::Across => write!(f, "row {}", self.index + 1),
            Axis::Down => write!(f, "column {}", char::from(b'A' + self.index as u8)),
        }
    }
}

/// A value for each line. It has room for those just off the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct ByLine<T>([[T; 32]; 2]);

const _: () = assert!(LONGEST_SIDE + 2 <= 32);

impl<T: Copy> ByLine<T> {
    pub fn filled(value: T) -> Self {
        Self([[value; 32]; 2])
    }
}

impl<T> std::ops::Index<Line> for ByLine<T> {
    type Output = T;

    #[inline]
    fn index(&self, line: Line) -> &T {
        &self.0[line.axis as usize][line.index % 32]
    }
}

impl<T> std::ops::IndexMut<Line> for ByLine<T> {
    #[inline]
    fn index_mut(&mut self, line: Line) -> &mut T {
        &mut self.0[line.axis as usize][line.index % 32]
    }
}

/// Each cell is held twice: in its row and in its column.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Cells(ByLine<u32>);

impl Cells {
    #[inline]
    pub fn of(&self, line: Line) -> u32 {
        self.0[line]
    }

    /// In either of the lines beside this one.
    #[inline]
    pub fn beside(&self, line: Line) -> u32 {
        let [before, after] = line.neighbours();
        self.of(before) | self.of(after)
    }

    pub fn has(&self, cell: Cell) -> bool {
        let (row, col) = Line::through(cell, Axis::Across);
        self.of(row) >> (col % 32) & 1 == 1
    }

    #[inline]
    pub fn add(&mut self, line: Line, bits: u32) {
        self.flip(line, bits & !self.of(line));
    }

    #[inline]
    pub fn remove(&mut self, line: Line, bits: u32) {
        self.flip(line, bits & self.of(line));
    }

    pub fn insert(&mut self, cell: Cell) {
        self.add(Line::through(cell, Axis::Across).0, 1 << cell.col);
    }

    #[inline]
    fn flip(&mut self, line: Line, bits: u32) {
        self.0[line] ^= bits;
        members(bits).for_each(|index| self.0[Line { axis: line.axis.other(), index }] ^= 1 << line.index);
    }

    /// In reading order.
    pub fn iter(&self) -> impl Iterator<Item = Cell> {
        let rows = (0..LONGEST_SIDE).map(|index| Line { axis: Axis::Across, index });
        rows.flat_map(|row| row.cells(self.of(row)))
    }

    pub fn is_empty(&self) -> bool {
        self.0.0[0] == [0; 32]
    }
}

/// Where one ship lies. A ship of one cell lies across.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Placement {
    pub line: Line,
    pub start: usize,
    pub length: usize,
}

impl Placement {
    #[inline]
    pub fn bits(self) -> u32 {
        ((1 << self.length) - 1) << self.start
    }

    /// With one more cell at each end.
    #[inline]
    pub fn reach(self) -> u32 {
        widened(self.bits())
    }

    pub fn covers(self, cell: Cell) -> bool {
        let (line, at) = Line::through(cell, self.line.axis);
        line == self.line && self.bits() >> at & 1 == 1
    }

    /// Whether the cell is beside it, by a side or a corner.
    pub fn touches(self, cell: Cell) -> bool {
        let (line, at) = Line::through(cell, self.line.axis);
        line.index.abs_diff(self.line.index) <= 1 && self.reach() >> at & 1 == 1 && !self.covers(cell)
    }
}

/// `B2-B5`, or `B2`.
impl fmt::Display for Placement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.line.cell(self.start))?;
        if self.length > 1 { write!(f, "-{}", self.line.cell(self.start + self.length - 1)) } else { Ok(()) }
    }
}

#[inline]
pub(super) fn widened(bits: u32) -> u32 {
    bits << 1 | bits | bits >> 1
}

/// The places from which `length` bits in a row are set.
#[inline]
pub(super) fn runs(bits: u32, length: usize) -> u32 {
    (0..length).fold(u32::MAX, |starts, step| starts & bits >> step)
}

/// The cells of every ship of `length` that has one of these starts.
#[inline]
pub(super) fn covered(starts: u32, length: usize) -> u32 {
    (0..length).fold(0, |cells, step| cells | starts << step)
}

/// The starts from which a ship of `length` lies on the place `at`.
#[inline]
pub(super) fn starts_over(at: usize, length: usize) -> u32 {
    let up_to = (2 << at) - 1;
    up_to & !(up_to >> length)
}

/// The cells at the four corners of one, as far as they have a row and a column.
pub(super) fn corners(cell: Cell) -> impl Iterator<Item = Cell> {
    let steps = [(-1, -1), (-1, 1), (1, -1), (1, 1)].into_iter();
    steps.filter_map(move |(down, right)| {
        Some(Cell { row: cell.row.checked_add_signed(down)?, col: cell.col.checked_add_signed(right)? })
    })
}
