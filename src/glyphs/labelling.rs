//! Which shape each pixel belongs to, in whichever form the scan left that.

use fearless_simd::Level;

use super::packed_runs::PackedRuns;
use super::runs::{Run, Runs};
use crate::memory::{Claim, OutOfMemory};
use crate::simd::dispatch;

#[derive(Debug)]
pub(crate) enum Labelling {
    Listed(Runs),
    Packed(PackedRuns),
}

/// The runs of one shape after another, each shape's in reading order.
pub(super) struct ByShape {
    pub all: Vec<Run>,
    starts: Vec<u32>,
    _claim: Claim,
}

impl ByShape {
    pub fn of(&self, shape: usize) -> &[Run] {
        &self.all[self.starts[shape] as usize..self.starts[shape + 1] as usize]
    }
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

    /// A counting sort of the runs of so many `shapes`.
    pub(super) fn by_shape(&self, shapes: usize) -> Result<ByShape, OutOfMemory> {
        // Each count starts two places on. Summing moves it to one, and filling to its own.
        let mut starts = vec![0u32; shapes + 2];
        let memory = match self {
            Self::Listed(runs) => {
                runs.all.iter().for_each(|run| starts[run.shape as usize + 2] += 1);
                runs.claim.memory()
            }
            Self::Packed(runs) => {
                runs.numbers().iter().for_each(|&number| starts[number as usize + 1] += 1);
                // Those were the erased ones.
                starts[1] = 0;
                runs.claim().memory()
            }
        };
        for shape in 2..starts.len() {
            starts[shape] += starts[shape - 1];
        }
        let (mut all, mut claim) = (Vec::new(), memory.open_claim());
        claim.reserve(&mut all, starts[shapes + 1] as usize)?;
        all.resize(starts[shapes + 1] as usize, Run { y: 0, start: 0, end: 0, shape: 0 });
        let mut put = |run: Run| {
            let next = &mut starts[run.shape as usize + 1];
            all[*next as usize] = run;
            *next += 1;
        };
        match self {
            Self::Listed(runs) => runs.all.iter().copied().for_each(put),
            Self::Packed(runs) => dispatch!(Level::new(), _ => runs.for_each(|run| {
                if let Some(shape) = run.shape.checked_sub(1) {
                    put(Run { shape, ..run });
                }
            })),
        }
        Ok(ByShape { all, starts, _claim: claim })
    }
}
