//! Finds the runs of its value that each run touches, even at a corner, in the four earlier rows beside it.

use std::hint::select_unpredictable;
use std::ops::Range;

use fearless_simd::Level;

use super::slice::{Run, Slice};
use crate::glyphs::forest::Label;
use crate::simd::dispatch;

/// The indexes of the runs that one touches in the row above, the row behind, and those above and below that. This is the
/// order of `surface::DIRECTIONS`.
pub(super) type Contacts = [Range<u32>; 4];

/// A slice, with a label for each of its runs so far.
pub(super) type Labelled<'a> = (&'a Slice, &'a [Label]);

pub(super) const NO_LABEL: Label = Label::MAX;
/// It meets no run.
const NOWHERE: Run = Run { value: 0, start: u32::MAX, end: 0 };

/// The runs that one touches in an earlier row, with their labels.
#[derive(Clone, Copy)]
pub(super) struct Row<'a> {
    pub runs: &'a [Run],
    pub labels: &'a [Label],
}

impl<'a> Row<'a> {
    #[inline(always)]
    pub fn all([up, back, back_up, back_down]: &Contacts, own: Labelled<'a>, behind: Labelled<'a>) -> [Self; 4] {
        let row = |(slice, labels): Labelled<'a>, indexes: &Range<u32>| {
            let indexes = indexes.start as usize..indexes.end as usize;
            Self { runs: &slice.runs[indexes.clone()], labels: &labels[indexes] }
        };
        [row(own, up), row(behind, back), row(behind, back_up), row(behind, back_down)]
    }

    /// Its first run, or one that meets nothing. Whether there is one is a toss-up, so no branch asks.
    #[inline(always)]
    pub fn first_run(&self) -> Run {
        select_unpredictable(self.runs.is_empty(), &[NOWHERE][..], self.runs)[0]
    }

    /// Likewise, or [`NO_LABEL`].
    #[inline(always)]
    pub fn first_label(&self) -> Label {
        select_unpredictable(self.labels.is_empty(), &[NO_LABEL][..], self.labels)[0]
    }
}

/// Whether none of the rows has a second run, which is the usual case.
#[inline(always)]
pub(super) fn are_single([a, b, c, d]: &[Row; 4]) -> bool {
    a.runs.len() | b.runs.len() | c.runs.len() | d.runs.len() <= 1
}

/// The one label that the rows' first runs have, if they agree. With no runs it is [`NO_LABEL`].
#[inline(always)]
pub(super) fn agreed_label([a, b, c, d]: &[Row; 4]) -> Option<Label> {
    let labels = [a.first_label(), b.first_label(), c.first_label(), d.first_label()];
    let least = labels.into_iter().fold(NO_LABEL, Label::min);
    // One more than `NO_LABEL` is 0, which is never the greatest.
    let greatest = labels.into_iter().fold(0, |greatest, label| label.wrapping_add(1).max(greatest));
    (least.wrapping_add(1) == greatest).then_some(least)
}

/// Takes a volume's slices in turn.
#[derive(Default)]
pub(super) struct Finder {
    contacts: Vec<Contacts>,
    /// Of the last slice, if it was of plain ink.
    ranks: Option<Ranks>,
}

impl Finder {
    /// For each run of `slice`. `behind` is the slice that it was last given, if any.
    pub fn contacts(&mut self, slice: &Slice, behind: &Slice) -> &[Contacts] {
        self.contacts.clear();
        let is_plain = |slice: &Slice| slice.runs.iter().all(|run| run.value == 1);
        let ranks_behind = self.ranks.take();
        if is_plain(slice) && (ranks_behind.is_some() || is_plain(behind)) {
            self.ranks = Some(dispatch!(Level::new(), _ => by_ranks(slice, behind, ranks_behind, &mut self.contacts)));
        } else {
            by_merging(slice, behind, &mut self.contacts);
        }
        &self.contacts
    }
}

fn by_merging(slice: &Slice, behind: &Slice, contacts: &mut Vec<Contacts>) {
    contacts.resize(slice.runs.len(), Contacts::default());
    let key = |value: i64, x: u32| i128::from(value) << 64 | i128::from(x);
    for y in (0..slice.height()).filter(|&y| !slice.row(y).is_empty()) {
        let (up, own) = (y.wrapping_sub(1), &mut contacts[slice.indexes(y)]);
        for (side, (other, row)) in [(slice, up), (behind, y), (behind, up), (behind, y + 1)].into_iter().enumerate() {
            let Range { start: mut first, end } = other.indexes(row);
            let others = &other.runs[..end];
            for (run, contacts) in slice.row(y).iter().zip(own.iter_mut()) {
                let (from, to) = (key(run.value, run.start), key(run.value, run.end));
                while others.get(first).is_some_and(|other| key(other.value, other.end) < from) {
                    first += 1;
                }
                let mut last = first;
                while others.get(last).is_some_and(|other| key(other.value, other.start) <= to) {
                    last += 1;
                }
                contacts[side] = first as u32..last as u32;
            }
        }
    }
}

/// Counts the starts and ends before a run's, which takes no branch. Gives the slice's ranks.
#[inline(always)]
fn by_ranks(slice: &Slice, behind: &Slice, ranks_behind: Option<Ranks>, contacts: &mut Vec<Contacts>) -> Ranks {
    let own = Ranks::new(slice, slice.size());
    let behind = match ranks_behind {
        Some(ranks) => ranks,
        None => Ranks::new(behind, slice.size()),
    };
    for y in 0..slice.height() {
        let [up, back, back_up, back_down] = [own.row(y), behind.row(y + 1), behind.row(y), behind.row(y + 2)];
        for run in slice.row(y) {
            contacts.push([touching(up, run), touching(back, run), touching(back_up, run), touching(back_down, run)]);
        }
    }
    own
}

/// Where 64 voxels of a row have the starts and the ends of runs, with how many of each the slice has before them.
#[derive(Clone, Copy, Default)]
struct Word {
    starts: u64,
    ends: u64,
    earlier_starts: u32,
    earlier_ends: u32,
}

/// A slice of plain ink, between two empty rows.
struct Ranks {
    words: Vec<Word>,
    row_words: usize,
}

impl Ranks {
    #[inline(always)]
    fn new(slice: &Slice, (width, height): (usize, usize)) -> Self {
        let row_words = width / 64 + 1;
        let mut words = vec![Word::default(); row_words * (height + 2)];
        let (mut starts, mut ends) = (0, 0);
        for (y, row) in words.chunks_exact_mut(row_words).skip(1).take(height).enumerate() {
            for run in slice.row(y) {
                row[run.start as usize / 64].starts |= 1 << (run.start % 64);
                row[run.end as usize / 64].ends |= 1 << (run.end % 64);
            }
            for word in row {
                (word.earlier_starts, word.earlier_ends) = (starts, ends);
                starts += word.starts.count_ones();
                ends += word.ends.count_ones();
            }
        }
        Self { words, row_words }
    }

    /// The empty row above the slice is row 0.
    #[inline(always)]
    fn row(&self, y: usize) -> &[Word] {
        &self.words[y * self.row_words..][..self.row_words]
    }
}

#[inline(always)]
fn touching(row: &[Word], run: &Run) -> Range<u32> {
    let (first, last) = (&row[run.start as usize / 64], &row[run.end as usize / 64]);
    let ended_before = first.earlier_ends + (first.ends & !(u64::MAX << (run.start % 64))).count_ones();
    ended_before..last.earlier_starts + (last.starts << (63 - run.end % 64)).count_ones()
}
