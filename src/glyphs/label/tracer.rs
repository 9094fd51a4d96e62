//! Measures every shape and hole, by labelling ink and paper in the same pass.
//!
//! The pixel to the left of a region's first pixel belongs to the region of the other colour that surrounds it.
//! That gives each hole its shape and each shape its hole.

use fearless_simd::{Level, dispatch};

use super::layer::{Label, Layer};
use super::{Labeller, row_words};
use crate::glyphs::{Connectivity, Shape};

const OUTSIDE: Label = 0;

/// The pixels under one label, of either colour.
#[derive(Clone, Copy, Default)]
struct Region {
    area: u32,
    /// The label of the other colour to the left of the first pixel.
    around: Label,
    twice_sum_x: u64,
    sum_y: u64,
}

impl Region {
    #[inline(always)]
    fn add_run(&mut self, start: u32, end: u32, y: u32) {
        let length = end - start;
        self.area += length;
        self.twice_sum_x += u64::from(length) * (u64::from(start) + u64::from(end)) - u64::from(length);
        self.sum_y += u64::from(length) * u64::from(y);
    }

    fn absorb(&mut self, other: Self) {
        self.area += other.area;
        self.twice_sum_x += other.twice_sum_x;
        self.sum_y += other.sum_y;
    }
}

/// Where the ink under one label lies. Right and bottom are exclusive.
#[derive(Clone, Copy, Default)]
struct Extent {
    first_x: u32,
    left: u32,
    top: u32,
    right: u32,
    bottom: u32,
}

pub(in crate::glyphs) struct Tracer {
    level: Level,
    width: u32,
    height: u32,
    ink: Layer,
    paper: Layer,
    shapes: Vec<(Region, Extent)>,
    gaps: Vec<Region>,
    /// Where the colour changes in the current row.
    edges: Vec<u32>,
}

impl Tracer {
    pub fn new(level: Level, width: usize, connectivity: Connectivity) -> Self {
        Self {
            level,
            width: width as u32,
            height: 0,
            ink: Layer::ink(connectivity == Connectivity::Eight),
            paper: Layer::paper(connectivity == Connectivity::Four),
            shapes: Vec::new(),
            gaps: Vec::new(),
            edges: Vec::new(),
        }
    }

    #[inline(always)]
    fn label(&mut self, row: &[u64]) {
        self.ink.advance(row, |_, _| {});
        self.paper.advance(row, |_, _| {});
        if row[0] & 1 == 0 {
            self.paper.forest.join(OUTSIDE, self.paper.labels()[0]);
        }
        self.gaps.resize(self.paper.forest.len(), Region::default());
    }

    #[inline(always)]
    fn measure(&mut self, row: &[u64]) {
        self.edges.clear();
        let mut carry = 0;
        for (&word, x) in row.iter().zip((0..).step_by(64)) {
            let mut changes = word ^ (word << 1 | carry);
            carry = word >> 63;
            self.edges.extend((0..changes.count_ones()).map(|_| {
                let edge = x + changes.trailing_zeros();
                changes &= changes - 1;
                edge
            }));
        }

        let y = self.height;
        let starts_with_paper = usize::from(row[0] & 1 == 0);
        let (mut gap, mut gap_start, mut previous) = (OUTSIDE, 0, 0);
        let runs = self.edges.as_chunks().0.iter().zip(self.ink.labels());
        for ((&[start, end], &label), &next_gap) in runs.zip(&self.paper.labels()[starts_with_paper..]) {
            if gap != OUTSIDE {
                let region = &mut self.gaps[gap as usize];
                region.around = std::hint::select_unpredictable(region.area == 0, previous, region.around);
                region.add_run(gap_start, start, y);
            }
            if label as usize == self.shapes.len() {
                let extent = Extent { first_x: start, left: start, top: y, right: end, bottom: y };
                self.shapes.push((Region { around: gap, ..Region::default() }, extent));
            }
            let (region, extent) = &mut self.shapes[label as usize];
            region.add_run(start, end, y);
            (extent.left, extent.right, extent.bottom) = (extent.left.min(start), extent.right.max(end), y + 1);
            (gap, gap_start, previous) = (next_gap, end, label);
        }
        self.height += 1;
    }

    /// Every shape, in reading order of its first pixel.
    pub fn finish(mut self) -> Vec<Shape> {
        // A row of paper below the picture lets the outside into whatever is open at the bottom.
        self.label(&vec![0; row_words(self.width as usize)]);
        let (ink_roots, paper_roots) = (self.ink.forest.flatten(), self.paper.forest.flatten());
        for (label, &root) in ink_roots.iter().enumerate().filter(|&(label, &root)| label != root as usize) {
            let (part, bounds) = self.shapes[label];
            let (region, extent) = &mut self.shapes[root as usize];
            region.absorb(part);
            extent.left = extent.left.min(bounds.left);
            (extent.right, extent.bottom) = (extent.right.max(bounds.right), extent.bottom.max(bounds.bottom));
        }
        for (label, &root) in paper_roots.iter().enumerate().filter(|&(label, &root)| label != root as usize) {
            let part = self.gaps[label];
            self.gaps[root as usize].absorb(part);
        }

        let mut shapes = Vec::new();
        let mut index_of = vec![0u32; ink_roots.len()];
        for (label, (&root, &(region, extent))) in ink_roots.iter().zip(&self.shapes).enumerate() {
            if label != root as usize {
                index_of[label] = index_of[root as usize];
                continue;
            }
            index_of[label] = shapes.len() as u32;
            let hole = paper_roots[region.around as usize];
            let Extent { first_x, left, top, right, bottom } = extent;
            let area = f64::from(region.area);
            shapes.push(Shape {
                bounds: [left, top, right - left, bottom - top],
                area: region.area.into(),
                centroid: [region.twice_sum_x as f64 / 2.0 / area, region.sum_y as f64 / area],
                holes: 0,
                hole_areas: Vec::new(),
                parent: (hole != OUTSIDE).then(|| index_of[self.gaps[hole as usize].around as usize] as usize),
                touches_edge: left == 0 || top == 0 || right == self.width || bottom == self.height,
                first_x,
            });
        }
        for (label, (&root, hole)) in paper_roots.iter().zip(&self.gaps).enumerate().skip(1) {
            if label == root as usize {
                let shape = &mut shapes[index_of[hole.around as usize] as usize];
                shape.holes += 1;
                shape.hole_areas.push(hole.area.into());
            }
        }
        shapes
    }
}

impl Labeller for Tracer {
    fn push(&mut self, row: &[u64]) {
        dispatch!(self.level, _ => {
            self.label(row);
            self.measure(row);
        });
    }
}
