//! Measures shapes from the ends of their runs. Only intensities look at the pixels again.

mod hull;

use std::f64::consts::{FRAC_1_SQRT_2, FRAC_PI_4, PI};

use hull::Hull;
use rayon::prelude::*;

use super::grid::Grid;
use super::runs::{Run, Runs};
use super::sample::Spread;
use super::{Measures, Shape};
use crate::memory::{Claim, OutOfMemory};

/// Fewer runs are not worth starting the threads for.
const RUNS_FOR_THREADS: usize = 1 << 16;
const SHAPES_A_TASK: usize = 64;

/// The picture's values.
#[derive(Clone, Copy)]
pub(super) struct Intensities<'a> {
    pub grid: &'a Grid<'a>,
    /// Whether all pixels of a shape are known to have one value.
    pub are_even: bool,
}

/// Gives each shape its measures, and adds their memory to `result`.
pub(super) fn all(
    shapes: &mut [Shape],
    runs: &Runs,
    intensities: Intensities,
    result: &mut Claim,
) -> Result<(), OutOfMemory> {
    result.add(shapes.len() as u64 * size_of::<Measures>() as u64)?;
    let _copies = runs.claim_each(2 * size_of::<Run>())?;
    let groups = runs.grouped();
    let measure_some = |(task, shapes): (usize, &mut [Shape])| {
        let mut own = Vec::new();
        let mut hull = Hull::default();
        for (index, shape) in (task * SHAPES_A_TASK..).zip(shapes) {
            own.clear();
            own.extend(groups.of(index).iter().map(|&run| runs.all[run as usize]));
            hull.wrap(&own);
            shape.measures = Some(Box::new(measures(&own, shape.area as f64, &hull, intensities)));
        }
    };
    if runs.all.len() < RUNS_FOR_THREADS {
        measure_some((0, shapes));
    } else {
        shapes.par_chunks_mut(SHAPES_A_TASK).enumerate().for_each(measure_some);
    }
    Ok(())
}

fn measures(runs: &[Run], area: f64, hull: &Hull, Intensities { grid, are_even }: Intensities) -> Measures {
    let perimeter = perimeter(runs, area);
    let Ellipse { major_axis, minor_axis, orientation } = Ellipse::of(runs);
    let convex_area = hull.area();
    let [feret_min, feret_max] = hull.widths();
    let spread_of = |run: &Run| grid.spread(run.y as usize, run.start as usize..run.end as usize);
    let values = (if are_even { &runs[..1] } else { runs }).iter().map(spread_of).fold(Spread::NONE, Spread::with);
    let if_any = |value: f64| if values.count > 0 { value } else { f64::NAN };
    Measures {
        scaled_area: area,
        perimeter,
        circularity: 4.0 * PI * area / (perimeter * perimeter),
        major_axis,
        minor_axis,
        orientation,
        convex_area,
        solidity: area / convex_area,
        feret_max,
        feret_min,
        intensity_mean: values.sum / values.count as f64,
        intensity_min: if_any(values.least),
        intensity_max: if_any(values.most),
    }
}

/// Crofton's formula counts how often lines in each direction enter the shape. A line enters at every pixel whose
/// neighbour before it, in that direction, is not of the shape. Diagonal lines lie closer together, and count for less.
fn perimeter(runs: &[Run], area: f64) -> f64 {
    // The pairs of pixels that are neighbours vertically, and diagonally.
    let mut upright = 0;
    let mut slanting = 0;
    let mut previous: &[Run] = &[];
    for row in runs.chunk_by(|a, b| a.y == b.y) {
        let (mut above, mut below) = (previous, row);
        while let ([upper, rest_above @ ..], [lower, rest_below @ ..]) = (above, below) {
            let overlap = |shift: i64| {
                let start = i64::from(upper.start).max(i64::from(lower.start) + shift);
                (i64::from(upper.end).min(i64::from(lower.end) + shift) - start).max(0)
            };
            upright += overlap(0);
            slanting += overlap(-1) + overlap(1);
            if upper.end <= lower.end {
                above = rest_above;
            }
            if lower.end <= upper.end {
                below = rest_below;
            }
        }
        previous = row;
    }
    FRAC_PI_4 * (runs.len() as f64 + area - upright as f64 + (2.0 * area - slanting as f64) * FRAC_1_SQRT_2)
}

struct Ellipse {
    major_axis: f64,
    minor_axis: f64,
    orientation: f64,
}

impl Ellipse {
    /// The moments are whole numbers, so a symmetric shape's orientation is not left to rounding.
    fn of(runs: &[Run]) -> Self {
        let (mut count, mut twice_x, mut sum_y) = (0i128, 0i128, 0i128);
        let (mut twelve_xx, mut twice_xy, mut sum_yy) = (0i128, 0i128, 0i128);
        for run in runs {
            let length = i64::from(run.len());
            let twice_middle = i64::from(run.start) + i64::from(run.end) - 1;
            let run_x = i128::from(length * twice_middle);
            let run_y = i128::from(length * i64::from(run.y));
            count += i128::from(length);
            twice_x += run_x;
            sum_y += run_y;
            // About its own middle, a run of n pixels has a second moment of (n³ - n) / 12.
            twelve_xx += run_x * i128::from(3 * twice_middle) + i128::from(length * length - 1) * i128::from(length);
            twice_xy += run_x * i128::from(run.y);
            sum_yy += run_y * i128::from(run.y);
        }
        // The central moments, times the count. Since y runs down, `rising` has the sign that is seen.
        let sum_x = twice_x / 2;
        let across = count * (twelve_xx / 12) - sum_x * sum_x;
        let down = count * sum_yy - sum_y * sum_y;
        let rising = sum_x * sum_y - count * (twice_xy / 2);

        let mean = (across + down) as f64 / 2.0;
        let half_difference = (across - down) as f64 / 2.0;
        let swing = half_difference.hypot(rising as f64);
        let axis = |moment: f64| 4.0 * moment.max(0.0).sqrt() / count as f64;
        Self {
            major_axis: axis(mean + swing),
            minor_axis: axis(mean - swing),
            orientation: (rising as f64).atan2(half_difference).to_degrees() / 2.0,
        }
    }
}
