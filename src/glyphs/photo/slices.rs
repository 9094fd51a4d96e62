//! The slices of a volume are smoothed like photos, but all cut at one level.

use serde::{Deserialize, Serialize};

use super::smooth::smoothed;
use crate::glyphs::grid::{Format, Grid};
use crate::glyphs::plane::{Plane, quantile, weighted_quantile};
use crate::glyphs::runs::Runs;
use crate::glyphs::sample::Kind;

/// In standard deviations. Noise passes it once in a thousand million voxels.
const LEAST_RISE: f32 = 6.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(in crate::glyphs) struct SliceCut {
    /// In the picture's own values.
    pub(super) level: f64,
    pub(super) is_high: bool,
    pub(super) blurs: u8,
}

impl SliceCut {
    /// A byte for each pixel, which is 1 for ink.
    pub fn mask(&self, grid: &Grid) -> Grid<'static> {
        let (mut plane, _, scaling) = smoothed(grid);
        (1..self.blurs).for_each(|_| plane.blur());
        let (level, sign) =
            (((self.level - scaling.median) * scaling.unit) as f32, if self.is_high { 1.0 } else { -1.0 });
        let mask: Vec<u8> = plane.values.iter().map(|&value| u8::from(sign * (value - level) > 0.0)).collect();
        Grid::new(mask.into(), (grid.width, grid.height), grid.width, Format::Samples(Kind::U8))
            .expect("it is of the same size")
    }
}

/// How far above the paper to cut: at half of the height of the fainter objects.
pub(super) fn rise(shapes: &Runs, contrast: &Plane, noise: f32) -> f32 {
    let mut sums = vec![(0.0, 0.0); shapes.shape_count()];
    for run in &shapes.all {
        let (sum, area) = &mut sums[run.shape as usize];
        *sum += contrast.sum(run);
        *area += run.len() as f32;
    }
    let height = weighted_quantile(sums.into_iter().map(|(sum, area)| (sum / area, area)), 0.25);
    (height / 2.0).max(LEAST_RISE * noise)
}

/// The median value of the pixels that do not stand out.
pub(super) fn paper(grid: &Grid, contrast: &Plane, noise: f32) -> f64 {
    let values = contrast
        .samples()
        .filter(|&(x, y)| contrast.at(x, y) < LEAST_RISE * noise)
        .map(|(x, y)| grid.spread(y, x..x + 1));
    let values: Vec<f64> = values.filter(|spread| spread.count > 0).map(|spread| spread.sum).collect();
    // About one of them, so that a large offset loses no digits.
    let first = values.first().copied().unwrap_or(0.0);
    first + f64::from(quantile(&mut values.iter().map(|value| (value - first) as f32).collect::<Vec<_>>(), 0.5))
}
