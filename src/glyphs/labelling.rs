//! Which shape each pixel belongs to, in whichever form the scan left that.

use super::packed_runs::PackedRuns;
use super::runs::{Run, Runs};
use crate::memory::OutOfMemory;

#[derive(Debug)]
pub(crate) enum Labelling {
    Listed(Runs),
    Packed(PackedRuns),
}

impl Labelling {
    pub fn pixel_count(&self) -> usize {
        let (Self::Listed(Runs { size, .. }) | Self::Packed(PackedRuns { size, .. })) = self;
        size.0 as usize * size.1 as usize
    }

    pub(super) fn listed(self) -> Result<Runs, OutOfMemory> {
        match self {
            Self::Listed(runs) => Ok(runs),
            Self::Packed(runs) => runs.listed(),
        }
    }

    /// For each pixel, 0 for paper or else 1 more than its shape's index.
    pub fn paint(&self) -> Vec<u32> {
        let mut labels = vec![0; self.pixel_count()];
        self.paint_over(&mut labels);
        labels
    }

    /// Like [`paint`](Self::paint), over whatever `labels` held.
    pub fn paint_over(&self, labels: &mut [u32]) {
        match self {
            Self::Listed(runs) => runs.paint_over(labels),
            Self::Packed(runs) => runs.paint_over(labels),
        }
    }

    /// Like [`paint_over`](Self::paint_over), for any type of label, and leaves the paper as it is.
    pub(super) fn paint_runs<T: From<u32> + Copy>(&self, labels: &mut [T]) {
        let (Self::Listed(Runs { size, .. }) | Self::Packed(PackedRuns { size, .. })) = self;
        let mut paint = |run: Run, number: u32| {
            let row = &mut labels[run.y as usize * size.0 as usize..];
            row[run.start as usize..run.end as usize].fill(number.into());
        };
        match self {
            Self::Listed(runs) => runs.all.iter().for_each(|&run| paint(run, run.shape + 1)),
            Self::Packed(runs) => runs.for_each(|run| {
                if run.shape > 0 {
                    paint(run, run.shape);
                }
            }),
        }
    }
}
