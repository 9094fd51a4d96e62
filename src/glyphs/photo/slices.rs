//! The slices of a volume are smoothed like photos, but all cut at one height above the paper.

use serde::{Deserialize, Serialize};

use super::background;
use super::smooth::{BLURRED_NOISE, smoothed};
use crate::glyphs::grid::{Format, Grid};
use crate::glyphs::plane::{Plane, weighted_quantile};
use crate::glyphs::runs::Runs;
use crate::glyphs::sample::Kind;

/// In standard deviations. Noise passes it once in a thousand million voxels.
const LEAST_RISE: f64 = 6.0;
/// A blur leaves about this much more noise beside an edge, where it has fewer pixels to go by.
const NOISE_AT_EDGE: f32 = 1.5;
/// The light is uneven if one level for all gets more than this share of the samples' ink plainly wrong.
const MOST_WRONG: f32 = 0.05;

/// A slice that was taken as a photo by itself.
pub(super) struct Sample<'a> {
    pub grid: &'a Grid<'a>,
    pub contrast: Plane,
    pub shapes: Runs,
    /// In the contrast's units, of which a step of 1 in the slice's values makes `unit`.
    pub noise: f32,
    pub unit: f64,
    pub blurs: u8,
}

/// Its heights and levels are in the slices' own values.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(in crate::glyphs) struct SliceCut {
    pub is_high: bool,
    /// The paper's level, unless the light is uneven, and each slice's own background is subtracted.
    paper: Option<f64>,
    rise: f64,
    least_rise: f64,
    blurs: u8,
}

impl SliceCut {
    /// At half of the height of the fainter objects. There is at least one sample.
    pub(super) fn new(samples: &[Sample], is_high: bool) -> Self {
        let blurs = samples.iter().map(|sample| sample.blurs).min().expect("there is one");
        let clearest = samples.iter().filter(|sample| sample.blurs == blurs);
        let least_rise = LEAST_RISE * clearest.map(|sample| f64::from(sample.noise) / sample.unit).fold(0.0, f64::max);
        // As multiples of that, any values fit an `f32`.
        let heights = samples.iter().flat_map(|sample| sample.heights(least_rise));
        let rise = least_rise * f64::from((weighted_quantile(heights, 0.25) / 2.0).max(1.0));
        let paper = median(samples.iter().flat_map(Sample::paper_values).collect());
        let even = Self { is_high, paper, rise, least_rise, blurs };
        if even.suits(samples) { even } else { Self { paper: None, ..even } }
    }

    fn suits(&self, samples: &[Sample]) -> bool {
        let (mut wrong, mut ink) = (0.0, 0.0);
        for sample in samples {
            let (mask, rise) = (self.mask(sample.grid), (self.rise * sample.unit) as f32);
            for (y, row) in mask.rows().enumerate() {
                for (&is_ink, &contrast) in row.iter().zip(sample.contrast.row(y)) {
                    wrong += f32::from(if is_ink == 1 { contrast < rise / 2.0 } else { contrast > 1.5 * rise });
                    ink += f32::from(contrast > rise);
                }
            }
        }
        wrong <= MOST_WRONG * ink
    }

    /// A byte for each pixel, which is 1 for ink.
    pub fn mask(&self, grid: &Grid) -> Grid<'static> {
        let (mut plane, grain, scaling) = smoothed(grid);
        if self.paper.is_none() {
            background::subtract(&mut plane, Some(self.is_high), grain * BLURRED_NOISE);
        }
        (1..self.blurs).for_each(|_| plane.blur());
        let (paper, sign) = match self.paper {
            Some(paper) => (((paper - scaling.median) * scaling.unit) as f32, if self.is_high { 1.0 } else { -1.0 }),
            None => {
                let mut samples: Vec<f32> = plane.samples().map(|(x, y)| plane.at(x, y)).collect();
                (background::level_and_spread(&mut samples).0, 1.0)
            }
        };
        let [rise, least_rise] = [self.rise, self.least_rise].map(|rise| (rise * scaling.unit) as f32);
        let noise_along = |at: usize, length: usize| {
            if at.min(length - 1 - at) < usize::from(self.blurs) { NOISE_AT_EDGE } else { 1.0 }
        };
        let across: Vec<f32> = (0..grid.width).map(|x| least_rise * noise_along(x, grid.width)).collect();
        let mut mask = Vec::with_capacity(plane.values.len());
        for y in 0..grid.height {
            let down = noise_along(y, grid.height);
            let is_ink = |(value, across): (&f32, &f32)| u8::from(sign * (value - paper) > rise.max(across * down));
            mask.extend(plane.row(y).iter().zip(&across).map(is_ink));
        }
        Grid::new(mask.into(), (grid.width, grid.height), grid.width, Format::Samples(Kind::U8))
            .expect("it is of the same size")
    }
}

impl Sample<'_> {
    /// Each object's mean height as a multiple of `step`, with its area.
    fn heights(&self, step: f64) -> impl Iterator<Item = (f32, f32)> {
        let mut sums = vec![(0.0, 0.0); self.shapes.shape_count()];
        for run in &self.shapes.all {
            let (sum, area) = &mut sums[run.shape as usize];
            *sum += self.contrast.sum(run);
            *area += run.len() as f32;
        }
        sums.into_iter().map(move |(sum, area)| (sum / area / (step * self.unit) as f32, area))
    }

    /// Of some of the pixels that do not stand out.
    fn paper_values(&self) -> impl Iterator<Item = f64> {
        let paper = self.contrast.samples().filter(|&(x, y)| self.contrast.at(x, y) < LEAST_RISE as f32 * self.noise);
        paper.map(|(x, y)| self.grid.spread(y, x..x + 1)).filter(|spread| spread.count > 0).map(|spread| spread.sum)
    }
}

fn median(mut values: Vec<f64>) -> Option<f64> {
    values.sort_unstable_by(f64::total_cmp);
    values.get(values.len() / 2).copied()
}
