//! Measures every shape and hole, by labelling ink and paper in the same pass.

use fearless_simd::Level;

use super::layer::Layer;
use super::regions::{self, Colour, Extent, OUTSIDE, Region};
use super::{Labeller, row_words};
use crate::glyphs::forest::Label;
use crate::glyphs::runs::{Run, Runs};
use crate::glyphs::shape::shape_bytes;
use crate::glyphs::{Connectivity, Options, Shape};
use crate::memory::{Claim, Memory, OutOfMemory, UNLIMITED};
use crate::simd::dispatch;

/// What a label takes beside its region: an entry in a forest that grows by doubling, and its shape's number.
const LABEL_BYTES: u64 = 12;

/// Every run of ink, if those are wanted.
#[derive(Default)]
struct Kept {
    /// Each with its label in place of a shape.
    runs: Vec<Run>,
    /// The label of the paper to the left of each.
    gaps: Vec<Label>,
}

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
    kept: Option<Kept>,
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
            kept: None,
            claim: Ok(Memory::default().open_claim()),
        }
    }

    pub fn within(self, memory: &Memory) -> Self {
        Self { claim: Ok(memory.open_claim()), ..self }
    }

    pub fn keeping_runs(self) -> Self {
        Self { kept: Some(Kept::default()), ..self }
    }

    #[inline(always)]
    fn label(&mut self, row: &[u64]) {
        self.ink.advance(row, |_, _| {});
        self.paper.advance(row, |_, _| {});
        if row[0] & 1 == 0 {
            self.paper.forest.join(OUTSIDE, self.paper.labels()[0]);
        }
        if self.make_room(self.ink.labels().len()) {
            self.gaps.resize(self.paper.forest.len(), Region::default());
        }
    }

    /// Claims the memory for a region under every label so far, and for more runs. Returns whether that was granted.
    fn make_room(&mut self, more_runs: usize) -> bool {
        let Ok(claim) = &mut self.claim else { return false };
        let mut reserve = || {
            let before = self.shapes.capacity() + self.gaps.capacity();
            claim.reserve(&mut self.shapes, self.ink.forest.len())?;
            claim.reserve(&mut self.extents, self.ink.forest.len())?;
            claim.reserve(&mut self.gaps, self.paper.forest.len())?;
            if let Some(Kept { runs, gaps }) = &mut self.kept {
                let length = runs.len() + more_runs;
                claim.reserve(runs, length)?;
                claim.reserve(gaps, length)?;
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
                self.shapes.push(Region::inside(gap));
                self.extents.push(Extent { first_x: start, top: y, ..Extent::NONE });
            }
            if let Some(kept) = &mut self.kept {
                kept.runs.push(Run { y, start, end, shape: label });
                kept.gaps.push(gap);
            }
            self.shapes[label as usize].add_run(start, end, y);
            let extent = &mut self.extents[label as usize];
            (extent.left, extent.right, extent.bottom) = (extent.left.min(start), extent.right.max(end), y + 1);
            (gap, gap_start, previous) = (next_gap, end, label);
        }
        self.height += 1;
    }

    /// Every shape in reading order of its first pixel, and the runs if they were kept.
    pub fn finish(self) -> (Vec<Shape>, Runs) {
        self.try_finish(&Options::default(), &mut Memory::default().open_claim()).expect(UNLIMITED)
    }

    /// Like [`finish`](Self::finish), once the picture is cleaned. The memory of the shapes is added to `result`.
    pub fn try_finish(mut self, options: &Options, result: &mut Claim) -> Result<(Vec<Shape>, Runs), OutOfMemory> {
        let kept = self.kept.take().unwrap_or_default();
        // A row of paper below the picture lets the outside into whatever is open at the bottom.
        self.label(&vec![0; row_words(self.width as usize)]);
        let working = self.claim?;
        let size = (self.width, self.height);
        let mut ink = Colour { forest: self.ink.forest, regions: self.shapes, first_inner: 0 };
        let mut paper = Colour { forest: self.paper.forest, regions: self.gaps, first_inner: OUTSIDE as usize + 1 };
        regions::clean(&mut ink, &mut paper, &mut self.extents, size, options);
        result.add(shape_bytes(ink.count(), paper.count()))?;
        let (shapes, numbers) = regions::shapes(&mut ink, &mut paper, &self.extents, size);
        let runs = kept.cleaned(&mut ink, &mut paper, &numbers);
        Ok((shapes, Runs::new(size, runs, working)))
    }
}

impl Kept {
    /// The runs of the cleaned picture. `numbers` has 0 or 1 more than its shape's index for each label of ink.
    fn cleaned(self, ink: &mut Colour, paper: &mut Colour, numbers: &[u32]) -> Vec<Run> {
        let Self { mut runs, gaps } = self;
        if runs.is_empty() {
            return runs;
        }
        let ink_roots = ink.forest.flatten();
        let paper_roots = paper.forest.flatten();
        let filler = |gap: Label| {
            let root = paper_roots[gap as usize];
            let hole = &paper.regions[root as usize];
            if root != OUTSIDE && hole.area == 0 { numbers[hole.around as usize] } else { 0 }
        };
        let mut count = 0;
        for (at, gap) in gaps.into_iter().enumerate() {
            let run = runs[at];
            let number = match numbers[run.shape as usize] {
                // An erased speck's pixels went to the paper around it, which may since have been filled.
                0 => filler(ink.regions[ink_roots[run.shape as usize] as usize].around),
                number => number,
            };
            if filler(gap) != 0 {
                runs[count - 1].end = run.end;
            } else if number != 0 {
                runs[count] = Run { shape: number - 1, ..run };
                count += 1;
            }
        }
        runs.truncate(count);
        runs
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
            kept: self.kept.as_ref().map(|_| Kept::default()),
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
        let below = strip.kept.unwrap_or_default();
        if !self.make_room(below.runs.len()) {
            return;
        }
        if let Some(kept) = &mut self.kept {
            kept.runs.extend(below.runs.into_iter().map(|run| Run { shape: run.shape + ink_base, ..run }));
            kept.gaps.extend(below.gaps.into_iter().map(|gap| gap + paper_base));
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
