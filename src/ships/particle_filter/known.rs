//! What a position says about each placement.

use super::numbering::{Neighbours, Numbering, PlacementId, Reach, contains, insert};
use crate::bits::members;
use crate::ships::Position;
use crate::ships::sea::Spot;

pub(super) struct Known {
    /// The placements that agree with every report and keep clear of the settled ships.
    pub open: Vec<u64>,
    /// The placements of the ships that can lie only one way.
    pub settled: Vec<PlacementId>,
    /// The hits that no settled ship covers, the most constrained first.
    pub hits: Vec<Spot>,
    /// For each cell, whether it is known to be a ship.
    pub is_hit: Vec<bool>,
}

impl Known {
    pub fn new(position: &Position, numbering: &Numbering, neighbours: &mut Neighbours) -> Self {
        let is_hit: Vec<bool> = position.seen.iter().map(|seen| seen.is_ship()).collect();
        let hits = (0..).zip(&is_hit).filter(|(_, is_hit)| **is_hit).map(|(spot, _)| spot).collect();
        let mut known = Self { open: vec![0; numbering.words], settled: Vec::new(), hits, is_hit };
        for (id, placement) in numbering.all() {
            if position.allows(placement) {
                insert(&mut known.open, id);
            }
        }
        while let Some(id) = known.hits.iter().find_map(|&hit| known.only_placement(numbering.through(hit))) {
            known.settled.push(id);
            known.hits.retain(|&hit| !contains(numbering.through(hit), id));
            for (open, clashing) in known.open.iter_mut().zip(neighbours.of(id, Reach::Clash, numbering)) {
                *open &= !clashing;
            }
        }
        let mut hits = std::mem::take(&mut known.hits);
        hits.sort_by_cached_key(|&hit| known.open_among(numbering.through(hit)).count());
        Self { hits, ..known }
    }

    fn open_among(&self, set: &[u64]) -> impl Iterator<Item = PlacementId> {
        let words = (0..).zip(self.open.iter().zip(set));
        words.flat_map(|(word, (open, set))| members(open & set).map(move |bit| 64 * word + bit as PlacementId))
    }

    fn only_placement(&self, set: &[u64]) -> Option<PlacementId> {
        let mut ids = self.open_among(set);
        ids.next().filter(|_| ids.next().is_none())
    }

    /// Whether a fleet whose ships do not clash fits the position.
    pub fn admits(&self, fleet: &[PlacementId], numbering: &Numbering) -> bool {
        let is_covered = |&hit: &Spot| fleet.iter().any(|&id| contains(numbering.through(hit), id));
        fleet.iter().all(|&id| contains(&self.open, id) || self.settled.contains(&id))
            && self.settled.iter().all(|id| fleet.contains(id))
            && self.hits.iter().all(is_covered)
    }
}
