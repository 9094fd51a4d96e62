//! Sorts runs by their shapes, a batch of shapes at a time, so that the sorted runs stay in the cache.

use std::ops::Range;

use fearless_simd::Level;

use crate::glyphs::Shape;
use crate::glyphs::labelling::Labelling;
use crate::glyphs::runs::Run;
use crate::memory::{Claim, OutOfMemory};
use crate::simd::dispatch;

const FEWEST_RUNS: u32 = if cfg!(test) { 8 } else { 1 << 15 };
/// Sorting a batch reads every run of its rows. So a batch of tall shapes grows until one in so many is its own.
const MOST_READ_FOR_ONE: u64 = 4;

/// Consecutive shapes, and the rows that they lie in.
pub(super) struct Batch<'s> {
    first: usize,
    pub shapes: &'s mut [Shape],
    rows: Range<u32>,
}

pub(super) struct Sorter<'a> {
    labelling: &'a Labelling,
    /// How many runs come before each row, and before each shape once they are sorted. Both end with all of them.
    row_starts: Vec<u32>,
    shape_starts: Vec<u32>,
}

/// The runs of one batch, shape after shape.
pub(super) struct Sorted {
    runs: Vec<Run>,
    ends: Vec<u32>,
}

impl Sorted {
    /// Each shape's runs, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = &[Run]> {
        let starts = [&0].into_iter().chain(&self.ends);
        starts.zip(&self.ends).map(|(&start, &end)| &self.runs[start as usize..end as usize])
    }
}

impl<'a> Sorter<'a> {
    pub fn new(labelling: &'a Labelling, shapes: usize) -> Self {
        // Erased runs have the number 0.
        let mut by_number = vec![0; shapes + 1];
        let row_lengths = match labelling {
            Labelling::Listed(runs) => {
                let mut row_lengths = vec![0; runs.size.1 as usize];
                for run in &runs.all {
                    row_lengths[run.y as usize] += 1;
                    by_number[run.shape as usize + 1] += 1;
                }
                row_lengths
            }
            Labelling::Packed(runs) => {
                runs.numbers().iter().for_each(|&number| by_number[number as usize] += 1);
                runs.row_lengths()
            }
        };
        Self { labelling, row_starts: starts(&row_lengths), shape_starts: starts(&by_number[1..]) }
    }

    pub fn run_count(&self) -> usize {
        self.shape_starts[self.shape_starts.len() - 1] as usize
    }

    pub fn batches<'s>(&self, mut shapes: &'s mut [Shape]) -> Vec<Batch<'s>> {
        let mut batches = Vec::new();
        let mut first = 0;
        while !shapes.is_empty() {
            let (mut top, mut bottom, mut count) = (u32::MAX, 0, 0);
            for &Shape { bounds: [_, y, _, height], .. } in shapes.iter() {
                (top, bottom, count) = (top.min(y), bottom.max(y + height), count + 1);
                let own = self.shape_starts[first + count] - self.shape_starts[first];
                let read = self.row_starts[bottom as usize] - self.row_starts[top as usize];
                if own >= FEWEST_RUNS && u64::from(read) <= MOST_READ_FOR_ONE * u64::from(own) {
                    break;
                }
            }
            let taken;
            (taken, shapes) = shapes.split_at_mut(count);
            batches.push(Batch { first, shapes: taken, rows: top..bottom });
            first += count;
        }
        batches
    }

    /// A counting sort. Its memory is added to `claim`.
    pub fn sort(&self, batch: &Batch, claim: &mut Claim) -> Result<Sorted, OutOfMemory> {
        let starts = &self.shape_starts[batch.first..=batch.first + batch.shapes.len()];
        let mut ends: Vec<u32> = starts.iter().map(|start| start - starts[0]).collect();
        let count = ends.pop().unwrap_or(0) as usize;
        let mut runs = Vec::new();
        claim.reserve(&mut runs, count)?;
        runs.resize(count, Run { y: 0, start: 0, end: 0, shape: 0 });
        let (places, next_places) = (&mut runs[..], &mut ends[..]);
        let mut put = |run: Run| {
            if let Some(next) = next_places.get_mut((run.shape as usize).wrapping_sub(batch.first)) {
                places[*next as usize] = run;
                *next += 1;
            }
        };
        let [first_run, end] = [batch.rows.start, batch.rows.end].map(|y| self.row_starts[y as usize] as usize);
        match self.labelling {
            Labelling::Listed(listed) => listed.all[first_run..end].iter().copied().for_each(put),
            Labelling::Packed(packed) => dispatch!(Level::new(), _ => {
                packed.for_each_in(batch.rows.clone(), first_run, |run| put(Run { shape: run.shape.wrapping_sub(1), ..run }));
            }),
        }
        Ok(Sorted { runs, ends })
    }
}

/// Where each of `lengths` starts if they are laid end to end, and then where the last ends.
fn starts(lengths: &[u32]) -> Vec<u32> {
    let mut sum = 0;
    let ends = lengths.iter().map(|length| {
        sum += length;
        sum
    });
    [0].into_iter().chain(ends).collect()
}
