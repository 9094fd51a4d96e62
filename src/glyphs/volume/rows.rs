//! The four earlier rows that a run can touch.

use super::slice::{Run, Slice};
use crate::glyphs::forest::Label;

/// The runs of an earlier row that the row in hand has not passed yet, with their labels.
#[derive(Clone, Copy)]
pub(super) struct Row<'a> {
    pub runs: &'a [Run],
    pub labels: &'a [Label],
}

/// A slice, with a label for each of its runs so far.
pub(super) type Labelled<'a> = (&'a Slice, &'a [Label]);

impl<'a> Row<'a> {
    /// The row above `y`, the one behind it, and those above and below that: the order of `surface::DIRECTIONS`.
    #[inline(always)]
    pub fn before(y: usize, own: Labelled<'a>, behind: Labelled<'a>) -> [Self; 4] {
        let row = |(slice, labels): Labelled<'a>, y| Self { runs: slice.row(y), labels: &labels[slice.indexes(y)] };
        let up = y.wrapping_sub(1);
        [row(own, up), row(behind, y), row(behind, up), row(behind, y + 1)]
    }

    /// Passes the runs before `run`, and gives those that touch it, even at a corner.
    #[inline(always)]
    pub fn touching(&mut self, run: &Run) -> Self {
        let passed = self.runs.iter().take_while(|other| (other.value, other.end) < (run.value, run.start)).count();
        *self = Self { runs: &self.runs[passed..], labels: &self.labels[passed..] };
        let count = self.runs.iter().take_while(|other| other.value == run.value && other.start <= run.end).count();
        Self { runs: &self.runs[..count], labels: &self.labels[..count] }
    }
}
