//! Labels the runs of one colour, a row at a time.
//!
//! Two runs in neighbouring rows that touch have one *contact*, at the later of their starts. All of a word's
//! contacts come from a few bit operations. A run takes the label of its first contact; only its further contacts
//! need union-find. Runs are named by rank, with a population count, so their ends are never listed.
//!
//! Pixel x is bit x of its word. Here bit 0 is drawn on the left, as in the picture, so a left shift moves a pixel to
//! the right, and a sum carries to the right. Corners do not touch in this example.
//!
//! ```text
//! x                  0 1 2 3 4 5 6 7 8 9
//! upper              . A A . B B . . . .
//! lower              c c c c c . . d d .
//! upper starts       . 1 . . 1 . . . . .    upper & !(upper << 1)
//! lower starts       1 . . . . . . 1 . .
//! contacts           . 1 . . 1 . . . . .    a start with a run above or below it
//! path               1 . 1 1 . . . 1 1 .    lower & !contacts
//! path + starts      . 1 1 1 . . . . . 1    each start carries to the first gap in its path
//! landings           . 1 . . . . . . . 1    (path + starts) & !path: one bit for each lower run
//! further contacts   . . . . 1 . . . . .    contacts & !landings
//! ```
//!
//! Run c lands on a contact, at 1. One upper run has started by then, so c takes the label of rank 1, which is A's.
//! Run d lands past its end, on no contact, and takes a fresh label. At the further contact, 4, two upper runs have
//! started and one lower run has landed, so it joins B and c.

use fearless_simd::{Level, Simd};

use super::landings::{MOST_RUNS_A_WORD, WINDOW, Word, rank};
use crate::glyphs::forest::{Forest, Label};
use crate::simd::dispatch;

/// Room beside a row's runs, whose ranks start at 1, and for the last word's window.
const SPARE_RANKS: usize = 3;

pub(super) struct Layer {
    pub forest: Forest,
    /// All ones if runs that meet at a corner touch.
    diagonal: u64,
    /// All ones to label the paper instead of the ink.
    invert: u64,
    /// The last row's pixels.
    above: Vec<u64>,
    /// The labels of the last row's runs, from index 1.
    labels: Vec<Label>,
    runs: usize,
    /// Those of the row before. The two swap places, which saves a copy.
    older_labels: Vec<Label>,
    /// In a strip, the labels of the row that it shares with the one above.
    pub shared: Vec<Label>,
    /// Further contacts, as the two runs' labels.
    joins: Vec<[Label; 2]>,
}

impl Layer {
    pub fn ink(diagonal: bool) -> Self {
        Self {
            forest: Forest::default(),
            diagonal: if diagonal { !0 } else { 0 },
            invert: 0,
            above: Vec::new(),
            labels: vec![0; SPARE_RANKS],
            runs: 0,
            older_labels: Vec::new(),
            shared: Vec::new(),
            joins: Vec::new(),
        }
    }

    /// Starts below a row of paper with label 0, the outside.
    pub fn paper(diagonal: bool) -> Self {
        let mut layer = Self { invert: !0, runs: 1, ..Self::ink(diagonal) };
        layer.forest.grow_to(1);
        layer
    }

    /// A layer of the same colour that has seen only `shared`, as if nothing of that colour were above it.
    pub fn strip_below(&self, level: Level, shared: &[u64], width: u32) -> Self {
        let mut strip = if self.invert == 0 { Self::ink(self.diagonal != 0) } else { Self::paper(self.diagonal != 0) };
        if self.invert != 0 {
            strip.above = vec![!0; shared.len()];
            strip.above[shared.len() - 1] = (1 << (width % 64)) - 1;
        }
        // Paper at the right edge joins the outside, and nothing else joins.
        strip.advance(level, shared, |_, _| {});
        strip.shared = strip.labels().to_vec();
        strip
    }

    /// Joins a strip along its shared row, and goes on from its last. Returns what was added to its labels.
    pub fn append(&mut self, strip: Self, mut joined: impl FnMut(Label, bool)) -> Label {
        debug_assert_eq!(strip.shared.len(), self.runs, "the strip starts from the last row seen here");
        let base = self.forest.append(&strip.forest);
        for (&upper, lower) in self.labels[1..].iter().zip(strip.shared) {
            let (root, was_one) = self.forest.join(upper, lower + base);
            joined(root, was_one);
        }
        self.above = strip.above;
        self.labels = strip.labels;
        self.runs = strip.runs;
        for label in self.labels_mut() {
            *label += base;
        }
        base
    }

    /// The last row's runs, from the left.
    pub fn labels(&self) -> &[Label] {
        &self.labels[1..=self.runs]
    }

    pub fn labels_mut(&mut self) -> &mut [Label] {
        &mut self.labels[1..=self.runs]
    }

    /// Labels the next row, and calls `joined` with the result of each [`Forest::join`].
    #[inline]
    pub fn advance(&mut self, level: Level, row: &[u64], mut joined: impl FnMut(Label, bool)) {
        let join_count = self.label(level, row);
        for &[upper, lower] in &self.joins[..join_count] {
            let (root, was_one) = self.forest.join(upper, lower);
            joined(root, was_one);
        }
    }

    /// Labels the next row by its runs' first contacts, and returns the number of `joins` that are left to make.
    fn label(&mut self, level: Level, row: &[u64]) -> usize {
        dispatch!(level, simd => self.label_with(simd, row))
    }

    #[inline(always)]
    fn label_with(&mut self, simd: impl Simd, row: &[u64]) -> usize {
        debug_assert!(self.above.is_empty() || self.above.len() == row.len(), "every row is as wide");
        debug_assert!(row.last().is_some_and(|word| word >> 63 == 0), "a row ends in paper");
        std::mem::swap(&mut self.labels, &mut self.older_labels);
        self.above.resize(row.len(), 0);
        for labels in [&mut self.labels, &mut self.older_labels] {
            labels.resize(MOST_RUNS_A_WORD * row.len() + SPARE_RANKS, 0);
        }
        self.joins.resize(MOST_RUNS_A_WORD * row.len() + SPARE_RANKS, [0; 2]);
        let upper_labels = &self.older_labels[..];
        let labels = &mut self.labels[..];
        let joins = &mut self.joins[..];

        let mut fresh = self.forest.len() as Label;
        let mut join_count = 0;
        let mut upper_carries = Carries::default();
        let mut lower_carries = Carries::default();
        // The upper runs that have started.
        let mut upper_runs = 0;
        // The runs that have landed in each row, but for the last `continuing`, whose labels are still to be copied.
        let mut upper_landed = 0;
        let mut runs = 0;
        let mut continuing = 0;
        for (&upper, &lower) in self.above.iter().zip(row) {
            let upper = upper ^ self.invert;
            let lower = lower ^ self.invert;
            let upper_left = upper_carries.left_neighbours(upper);
            let lower_left = lower_carries.left_neighbours(lower);
            let upper_starts = upper & !upper_left;
            let lower_starts = lower & !lower_left;
            let contacts = lower_starts & (upper | upper_left & self.diagonal)
                | upper_starts & (lower | lower_left & self.diagonal);

            let upper_landings = upper_carries.landings(upper, upper_starts, contacts);
            let landings = lower_carries.landings(lower, lower_starts, contacts);
            let upper_runs_before = upper_runs;
            upper_runs += upper_starts.count_ones() as usize;
            if (landings == contacts) & (upper_landings == contacts) {
                // Here each run just continues one above, as nearly everywhere in a smooth picture.
                continuing += contacts.count_ones() as usize;
                continue;
            }
            if continuing > 0 {
                labels[runs + 1..][..continuing].copy_from_slice(&upper_labels[upper_landed + 1..][..continuing]);
            }
            runs += continuing;
            upper_landed += std::mem::take(&mut continuing) + upper_landings.count_ones() as usize;

            let runs_before = runs;
            let window = upper_labels[upper_runs_before..].first_chunk::<WINDOW>().expect("there is room");
            let own = labels[runs + 1..].first_chunk_mut().expect("there is room");
            Word { upper_starts, contacts, landings }.label(simd, window, fresh, own);
            runs += landings.count_ones() as usize;
            fresh += (landings & !contacts).count_ones();
            let mut pending = contacts & !landings;
            while pending != 0 {
                let upper = window[rank(upper_starts, pending)];
                joins[join_count] = [upper, labels[runs_before + rank(landings, pending)]];
                join_count += 1;
                pending &= pending - 1;
            }
        }
        labels[runs + 1..][..continuing].copy_from_slice(&upper_labels[upper_landed + 1..][..continuing]);
        self.runs = runs + continuing;
        self.above.copy_from_slice(row);
        self.forest.grow_to(fresh as usize);
        join_count
    }
}

/// What one word of a row passes on to the next.
#[derive(Default)]
struct Carries {
    last_pixel: u64,
    sum: bool,
}

impl Carries {
    /// The pixel to the left of each of this word's.
    #[inline(always)]
    fn left_neighbours(&mut self, pixels: u64) -> u64 {
        let left = pixels << 1 | self.last_pixel;
        self.last_pixel = pixels >> 63;
        left
    }

    /// One bit for each run: adding its start carries along it, and lands on its first contact or just past its end.
    #[inline(always)]
    fn landings(&mut self, runs: u64, starts: u64, contacts: u64) -> u64 {
        let path = runs & !contacts;
        let (sum, carry) = path.carrying_add(starts, self.sum);
        self.sum = carry;
        sum & !path
    }
}
