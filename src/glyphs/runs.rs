//! A picture's shapes as runs of pixels, from which labels and measurements come.

use super::Connectivity;
use super::forest::{Forest, Label};
use crate::memory::{Claim, OutOfMemory};

/// The pixels of row `y` from `start` up to `end`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Run {
    pub y: u32,
    pub start: u32,
    pub end: u32,
    /// The index of its shape.
    pub shape: u32,
}

impl Run {
    #[inline]
    pub fn len(&self) -> u32 {
        self.end - self.start
    }
}

/// Runs in reading order. Shapes are numbered in that order too, and two runs of one shape never meet end to end.
#[derive(Debug)]
pub(crate) struct Runs {
    pub size: (u32, u32),
    pub(super) all: Vec<Run>,
    /// For the runs, and for the work on them.
    pub claim: Claim,
}

/// The indexes of each shape's runs.
pub(super) struct Groups {
    starts: Vec<u32>,
    indexes: Vec<u32>,
}

impl Runs {
    pub(super) fn new(size: (u32, u32), all: Vec<Run>, claim: Claim) -> Self {
        Self { size, all, claim }
    }

    pub fn shape_count(&self) -> usize {
        self.all.iter().map(|run| run.shape as usize + 1).max().unwrap_or(0)
    }

    /// Gives each pixel 0 for paper, or else 1 more than its shape's index. Each row is cleared while it is in the cache.
    pub fn paint_over(&self, labels: &mut [u32]) {
        let mut runs = self.all.iter().peekable();
        for (y, row) in (0..).zip(labels.chunks_exact_mut(self.size.0.max(1) as usize)) {
            row.fill(0);
            while let Some(run) = runs.next_if(|run| run.y == y) {
                row[run.start as usize..run.end as usize].fill(run.shape + 1);
            }
        }
    }

    /// Claims `bytes` for each run, until the claim is dropped.
    pub fn claim_each(&self, bytes: usize) -> Result<Claim, OutOfMemory> {
        self.claim.memory().claim(self.all.len() as u64 * bytes as u64)
    }

    pub(super) fn grouped(&self) -> Groups {
        // Each count starts two places on. Summing moves it to one, and filling to its own.
        let mut starts = vec![0u32; self.shape_count() + 2];
        for run in &self.all {
            starts[run.shape as usize + 2] += 1;
        }
        for shape in 2..starts.len() {
            starts[shape] += starts[shape - 1];
        }
        let mut indexes = vec![0; self.all.len()];
        for (index, run) in (0..).zip(&self.all) {
            let next = &mut starts[run.shape as usize + 1];
            indexes[*next as usize] = index;
            *next += 1;
        }
        starts.pop();
        Groups { starts, indexes }
    }
}

impl Groups {
    pub fn of(&self, shape: usize) -> &[u32] {
        &self.indexes[self.starts[shape] as usize..self.starts[shape + 1] as usize]
    }

    pub fn iter(&self) -> impl Iterator<Item = &[u32]> {
        (0..self.starts.len() - 1).map(|shape| self.of(shape))
    }
}

/// Gives each of `runs`, which are in reading order, the index of its connected piece, and returns the number of pieces.
/// Only runs that `belong` together join.
pub(super) fn connect(runs: &mut [Run], connectivity: Connectivity, belong: impl Fn(&Run, &Run) -> bool) -> usize {
    let reach = u32::from(connectivity == Connectivity::Eight);
    let mut forest = Forest::default();
    forest.grow_to(runs.len());
    let mut first_near = 0;
    for (index, run) in runs.iter().enumerate() {
        let is_before = |other: &Run| other.y + 1 < run.y || other.y + 1 == run.y && other.end + reach <= run.start;
        while is_before(&runs[first_near]) {
            first_near += 1;
        }
        let touches = |&above: &usize| runs[above].y < run.y && runs[above].start < run.end + reach;
        for above in (first_near..index).take_while(touches).filter(|&above| belong(&runs[above], run)) {
            forest.join(above as Label, index as Label);
        }
    }
    let (pieces, count) = forest.numbered();
    runs.iter_mut().zip(pieces).for_each(|(run, piece)| run.shape = piece);
    count
}

pub(super) fn area(runs: &[Run]) -> usize {
    runs.iter().map(|run| run.len() as usize).sum()
}
