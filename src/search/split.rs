//! A set split by one probe, in steps, since most probes are ruled out before any part has to be listed.

use super::row::{Class, Probes};
use super::table::Table;
use crate::simd::dispatch;

/// In a list with an entry for each class: no part has that class.
pub(super) const NO_PART: u32 = u32::MAX;

/// The candidates that a probe hits with one outcome.
#[derive(Clone, Copy)]
pub(super) struct Part<const G: usize> {
    pub first: u32,
    pub size: u32,
    /// The probes that split it.
    pub live: Probes<G>,
    /// Where it ends among the listed hits.
    end: u32,
}

/// Every list of candidates is ascending. The vectors only grow, and the counts say how much of them is in use.
#[derive(Default)]
pub(super) struct Split<const G: usize> {
    hit: Vec<u32>,
    hit_count: usize,
    /// The index of each hit candidate's part.
    part_of: Vec<u32>,
    parts: Vec<Part<G>>,
    part_count: usize,
    listed: Vec<u32>,
    missed: Vec<u32>,
    missed_count: usize,
}

impl<const G: usize> Split<G> {
    /// Needs [`Table::sort_hits`].
    #[inline(always)]
    pub fn hit_parts(&self) -> &[Part<G>] {
        &self.parts[..self.part_count]
    }

    /// Puts each part's candidates together.
    #[inline(always)]
    pub fn list_hits(&mut self) {
        let mut start = 0;
        for part in &mut self.parts[..self.part_count] {
            part.end = start;
            start += part.size;
        }
        for (&candidate, &part) in self.hit[..self.hit_count].iter().zip(&self.part_of) {
            let end = &mut self.parts[part as usize].end;
            self.listed[*end as usize] = candidate;
            *end += 1;
        }
    }

    /// Needs [`list_hits`](Self::list_hits).
    #[inline(always)]
    pub fn members(&self, part: &Part<G>) -> &[u32] {
        &self.listed[(part.end - part.size) as usize..part.end as usize]
    }

    /// Needs [`Table::list_misses`].
    #[inline(always)]
    pub fn missed(&self) -> &[u32] {
        &self.missed[..self.missed_count]
    }

    /// Every part that is not empty, with the lives left in it. Needs both lists.
    pub fn parts(&self, lives: u8) -> impl Iterator<Item = (&[u32], u8)> {
        let missed = (self.missed_count > 0).then(|| (self.missed(), lives - 1));
        self.hit_parts().iter().map(move |part| (self.members(part), lives)).chain(missed)
    }
}

impl<C: Class, const G: usize> Table<C, G> {
    /// The first step. Returns the probes that hit wherever this one does.
    #[inline(always)]
    pub fn find_hits(&self, set: &[u32], probe: u8, split: &mut Split<G>) -> Probes<G> {
        if split.hit.len() < set.len() {
            for list in [&mut split.hit, &mut split.part_of, &mut split.listed, &mut split.missed] {
                list.resize(set.len(), 0);
            }
        }
        let hit = &mut split.hit[..];
        let mut hits = 0;
        let mut sure = Probes::ALL;
        for &candidate in set {
            let hit_by = self.hit_by[candidate as usize];
            // Writing every candidate spares a branch. One that is missed is written over.
            hit[hits] = candidate;
            hits += usize::from(hit_by.contains(probe));
        }
        for &candidate in &hit[..hits] {
            sure = sure.and(self.hit_by[candidate as usize]);
        }
        split.hit_count = hits;
        split.missed_count = set.len() - hits;
        sure
    }

    /// Finds the parts of what was hit. `parts_by_class` is all [`NO_PART`] before and after.
    #[inline(always)]
    pub fn sort_hits(&self, probe: u8, split: &mut Split<G>, parts_by_class: &mut [u32]) {
        let fresh = |first| Part { first, size: 0, live: Probes::NONE, end: 0 };
        let room = split.hit_count.min(parts_by_class.len());
        if split.parts.len() < room {
            split.parts.resize(room, fresh(0));
        }
        let parts = &mut split.parts[..];
        let rows = &self.rows[..];
        split.part_count = dispatch!(self.level, simd => {
            let mut count = 0;
            for (&candidate, part_of) in split.hit[..split.hit_count].iter().zip(&mut split.part_of) {
                let row = &rows[candidate as usize];
                let index = &mut parts_by_class[row.class(probe)];
                // The next part is begun in any case, and kept only if this class is new.
                parts[count as usize] = fresh(candidate);
                *part_of = count.min(*index);
                count += u32::from(*index == NO_PART);
                *index = *part_of;
                let part = &mut parts[*part_of as usize];
                part.size += 1;
                part.live = part.live.or(row.differing(simd, &rows[part.first as usize]));
            }
            count as usize
        });
        for part in &parts[..split.part_count] {
            parts_by_class[rows[part.first as usize].class(probe)] = NO_PART;
        }
    }

    #[inline(always)]
    pub fn list_misses(&self, set: &[u32], probe: u8, split: &mut Split<G>) {
        let missed = &mut split.missed[..];
        let mut misses = 0;
        for &candidate in set {
            missed[misses] = candidate;
            misses += usize::from(!self.hit_by[candidate as usize].contains(probe));
        }
    }
}
