//! What a position says about each place.

use super::places::{Neighbours, Place, Places, Reach, contains, insert};
use crate::bits::members;
use crate::ships::Position;
use crate::ships::sea::Spot;

pub(super) struct Known {
    /// The places that agree with every report and keep clear of the settled ships.
    pub open: Vec<u64>,
    /// The places of the ships that can lie only one way.
    pub settled: Vec<Place>,
    /// The hits that no settled ship covers, the most constrained first.
    pub hits: Vec<Spot>,
    /// For each cell, whether it is known to be a ship.
    pub is_hit: Vec<bool>,
}

impl Known {
    pub fn new(position: &Position, places: &Places, neighbours: &mut Neighbours) -> Self {
        let is_hit: Vec<bool> = position.seen.iter().map(|seen| seen.is_ship()).collect();
        let hits = (0..).zip(&is_hit).filter(|(_, is_hit)| **is_hit).map(|(spot, _)| spot).collect();
        let mut known = Self { open: vec![0; places.words], settled: Vec::new(), hits, is_hit };
        for (place, placement) in places.all() {
            if position.allows(placement) {
                insert(&mut known.open, place);
            }
        }
        while let Some(place) = known.hits.iter().find_map(|&hit| known.only_place(places.through(hit))) {
            known.settled.push(place);
            known.hits.retain(|&hit| !contains(places.through(hit), place));
            for (open, clashing) in known.open.iter_mut().zip(neighbours.of(place, Reach::Clash, places)) {
                *open &= !clashing;
            }
        }
        let mut hits = std::mem::take(&mut known.hits);
        hits.sort_by_cached_key(|&hit| known.open_among(places.through(hit)).count());
        Self { hits, ..known }
    }

    fn open_among(&self, set: &[u64]) -> impl Iterator<Item = Place> {
        let words = (0..).zip(self.open.iter().zip(set));
        words.flat_map(|(word, (open, set))| members(open & set).map(move |bit| 64 * word + bit as Place))
    }

    fn only_place(&self, set: &[u64]) -> Option<Place> {
        let mut places = self.open_among(set);
        places.next().filter(|_| places.next().is_none())
    }

    /// Whether a fleet whose ships do not clash fits the position.
    pub fn admits(&self, fleet: &[Place], places: &Places) -> bool {
        let is_covered = |&hit: &Spot| fleet.iter().any(|&place| contains(places.through(hit), place));
        fleet.iter().all(|&place| contains(&self.open, place) || self.settled.contains(&place))
            && self.settled.iter().all(|place| fleet.contains(place))
            && self.hits.iter().all(is_covered)
    }
}
