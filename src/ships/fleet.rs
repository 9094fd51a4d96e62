use std::collections::{BTreeMap, BTreeSet};
use std::str::FromStr;

use super::cell::LONGEST_SIDE;
use super::shape::Shape;
use super::{Cell, Error, Mistake};
use crate::text::{InputError, Line, Lines, Text, is_blank};

const MOST_SHIPS: usize = 64;

/// The ships to be found. They may be turned but never mirrored, and equal ships are not told apart.
///
/// Parses from `classic` (5,4,3,3,2), `russian` (4,3,3,2,2,2,1,1,1,1), `tetrominoes`, `sea-battle-8`,
/// `sea-battle-9`, `sploosh-kaboom` or a list of lengths.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Fleet {
    /// Each kind of ship and how many there are, largest first.
    pub(super) kinds: Vec<(Shape, u8)>,
    /// The rules that a named fleet is usually played by.
    pub(super) usually_touching: bool,
    pub(super) usually_announced: bool,
    pub(super) usual_size: (usize, usize),
}

impl Fleet {
    fn new(shapes: impl IntoIterator<Item = Shape>) -> Self {
        let mut copies = BTreeMap::<Shape, u8>::new();
        for shape in shapes {
            *copies.entry(shape.rotations().remove(0)).or_default() += 1;
        }
        let mut kinds: Vec<_> = copies.into_iter().collect();
        kinds.sort_by_key(|(shape, _)| std::cmp::Reverse(shape.cells().len()));
        Self { kinds, usually_touching: true, usually_announced: true, usual_size: (10, 10) }
    }

    /// Straight ships of these lengths.
    ///
    /// # Errors
    /// If there are not 1 to 64 ships, or a length is not 1 to 26.
    pub fn straight(lengths: impl IntoIterator<Item = usize>) -> Result<Self, Mistake> {
        let ship = |length: usize| (0..length.min(LONGEST_SIDE + 1)).map(|col| Cell { row: 0, col });
        Self::shaped(lengths.into_iter().map(ship))
    }

    /// Ships of any shapes, each given by its cells, wherever those lie.
    ///
    /// # Errors
    /// If there are not 1 to 64 ships, or one is empty, in pieces or longer than 26 cells.
    pub fn shaped(ships: impl IntoIterator<Item = impl IntoIterator<Item = Cell>>) -> Result<Self, Mistake> {
        let mut shapes = Vec::new();
        for (index, ship) in ships.into_iter().enumerate() {
            let mut cells: BTreeSet<_> = ship.into_iter().map(|cell| (cell.row, cell.col)).collect();
            match take_ship(&mut cells).map(Shape::new) {
                Some(shape) if cells.is_empty() && fits_a_board(&shape) => shapes.push(shape),
                _ => return Err(Mistake::Ship(index)),
            }
        }
        if (1..=MOST_SHIPS).contains(&shapes.len()) {
            Ok(Self::new(shapes))
        } else {
            Err(Mistake::ShipCount(shapes.len()))
        }
    }

    /// Each ship's cells, pushed against the top and the left; the largest ship first.
    pub fn ships(&self) -> impl Iterator<Item = Vec<Cell>> {
        let cells = |shape: &Shape| shape.cells().iter().map(|&(row, col)| Cell { row, col }).collect::<Vec<_>>();
        self.kinds.iter().flat_map(move |(shape, copies)| std::iter::repeat_n(cells(shape), usize::from(*copies)))
    }

    /// Reads drawn ships: `x` or `#` is a cell, and `.`, `o` or a space is water. Cells that share a side are one
    /// ship, so ships may stand side by side or between blank lines.
    ///
    /// # Errors
    /// If there is anything else, no ship, more than 64, or one that is longer than 26 cells.
    pub fn read(text: &Text) -> Result<Self, InputError> {
        let mut lines = text.lines();
        let first = lines.clone().require(|| "ships drawn with `x`")?;
        let mut drawn = BTreeMap::<(usize, usize), (Line, &str)>::new();
        let mut drawing = Drawing::default();
        while let Some(line) = lines.next()? {
            if line.number > drawing.last_line {
                drawing = Drawing::starting(line, lines.clone())?;
            }
            let cells = line.text.char_indices().filter(|(_, c)| !drawing.is_spaced || !is_blank(*c));
            for (col, (at, c)) in cells.enumerate() {
                let part = &line.text[at..at + c.len_utf8()];
                match c {
                    'x' | 'X' | '#' if drawn.len() < LONGEST_SIDE * LONGEST_SIDE => {
                        _ = drawn.insert((line.number, col), (line, part))
                    }
                    'x' | 'X' | '#' => return Err(line.error(part, "a 677th cell", "a fleet that fits 26×26 cells")),
                    _ if ".oO".contains(c) || is_blank(c) => {}
                    _ => return Err(line.unexpected(part, "`x` for a ship's cell, or `.` for water")),
                }
            }
        }
        let (mut shapes, mut left): (Vec<Shape>, BTreeSet<_>) = (Vec::new(), drawn.keys().copied().collect());
        while let Some(cells) = take_ship(&mut left) {
            let (line, part) = drawn[&cells[0]];
            let shape = Shape::new(cells);
            if !fits_a_board(&shape) {
                return Err(line.error(part, "a ship that no board can hold", "one within 26×26 cells"));
            }
            if shapes.len() == MOST_SHIPS {
                return Err(line.error(part, "a 65th ship", "at most 64"));
            }
            shapes.push(shape);
        }
        if shapes.is_empty() {
            return Err(first.error(first.trimmed(), "only water", "ships drawn with `x`"));
        }
        Ok(Self::new(shapes))
    }

    pub(super) fn is_classic(&self) -> bool {
        let straight =
            |(shape, copies): &(Shape, u8)| (shape.height().min(shape.width()), shape.cells().len(), *copies);
        self.kinds.iter().map(straight).eq([(1, 5, 1), (1, 4, 1), (1, 3, 2), (1, 2, 1)])
    }

    /// The number of cells in all the ships.
    pub fn cells(&self) -> usize {
        self.kinds.iter().map(|(shape, copies)| shape.cells().len() * usize::from(*copies)).sum()
    }
}

impl FromStr for Fleet {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match &text.trim().to_ascii_lowercase()[..] {
            "classic" => Ok(Self::default()),
            "russian" => Ok(Self { usually_touching: false, .."4,3,3,2,2,2,1,1,1,1".parse()? }),
            "tetrominoes" => Ok(Self { usually_announced: false, ..Self::new(Shape::tetrominoes()) }),
            "sea-battle-8" => Ok(Self { usually_touching: false, usual_size: (8, 8), .."4,3,3,3,2,2,2".parse()? }),
            "sea-battle-9" => Ok(Self { usually_touching: false, usual_size: (9, 9), .."4,4,4,3,3,3,3,3".parse()? }),
            "sploosh-kaboom" => Ok(Self { usual_size: (8, 8), .."4,3,2".parse()? }),
            list => {
                let items = list.split([',', ' ']).filter(|item| !item.is_empty());
                let lengths: Option<Vec<usize>> = items.map(|item| item.parse().ok()).collect();
                let fleet = lengths.and_then(|lengths| Self::straight(lengths).ok());
                fleet.ok_or_else(|| Mistake::NotAFleet(text.to_owned()).into())
            }
        }
    }
}

/// The classic fleet.
impl Default for Fleet {
    fn default() -> Self {
        Self::straight([5, 4, 3, 3, 2]).expect("it is within the limits")
    }
}

/// Rows with no blank line between them.
#[derive(Default)]
struct Drawing {
    last_line: usize,
    /// Whether spaces only set the cells apart, and are no water. So it is where dots are the water and no row has two
    /// cells side by side. All rows are read alike, since one that has only ship cells could be read either way.
    is_spaced: bool,
}

impl Drawing {
    fn starting<'a>(first: Line<'a>, mut rest: Lines<'a>) -> Result<Self, InputError> {
        let mut has_dots = false;
        let mut has_neighbours = false;
        let mut line = first;
        loop {
            has_dots |= line.text.contains(['.', 'o', 'O']);
            has_neighbours |= line.tokens().any(|token| token.chars().count() > 1);
            match rest.next()? {
                Some(next) if next.number == line.number + 1 => line = next,
                _ => return Ok(Self { last_line: line.number, is_spaced: has_dots && !has_neighbours }),
            }
        }
    }
}

/// Removes the first cell and all that are joined to it through their sides. That cell comes first.
fn take_ship(cells: &mut BTreeSet<(usize, usize)>) -> Option<Vec<(usize, usize)>> {
    let mut ship = vec![cells.pop_first()?];
    let mut next = 0;
    while let Some(&(row, col)) = ship.get(next) {
        let beside = [(1, 0), (-1, 0), (0, 1), (0, -1)];
        let beside = beside.map(|(down, right)| (row.saturating_add_signed(down), col.saturating_add_signed(right)));
        ship.extend(beside.into_iter().filter(|cell| cells.remove(cell)));
        next += 1;
    }
    Some(ship)
}

fn fits_a_board(shape: &Shape) -> bool {
    shape.height().max(shape.width()) <= LONGEST_SIDE
}
