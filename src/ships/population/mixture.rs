//! Ways of hiding a fleet, as weights on its arrangements.

use std::sync::Arc;

use super::odds::{Block, NO_WEIGHT};
use super::places::{Neighbours, Place, Places, Reach, contains};
use crate::ships::sea::Placement;

/// A weight for each place, averaging 1 over each kind of ship.
#[derive(Clone, Debug)]
pub(in crate::ships) struct Weights(Arc<[Block]>);

impl Weights {
    /// `weight` is above 0.
    pub fn new(places: &Places, weight: impl Fn(&Placement) -> f64) -> Self {
        let given: Vec<f64> = places.sea.placements.iter().map(weight).collect();
        let mut sums = vec![(0.0, 0.0); places.sea.rules.fleet.kinds.len()];
        for (placement, weight) in places.sea.placements.iter().zip(&given) {
            sums[placement.kind].0 += weight;
            sums[placement.kind].1 += 1.0;
        }
        let mut blocks = vec![NO_WEIGHT; places.words];
        let weights = blocks.as_flattened_mut().as_flattened_mut();
        for ((place, placement), weight) in places.all().zip(given) {
            let (sum, count) = sums[placement.kind];
            weights[place as usize] = (weight * count / sum) as f32;
        }
        Self(blocks.into())
    }

    #[inline(always)]
    pub(super) fn blocks(&self) -> &[Block] {
        &self.0
    }

    #[inline(always)]
    fn of(&self, place: Place) -> f32 {
        self.0.as_flattened().as_flattened()[place as usize]
    }
}

/// A factor for each ship that has another within reach.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::ships) struct Spacing {
    pub reach: Reach,
    pub factor: f32,
}

/// One way of hiding: each arrangement is as likely as the product of its places' weights and its spacing factors.
#[derive(Clone, Debug)]
pub(in crate::ships) struct Lean {
    pub weights: Weights,
    pub spacing: Option<Spacing>,
    /// The sum of that product over every arrangement on the empty board. 0 if none was found.
    pub total: f64,
}

impl Lean {
    /// That product, for some or all of a fleet's ships.
    #[inline(always)]
    pub(super) fn weight(&self, fleet: &[Place], crowding: &mut impl FnMut(Reach) -> u32) -> f64 {
        let mut weight = 1.0;
        for &place in fleet {
            weight *= f64::from(self.weights.of(place));
        }
        if let Some(Spacing { reach, factor }) = self.spacing {
            for _ in 0..crowding(reach) {
                weight *= f64::from(factor);
            }
        }
        weight
    }

    /// How often it hides just this fleet, up to a factor that all leans share.
    #[inline(always)]
    pub(super) fn likelihood(&self, fleet: &[Place], crowding: &mut impl FnMut(Reach) -> u32) -> f64 {
        if self.total > 0.0 { self.weight(fleet, crowding) / self.total } else { 0.0 }
    }
}

/// Tells how many ships of `fleet` have another within a reach, and works each answer out once.
#[inline(always)]
pub(super) fn crowding(fleet: &[Place], neighbours: &mut Neighbours, places: &Places) -> impl FnMut(Reach) -> u32 {
    let mut known = [None; Reach::COUNT];
    move |reach| {
        *known[reach as usize].get_or_insert_with(|| {
            let mut crowded = 0;
            for &place in fleet {
                let near = neighbours.of(place, reach, places);
                let mut has_neighbour = false;
                for &other in fleet {
                    has_neighbour |= (other != place) & contains(near, other);
                }
                crowded += u32::from(has_neighbour);
            }
            crowded
        })
    }
}

/// Several leans, and the chance that the opponent follows each.
#[derive(Clone, Debug)]
pub(in crate::ships) struct Mixture {
    pub leans: Vec<Lean>,
    pub chances: Vec<f64>,
}
