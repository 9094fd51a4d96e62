//! A Markov chain on the fleets that fit a position, whose stationary distribution is the posterior.

use fearless_simd::Simd;
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::known::Known;
use super::mixture::{Component, Spacing, crowding};
use super::numbering::{Neighbours, Numbering, PlacementId, Reach, contains};
use super::odds::{Block, Odds};
use crate::bits::members;
use crate::ships::sea::Spot;

/// Some of a fleet's at most 64 ships.
type Ships = u64;

/// Keeps a weight within what an `f32` can hold. Only a fleet of more ships than this is weighed a little wrongly.
const MOST_SCALINGS: u32 = 16;

pub(super) struct Chain<'a, S> {
    numbering: &'a Numbering,
    known: &'a Known,
    neighbours: &'a mut Neighbours,
    /// How the fleet is hidden. `None` makes every arrangement equally likely.
    pub component: Option<&'a Component>,
    pub rng: ChaCha8Rng,
    /// Each ship's placement.
    pub fleet: Vec<PlacementId>,
    /// The ships that are not settled.
    loose: Ships,
    /// The loose ships that lie on the board at the moment.
    laid: Ships,
    /// The hits that the ships in hand must cover.
    bare: Vec<Spot>,
    fitting: Vec<u64>,
    /// The placements within reach of any ship.
    near: Vec<u64>,
    odds: Odds<S>,
}

impl<'a, S: Simd> Chain<'a, S> {
    #[inline(always)]
    pub fn new(
        simd: S,
        numbering: &'a Numbering,
        known: &'a Known,
        neighbours: &'a mut Neighbours,
        rng: ChaCha8Rng,
    ) -> Self {
        Self {
            numbering,
            known,
            neighbours,
            component: None,
            rng,
            fleet: vec![0; numbering.ships()],
            loose: 0,
            laid: 0,
            bare: Vec::new(),
            fitting: Vec::new(),
            near: Vec::new(),
            odds: Odds::new(simd),
        }
    }

    /// Goes on from a fleet that fits the position.
    pub fn resume(&mut self, fleet: &[PlacementId]) {
        self.fleet.copy_from_slice(fleet);
        self.loose = 0;
        for (ship, id) in fleet.iter().enumerate() {
            self.loose |= Ships::from(!self.known.settled.contains(id)) << ship;
        }
        self.laid = self.loose;
    }

    /// Lays a whole new fleet, first over the hits. Its Rosenbluth weight, the product of the choices that it had, is 0
    /// at a dead end. On average that is the weight of all arrangements, with equal ships told apart unless they are
    /// settled.
    #[inline(always)]
    pub fn lay_anew(&mut self) -> f64 {
        self.loose = Ships::MAX >> (64 - self.fleet.len());
        self.laid = 0;
        for &id in &self.known.settled {
            let is_of_kind = |&ship: &usize| self.numbering.words_of_ship[ship].contains(&(id as usize / 64));
            let Some(ship) = members(self.loose).find(is_of_kind) else { return 0.0 };
            self.fleet[ship] = id;
            self.loose ^= 1 << ship;
        }
        let settled = &self.known.settled;
        let mut weight = self.component.map_or(1.0, |component| {
            component.weight(settled, &mut crowding(settled, self.neighbours, self.numbering))
        });
        for &hit in &self.known.hits {
            if weight > 0.0 && self.ship_on(hit).is_none() {
                weight *= f64::from(self.lay_any_on(hit));
            }
        }
        self.bare.clear();
        for ship in members(self.loose & !self.laid) {
            if weight > 0.0 {
                weight *= f64::from(self.lay(ship));
            }
        }
        weight
    }

    /// A Gibbs sweep, after a few pair moves: lays each loose ship anew, given the others. It adds to `tally` the
    /// chance of every placement that the ship could have gone to, which has less variance than the one that it went to
    /// (Rao-Blackwellisation).
    #[inline(always)]
    pub fn sweep(&mut self, tally: &mut [Block]) {
        for _ in 0..self.known.hits.len().min(self.loose.count_ones() as usize) {
            self.move_pair();
        }
        for ship in members(self.loose) {
            self.bare.clear();
            self.lift(ship);
            let total = self.lay(ship);
            self.odds.add_to(&mut tally[self.numbering.words_of_ship[ship].clone()], 1.0 / total);
        }
    }

    /// A Metropolis-Hastings move to another component, which was drawn from the prior. Returns whether it is accepted.
    #[inline(always)]
    pub fn propose(&mut self, other: &'a Component) -> bool {
        let mut crowding = crowding(&self.fleet, self.neighbours, self.numbering);
        let before = self.component.map_or(0.0, |component| component.likelihood(&self.fleet, &mut crowding));
        let is_accepted = self.rng.random::<f64>() * before < other.likelihood(&self.fleet, &mut crowding);
        if is_accepted {
            self.component = Some(other);
        }
        is_accepted
    }

    /// A ship that moves alone must keep its hits. So this lays the ship on a hit and one other anew, which lets them
    /// swap or share their hits. It is a Metropolis-Hastings move, accepted by the ratio of the new and the old
    /// Rosenbluth weights, as in configurational-bias Monte Carlo (Siepmann and Frenkel, 1992).
    #[inline(always)]
    fn move_pair(&mut self) {
        let Some(&hit) = self.known.hits.choose(&mut self.rng) else { return };
        let struck = self.ship_on(hit).expect("every hit is covered");
        let others = self.loose ^ 1 << struck;
        let Some(other) = members(others).nth(self.rng.random_range(0..others.count_ones().max(1)) as usize) else {
            return;
        };
        let before = [self.fleet[struck], self.fleet[other]];
        self.bare.clear();
        self.lift(other);
        let other_choices = self.weigh(other);
        self.bare.clear();
        self.bare.push(hit);
        self.laid ^= 1 << struck;
        let choices_before = f64::from(other_choices) * f64::from(self.weigh(struck));

        let (first, second) = if self.rng.random() { (struck, other) } else { (other, struck) };
        let mut choices = f64::from(self.lay(first));
        if choices > 0.0 {
            self.bare.clear();
            for id in before {
                self.uncover(id);
            }
            let taken = self.fleet[first];
            self.bare.retain(|&hit| !contains(self.numbering.through(hit), taken));
            choices *= f64::from(self.lay(second));
        }
        if f64::from(self.rng.random::<f32>()) * choices_before >= choices {
            [self.fleet[struck], self.fleet[other]] = before;
        }
        self.laid = self.loose;
    }

    #[inline(always)]
    fn ship_on(&self, hit: Spot) -> Option<usize> {
        members(self.laid).find(|&ship| contains(self.numbering.through(hit), self.fleet[ship]))
    }

    #[inline(always)]
    fn lift(&mut self, ship: usize) {
        self.laid ^= 1 << ship;
        self.uncover(self.fleet[ship]);
    }

    #[inline(always)]
    fn uncover(&mut self, id: PlacementId) {
        if !self.known.hits.is_empty() {
            let cells = &self.numbering.placement(id).cells;
            self.bare.extend(cells.iter().filter(|&&spot| self.known.is_hit[usize::from(spot)]));
        }
    }

    /// Lays one of the ships in hand over a hit, and returns the weight of all the ways to do so.
    #[inline(always)]
    fn lay_any_on(&mut self, hit: Spot) -> f32 {
        self.bare.clear();
        self.bare.push(hit);
        let mut total = 0.0;
        let mut chosen = None;
        for ship in members(self.loose & !self.laid) {
            let weight = self.weigh(ship);
            total += weight;
            if weight > 0.0 && self.rng.random::<f32>() * total <= weight {
                chosen = Some((ship, self.draw(ship, weight)));
            }
        }
        if let Some((ship, id)) = chosen {
            self.fleet[ship] = id;
            self.laid |= 1 << ship;
        }
        total
    }

    /// Lays a ship at random where it fits, if anywhere. Returns the weight of those placements.
    #[inline(always)]
    fn lay(&mut self, ship: usize) -> f32 {
        let total = self.weigh(ship);
        if total > 0.0 {
            self.fleet[ship] = self.draw(ship, total);
            self.laid |= 1 << ship;
        }
        total
    }

    #[inline(always)]
    fn draw(&mut self, ship: usize, total: f32) -> PlacementId {
        (64 * self.numbering.words_of_ship[ship].start + self.odds.draw(total, &mut self.rng)) as PlacementId
    }

    /// Fills `odds` with the placements where a ship in hand covers the bare hits and keeps clear of the laid ships.
    #[inline(always)]
    fn weigh(&mut self, ship: usize) -> f32 {
        let words = self.numbering.words_of_ship[ship].clone();
        self.fitting.clear();
        self.fitting.extend(&self.known.open[words.clone()]);
        for &hit in &self.bare {
            for (fitting, through) in self.fitting.iter_mut().zip(&self.numbering.through(hit)[words.start..]) {
                *fitting &= through;
            }
        }
        for other in members(self.laid) {
            let clashes = self.neighbours.of(self.fleet[other], Reach::Clash, self.numbering);
            for (fitting, clashing) in self.fitting.iter_mut().zip(&clashes[words.start..]) {
                *fitting &= !clashing;
            }
        }
        if let Some(component) = self.component {
            self.odds.load(&component.weights.blocks()[words.clone()], &self.fitting);
            if let Some(spacing) = component.spacing {
                self.weigh_spacing(words.start, spacing);
            }
        } else {
            self.odds.fill(&self.fitting);
        }
        self.odds.sum()
    }

    /// A ship that comes within reach of others brings one factor for itself, and one for each that was alone.
    #[inline(always)]
    fn weigh_spacing(&mut self, first_word: usize, Spacing { reach, factor }: Spacing) {
        let present = (self.laid | !self.loose) & Ships::MAX >> (64 - self.fleet.len());
        let mut scalings = 0;
        self.near.clear();
        self.near.resize(self.fitting.len(), 0);
        for ship in members(present) {
            let near = self.neighbours.of(self.fleet[ship], reach, self.numbering);
            let mut is_alone = true;
            for other in members(present ^ 1 << ship) {
                is_alone &= !contains(near, self.fleet[other]);
            }
            if is_alone && scalings < MOST_SCALINGS {
                scalings += 1;
                self.odds.scale(&near[first_word..], factor);
            }
            for (any, near) in self.near.iter_mut().zip(&near[first_word..]) {
                *any |= near;
            }
        }
        self.odds.scale(&self.near, factor);
    }
}
