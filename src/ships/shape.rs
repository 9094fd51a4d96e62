//! A ship's outline, and its turns.

/// The seven one-sided tetrominoes, with `/` between rows.
const TETROMINOES: [&str; 7] = ["xx/xx", "xx./.xx", ".xx/xx.", "x../xxx", "..x/xxx", ".x./xxx", "xxxx"];

/// Cells as (row, column), in reading order, pushed against the top and the left.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Shape(Vec<(usize, usize)>);

impl Shape {
    pub fn new(mut cells: Vec<(usize, usize)>) -> Self {
        let top = cells.iter().map(|cell| cell.0).min().unwrap_or(0);
        let left = cells.iter().map(|cell| cell.1).min().unwrap_or(0);
        cells.iter_mut().for_each(|cell| *cell = (cell.0 - top, cell.1 - left));
        cells.sort_unstable();
        Self(cells)
    }

    pub fn tetrominoes() -> [Self; 7] {
        TETROMINOES.map(|picture| {
            let rows = picture.split('/').enumerate();
            Self::new(rows.flat_map(|(row, cells)| cells.match_indices('x').map(move |(col, _)| (row, col))).collect())
        })
    }

    pub fn cells(&self) -> &[(usize, usize)] {
        &self.0
    }

    pub fn height(&self) -> usize {
        self.0.last().map_or(0, |cell| cell.0 + 1)
    }

    pub fn width(&self) -> usize {
        self.0.iter().map(|cell| cell.1 + 1).max().unwrap_or(0)
    }

    pub fn is_straight(&self) -> bool {
        self.height().min(self.width()) == 1
    }

    /// The distinct quarter turns, in a fixed order. Ships are never mirrored.
    pub fn rotations(&self) -> Vec<Self> {
        let turn =
            |shape: &Self| Some(Self::new(shape.0.iter().map(|&(row, col)| (col, shape.height() - row)).collect()));
        let mut rotations: Vec<Self> = std::iter::successors(Some(self.clone()), turn).take(4).collect();
        super::order::sort_by(&mut rotations, Ord::cmp);
        rotations.dedup();
        rotations
    }
}
