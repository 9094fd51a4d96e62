//! Estimates the odds from a population of fleets that is carried from shot to shot.
//!
//! A report leaves only the fleets that would have given it. Those are a fair sample of what still fits, and they make
//! up the number again by moving one or two ships at a time. Only when none is left are new fleets laid from nothing.

mod chain;
mod known;
mod odds;
mod places;

use std::sync::Arc;

use chain::Chain;
use fearless_simd::{Level, dispatch};
use known::Known;
use odds::NO_WEIGHT;
use places::{Clashes, Place, Places};
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::Position;
use crate::Budget;

/// A population's size at the default effort. Each cell's chance is then within about 2% of itself.
const USUAL_FLEETS: u64 = 1_500;
/// Large boards and fleets get a smaller population, so that a shot takes no more than about this work.
const USUAL_WORK: u64 = 4_000_000;
const FEWEST_FLEETS: u64 = 32;
/// Bounds memory, whatever the budget: a player keeps each shot's population so that it can be taken back.
const MOST_SHIPS_KEPT: u64 = 200_000;
/// How many fleets come from each one that is carried over, at least.
const SHORTEST_CHAIN: usize = 3;

/// Fleets that fit one position.
#[derive(Clone, Debug)]
pub(super) struct Population {
    /// The places of one fleet after another.
    fleets: Vec<Place>,
    /// Each cell's estimated chance of a ship.
    pub chances: Vec<f64>,
}

/// Makes the populations of one set of rules.
#[derive(Clone, Debug)]
pub(super) struct Breeder {
    places: Arc<Places>,
    clashes: Clashes,
    size: usize,
}

impl Breeder {
    pub fn new(opening: &Position, budget: &Budget) -> Self {
        let places = Places::new(Arc::clone(&opening.sea));
        let ships = places.ships() as u64;
        let sweep_work: u64 = places.words_of_ship.iter().map(|words| 10 + words.len() as u64 * (6 + ships / 2)).sum();
        let size = budget.untimed().meter(USUAL_FLEETS.min(USUAL_WORK / sweep_work)).left();
        let size = size.clamp(FEWEST_FLEETS, MOST_SHIPS_KEPT / ships) as usize;
        Self { clashes: Clashes::new(&places), places: Arc::new(places), size }
    }

    /// The population of `position`, from that of an earlier position in the same game if there is one. `None` if no
    /// fleet was found, which does not prove that none fits.
    pub fn breed(&mut self, position: &Position, earlier: Option<&Population>, seed: u64) -> Option<Population> {
        let places = &*self.places;
        let known = Known::new(position, places, &mut self.clashes);
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        rng.set_stream(position.log.len() as u64);
        let mut chain = Chain::new(places, &known, &mut self.clashes, rng);

        let earlier = earlier.map_or(&[][..], |earlier| &earlier.fleets).chunks(places.ships());
        let mut parents: Vec<&[Place]> = earlier.filter(|fleet| known.admits(fleet, places)).collect();
        let founders;
        if parents.is_empty() {
            founders = found(&mut chain, self.size)?;
            parents = founders.chunks(places.ships()).collect();
        }

        let chains = parents.len().min(self.size / SHORTEST_CHAIN);
        let length = self.size / chains;
        let mut fleets = Vec::with_capacity(self.size * places.ships());
        let mut tally = vec![NO_WEIGHT; places.words];
        dispatch!(Level::new(), _ => for index in 0..chains {
            // Spread evenly, since parents that stand together came from one chain and are alike.
            chain.resume(parents[(index as u64 * parents.len() as u64 / chains as u64) as usize]);
            for _ in 0..length {
                chain.sweep(&mut tally);
                fleets.extend(&chain.fleet);
            }
        });

        let tally = tally.as_flattened().as_flattened();
        let mut chances = vec![0.0; places.sea.area()];
        for (place, placement) in places.all() {
            let is_settled = known.settled.contains(&place);
            let chance = if is_settled { 1.0 } else { f64::from(tally[place as usize]) / (chains * length) as f64 };
            for &spot in &placement.cells {
                chances[usize::from(spot)] += chance;
            }
        }
        Some(Population { fleets, chances })
    }
}

/// Lays `size` fleets from nothing, and draws as many from them by their weights.
fn found(chain: &mut Chain, size: usize) -> Option<Vec<Place>> {
    let mut laid = Vec::new();
    let mut weights = Vec::new();
    dispatch!(Level::new(), _ => for _ in 0..size {
        let weight = chain.lay_anew();
        if weight > 0.0 {
            laid.extend(&chain.fleet);
            weights.push(weight);
        }
    });
    let step = weights.iter().sum::<f64>() / size as f64;
    let mut credit = step * chain.rng.random::<f64>();
    let mut founders = Vec::new();
    for (fleet, weight) in laid.chunks(chain.fleet.len()).zip(weights) {
        credit += weight;
        while credit >= step {
            credit -= step;
            founders.extend(fleet);
        }
    }
    (!founders.is_empty()).then_some(founders)
}
