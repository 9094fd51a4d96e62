//! Connected components alone, which need no sums.

use super::rows::Row;
use super::slice::{Run, Slice};
use crate::glyphs::forest::{Forest, Label};
use crate::memory::{Claim, Memory, OutOfMemory};

/// For each of [`Row::before`], along how many axes it lies apart from the row in hand.
const AXES_APART: [usize; 4] = [1, 1, 2, 2];

/// The connected pieces of each value, numbered from 1 in the order of their first voxels.
#[derive(Debug)]
pub(in crate::glyphs) struct Components {
    slices: Vec<(Slice, Vec<Label>)>,
    /// For each label.
    numbers: Vec<u32>,
    pub count: usize,
    _claim: Claim,
}

impl Components {
    /// Two neighbours may differ along so many `axes`: 1, 2 or 3.
    pub fn new(slices: impl Iterator<Item = Slice>, axes: usize, memory: &Memory) -> Result<Self, OutOfMemory> {
        let (mut forest, mut claim, nothing) = (Forest::default(), memory.open_claim(), (Slice::empty(0), Vec::new()));
        // The z, y and x at which each label began.
        let mut firsts: Vec<[u32; 3]> = Vec::new();
        let mut labelled: Vec<(Slice, Vec<Label>)> = Vec::new();
        for (z, slice) in (0..).zip(slices) {
            claim.add(3 * slice.bytes())?;
            let (behind, behind_labels) = labelled.last().unwrap_or(&nothing);
            let mut labels = vec![0; slice.runs.len()];
            for y in (0..slice.height()).filter(|&y| !slice.row(y).is_empty()) {
                let (done, own) = labels.split_at_mut(slice.indexes(y).start);
                let mut rows = Row::before(y, (&slice, done), (behind, behind_labels));
                for (run, label) in slice.row(y).iter().zip(own) {
                    *label = join(run, &mut rows, axes, &mut forest).unwrap_or_else(|| {
                        firsts.push([z, y as u32, run.start]);
                        forest.grow_to(firsts.len());
                        firsts.len() as Label - 1
                    });
                }
            }
            labelled.push((slice, labels));
        }
        let (sets, count) = forest.numbered();
        let numbers = in_order(&sets, count, &firsts);
        Ok(Self {
            slices: labelled,
            numbers: sets.iter().map(|&set| numbers[set as usize]).collect(),
            count,
            _claim: claim,
        })
    }

    /// Writes each piece's number over its voxels, and leaves the paper as it is.
    pub fn paint<T: From<u32> + Copy>(&self, out: &mut [T]) {
        let mut rest = out;
        for (slice, labels) in &self.slices {
            for y in 0..slice.height() {
                let row = rest.split_off_mut(..slice.width as usize).expect("there is a place for each voxel");
                for (run, &label) in slice.row(y).iter().zip(&labels[slice.indexes(y)]) {
                    row[run.start as usize..run.end as usize].fill(self.numbers[label as usize].into());
                }
            }
        }
    }
}

/// Joins the earlier runs that are neighbours of `run`, and gives their label.
#[inline(always)]
fn join(run: &Run, rows: &mut [Row; 4], axes: usize, forest: &mut Forest) -> Option<Label> {
    let mut joined = None;
    for (row, apart) in rows.iter_mut().zip(AXES_APART).filter(|&(_, apart)| apart <= axes) {
        let near = row.touching(run);
        for (other, &label) in near.runs.iter().zip(near.labels) {
            if apart < axes || (other.start < run.end && run.start < other.end) {
                joined = Some(match joined {
                    Some(own) if own != label => forest.join(own, label).0,
                    _ => label,
                });
            }
        }
    }
    joined
}

/// Each set's number from 1. A row's runs go by their values, so the sets are not yet quite in reading order.
fn in_order(sets: &[Label], count: usize, firsts: &[[u32; 3]]) -> Vec<u32> {
    let mut roots = Vec::with_capacity(count);
    for (&set, first) in sets.iter().zip(firsts) {
        if set as usize == roots.len() {
            roots.push((first, set));
        }
    }
    roots.sort();
    let mut numbers = vec![0; count];
    roots.iter().zip(1..).for_each(|(&(_, set), number)| numbers[set as usize] = number);
    numbers
}
