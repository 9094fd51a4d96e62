//! The statistics of a picture's values under a shape.

use std::ops::Range;

use crate::glyphs::Intensity;
use crate::glyphs::grid::Grid;
use crate::glyphs::runs::Run;
use crate::glyphs::sample::Spread;
use crate::memory::{Claim, Memory, OutOfMemory};

fn columns(run: &Run) -> Range<usize> {
    run.start as usize..run.end as usize
}

/// Keeps its buffers from one shape to the next.
pub(in crate::glyphs) struct Sampler {
    values: Vec<f64>,
    counts: Vec<u32>,
    claim: Claim,
}

impl Sampler {
    pub fn new(memory: &Memory) -> Self {
        Self { values: Vec::new(), counts: Vec::new(), claim: memory.open_claim() }
    }

    /// Every value under the runs, in their order.
    pub fn gather(&mut self, grid: &Grid, runs: &[Run]) -> Result<&mut Vec<f64>, OutOfMemory> {
        self.values.clear();
        self.claim.reserve(&mut self.values, runs.iter().map(|run| run.len() as usize).sum())?;
        for run in runs {
            grid.append(run.y as usize, columns(run), &mut self.values);
        }
        Ok(&mut self.values)
    }

    /// Of the finite values.
    pub fn intensity(&mut self, grid: &Grid, runs: &[Run]) -> Result<Intensity, OutOfMemory> {
        let spreads = runs.iter().map(|run| grid.spread(run.y as usize, columns(run)));
        let Spread { count, sum, least, most } = spreads.fold(Spread::NONE, Spread::with);
        if count == 0 {
            return Ok(Intensity { sum, ..Intensity::even(f64::NAN, 0.0) });
        }
        if least == most {
            return Ok(Intensity::even(least, count as f64));
        }
        let mean = sum / count as f64;
        let (std, median) = if !grid.has_fractions() && most - least < count as f64 {
            self.count_levels(grid, runs, [least, most])?;
            let levels = || (0u32..).zip(&self.counts).map(|(step, &count)| (least + f64::from(step), count));
            let squares: f64 = levels().map(|(level, count)| f64::from(count) * (level - mean).powi(2)).sum();
            ((squares / count as f64).sqrt(), (ranked(levels(), (count - 1) / 2) + ranked(levels(), count / 2)) / 2.0)
        } else {
            let values = self.gather(grid, runs)?;
            values.retain(|value| value.is_finite());
            (standard_deviation(values, mean), median(values))
        };
        Ok(Intensity { mean, min: least, max: most, sum, std, median })
    }

    /// A histogram of whole values, which spares a large shape a copy of its pixels.
    fn count_levels(&mut self, grid: &Grid, runs: &[Run], [least, most]: [f64; 2]) -> Result<(), OutOfMemory> {
        let levels = (most - least) as usize + 1;
        self.counts.clear();
        self.claim.reserve(&mut self.counts, levels)?;
        self.counts.resize(levels, 0);
        for run in runs {
            self.values.clear();
            self.claim.reserve(&mut self.values, run.len() as usize)?;
            grid.append(run.y as usize, columns(run), &mut self.values);
            for value in &self.values {
                self.counts[(value - least) as u32 as usize] += 1;
            }
        }
        Ok(())
    }
}

/// The value with `rank` others before it, among rising levels with their counts.
fn ranked(mut levels: impl Iterator<Item = (f64, u32)>, rank: u64) -> f64 {
    let mut passed = 0;
    let found = levels.find(|&(_, count)| {
        passed += u64::from(count);
        passed > rank
    });
    found.map_or(f64::NAN, |(level, _)| level)
}

/// Of the values themselves, and not of a population that they are a sample of.
pub(in crate::glyphs) fn standard_deviation(values: &[f64], mean: f64) -> f64 {
    (values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / values.len() as f64).sqrt()
}

pub(in crate::glyphs) fn median(values: &mut [f64]) -> f64 {
    quantile(values, 0.5).unwrap_or(f64::NAN)
}

/// In proportion between the two nearest ranks, as NumPy's is. It reorders the values.
pub(super) fn quantile(values: &mut [f64], share: f64) -> Option<f64> {
    let last = values.len().checked_sub(1)?;
    let rank = share * last as f64;
    let (_, &mut lower, above) = values.select_nth_unstable_by(rank as usize, f64::total_cmp);
    Some(match above.iter().copied().reduce(f64::min) {
        Some(upper) if rank.fract() > 0.0 && upper > lower => lower * (1.0 - rank.fract()) + upper * rank.fract(),
        _ => lower,
    })
}
