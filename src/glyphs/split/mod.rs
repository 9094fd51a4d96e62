//! Parts round objects that touch, by a watershed of each pixel's distance to its shape's outline.
//!
//! Each round object is a peak of that distance, and a neck between two is a saddle. A peak that stands clear of its
//! saddle is a seed. The seeds then grow downhill until they have taken the whole shape, so no pixel is lost.

pub(super) mod distance;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::forest::Forest;
use super::grid::{Format, Grid};
use super::runs::Runs;
use super::sample::Kind;
use super::{Connectivity, touching};
use crate::memory::{Memory, OutOfMemory};

/// A seed is this many pixels above its saddle. The pixel grid alone makes ripples of up to about 0.7.
const LEAST_RISE: f64 = 0.8;
/// It is also this share of its own height above it, which a rough outline's ripples are not.
const LEAST_RISE_SHARE: f64 = 0.08;

/// A pixel's label, distance and mark, and its place in its shape's order or queue.
const PIXEL_BYTES: u64 = 32;
const UNSEEN: u32 = u32::MAX;
const QUEUED: u32 = u32::MAX - 1;
/// The four sides come first.
const STEPS: [(i32, i32); 8] = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];

pub(super) fn parted(runs: &Runs, connectivity: Connectivity) -> Result<Runs, OutOfMemory> {
    let memory = runs.claim.memory();
    let _claim = memory.claim(runs.pixel_count() as u64 * PIXEL_BYTES)?;
    let labels = runs.paint();
    let heights = distance::squared(runs, &labels);
    let mut land = Landscape { size: runs.size, marks: vec![UNSEEN; labels.len()], labels, heights };
    let mut last_label = runs.shape_count() as u32;
    let mut pixels: Vec<u32> = Vec::new();
    for indexes in runs.grouped().iter() {
        pixels.clear();
        pixels.extend(indexes.iter().flat_map(|&index| runs.pixels(&runs.all[index as usize])).map(|at| at as u32));
        let seeds = land.seeds(&pixels, memory)?;
        if seeds.len() > 1 {
            land.grow(&seeds, &pixels, connectivity, memory)?;
            for pixel in pixels.iter().map(|&pixel| pixel as usize).filter(|&pixel| land.marks[pixel] < QUEUED) {
                land.labels[pixel] = last_label + 1 + land.marks[pixel];
            }
            last_label += seeds.len() as u32;
        }
    }

    let size = (runs.size.0 as usize, runs.size.1 as usize);
    let bytes: &[u8] = bytemuck::cast_slice(&land.labels);
    let grid = Grid::new(bytes.into(), size, size.0 * size_of::<u32>(), Format::Samples(Kind::U32));
    touching::connect(&grid.expect("it is of the picture's size"), Kind::U32, connectivity, memory)
}

/// Pixels are named by their places in reading order.
struct Landscape {
    size: (u32, u32),
    labels: Vec<u32>,
    /// Squared.
    heights: Vec<u32>,
    /// Each pixel's peak while seeds are sought, and then its seed.
    marks: Vec<u32>,
}

impl Landscape {
    /// Those of the same shape.
    #[inline(always)]
    fn neighbours(&self, pixel: u32, connectivity: Connectivity) -> impl Iterator<Item = usize> + use<> {
        let (width, height) = self.size;
        let (x, y) = (pixel % width, pixel / width);
        let mut found = [0; STEPS.len()];
        let mut count = 0;
        for &(across, down) in &STEPS[..if connectivity == Connectivity::Eight { 8 } else { 4 }] {
            let (x, y) = (x.wrapping_add_signed(across), y.wrapping_add_signed(down));
            if x < width && y < height && self.labels[(y * width + x) as usize] == self.labels[pixel as usize] {
                found[count] = y * width + x;
                count += 1;
            }
        }
        (0..count).map(move |at| found[at] as usize)
    }

    fn height(&self, pixel: u32) -> f64 {
        f64::from(self.heights[pixel as usize]).sqrt()
    }

    /// Lets the water fall from the top of a shape. Where two islands meet, the one with the lower peak is judged.
    fn seeds(&mut self, pixels: &[u32], memory: &Memory) -> Result<Vec<u32>, OutOfMemory> {
        let mut order: Vec<u64> =
            pixels.iter().map(|&pixel| u64::from(!self.heights[pixel as usize]) << 32 | u64::from(pixel)).collect();
        order.sort_unstable();
        let mut seeds = vec![order[0] as u32];
        // From the highest down, so that an island's root is its highest peak.
        let mut peaks: Vec<u32> = Vec::new();
        let mut islands = Forest::default();
        for pixel in order.into_iter().map(|key| key as u32) {
            memory.unless_interrupted()?;
            let mut island = None;
            for neighbour in self.neighbours(pixel, Connectivity::Eight).filter(|&at| self.marks[at] != UNSEEN) {
                let other = islands.root(self.marks[neighbour]);
                let own = *island.get_or_insert(other);
                if own != other {
                    let lower = peaks[own.max(other) as usize];
                    let rise = self.height(lower) - self.height(pixel);
                    if rise > LEAST_RISE.max(LEAST_RISE_SHARE * self.height(lower)) {
                        seeds.push(lower);
                    }
                    island = Some(islands.join(own, other).0);
                }
            }
            self.marks[pixel as usize] = island.unwrap_or_else(|| {
                peaks.push(pixel);
                islands.grow_to(peaks.len());
                peaks.len() as u32 - 1
            });
        }
        Ok(seeds)
    }

    /// Marks each pixel with the index of the seed that reaches it, the highest pixels first.
    fn grow(
        &mut self,
        seeds: &[u32],
        pixels: &[u32],
        connectivity: Connectivity,
        memory: &Memory,
    ) -> Result<(), OutOfMemory> {
        for &pixel in pixels {
            self.marks[pixel as usize] = UNSEEN;
        }
        let mut queue = BinaryHeap::new();
        // Among pixels of one height, the first to be reached goes first.
        let mut turn = 0u32;
        for (index, &seed) in (0..).zip(seeds) {
            self.marks[seed as usize] = index;
            queue.push((u32::MAX, Reverse(turn), seed));
        }
        while let Some((_, _, pixel)) = queue.pop() {
            memory.unless_interrupted()?;
            if self.marks[pixel as usize] == QUEUED {
                let rivals =
                    self.neighbours(pixel, connectivity).map(|at| self.marks[at]).filter(|&mark| mark < QUEUED);
                let nearest = rivals.min_by_key(|&rival| self.power(pixel, seeds[rival as usize]));
                self.marks[pixel as usize] = nearest.expect("a neighbour queued it");
            }
            for neighbour in self.neighbours(pixel, connectivity) {
                if self.marks[neighbour] == UNSEEN {
                    self.marks[neighbour] = QUEUED;
                    turn += 1;
                    queue.push((self.heights[neighbour], Reverse(turn), neighbour as u32));
                }
            }
        }
        Ok(())
    }

    /// The power of a pixel to the disc around a seed. Two discs tie along their common chord, so cuts come out straight.
    fn power(&self, pixel: u32, seed: u32) -> i64 {
        let width = self.size.0;
        let across = i64::from(pixel % width) - i64::from(seed % width);
        let down = i64::from(pixel / width) - i64::from(seed / width);
        across * across + down * down - i64::from(self.heights[seed as usize])
    }
}
