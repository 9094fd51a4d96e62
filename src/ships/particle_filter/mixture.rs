//! The prior: a mixture of ways to hide a fleet, each a weighting of the arrangements.

use std::sync::Arc;

use super::numbering::{Neighbours, Numbering, PlacementId, Reach, contains};
use super::odds::{Block, NO_WEIGHT};
use crate::ships::sea::Placement;

/// A weight for each placement, averaging 1 over each kind of ship.
#[derive(Clone, Debug)]
pub(in crate::ships) struct Weights(Arc<[Block]>);

impl Weights {
    /// `weight` is above 0.
    pub fn new(numbering: &Numbering, weight: impl Fn(&Placement) -> f64) -> Self {
        let given: Vec<f64> = numbering.sea.placements.iter().map(weight).collect();
        let mut sums = vec![(0.0, 0.0); numbering.sea.rules.fleet.kinds.len()];
        for (placement, weight) in numbering.sea.placements.iter().zip(&given) {
            sums[placement.kind].0 += weight;
            sums[placement.kind].1 += 1.0;
        }
        let mut blocks = vec![NO_WEIGHT; numbering.words];
        let weights = blocks.as_flattened_mut().as_flattened_mut();
        for ((id, placement), weight) in numbering.all().zip(given) {
            let (sum, count) = sums[placement.kind];
            weights[id as usize] = (weight * count / sum) as f32;
        }
        Self(blocks.into())
    }

    #[inline(always)]
    pub(super) fn blocks(&self) -> &[Block] {
        &self.0
    }

    #[inline(always)]
    fn of(&self, id: PlacementId) -> f32 {
        self.0.as_flattened().as_flattened()[id as usize]
    }
}

/// A factor for each ship that has another within reach.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::ships) struct Spacing {
    pub reach: Reach,
    pub factor: f32,
}

/// One way of hiding: each arrangement is as likely as the product of its placements' weights and its spacing factors.
#[derive(Clone, Debug)]
pub(in crate::ships) struct Component {
    pub weights: Weights,
    pub spacing: Option<Spacing>,
    /// The sum of that product over every arrangement on the empty board. 0 if none was found.
    pub normaliser: f64,
}

impl Component {
    /// That product, for some or all of a fleet's ships.
    #[inline(always)]
    pub(super) fn weight(&self, fleet: &[PlacementId], crowding: &mut impl FnMut(Reach) -> u32) -> f64 {
        let mut weight = 1.0;
        for &id in fleet {
            weight *= f64::from(self.weights.of(id));
        }
        if let Some(Spacing { reach, factor }) = self.spacing {
            for _ in 0..crowding(reach) {
                weight *= f64::from(factor);
            }
        }
        weight
    }

    /// How often it hides just this fleet, up to a factor that all components share.
    #[inline(always)]
    pub(super) fn likelihood(&self, fleet: &[PlacementId], crowding: &mut impl FnMut(Reach) -> u32) -> f64 {
        if self.normaliser > 0.0 { self.weight(fleet, crowding) / self.normaliser } else { 0.0 }
    }
}

/// Tells how many ships of `fleet` have another within a reach, and works each answer out once.
#[inline(always)]
pub(super) fn crowding(
    fleet: &[PlacementId],
    neighbours: &mut Neighbours,
    numbering: &Numbering,
) -> impl FnMut(Reach) -> u32 {
    let mut known = [None; Reach::COUNT];
    move |reach| {
        *known[reach as usize].get_or_insert_with(|| {
            let mut crowded = 0;
            for &id in fleet {
                let near = neighbours.of(id, reach, numbering);
                let mut has_neighbour = false;
                for &other in fleet {
                    has_neighbour |= (other != id) & contains(near, other);
                }
                crowded += u32::from(has_neighbour);
            }
            crowded
        })
    }
}

/// Several components, and the chance that the opponent follows each.
#[derive(Clone, Debug)]
pub(in crate::ships) struct Mixture {
    pub components: Vec<Component>,
    pub chances: Vec<f64>,
}
