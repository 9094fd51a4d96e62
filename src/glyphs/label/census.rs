//! Counts shapes by their number of holes, in memory that grows only with the width.
//!
//! Only the ink is labelled: a contact between two runs that are already one shape closes a hole.

use std::collections::BTreeMap;

use fearless_simd::Level;

use super::landings::MOST_RUNS_A_WORD;
use super::layer::Layer;
use super::{Labeller, row_words};
use crate::glyphs::Connectivity;
use crate::glyphs::forest::Label;

/// Labels are recycled once there are this many more than a row can hold, which keeps them in cache.
const SPARE_LABELS: usize = if cfg!(test) { 4 } else { 4096 };
/// Nearly every shape has fewer holes than this, and is counted in an array.
const FEW_HOLES: usize = 16;

pub(in crate::glyphs) struct Census {
    level: Level,
    ink: Layer,
    /// The holes closed under each label.
    holes: Vec<u32>,
    most_runs: usize,
    /// How many finished shapes have 0, 1, 2... holes; rare large numbers go in `many_holes`.
    few_holes: [u64; FEW_HOLES],
    many_holes: BTreeMap<usize, u64>,
}

impl Census {
    pub fn new(level: Level, width: usize, connectivity: Connectivity) -> Self {
        Self {
            level,
            ink: Layer::ink(connectivity == Connectivity::Eight),
            holes: Vec::new(),
            most_runs: MOST_RUNS_A_WORD * row_words(width),
            few_holes: [0; FEW_HOLES],
            many_holes: BTreeMap::new(),
        }
    }

    /// The number of shapes for each number of holes.
    pub fn finish(mut self) -> BTreeMap<usize, u64> {
        self.retire_all_but(&mut []);
        self.many_holes.extend(self.few_holes.into_iter().enumerate().filter(|&(_, shapes)| shapes > 0));
        self.many_holes
    }

    fn recycle(&mut self) {
        if self.ink.forest.len() > self.most_runs + self.ink.shared.len() + SPARE_LABELS {
            let mut open = [self.ink.labels(), &self.ink.shared].concat();
            self.retire_all_but(&mut open);
            self.ink.shared = open.split_off(self.ink.labels().len());
            self.ink.labels_mut().copy_from_slice(&open);
        }
    }

    /// Counts the shapes that have none of the `open` labels as finished, and renumbers the others from 0.
    fn retire_all_but(&mut self, open: &mut [Label]) {
        const FINISHED: Label = Label::MAX;
        let roots = self.ink.forest.flatten();
        debug_assert!(roots.len() <= self.holes.len(), "every label has a count of holes");
        for (label, &root) in roots.iter().enumerate() {
            let holes = std::mem::take(&mut self.holes[label]);
            self.holes[root as usize] += holes;
        }
        let mut renamed = vec![FINISHED; roots.len()];
        let mut kept = Vec::new();
        for label in open {
            let root = roots[*label as usize] as usize;
            if renamed[root] == FINISHED {
                renamed[root] = kept.len() as Label;
                kept.push(self.holes[root]);
            }
            *label = renamed[root];
        }
        for (label, (&root, &name)) in roots.iter().zip(&renamed).enumerate() {
            let holes = self.holes[label] as usize;
            // Added and not tested, since a branch on it would be mispredicted.
            let is_finished_root = (root as usize == label) & (name == FINISHED);
            match self.few_holes.get_mut(holes) {
                Some(shapes) => *shapes += u64::from(is_finished_root),
                None if is_finished_root => *self.many_holes.entry(holes).or_default() += 1,
                None => {}
            }
        }
        self.ink.forest.reset(kept.len());
        self.holes.clear();
        self.holes.extend(kept);
    }
}

impl Labeller for Census {
    fn push(&mut self, row: &[u64]) {
        let needed = self.ink.forest.len() + self.most_runs;
        if self.holes.len() < needed {
            self.holes.resize(needed, 0);
        }
        let holes = &mut self.holes[..];
        self.ink.advance(self.level, row, |root, closes| holes[root as usize] += u32::from(closes));
        self.recycle();
    }

    fn strip_below(&self, shared: &[u64], _: usize) -> Self {
        Self {
            ink: self.ink.strip_below(self.level, shared, 0),
            holes: Vec::new(),
            few_holes: [0; FEW_HOLES],
            many_holes: BTreeMap::new(),
            ..*self
        }
    }

    fn append(&mut self, strip: Self) {
        self.holes.resize(self.ink.forest.len(), 0);
        self.holes.extend(strip.holes);
        self.holes.resize(self.ink.forest.len() + strip.ink.forest.len(), 0);
        self.ink.append(strip.ink, |root, closes| self.holes[root as usize] += u32::from(closes));
        for (shapes, more) in self.few_holes.iter_mut().zip(strip.few_holes) {
            *shapes += more;
        }
        for (holes, more) in strip.many_holes {
            *self.many_holes.entry(holes).or_default() += more;
        }
        self.recycle();
    }
}
