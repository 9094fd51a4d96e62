//! Fills cavities.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::gaps::{OUTSIDE, gap_after};
use super::slab::{Face, Slab};
use super::slice::{Run, Slice};
use crate::glyphs::Options;

/// The whole volume as one slab, with the voxels of each set of its gaps that is a cavity, and 0 for the others.
fn with_cavity_sizes(slices: &[Slice], options: &Options) -> (Slab, Vec<Face>, Vec<u64>) {
    let (slab, faces) = Slab::with_faces(0, None, slices, options, true);
    let mut sizes = vec![0; slab.owners.len()];
    for (slice, face) in slices.iter().zip(&faces) {
        for (index, &set) in face.gaps.iter().enumerate().filter(|(_, set)| **set != OUTSIDE) {
            sizes[set as usize] += gap_after(&slice.runs, index).map_or(0, |gap| u64::from(gap.len()));
        }
    }
    // What reaches the last slice is open.
    slab.bottom.gaps.iter().for_each(|&set| sizes[set as usize] = 0);
    (slab, faces, sizes)
}

/// For each value that encloses any other voxels, their number.
pub(in crate::glyphs) fn enclosed(slices: &[Slice], options: &Options) -> BTreeMap<i64, u64> {
    let (slab, _, sizes) = with_cavity_sizes(slices, options);
    let mut totals = BTreeMap::new();
    for (&size, &owner) in sizes.iter().zip(&slab.owners).filter(|(size, _)| **size > 0) {
        *totals.entry(slab.pieces[owner as usize].value).or_default() += size;
    }
    totals
}

/// Gives the paper of each cavity of fewer voxels than `least` to the shape around it, unless that has fewer than
/// `least_shape` and is to be erased. Other labels in the cavity stay.
pub(super) fn cavities(slices: &mut [Slice], options: &Options, least: u64, least_shape: u64) {
    let (slab, faces, sizes) = with_cavity_sizes(slices, options);
    let is_kept = |owner: u32| slab.pieces.get(owner as usize).is_some_and(|shape| shape.volume >= least_shape);
    let is_filled: Vec<bool> = sizes
        .into_iter()
        .zip(&slab.owners)
        .map(|(size, &owner)| (1..least).contains(&size) && is_kept(owner))
        .collect();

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
