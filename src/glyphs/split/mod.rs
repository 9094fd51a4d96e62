//! Parts round objects that touch, by a watershed of each pixel's distance to its shape's outline.
//!
//! Each round object is a peak of that distance, and a neck between two is a saddle. Every pixel goes to one part.
//! In a photo the outline alone says too little, so it is cut at every dip, and `seams` decides which cuts stay.

mod basins;
pub(super) mod distance;
mod necks;
mod seams;
mod window;

use basins::{Saddle, Watershed};
use distance::Distances;
use necks::{Necks, is_convex};
use rayon::prelude::*;
pub(super) use seams::Guide;

use super::Connectivity;
use super::runs::{self, Run, Runs};
use crate::memory::OutOfMemory;

/// In a photo, a peak of distance and contrast is this many times its saddle.
const LEAST_DIP: f32 = 1.015;

/// What [`Splitter`] takes for each pixel of a shape.
const PIXEL_BYTES: u64 = 48;

pub(super) fn parted(runs: &Runs, connectivity: Connectivity, guide: Option<Guide>) -> Result<Runs, OutOfMemory> {
    let memory = runs.claim.memory();
    let groups = runs.grouped();
    let split = |splitter: &mut Splitter, shape: usize| {
        splitter.runs.clear();
        splitter.runs.extend(groups.of(shape).iter().map(|&index| runs.all[index as usize]));
        let _claim = memory.claim(runs::area(&splitter.runs) as u64 * PIXEL_BYTES)?;
        Ok(splitter.split(connectivity, guide))
    };
    let mut cuts: Vec<Vec<Run>> =
        (0..runs.shape_count()).into_par_iter().map_init(Splitter::default, split).collect::<Result<_, _>>()?;

    let mut claim = memory.open_claim();
    let mut all = Vec::new();
    claim.reserve(&mut all, runs.all.len() + cuts.iter().map(Vec::len).sum::<usize>())?;
    // Labelled shapes may touch, so no two may have a part of the same number.
    let mut numbered = runs.shape_count() as u32;
    for pieces in &mut cuts {
        pieces.iter_mut().for_each(|piece| piece.shape += numbered);
        numbered = pieces.iter().fold(numbered, |next, piece| next.max(piece.shape + 1));
    }
    let mut cuts: Vec<&[Run]> = cuts.iter().map(Vec::as_slice).collect();
    for run in &runs.all {
        let pieces = &mut cuts[run.shape as usize];
        match pieces.iter().position(|piece| piece.end == run.end) {
            Some(last) => all.extend(pieces.split_off(..=last).into_iter().flatten()),
            None => all.push(*run),
        }
    }
    runs::connect(&mut all, connectivity, |one, other| one.shape == other.shape);
    Ok(Runs::new(runs.size, all, claim))
}

/// Works on one shape at a time, and keeps its buffers.
#[derive(Default)]
struct Splitter {
    runs: Vec<Run>,
    distances: Distances,
    squared: Vec<u32>,
    heights: Vec<f32>,
    watershed: Watershed,
    parts: Vec<u32>,
}

impl Splitter {
    /// The shape's runs, cut where its parts meet. None if it stays whole.
    fn split(&mut self, connectivity: Connectivity, guide: Option<Guide>) -> Vec<Run> {
        let Self { runs, distances, squared, heights, watershed, parts } = self;
        distances.squared(runs, squared);
        heights.clear();
        heights.extend(squared.iter().map(|&squared| (squared as f32).sqrt()));
        let count = match guide {
            None if is_convex(runs.iter().copied()) => 1,
            None => {
                let mut necks = Necks::new(runs, heights);
                let count = watershed.part(runs, heights, connectivity, |saddle| necks.is_neck(saddle), parts);
                necks.straighten(parts);
                count
            }
            Some(guide) => {
                let mut values: Vec<f32> = runs.iter().flat_map(|run| guide.contrast.of_run(run)).copied().collect();
                // What is far below the outline's level is a speck that was filled, and no seam.
                let mean = values.iter().sum::<f32>() / values.len() as f32;
                values.iter_mut().filter(|value| **value < 0.3 * mean).for_each(|value| *value = mean);
                let landscape: Vec<f32> =
                    heights.iter().zip(&values).map(|(depth, value)| (depth + 2.0) * value.sqrt()).collect();
                let is_dip =
                    |Saddle { pixel, peaks }| landscape[peaks[0] as usize] > LEAST_DIP * landscape[pixel as usize];
                let count = watershed.part(runs, &landscape, connectivity, is_dip, parts);
                if count == 1 { 1 } else { guide.merge(runs, &values, heights, parts, count) }
            }
        };
        if count == 1 { Vec::new() } else { cut(runs, parts) }
    }
}

fn cut(runs: &[Run], mut parts: &[u32]) -> Vec<Run> {
    let mut pieces = Vec::with_capacity(2 * runs.len());
    for run in runs {
        let mut start = run.start;
        for stretch in parts.split_off(..run.len() as usize).expect("each pixel has a part").chunk_by(|a, b| a == b) {
            pieces.push(Run { y: run.y, start, end: start + stretch.len() as u32, shape: stretch[0] });
            start += stretch.len() as u32;
        }
    }
    pieces
}
