use std::collections::{BTreeMap, BTreeSet};
use std::str::FromStr;

use super::cell::LONGEST_SIDE;
use super::order;
use super::shape::Shape;
use super::{Cell, Error, Mistake};

pub(super) const MOST_SHIPS: usize = 64;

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
    pub(super) fn new(shapes: impl IntoIterator<Item = Shape>) -> Self {
        let mut copies = BTreeMap::<Shape, u8>::new();
        for shape in shapes {
            *copies.entry(shape.rotations().remove(0)).or_default() += 1;
        }
        let mut kinds: Vec<_> = copies.into_iter().collect();
        order::sort_by_key(&mut kinds, |(shape, _)| std::cmp::Reverse(shape.cells().len()));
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
    pub(crate) fn shaped(ships: impl IntoIterator<Item = impl IntoIterator<Item = Cell>>) -> Result<Self, Mistake> {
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

    /// The ships' lengths, the longest first, unless one is not straight.
    pub fn lengths(&self) -> Option<Vec<usize>> {
        self.kinds.iter().all(|(shape, _)| shape.is_straight()).then(|| self.ships().map(|ship| ship.len()).collect())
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

/// Removes the first cell and all that are joined to it through their sides. That cell comes first.
pub(super) fn take_ship(cells: &mut BTreeSet<(usize, usize)>) -> Option<Vec<(usize, usize)>> {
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

pub(super) fn fits_a_board(shape: &Shape) -> bool {
    shape.height().max(shape.width()) <= LONGEST_SIDE
}
