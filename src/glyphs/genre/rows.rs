//! The few rows of a picture by which its kind is judged.

use crate::glyphs::grid::Grid;
use crate::glyphs::sample::{Kind, Spread};

const MOST_ROWS: usize = 48;

pub(super) struct Rows {
    /// Rows that are not of one value, each between the one above and the one below.
    pub with_neighbours: Vec<[Vec<f64>; 3]>,
    /// The median of the border.
    pub paper: f64,
    /// The standard deviation of the noise, from the median step between pixels.
    pub noise: f64,
}

fn read(grid: &Grid, y: usize) -> Vec<f64> {
    let mut row = Vec::new();
    grid.read(y, &mut row);
    row
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.filter(|value| value.is_finite()).collect();
    let middle = values.len() / 2;
    if values.is_empty() { 0.0 } else { *values.select_nth_unstable_by(middle, f64::total_cmp).1 }
}

impl Rows {
    pub fn of(grid: &Grid, kind: Kind) -> Self {
        let is_varied = |&y: &usize| grid.row(y)[kind.bytes()..] != grid.row(y)[..grid.row(y).len() - kind.bytes()];
        let mut chosen: Vec<usize> = (0..grid.height).filter(is_varied).collect();
        if chosen.is_empty() {
            chosen.extend(0..grid.height);
        }
        let last = grid.height - 1;
        let with_neighbours: Vec<_> = (chosen.iter().step_by(chosen.len().div_ceil(MOST_ROWS)))
            .map(|&y| [y.saturating_sub(1), y, last.min(y + 1)].map(|y| read(grid, y)))
            .collect();
        let rows = || with_neighbours.iter().map(|[_, row, _]| row);
        let ends =
            [0, last].into_iter().flat_map(|y| read(grid, y).into_iter().step_by(grid.width.div_ceil(MOST_ROWS)));
        let paper = median(ends.chain(rows().flat_map(|row| [row[0], row[grid.width - 1]])));
        // For normal noise, the median step is 0.95 of a standard deviation.
        let noise =
            median(rows().flat_map(|row| row.windows(2).step_by(3).map(|pair| (pair[1] - pair[0]).abs()))) / 0.95;
        Self { with_neighbours, paper, noise }
    }

    pub fn values(&self) -> impl Iterator<Item = f64> {
        self.with_neighbours.iter().flat_map(|[_, row, _]| row).copied()
    }
}

/// Halfway between the mean value of the border and that of the whole, both from some of the rows.
pub(super) fn mean_of_border_and_area(grid: &Grid) -> f64 {
    let (width, height) = (grid.width, grid.height);
    let rows = (0..height).step_by(height.div_ceil(MOST_ROWS));
    let mean = |spreads: &mut dyn Iterator<Item = Spread>| {
        let all = spreads.fold(Spread::NONE, Spread::with);
        all.sum / all.count.max(1) as f64
    };
    let ends = mean(&mut [0, height - 1].into_iter().map(|y| grid.spread(y, 0..width)));
    let sides = mean(&mut rows.clone().flat_map(|y| [0, width - 1].map(|x| grid.spread(y, x..x + 1))));
    (ends + sides) / 4.0 + mean(&mut rows.map(|y| grid.spread(y, 0..width))) / 2.0
}
