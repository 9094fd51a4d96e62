//! Runs as the rows' own bits and a number for each, which is a quarter of the memory of a list.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, u8x16, u32x4};

use super::runs::{Run, Runs};
use crate::memory::{Claim, OutOfMemory};
use crate::simd::dispatch;

/// How many pixels are painted at once.
const LANES: usize = 4;

/// Leaves at least one bit of paper on the right, so that every run of ink ends inside its row.
pub(super) fn row_words(width: usize) -> usize {
    width / 64 + 1
}

#[derive(Debug)]
pub(crate) struct PackedRuns {
    pub size: (u32, u32),
    /// In the labeller's form.
    rows: Vec<u64>,
    /// For each run in reading order, 1 more than its shape's index, or 0 if it is erased. Before them stands one
    /// spare number, and after them [`LANES`].
    numbers: Vec<u32>,
    claim: Claim,
}

impl PackedRuns {
    /// How many spare numbers stand before the first run's.
    pub(super) const LEAD: usize = 1;

    pub(super) fn new(size: (u32, u32), rows: Vec<u64>, mut numbers: Vec<u32>, claim: Claim) -> Self {
        numbers.reserve_exact(LANES);
        numbers.extend([0; LANES]);
        Self { size, rows, numbers, claim }
    }

    pub(super) fn numbers(&self) -> &[u32] {
        &self.numbers[Self::LEAD..self.numbers.len() - LANES]
    }

    fn rows(&self) -> impl Iterator<Item = &[u64]> {
        self.rows.chunks(row_words(self.size.0 as usize))
    }

    /// How many runs each row has.
    pub(super) fn row_lengths(&self) -> Vec<u32> {
        let mut lengths = Vec::with_capacity(self.size.1 as usize);
        dispatch!(Level::new(), _ => for row in self.rows() {
            let (mut length, mut carry) = (0, 0);
            for &word in row {
                length += (word & !(word << 1 | carry)).count_ones();
                carry = word >> 63;
            }
            lengths.push(length);
        });
        lengths
    }

    /// Visits every run in reading order, with its number in place of a shape.
    #[inline(always)]
    pub(super) fn for_each(&self, visit: impl FnMut(Run)) {
        self.for_each_in(0..self.size.1, 0, visit);
    }

    /// Like [`for_each`](Self::for_each), in `rows` that have so many runs above them.
    #[inline(always)]
    pub(super) fn for_each_in(&self, rows: Range<u32>, runs_above: usize, mut visit: impl FnMut(Run)) {
        let mut numbers = self.numbers()[runs_above..].iter();
        let mut edges = Vec::new();
        for (y, row) in rows.clone().zip(self.rows().skip(rows.start as usize)) {
            for (&[start, end], &shape) in list_runs(row, &mut edges).iter().zip(&mut numbers) {
                visit(Run { y, start, end, shape });
            }
        }
    }

    pub(super) fn listed(self) -> Result<Runs, OutOfMemory> {
        let (mut all, mut claim) = (Vec::new(), self.claim.memory().open_claim());
        claim.reserve(&mut all, self.numbers().len())?;
        self.for_each(|run| all.extend(run.shape.checked_sub(1).map(|shape| Run { shape, ..run })));
        Ok(Runs::new(self.size, all, claim))
    }

    /// Gives each pixel its run's number, or 0.
    pub(super) fn paint_over(&self, labels: &mut [u32]) {
        let width = self.size.0 as usize;
        // The index of the last run that has started.
        let mut latest = 0;
        let rows = self.rows().zip(labels.chunks_exact_mut(width.max(1)));
        dispatch!(Level::new(), simd => for (row, labels) in rows {
            let mut carry = 0;
            let (whole, rest) = labels.as_chunks_mut::<64>();
            let mut last = [0; 64];
            for (&word, labels) in row.iter().zip(whole.iter_mut().chain([&mut last])) {
                latest = self.paint_word(simd, word, carry, latest, labels);
                carry = word >> 63;
            }
            rest.copy_from_slice(&last[..rest.len()]);
        });
    }

    /// `carry` is the pixel before the word. Returns the next `latest`.
    #[inline(always)]
    fn paint_word<S: Simd>(&self, simd: S, word: u64, carry: u64, mut latest: usize, labels: &mut [u32; 64]) -> usize {
        let mut starts = word & !(word << 1 | carry);
        if word == 0 || (word == !0 && starts == 0) {
            *labels = [self.numbers[latest] & word as u32; 64];
            return latest;
        }
        let mut pixels = word;
        for labels in labels.as_chunks_mut::<LANES>().0 {
            let numbers = u32x4::from_slice(simd, &self.numbers[latest..][..LANES]);
            let shuffle: u8x16<S> = SHUFFLES[(pixels % 16 * 2 + (pixels & !starts) % 2) as usize].simd_into(simd);
            *labels = numbers.swizzle_dyn_precise(shuffle).into();
            latest += (starts % 16).count_ones() as usize;
            (pixels, starts) = (pixels >> LANES, starts >> LANES);
        }
        latest
    }
}

/// By four pixels, and whether the first continues a run: the bytes that each takes from the numbers of the latest run
/// and the next ones. Paper takes none.
static SHUFFLES: [[u8; 4 * LANES]; 32] = {
    let mut table = [[u8::MAX; 4 * LANES]; 32];
    let mut at = 0;
    while at < 32 * 4 * LANES {
        let (pattern, byte) = (at / (4 * LANES), at % (4 * LANES));
        let (pixels, lane) = (pattern >> 1, byte / 4);
        let starts_so_far = pixels & !pattern & ((2 << lane) - 1);
        if pixels >> lane & 1 != 0 {
            table[pattern][byte] = 4 * starts_so_far.count_ones() as u8 + (byte % 4) as u8;
        }
        at += 1;
    }
    table
};

/// The start and the end of each run of a row. `edges` is room to work in.
#[inline(always)]
pub(super) fn list_runs<'e>(row: &[u64], edges: &'e mut Vec<u32>) -> &'e [[u32; 2]] {
    /// So many are written at a time, needed or not, since their number cannot be predicted.
    const AT_ONCE: usize = 8;
    edges.resize(64 * row.len(), 0);
    let edges = &mut edges[..];
    let (mut count, mut carry) = (0, 0);
    for (&word, x) in row.iter().zip((0..).step_by(64)) {
        let mut changes = word ^ (word << 1 | carry);
        carry = word >> 63;
        let room = &mut edges[count..][..64];
        count += changes.count_ones() as usize;
        for group in room.as_chunks_mut::<AT_ONCE>().0 {
            for edge in group {
                *edge = x + changes.trailing_zeros();
                changes &= changes.wrapping_sub(1);
            }
            if changes == 0 {
                break;
            }
        }
    }
    edges[..count].as_chunks().0
}
