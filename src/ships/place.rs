//! Hides a fleet.

use std::fmt;

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;
use serde::Serialize;

use super::count::profile::Sampler;
use super::count::{self, Laid, Problem};
use super::opponent::filling;
use super::order;
use super::particle_filter::{Component, ParticleFilter, Weights};
use super::sea::{Placement, Sea};
use super::{Cell, Error, Mistake, Position};
use crate::Budget;

/// The work of finding out how to draw, at the default effort: a few seconds.
const USUAL_WORK: u64 = 1_000_000_000;
/// How long plain retrying is tried before anything cleverer.
const QUICK_WORK: u64 = 2_000_000;
/// A game ends with the hunt for the smallest ship, which most shooters bring to the border last. So in an evasive
/// fleet that ship lies along the border this many times as often.
const SMALLEST_ALONG_BORDER: f64 = 4.0;
/// How full the border is beside the other cells, before that. It is kept low, so that a shooter who learns finds the
/// border as a whole no better than the rest.
const EVASIVE_BORDER: f64 = 0.9;

/// How a fleet is hidden.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "api", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Hiding {
    /// Every arrangement is equally likely. That makes the middle of the board the likeliest part.
    #[default]
    Uniform,
    /// Slow to find and hard to predict: no part of the board is much likelier than another.
    Evasive,
}

/// Where every ship is. Serialises as `ships place --json`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[non_exhaustive]
pub struct Arrangement {
    /// Each ship's cells in reading order, largest ship first.
    pub ships: Vec<Vec<Cell>>,
}

impl Arrangement {
    /// These ships, each as its cells, in any order. Only the rules of `position` count, and not its shots.
    ///
    /// # Errors
    /// If they are not the fleet, or do not lie as the rules allow.
    pub fn new(ships: &[Vec<Cell>], position: &Position) -> Result<Self, Mistake> {
        let sea = &*position.sea;
        let expected = sea.ships();
        if ships.len() != expected {
            return Err(Mistake::OtherShipCount { found: ships.len(), expected });
        }
        let mut laid = Laid::new(sea);
        for (index, ship) in ships.iter().enumerate() {
            let mut spots: Vec<_> = ship.iter().map(|&cell| sea.spot(cell)).collect();
            spots.sort_unstable();
            let is_this = |placement: &&Placement| placement.cells.iter().copied().map(Some).eq(spots.iter().copied());
            match sea.placements.iter().find(is_this).filter(|placement| laid.left[placement.kind] > 0) {
                Some(placement) if laid.fits(placement) => laid.push(placement),
                Some(_) => return Err(Mistake::ClashingShip(index)),
                None => return Err(Mistake::ForeignShip(index)),
            }
        }
        Ok(Self::of(laid.ships, sea))
    }

    fn of(mut ships: Vec<&Placement>, sea: &Sea) -> Self {
        order::sort_by(&mut ships, |a, b| (a.kind, &a.cells).cmp(&(b.kind, &b.cells)));
        let cells = |ship: &&Placement| ship.cells.iter().map(|&spot| sea.cell(spot)).collect();
        Self { ships: ships.iter().map(cells).collect() }
    }
}

/// Draws arrangements, by default uniformly, from all those that fit a position, as an endless iterator.
///
/// ```
/// use ruleout::Budget;
/// use ruleout::ships::{Placer, Position, Rules};
///
/// let opening = Position::opening(&Rules::new("classic".parse()?))?;
/// let fleet = Placer::new(&opening, 7, &Budget::default())?.next().expect("it never ends");
/// assert_eq!(fleet.ships.iter().map(Vec::len).collect::<Vec<_>>(), [5, 4, 3, 3, 2]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Placer<'a> {
    pub(super) position: &'a Position,
    problem: Problem<'a>,
    places: Vec<Vec<&'a Placement>>,
    /// For a fleet so crowded that retrying would take too long.
    sampler: Option<Sampler<'a>>,
    /// What makes a uniform arrangement evasive, if it is to be.
    evasion: Option<(ParticleFilter, Component)>,
    rng: ChaCha8Rng,
}

impl fmt::Debug for Placer<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Placer").field("position", &self.position).finish_non_exhaustive()
    }
}

impl<'a> Placer<'a> {
    /// The same `seed` gives the same arrangements.
    ///
    /// # Errors
    /// If no arrangement fits, or the budget ends before a way to draw one is found.
    pub fn new(position: &'a Position, seed: u64, budget: &Budget) -> Result<Self, Error> {
        let problem = Problem::new(position);
        let mut places = vec![Vec::new(); problem.free.len()];
        problem.placements().for_each(|placement| places[placement.kind].push(placement));
        let mut placer =
            Self { position, problem, places, sampler: None, evasion: None, rng: ChaCha8Rng::seed_from_u64(0) };
        let mut meter = budget.meter(USUAL_WORK);
        if meter.lend(QUICK_WORK, |meter| placer.retry(meter)).is_err() {
            if count::is_impossible(&placer.problem, budget) {
                return Err(super::diagnose::diagnose(position, budget));
            }
            placer.sampler = meter.lend_fraction(0.3, |meter| Sampler::new(&placer.problem, meter)).ok().flatten();
            if placer.sampler.is_none() {
                placer.retry(&mut meter)?;
            }
        }
        Ok(Self { rng: ChaCha8Rng::seed_from_u64(seed), ..placer })
    }

    /// Hides the fleets in this way from now on.
    #[must_use]
    pub fn hiding(self, hiding: Hiding) -> Self {
        let evasion = (hiding == Hiding::Evasive).then(|| {
            let filter = ParticleFilter::new(self.position, 1, &Budget::default());
            let sea = self.problem.sea;
            let filling = filling(sea, EVASIVE_BORDER);
            let weights = Weights::new(&filter.numbering, |placement| {
                let is_smallest = placement.kind + 1 == sea.rules.fleet.kinds.len();
                let is_along_border = placement.cells.iter().all(|&spot| sea.is_on_border(sea.cell(spot)));
                filling[placement.index] * if is_smallest && is_along_border { SMALLEST_ALONG_BORDER } else { 1.0 }
            });
            (filter, Component { weights, spacing: None, normaliser: 0.0 })
        });
        Self { evasion, ..self }
    }

    /// Lays every ship anywhere, and starts again at the first clash. That favours no arrangement.
    fn retry(&mut self, meter: &mut crate::budget::Meter) -> Result<Vec<&'a Placement>, crate::Exhausted> {
        let mut laid = Laid::new(self.problem.sea);
        loop {
            while let Some(kind) = laid.left.iter().position(|&left| left > 0)
                && let Some(&ship) = self.places[kind].choose(&mut self.rng)
                && laid.fits(ship)
            {
                laid.push(ship);
            }
            if laid.left.iter().all(|&left| left == 0)
                && self.problem.required.iter().all(|&(spot, _)| laid.is_blocked(spot))
            {
                return Ok(laid.ships);
            }
            meter.spend(10 + 20 * laid.ships.len())?;
            while laid.pop().is_some() {}
        }
    }
}

impl Iterator for Placer<'_> {
    type Item = Arrangement;

    fn next(&mut self) -> Option<Arrangement> {
        let mut ships = match &self.sampler {
            Some(sampler) => sampler.draw(&mut self.rng),
            None => self.retry(&mut crate::budget::Meter::unlimited()).ok()?,
        };
        let sea = self.problem.sea;
        if let Some((filter, component)) = &mut self.evasion {
            let evasive = filter.burn_in(self.position, &ships, component, self.rng.next_u64());
            ships = evasive.into_iter().map(|index| &sea.placements[index]).collect();
        }
        Some(Arrangement::of(ships, sea))
    }
}
