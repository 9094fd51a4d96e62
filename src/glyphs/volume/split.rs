//! Parts round solids that touch, by a watershed of each voxel's distance to its shape's surface.

use rayon::prelude::*;

use super::slab::Slab;
use super::slice::{Run, Slice};
use super::sums::Sums;
use crate::glyphs::forest::Forest;
use crate::glyphs::{Connectivity, Options};
use crate::memory::{Memory, OutOfMemory};

/// A peak stands this many of a voxel's shortest sides above its saddle, and this share of its own height. The grid alone
/// makes lower ripples.
const LEAST_RISE: f32 = 1.2;
const LEAST_RISE_SHARE: f32 = 0.08;
/// A distance and a label for each voxel of a shape's box, and a place in the order.
const VOXEL_BYTES: u64 = 16;

/// Gives each part a value of its own.
pub(super) fn part(
    slices: &mut [Slice],
    options: &Options,
    sides: [f64; 3],
    memory: &Memory,
) -> Result<(), OutOfMemory> {
    let (slab, faces) = Slab::with_faces(0, None, slices, options, false);
    let mut shapes: Vec<Vec<(usize, usize, Run)>> = vec![Vec::new(); slab.pieces.len()];
    for (z, (slice, face)) in slices.iter().zip(&faces).enumerate() {
        for (y, index) in (0..slice.height()).flat_map(|y| slice.indexes(y).map(move |index| (y, index))) {
            shapes[face.pieces[index] as usize].push((z, y, slice.runs[index]));
        }
    }
    let shortest = sides.into_iter().fold(f64::INFINITY, f64::min);
    let sides = sides.map(|side| (side / shortest) as f32);
    let cut = |(shape, (runs, sums)): (usize, (&Vec<_>, &Sums))| {
        let size: [usize; 3] = std::array::from_fn(|axis| (sums.high[axis] - sums.low[axis]) as usize + 2);
        let _claim = memory.claim(VOXEL_BYTES * size.iter().map(|&side| side as u64).product::<u64>())?;
        let block = Block { size, corner: sums.low.map(|low| low as usize), sides };
        block.parted(runs, (shape as i64) << 32, options.connectivity, memory)
    };
    let parted: Vec<Vec<_>> = shapes.par_iter().zip(&slab.pieces).enumerate().map(cut).collect::<Result<_, _>>()?;

    let mut runs: Vec<(usize, usize, Run)> = parted.into_iter().flatten().collect();
    runs.par_sort_unstable();
    let mut runs = runs.into_iter().peekable();
    for (z, slice) in slices.iter_mut().enumerate() {
        let mut parts = Slice::empty(slice.width);
        for y in 0..slice.height() {
            parts.runs.extend(std::iter::from_fn(|| runs.next_if(|run| (run.0, run.1) == (z, y))).map(|run| run.2));
            parts.end_row();
        }
        *slice = parts;
    }
    Ok(())
}

/// A shape's box, with a voxel of paper all around. A voxel is named by its index in it.
struct Block {
    size: [usize; 3],
    /// The least x, y and z of the shape.
    corner: [usize; 3],
    sides: [f32; 3],
}

impl Block {
    fn strides(&self) -> [usize; 3] {
        [1, self.size[0], self.size[0] * self.size[1]]
    }

    fn voxels(&self, &(z, y, run): &(usize, usize, Run)) -> std::ops::Range<usize> {
        let first = [run.start as usize, y, z]
            .iter()
            .zip(self.corner)
            .zip(self.strides())
            .map(|((at, corner), stride)| (at + 1 - corner) * stride)
            .sum();
        first..first + run.len() as usize
    }

    fn parted(
        &self,
        runs: &[(usize, usize, Run)],
        first_value: i64,
        connectivity: Connectivity,
        memory: &Memory,
    ) -> Result<Vec<(usize, usize, Run)>, OutOfMemory> {
        let mut heights = vec![0.0; self.size.iter().product()];
        runs.iter().for_each(|run| heights[self.voxels(run)].fill(f32::INFINITY));
        for axis in 0..3 {
            memory.unless_interrupted()?;
            self.spread_along(axis, &mut heights);
        }
        heights.iter_mut().for_each(|squared| *squared = squared.sqrt());
        let parts =
            self.watershed(runs.iter().flat_map(|run| self.voxels(run)).collect(), &heights, connectivity, memory)?;

        let mut pieces = Vec::with_capacity(runs.len());
        for placed @ &(z, y, run) in runs {
            let mut start = run.start;
            for same in parts[self.voxels(placed)].chunk_by(|a, b| a == b) {
                pieces.push((
                    z,
                    y,
                    Run { value: first_value + i64::from(same[0]), start, end: start + same.len() as u32 },
                ));
                start += same.len() as u32;
            }
        }
        Ok(pieces)
    }

    /// One pass of the squared distance transform: the lower envelope of a parabola at each voxel of a line (Felzenszwalb
    /// and Huttenlocher, 2012).
    fn spread_along(&self, axis: usize, squared: &mut [f32]) {
        let (length, stride, side) = (self.size[axis], self.strides()[axis], f64::from(self.sides[axis]));
        // Each parabola's place, its height there, and from where on it is the lowest.
        let mut envelope: Vec<(f64, f64, f64)> = Vec::new();
        for first in (0..squared.len()).step_by(length * stride).flat_map(|start| start..start + stride) {
            let line = (0..length).map(|step| (first + step * stride, step as f64 * side));
            envelope.clear();
            for (voxel, place) in line.clone().filter(|&(voxel, _)| squared[voxel].is_finite()) {
                let height = f64::from(squared[voxel]);
                let crossing = |last: &(f64, f64, f64)| ((height - last.1) / (place - last.0) + place + last.0) / 2.0;
                while envelope.pop_if(|last| crossing(last) <= last.2).is_some() {}
                envelope.push((place, height, envelope.last().map_or(f64::NEG_INFINITY, crossing)));
            }
            for (voxel, place) in line.rev() {
                while envelope.pop_if(|last| last.2 > place).is_some() {}
                let lowest = envelope.last().expect("every line starts with paper");
                squared[voxel] = (lowest.1 + (place - lowest.0).powi(2)) as f32;
            }
        }
    }

    /// For each voxel of the block, its part from 1. From the highest down, each joins its steepest neighbour's basin.
    fn watershed(
        &self,
        mut voxels: Vec<usize>,
        heights: &[f32],
        connectivity: Connectivity,
        memory: &Memory,
    ) -> Result<Vec<u32>, OutOfMemory> {
        let step = |code: isize| {
            let offsets = [code % 3 - 1, code / 3 % 3 - 1, code / 9 - 1];
            let length = offsets
                .iter()
                .zip(self.sides)
                .map(|(&offset, side)| (offset as f32 * side).powi(2))
                .sum::<f32>()
                .sqrt();
            let joins =
                connectivity == Connectivity::Eight || offsets.iter().filter(|&&offset| offset != 0).count() == 1;
            (
                offsets.iter().zip(self.strides()).map(|(offset, stride)| offset * stride as isize).sum::<isize>(),
                length,
                joins,
            )
        };
        let steps: Vec<(isize, f32, bool)> = (0..27).filter(|&code| code != 13).map(step).collect();
        // A slice's worth of steps in the outline also makes ripples.
        let least_rise = LEAST_RISE.max(self.sides.into_iter().fold(0.0, f32::max) / 2.0);
        voxels.sort_by_key(|&voxel| std::cmp::Reverse(heights[voxel].to_bits()));

        let mut basins = vec![0u32; heights.len()];
        // Basins are numbered from the highest peak down, so a group's root has its highest.
        let (mut peaks, mut groups) = (vec![0.0], Forest::default());
        for &voxel in &voxels {
            memory.unless_interrupted()?;
            let flooded =
                steps.iter().map(|&(offset, length, joins)| (voxel.wrapping_add_signed(offset), length, joins));
            let flooded = flooded.filter(|&(near, ..)| basins[near] != 0);
            let slope = |&(near, length, _): &(usize, f32, bool)| (heights[near] - heights[voxel]) / length;
            let steepest = flooded.clone().filter(|step| step.2).max_by(|a, b| slope(a).total_cmp(&slope(b)));
            let basin = steepest.map(|(near, ..)| basins[near]).unwrap_or_else(|| {
                peaks.push(heights[voxel]);
                groups.grow_to(peaks.len());
                peaks.len() as u32 - 1
            });
            for (near, ..) in flooded.filter(|&(near, ..)| basins[near] != basin) {
                let (one, other) = (groups.root(basin), groups.root(basins[near]));
                let peak = peaks[one.max(other) as usize];
                if peak - heights[voxel] <= least_rise.max(LEAST_RISE_SHARE * peak) {
                    groups.join(one, other);
                }
            }
            basins[voxel] = basin;
        }
        voxels.iter().for_each(|&voxel| basins[voxel] = groups.root(basins[voxel]));
        Ok(basins)
    }
}
