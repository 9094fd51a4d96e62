//! Joins each run to the runs of its value in the four earlier rows that it can touch, and adds it to its shape's sums.

use super::contacts::{Contacts, Labelled, NO_LABEL, Row, agreed_label, are_single};
use super::slice::{Run, Slice, take_under};
use super::sums::{Measured, Sums};
use crate::glyphs::forest::{Forest, Label};
use crate::glyphs::{Connectivity, Options};

#[derive(Default)]
pub(super) struct Labeller {
    pub forest: Forest,
    /// For each label, and not yet for its set.
    pub sums: Vec<Sums>,
}

impl Labeller {
    #[inline]
    pub fn new_label(&mut self, run: &Run) -> Label {
        self.sums.push(Sums::new(run.value));
        self.forest.grow_to(self.sums.len());
        self.sums.len() as Label - 1
    }

    /// Gives each run of the slice at `z` a label.
    pub fn label(
        &mut self,
        slice: &Slice,
        z: u32,
        behind: Labelled,
        contacts: &[Contacts],
        options: &Options,
    ) -> Vec<Label> {
        let mut labels = Vec::with_capacity(slice.runs.len());
        let mut intensities = slice.intensities();
        for y in 0..slice.height() {
            for (run, contacts) in slice.row(y).iter().zip(&contacts[slice.indexes(y)]) {
                let near = Row::all(contacts, (slice, &labels), behind);
                let is_usual = options.connectivity == Connectivity::Eight && are_single(&near);
                let (label, euler) = match options.connectivity {
                    _ if is_usual => (self.join_singles(run, &near), euler_of_singles(&near)),
                    Connectivity::Eight => (self.join(run, &near, |_| true), euler_with_corners(&near)),
                    Connectivity::Four => {
                        (self.join(run, &near[..2], |other| overlap(run, other) > 0), euler_of_faces(run, &near))
                    }
                };
                let sums = &mut self.sums[label as usize];
                sums.add(run, y as u32, z);
                sums.euler += euler;
                if options.measure {
                    let measured = sums.measured.get_or_insert_default();
                    measured.add(run, y as u32, z);
                    sample(measured, run, &mut intensities);
                    match is_usual {
                        true => count_single_neighbours(measured, run, &near),
                        false => self.count_neighbours(run, label, &near, options.connectivity),
                    }
                }
                labels.push(label);
            }
        }
        labels
    }

    #[inline(always)]
    fn join_singles(&mut self, run: &Run, near: &[Row; 4]) -> Label {
        match agreed_label(near) {
            Some(NO_LABEL) => self.new_label(run),
            Some(label) => label,
            None => self.join(run, near, |_| true),
        }
    }

    #[inline(always)]
    fn join(&mut self, run: &Run, near: &[Row], joins: impl Fn(&Run) -> bool) -> Label {
        let mut joined = None;
        for row in near {
            for (_, &label) in row.runs.iter().zip(row.labels).filter(|(other, _)| joins(other)) {
                joined = Some(match joined {
                    Some(own) if own != label => self.forest.join(own, label).0,
                    _ => label,
                });
            }
        }
        joined.unwrap_or_else(|| self.new_label(run))
    }

    /// Each pair of neighbours counts for both voxels. Without corners, they may be of two shapes.
    #[inline(always)]
    fn count_neighbours(&mut self, run: &Run, own: Label, near: &[Row; 4], connectivity: Connectivity) {
        for (row, first) in near.iter().zip([1, 4, 7, 10]) {
            for (other, &label) in row.runs.iter().zip(row.labels) {
                let pairs = [-1, 0, 1].map(|shift| shifted_overlap(run, shift, other));
                for label in [own, if connectivity == Connectivity::Eight { own } else { label }] {
                    let neighbours = &mut self.sums[label as usize].measured.get_or_insert_default().neighbours;
                    neighbours[first..first + 3].iter_mut().zip(pairs).for_each(|(sum, pairs)| *sum += pairs);
                }
            }
        }
    }
}

/// Where the rows have at most one run each, and all are of the run's own shape.
#[inline(always)]
fn count_single_neighbours(measured: &mut Measured, run: &Run, near: &[Row; 4]) {
    for (row, sums) in near.iter().zip(measured.neighbours[1..].as_chunks_mut::<3>().0) {
        let other = row.first_run();
        sums.iter_mut().zip([-1, 0, 1]).for_each(|(sum, shift)| *sum += 2 * shifted_overlap(run, shift, &other));
    }
}

#[inline(always)]
fn sample(measured: &mut Measured, run: &Run, intensities: &mut [&[(f64, u32)]]) {
    measured.channels.resize_with(intensities.len(), Default::default);
    for (histogram, unread) in measured.channels.iter_mut().zip(intensities) {
        take_under(run, unread).iter().for_each(|&(value, count)| histogram.add(value, count.into()));
    }
}

#[inline(always)]
fn shifted_overlap(run: &Run, shift: i64, other: &Run) -> u64 {
    let (start, end) = (i64::from(run.start) + shift, i64::from(run.end) + shift);
    (end.min(other.end.into()) - start.max(other.start.into())).max(0) as u64
}

#[inline(always)]
fn overlap(run: &Run, other: &Run) -> u64 {
    shifted_overlap(run, 0, other)
}

/// What a run adds to the Euler number, where voxels are closed cubes: 1, less the Euler number of its contact with the
/// earlier rows. That contact lies on two faces of its box, and counts by the edges along x, less the faces between them.
#[inline(always)]
fn euler_with_corners([up, back, back_up, back_down]: &[Row; 4]) -> i64 {
    let on_edges = pieces([up.runs, back.runs, back_up.runs]) + pieces([back.runs, back_down.runs]);
    1 - on_edges as i64 + back.runs.len() as i64
}

/// The same where the rows have at most one run each, by inclusion and exclusion.
#[inline(always)]
fn euler_of_singles(near: &[Row; 4]) -> i64 {
    let [up, back, back_up, back_down] =
        [near[0].first_run(), near[1].first_run(), near[2].first_run(), near[3].first_run()];
    let meet = |a: Run, b: Run| i64::from(a.start.max(b.start) <= a.end.min(b.end));
    let around_edge = [meet(up, back), meet(up, back_up), meet(back, back_up)];
    let contacts: usize = near.iter().map(|row| row.runs.len()).sum();
    1 - contacts as i64 + around_edge.iter().sum::<i64>() - around_edge.iter().product::<i64>() + meet(back, back_down)
}

/// The number of stretches that the runs of several rows cover together.
#[inline(always)]
fn pieces<const N: usize>(rows: [&[Run]; N]) -> usize {
    let count: usize = rows.iter().map(|row| row.len()).sum();
    if count <= 1 {
        return count;
    }
    let (mut rest, mut pieces, mut covered) = (rows, 0, None);
    for _ in 0..count {
        let next = rest.iter_mut().min_by_key(|row| row.first().map_or(u32::MAX, |run| run.start));
        let run = next.and_then(|row| row.split_off_first()).expect("they were counted");
        pieces += usize::from(Some(run.start) > covered);
        covered = covered.max(Some(run.end));
    }
    pieces
}

/// What a run adds to the Euler number, where voxels join through faces: itself, less its contacts with the row above and
/// the row behind, plus those with both and with the row between them.
#[inline(always)]
fn euler_of_faces(run: &Run, [up, back, back_up, _]: &[Row; 4]) -> i64 {
    let contacts = |row: &Row| row.runs.iter().filter(|other| overlap(run, other) > 0).count() as i64;
    let (mut rest, mut shared) = ([up.runs, back.runs, back_up.runs], 0);
    while let [[a, ..], [b, ..], [c, ..]] = rest {
        let end = a.end.min(b.end).min(c.end);
        shared += i64::from(run.start.max(a.start).max(b.start).max(c.start) < run.end.min(end));
        rest = rest.map(|row| &row[usize::from(row[0].end == end)..]);
    }
    1 - contacts(up) - contacts(back) + shared
}
