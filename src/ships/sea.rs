//! The rules of a game, and every way that a ship can lie under them.

use super::cell::LONGEST_SIDE;
use super::line_tables::LineTables;
use super::shape::Shape;
use super::{Cell, Fleet, Mistake};

/// The rules that a game is played by.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Rules {
    /// The ships.
    pub fleet: Fleet,
    /// Width and height, each at most 26. By default a picture's own size, and otherwise the fleet's usual one.
    pub size: Option<(usize, usize)>,
    /// Whether ships may touch, by a side or a corner.
    pub touching: bool,
    /// Whether a sinking is announced.
    pub announced: bool,
    /// Whether every hit tells the ship's length. A log may tell it in any case.
    pub named: bool,
}

impl Default for Rules {
    fn default() -> Self {
        Self::new(Fleet::default())
    }
}

impl Rules {
    /// The usual rules for a fleet: ships may touch, except those of `russian` and `sea-battle`, and sinkings are
    /// announced, except those of `tetrominoes`.
    pub fn new(fleet: Fleet) -> Self {
        Self { size: None, touching: fleet.usually_touching, announced: fleet.usually_announced, named: false, fleet }
    }
}

/// A cell's number in reading order.
pub(super) type Spot = u16;

#[derive(Debug)]
pub(super) struct Placement {
    /// Among the sea's placements.
    pub index: usize,
    pub kind: usize,
    /// Ascending.
    pub cells: Box<[Spot]>,
    /// The cells around it, if ships may not touch.
    pub halo: Box<[Spot]>,
}

impl Placement {
    /// Where no other ship may be.
    pub fn footprint(&self) -> impl Iterator<Item = usize> {
        self.cells.iter().chain(&self.halo).map(|&spot| spot.into())
    }
}

#[derive(Debug)]
pub(super) struct Sea {
    pub rules: Rules,
    pub width: usize,
    pub height: usize,
    pub placements: Vec<Placement>,
    pub line_tables: LineTables,
}

impl Sea {
    pub fn new(rules: &Rules) -> Result<Self, Mistake> {
        let (width, height) = rules.size.unwrap_or(rules.fleet.usual_size);
        if ![width, height].iter().all(|side| (1..=LONGEST_SIDE).contains(side)) {
            return Err(Mistake::Size(width, height));
        }
        let mut sea =
            Self { rules: rules.clone(), width, height, placements: Vec::new(), line_tables: LineTables::default() };
        for (kind, (shape, _)) in rules.fleet.kinds.iter().enumerate() {
            for turned in shape.rotations() {
                for top in 0..(height + 1).saturating_sub(turned.height()) {
                    for left in 0..(width + 1).saturating_sub(turned.width()) {
                        sea.placements.push(sea.placement(kind, &turned, top, left));
                    }
                }
            }
        }
        Ok(sea)
    }

    fn placement(&self, kind: usize, shape: &Shape, top: usize, left: usize) -> Placement {
        let cells = || shape.cells().iter().map(|(row, col)| (top + row, left + col));
        let spot = |(row, col): (usize, usize)| self.spot(Cell { row, col });
        let around = |(row, col): (usize, usize)| {
            (0..9).map(move |at| ((row + at / 3).wrapping_sub(1), (col + at % 3).wrapping_sub(1)))
        };
        let mut halo: Vec<Spot> = cells().filter(|_| !self.rules.touching).flat_map(around).filter_map(spot).collect();
        let cells: Box<[Spot]> = cells().filter_map(spot).collect();
        halo.sort_unstable();
        halo.dedup();
        halo.retain(|spot| cells.binary_search(spot).is_err());
        Placement { index: self.placements.len(), kind, cells, halo: halo.into() }
    }

    pub fn area(&self) -> usize {
        self.width * self.height
    }

    pub fn spot(&self, cell: Cell) -> Option<Spot> {
        (cell.row < self.height && cell.col < self.width).then(|| (cell.row * self.width + cell.col) as Spot)
    }

    pub fn cell(&self, spot: Spot) -> Cell {
        Cell { row: usize::from(spot) / self.width, col: usize::from(spot) % self.width }
    }

    pub fn is_on_border(&self, cell: Cell) -> bool {
        [0, self.height - 1].contains(&cell.row) || [0, self.width - 1].contains(&cell.col)
    }

    pub fn ships(&self) -> usize {
        self.rules.fleet.kinds.iter().map(|&(_, copies)| usize::from(copies)).sum()
    }

    pub fn copies(&self) -> Vec<u8> {
        self.rules.fleet.kinds.iter().map(|&(_, copies)| copies).collect()
    }

    /// A kind of ship's number of cells.
    pub fn size(&self, kind: usize) -> usize {
        self.rules.fleet.kinds[kind].0.cells().len()
    }

    pub fn last_cell(&self) -> Cell {
        Cell { row: self.height - 1, col: self.width - 1 }
    }

    /// What a cell must be, for an error.
    pub fn cells_expected(&self) -> String {
        format!("a cell from A1 to {}", self.last_cell())
    }

    pub fn does_not_fit(&self) -> Mistake {
        Mistake::DoesNotFit { width: self.width, height: self.height, touching: self.rules.touching }
    }
}
