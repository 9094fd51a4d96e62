//! Makes each position's particles from the last one's.

use std::sync::Arc;

use fearless_simd::{Level, Simd};
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::chain::Chain;
use super::known::Known;
use super::mixture::{Component, Mixture, crowding};
use super::numbering::{Neighbours, Numbering, PlacementId};
use super::odds::{Block, NO_WEIGHT};
use crate::Budget;
use crate::ships::Position;
use crate::ships::sea::Placement;
use crate::simd::dispatch;

/// The number of particles at the default effort. Each cell's chance is then within about 2% of itself.
const USUAL_PARTICLES: u64 = 1_500;
/// Large boards and fleets get fewer particles, so that a shot takes no more than about this work.
const USUAL_WORK: u64 = 4_000_000;
const FEWEST_PARTICLES: u64 = 32;
/// Bounds memory, whatever the budget: a player keeps each shot's particles so that it can be taken back.
const MOST_SHIPS_KEPT: u64 = 200_000;
/// How many fleets come from each one that is carried over, at least.
const SHORTEST_CHAIN: usize = 3;

/// A component's normaliser is estimated from one sample for every so many particles, and from at most this many.
const PARTICLES_FOR_A_SAMPLE: usize = 12;
const MOST_SAMPLES: usize = 128;
/// Enough sweeps for a fleet to forget where it started.
const BURN_IN_SWEEPS: usize = 30;

/// The chances given the reports of one position.
#[derive(Clone, Debug)]
pub(in crate::ships) struct Posterior {
    /// Each cell's chance of a ship.
    pub chances: Vec<f64>,
    /// Each component's chance.
    pub shares: Vec<f64>,
}

/// Fleets that fit one position.
#[derive(Clone, Debug, Default)]
pub(in crate::ships) struct Particles {
    /// The placements of one fleet after another.
    fleets: Vec<PlacementId>,
    /// Each fleet's index in the mixture, or 0 if there is none.
    components: Vec<u16>,
}

impl Particles {
    fn push(&mut self, fleet: &[PlacementId], component: u16) {
        self.fleets.extend(fleet);
        self.components.push(component);
    }

    fn members(&self, ships: usize) -> impl Iterator<Item = (&[PlacementId], u16)> {
        self.fleets.chunks(ships).zip(self.components.iter().copied())
    }
}

/// The filter for one set of rules.
#[derive(Clone, Debug)]
pub(in crate::ships) struct ParticleFilter {
    pub numbering: Arc<Numbering>,
    neighbours: Neighbours,
    size: usize,
}

impl ParticleFilter {
    /// It has `multiple` times the usual number of particles.
    pub fn new(position: &Position, multiple: u64, budget: &Budget) -> Self {
        let numbering = Numbering::new(Arc::clone(&position.sea));
        let ships = numbering.ships() as u64;
        let sweep_work: u64 =
            numbering.words_of_ship.iter().map(|words| 10 + words.len() as u64 * (6 + ships / 2)).sum();
        let size = budget.untimed().meter(multiple * USUAL_PARTICLES.min(USUAL_WORK / sweep_work)).left();
        let size = size.clamp(FEWEST_PARTICLES, MOST_SHIPS_KEPT / ships) as usize;
        Self { neighbours: Neighbours::new(&numbering), numbering: Arc::new(numbering), size }
    }

    /// The particles of `position`, from those of an earlier position in the same game if there is one. `None` if no
    /// fleet was found, which does not prove that none fits.
    pub fn update(
        &mut self,
        position: &Position,
        mixture: Option<&Mixture>,
        earlier: Option<&Particles>,
        seed: u64,
    ) -> Option<(Particles, Posterior)> {
        let numbering = &*self.numbering;
        let known = Known::new(position, numbering, &mut self.neighbours);
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        rng.set_stream(position.log.len() as u64);
        let components = mixture.map_or(&[][..], |mixture| &mixture.components);
        let mut proposals =
            systematic_resample(mixture.map_or(&[1.0], |mixture| &mixture.chances), self.size, &mut rng);
        proposals.shuffle(&mut rng);

        let mut survivors = Particles::default();
        for (fleet, component) in earlier.iter().flat_map(|earlier| earlier.members(numbering.ships())) {
            if known.admits(fleet, numbering) {
                survivors.push(fleet, component);
            }
        }
        let mut tally = vec![NO_WEIGHT; numbering.words];
        let particles = dispatch!(Level::new(), simd => {
            let mut chain = Chain::new(simd, numbering, &known, &mut self.neighbours, rng);
            if survivors.components.is_empty() {
                survivors = sample_afresh(&mut chain, components, &proposals)?;
            }
            Some(rejuvenate(&mut chain, &survivors, components, &proposals, &mut tally))
        })?;

        let size = particles.components.len() as f64;
        let tally = tally.as_flattened().as_flattened();
        let mut posterior =
            Posterior { chances: vec![0.0; numbering.sea.area()], shares: vec![0.0; components.len().max(1)] };
        for (id, placement) in numbering.all() {
            let chance = if known.settled.contains(&id) { 1.0 } else { f64::from(tally[id as usize]) / size };
            posterior.add(placement, chance);
        }
        for &component in &particles.components {
            posterior.shares[usize::from(component)] += 1.0 / size;
        }
        Some((particles, posterior))
    }

    /// The posterior where `listed` are all the arrangements that fit. `None` if no component gives any of them.
    pub fn weigh(&mut self, listed: &[Vec<&Placement>], mixture: &Mixture) -> Option<Posterior> {
        let numbering = &*self.numbering;
        let mut posterior =
            Posterior { chances: vec![0.0; numbering.sea.area()], shares: vec![0.0; mixture.components.len()] };
        for ships in listed {
            let fleet: Vec<PlacementId> = ships.iter().map(|ship| numbering.id(ship)).collect();
            let mut crowding = crowding(&fleet, &mut self.neighbours, numbering);
            let mut weight = 0.0;
            for ((component, chance), share) in
                mixture.components.iter().zip(&mixture.chances).zip(&mut posterior.shares)
            {
                let joint = chance * component.likelihood(&fleet, &mut crowding);
                *share += joint;
                weight += joint;
            }
            for ship in ships {
                posterior.add(ship, weight);
            }
        }
        let total: f64 = posterior.shares.iter().sum();
        for chance in posterior.chances.iter_mut().chain(&mut posterior.shares) {
            *chance /= total;
        }
        total.is_normal().then_some(posterior)
    }

    /// Estimates each component's normaliser. All are given the same random numbers, so that the errors of similar ones
    /// cancel.
    pub fn estimate_normalisers(&mut self, opening: &Position, components: &mut [Component]) {
        let known = Known::new(opening, &self.numbering, &mut self.neighbours);
        let samples = (self.size / PARTICLES_FOR_A_SAMPLE).min(MOST_SAMPLES);
        for component in components {
            let mut sum = 0.0;
            dispatch!(Level::new(), simd => {
                let mut chain = Chain::new(simd, &self.numbering, &known, &mut self.neighbours, ChaCha8Rng::seed_from_u64(0));
                chain.component = Some(component);
                for _ in 0..samples {
                    sum += chain.lay_anew();
                }
            });
            component.normaliser = sum / samples as f64;
        }
    }

    /// Runs the chain from an arrangement until it is a sample of `component`, and returns its ships' indices
    /// among the sea's placements.
    pub fn burn_in(
        &mut self,
        position: &Position,
        ships: &[&Placement],
        component: &Component,
        seed: u64,
    ) -> Vec<usize> {
        let numbering = &*self.numbering;
        let known = Known::new(position, numbering, &mut self.neighbours);
        let mut fleet: Vec<PlacementId> = ships.iter().map(|ship| numbering.id(ship)).collect();
        fleet.sort_unstable();
        let mut tally = vec![NO_WEIGHT; numbering.words];
        let fleet_after = dispatch!(Level::new(), simd => {
            let mut chain = Chain::new(simd, numbering, &known, &mut self.neighbours, ChaCha8Rng::seed_from_u64(seed));
            chain.resume(&fleet);
            chain.component = Some(component);
            for _ in 0..BURN_IN_SWEEPS {
                chain.sweep(&mut tally);
            }
            chain.fleet
        });
        fleet_after.iter().map(|&id| numbering.placement(id).index).collect()
    }
}

impl Posterior {
    fn add(&mut self, placement: &Placement, chance: f64) {
        for &spot in &placement.cells {
            self.chances[usize::from(spot)] += chance;
        }
    }
}

/// Sampling importance resampling: lays a new fleet under each of `proposals`, and draws as many by their weights.
#[inline(always)]
fn sample_afresh<'a>(
    chain: &mut Chain<'a, impl Simd>,
    components: &'a [Component],
    proposals: &[usize],
) -> Option<Particles> {
    let mut laid = Particles::default();
    let mut weights = Vec::new();
    for &proposal in proposals {
        chain.component = components.get(proposal);
        let weight = chain.lay_anew() / chain.component.map_or(1.0, |component| component.normaliser);
        if weight.is_normal() {
            laid.push(&chain.fleet, proposal as u16);
            weights.push(weight);
        }
    }
    let laid: Vec<_> = laid.members(chain.fleet.len()).collect();
    let mut resampled = Particles::default();
    for index in systematic_resample(&weights, proposals.len(), &mut chain.rng) {
        resampled.push(laid[index].0, laid[index].1);
    }
    (!resampled.components.is_empty()).then_some(resampled)
}

/// The move step: runs chains from `survivors`, a sweep for each of `proposals`, and keeps every state as a particle.
#[inline(always)]
fn rejuvenate<'a>(
    chain: &mut Chain<'a, impl Simd>,
    survivors: &Particles,
    components: &'a [Component],
    proposals: &[usize],
    tally: &mut [Block],
) -> Particles {
    let survivors: Vec<_> = survivors.members(chain.fleet.len()).collect();
    let chains = survivors.len().min(proposals.len() / SHORTEST_CHAIN);
    let mut particles = Particles::default();
    for (index, proposals) in proposals.chunks(proposals.len() / chains).take(chains).enumerate() {
        // Spread evenly, since survivors that stand together came from one chain and are alike.
        let (fleet, mut component) = survivors[(index as u64 * survivors.len() as u64 / chains as u64) as usize];
        chain.resume(fleet);
        chain.component = components.get(usize::from(component));
        for &proposal in proposals {
            if components.get(proposal).is_some_and(|other| chain.propose(other)) {
                component = proposal as u16;
            }
            chain.sweep(tally);
            particles.push(&chain.fleet, component);
        }
    }
    particles
}

/// About `count` indices in order, each in proportion to its weight. One random number rounds them all.
fn systematic_resample(weights: &[f64], count: usize, rng: &mut impl Rng) -> Vec<usize> {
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
