//! Measures every shape and hole, by labelling ink and paper in the same pass.

use fearless_simd::{Level, dispatch};

use super::layer::{Label, Layer};
use super::regions::{self, Colour, Extent, OUTSIDE, Region};
use super::{Labeller, row_words};
use crate::glyphs::{Connectivity, Shape};
use crate::memory::{Claim, Memory, OutOfMemory};

/// Marks a kept label as one of paper.
const PAPER: Label = 1 << 31;

/// What a label takes beside its region: an entry in a forest that grows by doubling, and its shape's number.
const LABEL_BYTES: u64 = 12;

pub(in crate::glyphs) struct Tracer {
    level: Level,
    width: u32,
    height: u32,
    ink: Layer,
    paper: Layer,
    shapes: Vec<Region>,
    extents: Vec<Extent>,
    gaps: Vec<Region>,
    /// Where the colour changes in the current row.
    edges: Vec<u32>,
    /// Each pixel's label, if wanted.
    pixels: Option<Vec<Label>>,
    /// Once memory is refused, the remaining rows are passed over.
    claim: Result<Claim, OutOfMemory>,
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
            extents: Vec::new(),
            edges: Vec::new(),
            pixels: None,
            claim: Ok(Memory::default().open_claim()),
        }
    }

    pub fn within(self, memory: &Memory) -> Self {
        Self { claim: Ok(memory.open_claim()), ..self }
    }

    pub fn keeping_labels(self) -> Self {
        Self { pixels: Some(Vec::new()), ..self }
    }

    #[inline(always)]
    fn label(&mut self, row: &[u64]) {
        self.ink.advance(row, |_, _| {});
        self.paper.advance(row, |_, _| {});
        if row[0] & 1 == 0 {
            self.paper.forest.join(OUTSIDE, self.paper.labels()[0]);
        }
        if self.make_room() {
            self.gaps.resize(self.paper.forest.len(), Region::default());
        }
    }

    /// Claims the memory for a region under every label so far. Returns whether that was granted.
    fn make_room(&mut self) -> bool {
        let Ok(claim) = &mut self.claim else { return false };
        let mut reserve = || {
            let before = self.shapes.capacity() + self.gaps.capacity();
            claim.reserve(&mut self.shapes, self.ink.forest.len())?;
            claim.reserve(&mut self.extents, self.ink.forest.len())?;
            claim.reserve(&mut self.gaps, self.paper.forest.len())?;
            if let Some(pixels) = &mut self.pixels {
                claim.reserve(pixels, (self.height as usize + 1) * self.width as usize)?;
            }
            match self.shapes.capacity() + self.gaps.capacity() - before {
                0 => Ok(()),
                labels => claim.add(labels as u64 * LABEL_BYTES),
            }
        };
        if let Err(refusal) = reserve() {
            self.claim = Err(refusal);
        }
        self.claim.is_ok()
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

        let (y, row_start) = (self.height, self.height as usize * self.width as usize);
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
                self.shapes.push(Region::inside(gap));
                self.extents.push(Extent { first_x: start, top: y, ..Extent::NONE });
            }
            if let Some(pixels) = &mut self.pixels {
                pixels.resize(row_start + start as usize, PAPER | gap);
                pixels.resize(row_start + end as usize, label);
            }
            self.shapes[label as usize].add_run(start, end, y);
            let extent = &mut self.extents[label as usize];
            (extent.left, extent.right, extent.bottom) = (extent.left.min(start), extent.right.max(end), y + 1);
            (gap, gap_start, previous) = (next_gap, end, label);
        }
        if let Some(pixels) = &mut self.pixels {
            pixels.resize(row_start + self.width as usize, PAPER | OUTSIDE);
        }
        self.height += 1;
    }

    /// Every shape in reading order of its first pixel, once specks are erased and pinholes filled. If labels were
    /// kept, also 0 or 1 more than its shape's index for each pixel.
    pub fn finish(self, min_area: u64, min_hole: u64) -> (Vec<Shape>, Vec<u32>) {
        self.try_finish(min_area, min_hole, &mut Memory::default().open_claim()).expect("no limit was set")
    }

    /// Like [`finish`](Self::finish), for a tracer with a limit. The memory of the result is added to `result`.
    pub fn try_finish(
        mut self,
        min_area: u64,
        min_hole: u64,
        result: &mut Claim,
    ) -> Result<(Vec<Shape>, Vec<u32>), OutOfMemory> {
        let pixels = self.pixels.take();
        // A row of paper below the picture lets the outside into whatever is open at the bottom.
        self.label(&vec![0; row_words(self.width as usize)]);
        let working = self.claim?;
        let mut ink = Colour { forest: self.ink.forest, regions: self.shapes };
        let mut paper = Colour { forest: self.paper.forest, regions: self.gaps };
        ink.gather();
        paper.gather();
        if min_area > 1 {
            ink.dissolve(0, min_area, &mut paper);
        }
        if min_hole > 1 {
            paper.dissolve(1, min_hole, &mut ink);
        }
        result.add(regions::shape_bytes(&ink, &paper))?;
        let (shapes, numbers) = regions::shapes(&mut ink, &mut paper, &mut self.extents, (self.width, self.height));

        let mut pixels = pixels.unwrap_or_default();
        let paper_roots = paper.forest.flatten();
        let filler = |gap: Label| {
            let root = paper_roots[gap as usize];
            let hole = &paper.regions[root as usize];
            if root != OUTSIDE && hole.area == 0 { numbers[hole.around as usize] } else { 0 }
        };
        let ink_roots = ink.forest.flatten();
        for pixel in &mut pixels {
            *pixel = match numbers.get(*pixel as usize) {
                None => filler(*pixel ^ PAPER),
                // An erased speck's pixels went to the paper around it, which may since have been filled.
                Some(0) => filler(ink.regions[ink_roots[*pixel as usize] as usize].around),
                Some(&number) => number,
            };
        }
        drop(working);
        result.add(size_of_val(&pixels[..]) as u64)?;
        Ok((shapes, pixels))
    }
}

impl Labeller for Tracer {
    fn push(&mut self, row: &[u64]) {
        if self.claim.is_err() {
            return;
        }
        dispatch!(self.level, _ => {
            self.label(row);
            if self.claim.is_ok() {
                self.measure(row);
            }
        });
    }

    fn strip_below(&self, shared: &[u64], y: usize) -> Self {
        let (ink, paper) = (self.ink.strip_below(shared, self.width), self.paper.strip_below(shared, self.width));
        let (shapes, extents) = (vec![Region::default(); ink.forest.len()], vec![Extent::NONE; ink.forest.len()]);
        Self {
            height: y as u32,
            ink,
            paper,
            shapes,
            extents,
            gaps: Vec::new(),
            edges: Vec::new(),
            pixels: None,
            claim: self.claim.as_ref().map(|claim| claim.memory().open_claim()).map_err(|&refusal| refusal),
            ..*self
        }
    }

    fn append(&mut self, strip: Self) {
        if let Err(refusal) = strip.claim {
            self.claim = Err(refusal);
        }
        if self.claim.is_err() {
            return;
        }
        let ink_base = self.ink.append(strip.ink, |_, _| {});
        let paper_base = self.paper.append(strip.paper, |_, _| {});
        if !self.make_room() {
            return;
        }
        let moved = |base: Label| {
            move |mut region: Region| {
                region.around += base;
                region
            }
        };
        self.shapes.extend(strip.shapes.into_iter().map(moved(paper_base)));
        self.gaps.extend(strip.gaps.into_iter().map(moved(ink_base)));
        self.extents.extend(strip.extents);
        self.height = strip.height;
    }
}
