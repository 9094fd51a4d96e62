//! Connected components alone, which need no sums.

use super::contacts::{Finder, NO_LABEL, Row, agreed_label, are_single};
use super::slice::{Run, Slice};
use crate::glyphs::forest::{Forest, Label};
use crate::memory::{Claim, Memory, OutOfMemory};

/// For each of [`Row::all`], along how many axes it lies apart from the row in hand.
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
        let mut finder = Finder::default();
        for (z, slice) in (0..).zip(slices) {
            claim.add(3 * slice.bytes())?;
            let (behind, behind_labels) = labelled.last().unwrap_or(&nothing);
            let (contacts, mut labels) = (finder.contacts(&slice, behind), Vec::with_capacity(slice.runs.len()));
            for y in 0..slice.height() {
                for (run, contacts) in slice.row(y).iter().zip(&contacts[slice.indexes(y)]) {
                    let mut label =
                        join(run, &Row::all(contacts, (&slice, &labels), (behind, behind_labels)), axes, &mut forest);
                    if label == NO_LABEL {
                        label = firsts.len() as Label;
                        firsts.push([z, y as u32, run.start]);
                        forest.grow_to(firsts.len());
                    }
                    labels.push(label);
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

/// Joins the earlier runs that are neighbours of `run`, and gives their label, or [`NO_LABEL`].
#[inline(always)]
fn join(run: &Run, near: &[Row; 4], axes: usize, forest: &mut Forest) -> Label {
    if let Some(label) = agreed_label(near).filter(|_| axes == 3 && are_single(near)) {
        return label;
    }
    let mut joined = NO_LABEL;
    for (row, apart) in near.iter().zip(AXES_APART).filter(|&(_, apart)| apart <= axes) {
        for (other, &label) in row.runs.iter().zip(row.labels) {
            if apart < axes || (other.start < run.end && run.start < other.end) {
                joined = forest.join(if joined == NO_LABEL { label } else { joined }, label).0;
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
