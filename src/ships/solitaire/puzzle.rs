//! What is printed: the fleet, the counts and the given cells.

use std::fmt;

use serde::{Serialize, Serializer};

use super::cells::{Axis, ByLine, Cells, Line, runs};
use crate::ships::Cell;

/// What a cell is known to hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mark {
    /// `.`
    Unknown,
    /// `o`
    Water,
    /// `x`: some part of a ship.
    Ship,
    /// `<`: a ship's left end.
    Left,
    /// `>`
    Right,
    /// `^`
    Top,
    /// `v`
    Bottom,
    /// `#`: a part of a ship that is not an end.
    Middle,
    /// `@`: a ship of one cell.
    Single,
}

impl Mark {
    const ALL: [Self; 9] = [
        Self::Unknown,
        Self::Water,
        Self::Ship,
        Self::Left,
        Self::Right,
        Self::Top,
        Self::Bottom,
        Self::Middle,
        Self::Single,
    ];

    /// How it is written.
    pub fn symbol(self) -> char {
        char::from(b".ox<>^v#@"[self as usize])
    }

    pub(super) fn from_symbol(symbol: char) -> Option<Self> {
        Self::ALL.into_iter().find(|mark| mark.symbol() == symbol.to_ascii_lowercase())
    }

    /// Whether it is any part of a ship.
    pub fn is_ship(self) -> bool {
        !matches!(self, Self::Unknown | Self::Water)
    }

    /// Whether it tells which part of a ship a cell is.
    pub(super) fn is_shape(self) -> bool {
        self.is_ship() && self != Self::Ship
    }

    /// The first end and the last of a ship that lies along `axis`.
    pub(super) fn ends(axis: Axis) -> [Self; 2] {
        if axis == Axis::Across { [Self::Left, Self::Right] } else { [Self::Top, Self::Bottom] }
    }
}

impl Serialize for Mark {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_char(self.symbol())
    }
}

/// A mark for each cell. Serialises as its rows, with no spaces.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    width: usize,
    marks: Vec<Mark>,
}

impl Grid {
    pub(super) fn new(width: usize, marks: Vec<Mark>) -> Self {
        Self { width, marks }
    }

    /// The ships that these cells make, in water.
    pub(super) fn solved((width, height): (usize, usize), ships: &Cells) -> Self {
        let mark = |cell: Cell| {
            let [across, down] = Axis::BOTH.map(|axis| {
                let (line, at) = Line::through(cell, axis);
                [ships.of(line) << 1 >> at & 1 == 1, ships.of(line) >> 1 >> at & 1 == 1]
            });
            match (across, down) {
                _ if !ships.has(cell) => Mark::Water,
                ([true, true], _) | (_, [true, true]) => Mark::Middle,
                ([false, true], _) => Mark::Left,
                ([true, false], _) => Mark::Right,
                (_, [false, true]) => Mark::Top,
                (_, [true, false]) => Mark::Bottom,
                _ => Mark::Single,
            }
        };
        Self { width, marks: (0..width * height).map(|at| mark(Cell { row: at / width, col: at % width })).collect() }
    }

    /// Its width and height.
    pub fn size(&self) -> (usize, usize) {
        (self.width, self.marks.len() / self.width)
    }

    /// From the top.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[Mark]> {
        self.marks.chunks(self.width)
    }

    /// In reading order.
    pub fn cells(&self) -> impl Iterator<Item = (Cell, Mark)> {
        self.marks.iter().enumerate().map(|(at, &mark)| (Cell { row: at / self.width, col: at % self.width }, mark))
    }

    /// With a mark for each unknown cell.
    #[must_use]
    pub fn filled(&self, mark_of: impl Fn(Cell) -> Mark) -> Self {
        Self::new(
            self.width,
            self.cells().map(|(cell, mark)| if mark == Mark::Unknown { mark_of(cell) } else { mark }).collect(),
        )
    }

    pub(super) fn mark(&self, cell: Cell) -> Mark {
        self.marks[cell.row * self.width + cell.col]
    }

    pub(super) fn set(&mut self, cell: Cell, mark: Mark) {
        self.marks[cell.row * self.width + cell.col] = mark;
    }
}

impl Serialize for Grid {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.rows().map(|row| row.iter().map(|mark| mark.symbol()).collect::<String>()))
    }
}

/// The ships of one length.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Kind {
    pub length: usize,
    pub copies: usize,
}

/// The fleet of a puzzle that names none.
pub(super) const USUAL_FLEET: [usize; 10] = [4, 3, 3, 2, 2, 2, 1, 1, 1, 1];

/// A puzzle, perhaps partly solved. Displays as it is read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    /// The longest first.
    pub(super) kinds: Vec<Kind>,
    pub(super) counts: ByLine<Option<u8>>,
    pub(super) grid: Grid,
}

impl Puzzle {
    pub(super) fn new(lengths: &[usize], counts: ByLine<Option<u8>>, grid: Grid) -> Self {
        let mut lengths = lengths.to_vec();
        lengths.sort_unstable_by(|a, b| b.cmp(a));
        let kinds = lengths.chunk_by(|a, b| a == b).map(|ships| Kind { length: ships[0], copies: ships.len() });
        Self { kinds: kinds.collect(), counts, grid }
    }

    /// The ships' lengths, the longest first.
    pub fn fleet(&self) -> Vec<usize> {
        self.kinds.iter().flat_map(|kind| std::iter::repeat_n(kind.length, kind.copies)).collect()
    }

    /// The cells that are given.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The number of ship cells in each row, where it is given.
    pub fn row_counts(&self) -> Vec<Option<u8>> {
        self.lines_along(Axis::Across).map(|line| self.counts[line]).collect()
    }

    /// The same for each column.
    pub fn column_counts(&self) -> Vec<Option<u8>> {
        self.lines_along(Axis::Down).map(|line| self.counts[line]).collect()
    }

    /// The same fleet and counts, with other cells known, such as those of a solution.
    ///
    /// # Panics
    /// If `grid` is of another size.
    #[must_use]
    pub fn showing(&self, grid: Grid) -> Self {
        assert_eq!(grid.size(), self.grid.size());
        Self { kinds: self.kinds.clone(), counts: self.counts, grid }
    }

    pub(super) fn ship_cells(&self) -> usize {
        self.kinds.iter().map(|kind| kind.length * kind.copies).sum()
    }

    pub(super) fn lines_along(&self, axis: Axis) -> impl Iterator<Item = Line> + Clone + use<> {
        let (width, height) = self.grid.size();
        (0..if axis == Axis::Across { height } else { width }).map(move |index| Line { axis, index })
    }

    /// The rows, then the columns.
    pub(super) fn lines(&self) -> impl Iterator<Item = Line> + Clone + use<> {
        self.lines_along(Axis::Across).chain(self.lines_along(Axis::Down))
    }

    /// For each kind, the starts of the placements that agree with the given shapes. A line's may run off the board.
    pub(super) fn shapely_starts(&self) -> Vec<ByLine<u32>> {
        let mut by_mark = [ByLine::<u32>::default(); Mark::ALL.len()];
        let mut shapes = ByLine::<u32>::default();
        for (cell, mark) in self.grid.cells().filter(|(_, mark)| mark.is_shape()) {
            for (line, at) in Axis::BOTH.map(|axis| Line::through(cell, axis)) {
                by_mark[mark as usize][line] |= 1 << at;
                shapes[line] |= 1 << at;
            }
        }
        let starts_of = |kind: &Kind| {
            let mut starts = ByLine::default();
            for line in self.lines() {
                let may_be = |mark: Mark| !shapes[line] | by_mark[mark as usize][line];
                let [first, last] = Mark::ends(line.axis).map(may_be);
                starts[line] = match kind.length {
                    1 if line.axis == Axis::Down => 0,
                    1 => may_be(Mark::Single),
                    length => first & runs(may_be(Mark::Middle), length - 2) >> 1 & last >> (length - 1),
                };
            }
            starts
        };
        self.kinds.iter().map(starts_of).collect()
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let written = |count: Option<u8>| count.map_or("?".to_owned(), |count| count.to_string());
        if self.fleet() != USUAL_FLEET {
            writeln!(f, "fleet {}", self.fleet().iter().map(usize::to_string).collect::<Vec<_>>().join(","))?;
        }
        let columns: Vec<String> = self.column_counts().into_iter().map(written).collect();
        for (row, count) in self.grid.rows().zip(self.row_counts()) {
            row.iter()
                .zip(&columns)
                .try_for_each(|(mark, column)| write!(f, "{:>1$} ", mark.symbol(), column.len()))?;
            writeln!(f, "{}", written(count))?;
        }
        writeln!(f, "{}", columns.join(" "))
    }
}
