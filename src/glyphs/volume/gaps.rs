//! Finds cavities, by labelling the gaps between the runs of one value.
//!
//! Whatever is not of a value is paper to it, other labels too. A row's paper before a value's first run and after its last
//! reaches the outside. A set of gaps that never meets such paper is a cavity of the shape to the left of its first gap.

use super::contacts::{Contacts, Labelled};
use super::slice::{Run, Slice};
use crate::glyphs::Connectivity;
use crate::glyphs::forest::{Forest, Label};

pub(super) const OUTSIDE: Label = 0;
/// For a gap that another slab labelled first.
pub(super) const NO_OWNER: Label = Label::MAX;

/// A row's runs, each with the label of the gap after it. After a value's last run that is [`OUTSIDE`].
#[derive(Clone, Copy)]
struct Row<'a> {
    runs: &'a [Run],
    gaps: &'a [Label],
}

pub(super) struct Gaps {
    pub forest: Forest,
    /// For each label, that of the run before its first gap.
    pub owners: Vec<Label>,
}

/// The gap after a run, if the row has a later run of its value.
#[inline(always)]
pub(super) fn gap_after(runs: &[Run], index: usize) -> Option<Run> {
    let next = runs.get(index + 1).filter(|next| next.value == runs[index].value)?;
    Some(Run { value: next.value, start: runs[index].end, end: next.start })
}

#[inline(always)]
fn are_outside(gaps: &[Label]) -> bool {
    gaps.iter().fold(OUTSIDE, |all, label| all | label) == OUTSIDE
}

impl Row<'_> {
    /// Calls `visit` with the label of each stretch of paper that `gap` meets. `cursor` only
    /// moves on, so gaps come in order.
    #[inline(always)]
    fn paper_under(&self, gap: Run, cursor: &mut usize, mut visit: impl FnMut(Label)) {
        while self.runs.get(*cursor).is_some_and(|run| (run.value, run.end) <= (gap.value, gap.start)) {
            *cursor += 1;
        }
        let mut from = gap.start;
        for index in *cursor.. {
            let run = self.runs.get(index).filter(|run| run.value == gap.value);
            if run.is_none_or(|run| run.start > from) {
                visit(if run.is_some() && index > 0 { self.gaps[index - 1] } else { OUTSIDE });
            }
            match run {
                Some(run) if run.end < gap.end => from = run.end,
                _ => return,
            }
        }
    }
}

impl Gaps {
    pub fn new() -> Self {
        let mut gaps = Self { forest: Forest::default(), owners: Vec::new() };
        gaps.new_label(NO_OWNER);
        gaps
    }

    fn new_label(&mut self, owner: Label) -> Label {
        self.owners.push(owner);
        self.forest.grow_to(self.owners.len());
        self.owners.len() as Label - 1
    }

    /// A label for each gap of a slice that the slab above has labelled already.
    pub fn label_shared(&mut self, slice: &Slice) -> Vec<Label> {
        let rows = (0..slice.height()).map(|y| slice.row(y));
        let gaps = rows.flat_map(|row| (0..row.len()).map(|index| gap_after(row, index)));
        gaps.map(|gap| gap.map_or(OUTSIDE, |_| self.new_label(NO_OWNER))).collect()
    }

    /// Gives the gap after each run a label. `owners` are the runs' own.
    pub fn label(
        &mut self,
        slice: &Slice,
        owners: &[Label],
        before: Labelled,
        contacts: &[Contacts],
        ink: Connectivity,
    ) -> Vec<Label> {
        // Paper takes the other rule.
        let (reach, row_count) = if ink == Connectivity::Four { (1, 4) } else { (0, 2) };
        let widened = |gap: Run| Run { start: gap.start - reach, end: gap.end + reach, ..gap };
        let mut labels = vec![OUTSIDE; slice.runs.len()];
        // The empty row past the last lets the outside in.
        for y in 0..=slice.height() {
            let (runs, indexes) = (slice.row(y), slice.indexes(y));
            let (done, own) = labels.split_at_mut(if y < slice.height() { indexes.start } else { slice.runs.len() });
            let (up, own) = (y.wrapping_sub(1), &mut own[..runs.len()]);
            let of_before = |y| Row { runs: before.0.row(y), gaps: &before.1[before.0.indexes(y)] };
            let rows = [
                Row { runs: slice.row(up), gaps: &done[slice.indexes(up)] },
                of_before(y),
                of_before(up),
                of_before(y + 1),
            ];
            let mut cursors = [0; 4];
            // Most rows have no gap that a run above covers, and so none that is not open to the paper up there.
            let is_covered = |pair: &[Contacts]| pair[0][0].end > pair[1][0].start;
            let may_enclose = !are_outside(rows[0].gaps) || contacts[indexes.clone()].windows(2).any(is_covered);
            for index in 0..if may_enclose { runs.len() } else { 0 } {
                let Some(gap) = gap_after(runs, index) else { continue };
                let mut joined = None;
                for (row, cursor) in rows[..row_count].iter().zip(&mut cursors) {
                    row.paper_under(widened(gap), cursor, |label| {
                        joined = Some(match joined {
                            Some(own) if own != label => self.forest.join(own, label).0,
                            _ => label,
                        });
                    });
                }
                own[index] = match joined {
                    Some(label) => self.forest.root(label),
                    None => self.new_label(owners[indexes.start + index]),
                };
            }
            // The earlier rows' gaps may also meet this row's outer paper.
            for row in rows[..row_count].iter().filter(|row| !are_outside(row.gaps)) {
                let mut cursor = 0;
                for (index, &label) in row.gaps.iter().enumerate().filter(|(_, label)| **label != OUTSIDE) {
                    let gap = gap_after(row.runs, index).expect("it has a label");
                    Row { runs, gaps: own }.paper_under(widened(gap), &mut cursor, |other| {
                        if other == OUTSIDE {
                            self.forest.join(label, OUTSIDE);
                        }
                    });
                }
            }
        }
        labels
    }
}
