//! Measures every shape and hole, by labelling ink and paper in the same pass.

use std::ops::Range;

use fearless_simd::Level;

use super::growth::Growth;
use super::kept::Kept;
use super::layer::Layer;
use super::regions::{self, Colour, Extent, OUTSIDE, Region, Sums};
use super::{Labeller, row_words};
use crate::glyphs::forest::Label;
use crate::glyphs::labelling::Labelling;
use crate::glyphs::packed_runs::list_runs;
use crate::glyphs::shape::shape_bytes;
use crate::glyphs::{Connectivity, Options, Shape};
use crate::memory::{Claim, Memory, OutOfMemory, UNLIMITED};
use crate::simd::dispatch;

/// What a label takes beside its region: an entry in a forest that grows by doubling, and its shape's number.
const LABEL_BYTES: u64 = 12;

pub(in crate::glyphs) struct Tracer {
    level: Level,
    width: u32,
    height: u32,
    /// The rows that it is known to be given, from its first.
    expected: Range<u32>,
    ink: Layer,
    paper: Layer,
    shapes: Vec<Region>,
    extents: Vec<Extent>,
    gaps: Vec<Region>,
    shape_sums: Vec<Sums>,
    /// Empty unless holes may be filled in the end.
    gap_sums: Vec<Sums>,
    options: Options,
    /// Where the colour changes in the current row.
    edges: Vec<u32>,
    kept: Option<Kept>,
    /// Once memory is refused, the remaining rows are passed over.
    claim: Result<Claim, OutOfMemory>,
}

impl Tracer {
    pub fn new(level: Level, width: usize, options: Options) -> Self {
        let connectivity = options.connectivity;
        Self {
            level,
            width: width as u32,
            height: 0,
            expected: 0..0,
            ink: Layer::ink(connectivity == Connectivity::Eight),
            paper: Layer::paper(connectivity == Connectivity::Four),
            shapes: Vec::new(),
            gaps: Vec::new(),
            shape_sums: Vec::new(),
            gap_sums: Vec::new(),
            options,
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
        Self { kept: Some(Kept::new(self.options.fills())), ..self }
    }

    fn label(&mut self, row: &[u64]) {
        self.ink.advance(self.level, row, |_, _| {});
        self.paper.advance(self.level, row, |_, _| {});
        if row[0] & 1 == 0 {
            self.paper.forest.join(OUTSIDE, self.paper.labels()[0]);
        }
        if self.make_room(row.len(), self.ink.labels().len()) {
            self.gaps.resize(self.paper.forest.len(), Region::default());
            self.gap_sums.resize(if self.options.fills() { self.gaps.len() } else { 0 }, Sums::default());
        }
    }

    /// Claims the memory for a region under every label so far, and for more rows and runs. Returns whether that was granted.
    fn make_room(&mut self, more_words: usize, more_runs: usize) -> bool {
        let Ok(claim) = &mut self.claim else { return false };
        let growth = Growth { rows_so_far: self.height + 1 - self.expected.start, rows: self.expected.len() };
        let mut reserve = || {
            let before = self.shapes.capacity() + self.gaps.capacity();
            growth.reserve(claim, &mut self.shapes, self.ink.forest.len())?;
            growth.reserve(claim, &mut self.extents, self.ink.forest.len())?;
            growth.reserve(claim, &mut self.shape_sums, self.ink.forest.len())?;
            growth.reserve(claim, &mut self.gaps, self.paper.forest.len())?;
            growth.reserve(
                claim,
                &mut self.gap_sums,
                if self.options.fills() { self.paper.forest.len() } else { 0 },
            )?;
            if let Some(Kept { rows, labels, gaps }) = &mut self.kept {
                let (words, runs) = (rows.len() + more_words, labels.len() + more_runs);
                growth.reserve(claim, rows, words)?;
                let mut lists = [Some(labels), gaps.as_mut()].into_iter().flatten();
                lists.try_for_each(|list| growth.reserve(claim, list, runs))?;
            }
            match self.shapes.capacity() + self.gaps.capacity() - before {
                0 => Ok(()),
                labels => claim.add(labels as u64 * LABEL_BYTES),
            }
        };
        if let Err(refusal) = reserve() {
            // The memory goes before its claim does, since another strip may then claim it.
            (self.shapes, self.extents, self.shape_sums) = Default::default();
            (self.gaps, self.gap_sums, self.kept) = Default::default();
            self.claim = Err(refusal);
        }
        self.claim.is_ok()
    }

    #[inline(always)]
    fn measure(&mut self, row: &[u64]) {
        let y = self.height;
        let starts_with_paper = usize::from(row[0] & 1 == 0);
        let (mut gap, mut gap_start, mut previous) = (OUTSIDE, 0, 0);
        let (known, labels) = (self.shapes.len(), self.ink.forest.len());
        self.shapes.resize(labels, Region::default());
        self.shape_sums.resize(labels, Sums::default());
        self.extents.resize(labels, Extent { top: y, ..Extent::NONE });
        let (shapes, sums, extents) =
            (&mut self.shapes[..labels], &mut self.shape_sums[..labels], &mut self.extents[..labels]);
        let (gaps, gap_sums) = (&mut self.gaps[..], &mut self.gap_sums[..]);
        let runs = list_runs(row, &mut self.edges).iter().zip(self.ink.labels());
        for ((&[start, end], &label), &next_gap) in runs.zip(&self.paper.labels()[starts_with_paper..]) {
            if gap != OUTSIDE {
                let region = &mut gaps[gap as usize];
                region.around = std::hint::select_unpredictable(region.area == 0, previous, region.around);
                region.area += start - gap_start;
                if let Some(sums) = gap_sums.get_mut(gap as usize) {
                    sums.add_run(gap_start, start, y);
                }
            }
            let (region, extent) = (&mut shapes[label as usize], &mut extents[label as usize]);
            if label as usize >= known {
                (region.around, extent.first_x) = (gap, start);
            }
            region.area += end - start;
            (extent.left, extent.right, extent.bottom) = (extent.left.min(start), extent.right.max(end), y + 1);
            sums[label as usize].add_run(start, end, y);
            (gap, gap_start, previous) = (next_gap, end, label);
        }
        if let Some(kept) = &mut self.kept {
            kept.rows.extend_from_slice(row);
            kept.labels.extend_from_slice(self.ink.labels());
            kept.gaps.iter_mut().for_each(|gaps| gaps.extend(&self.paper.labels()[starts_with_paper..]));
        }
        self.height += 1;
    }

    /// Every shape of the cleaned picture in reading order of its first pixel, and the runs if they were kept.
    pub fn finish(self) -> (Vec<Shape>, Labelling) {
        self.try_finish(&mut Memory::default().open_claim()).expect(UNLIMITED)
    }

    /// Like [`finish`](Self::finish). The memory of the shapes is added to `result`.
    pub fn try_finish(mut self, result: &mut Claim) -> Result<(Vec<Shape>, Labelling), OutOfMemory> {
        let kept = self.kept.take().unwrap_or_else(|| Kept::new(false));
        // A row of paper below the picture lets the outside into whatever is open at the bottom.
        self.label(&vec![0; row_words(self.width as usize)]);
        let working = self.claim?;
        let size = (self.width, self.height);
        let mut ink = Colour { forest: self.ink.forest, regions: self.shapes, sums: self.shape_sums, first_inner: 0 };
        let mut paper = Colour {
            forest: self.paper.forest,
            regions: self.gaps,
            sums: self.gap_sums,
            first_inner: OUTSIDE as usize + 1,
        };
        regions::clean(&mut ink, &mut paper, &mut self.extents, size, &self.options);
        result.add(shape_bytes(ink.count(), paper.count()))?;
        let (shapes, numbers) = regions::shapes(&mut ink, &mut paper, &self.extents, size);
        Ok((shapes, kept.cleaned(size, [&mut ink, &mut paper], &numbers, working)?))
    }
}

impl Labeller for Tracer {
    fn expect(&mut self, rows: usize) {
        self.expected.end = self.height + rows as u32;
    }

    fn push(&mut self, row: &[u64]) {
        if self.claim.is_err() {
            return;
        }
        self.label(row);
        if self.claim.is_ok() {
            dispatch!(self.level, _ => self.measure(row));
        }
    }

    fn strip_below(&self, shared: &[u64], y: usize) -> Self {
        let [ink, paper] = [&self.ink, &self.paper].map(|layer| layer.strip_below(self.level, shared, self.width));
        let (shapes, extents) = (vec![Region::default(); ink.forest.len()], vec![Extent::NONE; ink.forest.len()]);
        Self {
            height: y as u32,
            expected: y as u32..y as u32,
            ink,
            paper,
            shape_sums: vec![Sums::default(); shapes.len()],
            gap_sums: Vec::new(),
            shapes,
            extents,
            gaps: Vec::new(),
            edges: Vec::new(),
            kept: self.kept.as_ref().map(|_| Kept::new(self.options.fills())),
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
        let below = strip.kept.unwrap_or_else(|| Kept::new(false));
        if !self.make_room(below.rows.len(), below.labels.len()) {
            return;
        }
        if let Some(kept) = &mut self.kept {
            kept.append(below, ink_base, paper_base);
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
        self.shape_sums.extend(strip.shape_sums);
        self.gap_sums.extend(strip.gap_sums);
        self.height = strip.height;
    }
}
