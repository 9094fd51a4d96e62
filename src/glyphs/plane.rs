//! A picture of floats, and the filters that a photo needs.

use fearless_simd::{Level, f32x16, prelude::*};

use super::grid::Grid;
use super::runs::Run;
use crate::simd::dispatch;
use crate::zeroed::Zeroed;

/// So many pixels are worked on at once.
const LANES: usize = 16;

pub(super) struct Plane {
    pub width: usize,
    pub height: usize,
    pub values: Zeroed<f32>,
}

/// A plane's value is a picture's less the `median`, times the `unit`.
#[derive(Clone, Copy)]
pub(super) struct Scaling {
    pub median: f64,
    pub unit: f64,
}

/// Unlike `f32::min`, these compile to one vector instruction. No value here is not a number.
#[inline(always)]
pub(super) fn lesser(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

#[inline(always)]
pub(super) fn greater(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

/// The value that this share of `values` lies below. It reorders them.
pub(super) fn quantile(values: &mut [f32], share: f32) -> f32 {
    if values.is_empty() {
        return 0.0;
    }
    *values.select_nth_unstable_by(((values.len() - 1) as f32 * share).round() as usize, f32::total_cmp).1
}

/// Of values, each with its weight.
pub(super) fn weighted_quantile(items: impl Iterator<Item = (f32, f32)>, share: f64) -> f32 {
    let mut items: Vec<(f32, f32)> = items.collect();
    items.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut left = items.iter().map(|item| f64::from(item.1)).sum::<f64>() * share;
    let passes_share = |item: &&(f32, f32)| {
        left -= f64::from(item.1);
        left <= 0.0
    };
    items.iter().find(passes_share).map_or(0.0, |item| item.0)
}

impl Plane {
    /// The values about their median, scaled so that most lie within 1 of it. A value that is not finite becomes the
    /// median.
    pub fn of(grid: &Grid) -> (Self, Scaling) {
        const FURTHEST: f32 = 1e6;
        let (mut row, mut samples) = (Vec::new(), Vec::new());
        for y in (0..grid.height).step_by(grid.height.div_ceil(32)) {
            grid.read(y, &mut row);
            samples.extend(row.iter().step_by(grid.width.div_ceil(64)).filter(|value| value.is_finite()));
        }
        samples.sort_unstable_by(f64::total_cmp);
        let at = |hundredths: usize| samples.get(samples.len() * hundredths / 100).copied().unwrap_or(0.0);
        let spans =
            [at(99) - at(1), grid.has_fractions().then(|| grid.whole_spread()).map_or(1.0, |all| all.most - all.least)];
        let (median, unit) = (at(50), spans.into_iter().map(f64::recip).find(|unit| unit.is_normal()).unwrap_or(1.0));

        let mut values = Zeroed::new(grid.width * grid.height);
        for (y, out) in values.chunks_exact_mut(grid.width).enumerate() {
            grid.read(y, &mut row);
            dispatch!(Level::new(), _ => for (out, &value) in out.iter_mut().zip(&row) {
                let finite = if value.abs() < f64::INFINITY { value } else { median };
                *out = lesser(greater(((finite - median) * unit) as f32, -FURTHEST), FURTHEST);
            });
        }
        (Self { width: grid.width, height: grid.height, values }, Scaling { median, unit })
    }

    pub fn from_fn(width: usize, height: usize, mut value: impl FnMut(usize, usize) -> f32) -> Self {
        let mut values = Vec::with_capacity(width * height);
        for y in 0..height {
            values.extend((0..width).map(|x| value(x, y)));
        }
        Self { width, height, values: Zeroed::Small(values) }
    }

    #[inline]
    pub fn at(&self, x: usize, y: usize) -> f32 {
        self.values[y * self.width + x]
    }

    #[inline]
    pub fn row(&self, y: usize) -> &[f32] {
        &self.values[y * self.width..][..self.width]
    }

    #[inline]
    pub fn of_run(&self, run: &Run) -> &[f32] {
        &self.row(run.y as usize)[run.start as usize..run.end as usize]
    }

    #[inline]
    pub fn sum(&self, run: &Run) -> f32 {
        // Several sums at once, since the compiler may not reorder one.
        let (chunks, rest) = self.of_run(run).as_chunks::<8>();
        let mut sums = [0.0; 8];
        for chunk in chunks {
            sums.iter_mut().zip(chunk).for_each(|(sum, value)| *sum += value);
        }
        sums.iter().sum::<f32>() + rest.iter().sum::<f32>()
    }

    /// Adds the stretches of each run that are above its `level` to `out`.
    pub fn cut(&self, runs: &[Run], level: impl Fn(&Run) -> f32, out: &mut Vec<Run>) {
        dispatch!(Level::new(), simd => for run in runs {
            let (level, row) = (level(run), &self.values[run.y as usize * self.width..]);
            let (mut start, mut is_above) = (0, false);
            // The block past the run's end closes its last stretch.
            for x in (run.start..=run.end).step_by(LANES) {
                let rest = &row[x as usize..];
                let above = match rest.first_chunk::<LANES>() {
                    Some(block) => f32x16::from_slice(simd, block).simd_gt(level).to_bitmask(),
                    None => rest.iter().rev().fold(0, |bits, &value| bits << 1 | u64::from(value > level)),
                };
                let above = above & ((1 << LANES.min((run.end - x) as usize)) - 1);
                let mut changes = (above ^ (above << 1 | u64::from(is_above))) & ((1 << LANES) - 1);
                while changes != 0 {
                    let at = x + changes.trailing_zeros();
                    if is_above {
                        out.push(Run { start, end: at, ..*run });
                    }
                    (start, is_above) = (at, !is_above);
                    changes &= changes - 1;
                }
            }
        });
    }

    /// Some pixels from all over the picture, away from its edge, as x and y.
    pub fn samples(&self) -> impl Iterator<Item = (usize, usize)> + Clone + use<> {
        const WANTED: usize = 1 << 14;
        let (width, height) = (self.width.saturating_sub(2), self.height.saturating_sub(2));
        // Odd, so as not to fall in step with the blocks of a JPEG.
        let step = (width * height / WANTED).isqrt() | 1;
        (0..height).step_by(step).flat_map(move |y| (y % step..width).step_by(step).map(move |x| (x + 1, y + 1)))
    }

    /// Replaces each pixel by what `filter` makes of the nine around it, in reading order. The edge is repeated.
    #[inline(always)]
    pub fn filter(&mut self, filter: impl Fn([f32; 9]) -> f32) {
        let pad = |padded: &mut Vec<f32>, row: &[f32]| {
            padded.clear();
            padded.extend(row.first());
            padded.extend_from_slice(row);
            padded.extend(row.last().into_iter().cycle().take(LANES + 1));
        };
        let mut rows: [Vec<f32>; 3] = Default::default();
        rows.iter_mut().for_each(|padded| pad(padded, self.row(0)));
        for y in 0..self.height {
            rows.rotate_left(1);
            pad(&mut rows[2], self.row((y + 1).min(self.height - 1)));
            let out = &mut self.values[y * self.width..][..self.width];
            dispatch!(Level::new(), _ => {
                for (out, x) in out.chunks_mut(LANES).zip((0..).step_by(LANES)) {
                    let block = |row: usize| rows[row][x..].first_chunk::<{ LANES + 2 }>().expect("the rows are padded");
                    let (above, here, below) = (block(0), block(1), block(2));
                    let mut filtered = [0.0; LANES];
                    for (at, value) in filtered.iter_mut().enumerate() {
                        let three = |row: &[f32; LANES + 2]| [row[at], row[at + 1], row[at + 2]];
                        let ([a, b, c], [d, e, f], [g, h, i]) = (three(above), three(here), three(below));
                        *value = filter([a, b, c, d, e, f, g, h, i]);
                    }
                    match out.first_chunk_mut() {
                        Some(whole) => *whole = filtered,
                        None => out.copy_from_slice(&filtered[..out.len()]),
                    }
                }
            });
        }
    }

    /// The binomial filter of three pixels a side. Each pass adds a half to the variance of a Gaussian blur.
    pub fn blur(&mut self) {
        self.filter(
            #[inline(always)]
            |[a, b, c, d, e, f, g, h, i]| (a + c + g + i + 2.0 * (b + d + f + h) + 4.0 * e) / 16.0,
        );
    }

    /// The mean of each square of this side.
    pub fn binned(&self, side: usize) -> Self {
        let (width, height) = (self.width.div_ceil(side), self.height.div_ceil(side));
        let mut values = Vec::with_capacity(width * height);
        let mut sums = vec![0.0; self.width];
        for band in self.values.chunks(side * self.width) {
            sums.fill(0.0);
            for row in band.chunks_exact(self.width) {
                sums.iter_mut().zip(row).for_each(|(sum, value)| *sum += value);
            }
            let rows = band.len() / self.width;
            values.extend(sums.chunks(side).map(|sums| sums.iter().sum::<f32>() / (rows * sums.len()) as f32));
        }
        Self { width, height, values: Zeroed::Small(values) }
    }

    /// Subtracts a plane that was [`binned`](Self::binned) by `side`, interpolating between the centres of its pixels,
    /// and multiplies by `sign`.
    pub fn subtract(&mut self, coarse: &Self, side: usize, sign: f32) {
        let between = |pixel: usize, bins: usize| {
            let place = (pixel as f32 + 0.5) / side as f32 - 0.5;
            let before = (place.max(0.0) as usize).min(bins.saturating_sub(2));
            (before, (before + 1).min(bins - 1), place - before as f32)
        };
        let columns: Vec<_> = (0..self.width).map(|x| between(x, coarse.width)).collect();
        let widened = |y: usize| -> Vec<f32> {
            let row = coarse.row(y);
            columns.iter().map(|&(left, right, part)| row[left] + part * (row[right] - row[left])).collect()
        };
        let (mut shown, mut upper, mut lower) = (0, widened(0), widened(1.min(coarse.height - 1)));
        for (y, row) in self.values.chunks_exact_mut(self.width).enumerate() {
            let (above, below, part) = between(y, coarse.height);
            if above != shown {
                (shown, upper, lower) = (above, lower, widened(below));
            }
            for (value, (upper, lower)) in row.iter_mut().zip(upper.iter().zip(&lower)) {
                *value = sign * (*value - upper - part * (lower - upper));
            }
        }
    }

    /// The morphological opening by a square that reaches this far from its centre: what is left once every light thing
    /// that the square does not fit in is gone. The square may hang over the edge by `overhang`.
    pub fn opened(&self, reach: usize, overhang: usize) -> Self {
        let eroded = self.swept(reach, overhang as isize, f32::INFINITY, lesser).swept(
            reach,
            overhang as isize,
            f32::INFINITY,
            lesser,
        );
        eroded.swept(reach, -(overhang as isize), f32::NEG_INFINITY, greater).swept(
            reach,
            -(overhang as isize),
            f32::NEG_INFINITY,
            greater,
        )
    }

    /// The `pick` of each column within `reach`, with `margin` more rows at each end, and then transposed.
    #[inline(always)]
    fn swept(&self, reach: usize, margin: isize, outside: f32, pick: impl Fn(f32, f32) -> f32) -> Self {
        let padding = reach.saturating_add_signed(margin) * self.width;
        let mut values = vec![outside; 2 * padding + self.values.len()];
        values[padding..][..self.values.len()].copy_from_slice(&self.values);
        // Each row stands for `covered` rows from it on, which doubles with each pass.
        let mut covered = 1;
        while covered < 2 * reach + 1 {
            let step = covered.min(2 * reach + 1 - covered);
            values = values.iter().zip(&values[step * self.width..]).map(|(&a, &b)| pick(a, b)).collect();
            covered += step;
        }
        Self::from_fn(values.len() / self.width, self.width, |x, y| values[x * self.width + y])
    }
}
