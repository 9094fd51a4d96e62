//! Fills cavities.

use std::cmp::Reverse;

use super::gaps::{OUTSIDE, gap_after};
use super::slab::Slab;
use super::slice::{Run, Slice};
use crate::glyphs::Options;

/// Gives the paper of each cavity of fewer voxels than `least` to the shape around it, unless that has fewer than
/// `least_shape` and is to be erased. Other labels in the cavity stay.
pub(super) fn cavities(slices: &mut [Slice], options: &Options, least: u64, least_shape: u64) {
    let (slab, faces) = Slab::with_faces(0, None, slices, options, true);
    let mut sizes = vec![0; slab.owners.len()];
    for (slice, face) in slices.iter().zip(&faces) {
        for (index, &set) in face.gaps.iter().enumerate().filter(|(_, set)| **set != OUTSIDE) {
            sizes[set as usize] += gap_after(&slice.runs, index).map_or(0, |gap| u64::from(gap.len()));
        }
    }
    let is_kept = |owner: u32| slab.pieces.get(owner as usize).is_some_and(|shape| shape.volume >= least_shape);
    let mut is_filled: Vec<bool> =
        sizes.into_iter().zip(&slab.owners).map(|(size, &owner)| size < least && is_kept(owner)).collect();
    // What reaches the last slice is open.
    slab.bottom.gaps.iter().for_each(|&set| is_filled[set as usize] = false);

    let mut values = vec![0; slices[0].width as usize];
    for (slice, face) in slices.iter_mut().zip(&faces) {
        let mut filled = Slice::empty(slice.width);
        filled.has_labels = slice.has_labels;
        for y in 0..slice.height() {
            let cavities = slice.indexes(y).filter(|&index| is_filled[face.gaps[index] as usize]);
            let mut gaps: Vec<Run> = cavities.filter_map(|index| gap_after(&slice.runs, index)).collect();
            if gaps.is_empty() {
                filled.runs.extend_from_slice(slice.row(y));
            } else {
                // An inner gap is shorter, and goes over the outer one.
                gaps.sort_by_key(|gap| Reverse(gap.len()));
                values.fill(0);
                gaps.iter()
                    .chain(slice.row(y))
                    .for_each(|run| values[run.start as usize..run.end as usize].fill(run.value));
                filled.push_values(&values);
            }
            filled.end_row();
        }
        *slice = filled;
    }
}
