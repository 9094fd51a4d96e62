//! Makes each position's population from the last one's.

use std::sync::Arc;

use fearless_simd::{Level, Simd};
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::chain::Chain;
use super::known::Known;
use super::mixture::{Lean, Mixture, crowding};
use super::odds::{Block, NO_WEIGHT};
use super::places::{Neighbours, Place, Places};
use crate::Budget;
use crate::ships::Position;
use crate::ships::sea::Placement;
use crate::simd::dispatch;

/// A population's size at the default effort. Each cell's chance is then within about 2% of itself.
const USUAL_FLEETS: u64 = 1_500;
/// Large boards and fleets get a smaller population, so that a shot takes no more than about this work.
const USUAL_WORK: u64 = 4_000_000;
const FEWEST_FLEETS: u64 = 32;
/// Bounds memory, whatever the budget: a player keeps each shot's population so that it can be taken back.
const MOST_SHIPS_KEPT: u64 = 200_000;
/// How many fleets come from each one that is carried over, at least.
const SHORTEST_CHAIN: usize = 3;

/// A lean's total is estimated from a fleet for every so many in a population, and from at most this many.
const FLEETS_FOR_A_SAMPLE: usize = 12;
const MOST_SAMPLES: usize = 128;
/// Enough sweeps for a fleet to forget where it started.
const STIRRING_SWEEPS: usize = 30;

/// What is thought of one position.
#[derive(Clone, Debug)]
pub(in crate::ships) struct Outlook {
    /// Each cell's chance of a ship.
    pub chances: Vec<f64>,
    /// Each lean's chance.
    pub shares: Vec<f64>,
}

/// Fleets that fit one position.
#[derive(Clone, Debug, Default)]
pub(in crate::ships) struct Population {
    /// The places of one fleet after another.
    fleets: Vec<Place>,
    /// Each fleet's index in the mixture, or 0 if there is none.
    leans: Vec<u16>,
}

impl Population {
    fn push(&mut self, fleet: &[Place], lean: u16) {
        self.fleets.extend(fleet);
        self.leans.push(lean);
    }

    fn members(&self, ships: usize) -> impl Iterator<Item = (&[Place], u16)> {
        self.fleets.chunks(ships).zip(self.leans.iter().copied())
    }
}

/// Makes the populations of one set of rules.
#[derive(Clone, Debug)]
pub(in crate::ships) struct Breeder {
    pub places: Arc<Places>,
    neighbours: Neighbours,
    size: usize,
}

impl Breeder {
    /// Its populations are `multiple` times the usual size.
    pub fn new(position: &Position, multiple: u64, budget: &Budget) -> Self {
        let places = Places::new(Arc::clone(&position.sea));
        let ships = places.ships() as u64;
        let sweep_work: u64 = places.words_of_ship.iter().map(|words| 10 + words.len() as u64 * (6 + ships / 2)).sum();
        let size = budget.untimed().meter(multiple * USUAL_FLEETS.min(USUAL_WORK / sweep_work)).left();
        let size = size.clamp(FEWEST_FLEETS, MOST_SHIPS_KEPT / ships) as usize;
        Self { neighbours: Neighbours::new(&places), places: Arc::new(places), size }
    }

    /// The population of `position`, from that of an earlier position in the same game if there is one. `None` if no
    /// fleet was found, which does not prove that none fits.
    pub fn breed(
        &mut self,
        position: &Position,
        mixture: Option<&Mixture>,
        earlier: Option<&Population>,
        seed: u64,
    ) -> Option<(Population, Outlook)> {
        let places = &*self.places;
        let known = Known::new(position, places, &mut self.neighbours);
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        rng.set_stream(position.log.len() as u64);
        let leans = mixture.map_or(&[][..], |mixture| &mixture.leans);
        let mut offers = evenly_by_weight(mixture.map_or(&[1.0], |mixture| &mixture.chances), self.size, &mut rng);
        offers.shuffle(&mut rng);

        let mut parents = Population::default();
        for (fleet, lean) in earlier.iter().flat_map(|earlier| earlier.members(places.ships())) {
            if known.admits(fleet, places) {
                parents.push(fleet, lean);
            }
        }
        let mut tally = vec![NO_WEIGHT; places.words];
        let population = dispatch!(Level::new(), simd => {
            let mut chain = Chain::new(simd, places, &known, &mut self.neighbours, rng);
            if parents.leans.is_empty() {
                parents = found(&mut chain, leans, &offers)?;
            }
            Some(multiply(&mut chain, &parents, leans, &offers, &mut tally))
        })?;

        let size = population.leans.len() as f64;
        let tally = tally.as_flattened().as_flattened();
        let mut outlook = Outlook { chances: vec![0.0; places.sea.area()], shares: vec![0.0; leans.len().max(1)] };
        for (place, placement) in places.all() {
            let chance = if known.settled.contains(&place) { 1.0 } else { f64::from(tally[place as usize]) / size };
            outlook.add(placement, chance);
        }
        for &lean in &population.leans {
            outlook.shares[usize::from(lean)] += 1.0 / size;
        }
        Some((population, outlook))
    }

    /// The outlook where `listed` are all the arrangements that fit. `None` if no lean gives any of them.
    pub fn weigh(&mut self, listed: &[Vec<&Placement>], mixture: &Mixture) -> Option<Outlook> {
        let places = &*self.places;
        let mut outlook = Outlook { chances: vec![0.0; places.sea.area()], shares: vec![0.0; mixture.leans.len()] };
        for ships in listed {
            let fleet: Vec<Place> = ships.iter().map(|ship| places.number(ship)).collect();
            let mut crowding = crowding(&fleet, &mut self.neighbours, places);
            let mut weight = 0.0;
            for ((lean, chance), share) in mixture.leans.iter().zip(&mixture.chances).zip(&mut outlook.shares) {
                let joint = chance * lean.likelihood(&fleet, &mut crowding);
                *share += joint;
                weight += joint;
            }
            for ship in ships {
                outlook.add(ship, weight);
            }
        }
        let total: f64 = outlook.shares.iter().sum();
        for chance in outlook.chances.iter_mut().chain(&mut outlook.shares) {
            *chance /= total;
        }
        total.is_normal().then_some(outlook)
    }

    /// Estimates each lean's total. All are given the same random numbers, so that like ones err alike.
    pub fn estimate_totals(&mut self, opening: &Position, leans: &mut [Lean]) {
        let known = Known::new(opening, &self.places, &mut self.neighbours);
        let samples = (self.size / FLEETS_FOR_A_SAMPLE).min(MOST_SAMPLES);
        for lean in leans {
            let mut sum = 0.0;
            dispatch!(Level::new(), simd => {
                let mut chain = Chain::new(simd, &self.places, &known, &mut self.neighbours, ChaCha8Rng::seed_from_u64(0));
                chain.lean = Some(lean);
                for _ in 0..samples {
                    sum += chain.lay_anew();
                }
            });
            lean.total = sum / samples as f64;
        }
    }

    /// Moves the ships of an arrangement about until they lie as `lean` would have them, and returns their indices
    /// among the sea's placements.
    pub fn stir(&mut self, position: &Position, ships: &[&Placement], lean: &Lean, seed: u64) -> Vec<usize> {
        let places = &*self.places;
        let known = Known::new(position, places, &mut self.neighbours);
        let mut fleet: Vec<Place> = ships.iter().map(|ship| places.number(ship)).collect();
        fleet.sort_unstable();
        let mut tally = vec![NO_WEIGHT; places.words];
        let stirred = dispatch!(Level::new(), simd => {
            let mut chain = Chain::new(simd, places, &known, &mut self.neighbours, ChaCha8Rng::seed_from_u64(seed));
            chain.resume(&fleet);
            chain.lean = Some(lean);
            for _ in 0..STIRRING_SWEEPS {
                chain.sweep(&mut tally);
            }
            chain.fleet
        });
        stirred.iter().map(|&place| places.placement(place).index).collect()
    }
}

impl Outlook {
    fn add(&mut self, placement: &Placement, chance: f64) {
        for &spot in &placement.cells {
            self.chances[usize::from(spot)] += chance;
        }
    }
}

/// Lays a fleet from nothing for each of `offers`, and draws as many from them by their weights.
#[inline(always)]
fn found<'a>(chain: &mut Chain<'a, impl Simd>, leans: &'a [Lean], offers: &[usize]) -> Option<Population> {
    let mut laid = Population::default();
    let mut weights = Vec::new();
    for &offer in offers {
        chain.lean = leans.get(offer);
        let weight = chain.lay_anew() / chain.lean.map_or(1.0, |lean| lean.total);
        if weight.is_normal() {
            laid.push(&chain.fleet, offer as u16);
            weights.push(weight);
        }
    }
    let laid: Vec<_> = laid.members(chain.fleet.len()).collect();
    let mut founders = Population::default();
    for index in evenly_by_weight(&weights, offers.len(), &mut chain.rng) {
        founders.push(laid[index].0, laid[index].1);
    }
    (!founders.leans.is_empty()).then_some(founders)
}

/// Makes a fleet for each of `offers`, in chains that start from `parents`.
#[inline(always)]
fn multiply<'a>(
    chain: &mut Chain<'a, impl Simd>,
    parents: &Population,
    leans: &'a [Lean],
    offers: &[usize],
    tally: &mut [Block],
) -> Population {
    let parents: Vec<_> = parents.members(chain.fleet.len()).collect();
    let chains = parents.len().min(offers.len() / SHORTEST_CHAIN);
    let mut population = Population::default();
    for (index, offers) in offers.chunks(offers.len() / chains).take(chains).enumerate() {
        // Spread evenly, since parents that stand together came from one chain and are alike.
        let (fleet, mut lean) = parents[(index as u64 * parents.len() as u64 / chains as u64) as usize];
        chain.resume(fleet);
        chain.lean = leans.get(usize::from(lean));
        for &offer in offers {
            if leans.get(offer).is_some_and(|other| chain.offer(other)) {
                lean = offer as u16;
            }
            chain.sweep(tally);
            population.push(&chain.fleet, lean);
        }
    }
    population
}

/// About `count` indices in order, each as often as its weight asks, rounded at random.
fn evenly_by_weight(weights: &[f64], count: usize, rng: &mut impl Rng) -> Vec<usize> {
    let total: f64 = weights.iter().sum();
    let mut credit = rng.random::<f64>();
    let mut indices = Vec::new();
    for (index, weight) in weights.iter().enumerate() {
        credit += weight / total * count as f64;
        indices.extend(std::iter::repeat_n(index, credit as usize));
        credit = credit.fract();
    }
    indices
}
