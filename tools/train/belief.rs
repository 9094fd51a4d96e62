//! Chances that are nearly exact, and far quicker: the ships on hits are listed, and those in open water
//! only feel each other's average presence.

use crate::bits::members;
use crate::features::{CELLS, Cells, STRIDE, cells_where, starts};

pub const LENGTHS: [usize; 5] = [2, 3, 3, 4, 5];
/// Ships that lie along each other overlap in several cells, but clash only once.
const CLASH: f32 = 0.8;
const PAD: usize = 4 * STRIDE;
/// Explanations of the hits that are less likely than this are dropped, unless they are the truth.
const NEGLIGIBLE: f32 = 2e-5;

type Map = [f32; CELLS];
/// For each ship, 0 or its index among the places on hits.
type Explanation = [u16; 5];

pub struct Belief {
    pub unshot: Cells,
    places: Vec<Cells>,
    explanations: Vec<Explanation>,
    /// Where each ship is if it has not been hit, and its number of places.
    pub free: [(Map, f32); 5],
    /// The chance of a ship that has been hit before.
    pub wounded: Map,
    pub chances: Map,
}

pub fn place(start: usize, step: usize, length: usize) -> Cells {
    (0..length).map(|cell| 1 << (start + cell * step)).sum()
}

impl Belief {
    pub fn new() -> Self {
        let (unshot, none) = (cells_where(|_, _| true), [0.0; CELLS]);
        let mut belief = Self {
            unshot,
            places: vec![0],
            explanations: vec![[0; 5]],
            free: [(none, 0.0); 5],
            wounded: none,
            chances: none,
        };
        belief.spread_free([1.0; 5]);
        belief.update(&[0; 5]);
        belief
    }

    pub fn shoot(&mut self, cell: usize, fleet: &[Cells; 5]) {
        let (bit, before) = (1 << cell, self.unshot);
        self.unshot ^= bit;
        let report = |ships: [Cells; 5]| {
            let ship = ships.into_iter().find(|ship| ship & bit != 0)?;
            Some(if ship & before == bit { ship.count_ones() } else { 0 })
        };
        let (truth, old) = (report(*fleet), std::mem::take(&mut self.explanations));
        let mut through = [0; 5].map(|_| 0..0);
        for (ship, &length) in LENGTHS.iter().enumerate().filter(|_| truth == Some(0)) {
            let first = self.places.len();
            for (starts, step) in starts(before, length).into_iter().zip([1, STRIDE]) {
                let starts = (0..length)
                    .filter_map(|back| cell.checked_sub(back * step))
                    .filter(|start| starts >> start & 1 != 0);
                self.places.extend(starts.map(|start| place(start, step, length)));
            }
            through[ship] = first..self.places.len();
        }
        for explanation in old {
            let ships = explanation.map(|at| self.places[usize::from(at)]);
            let said = report(ships);
            if said == truth {
                self.explanations.push(explanation);
            } else if said.is_none() {
                let taken = ships.iter().fold(0, |cells, ship| cells | ship);
                for ship in (0..5).filter(|&ship| ships[ship] == 0) {
                    for at in through[ship].clone().filter(|&at| self.places[at] & taken == 0) {
                        let mut longer = explanation;
                        longer[ship] = at as u16;
                        self.explanations.push(longer);
                    }
                }
            }
        }
        self.update(fleet);
    }

    /// Weighs each explanation by the room that it leaves the other ships.
    fn update(&mut self, fleet: &[Cells; 5]) {
        let counts = LENGTHS
            .map(|length| starts(self.unshot, length).iter().map(|starts| starts.count_ones() as f32).sum::<f32>());
        let mut clash = [[0.0; 5]; 5];
        for (a, b) in (0..5).flat_map(|a| (0..a).map(move |b| (a, b))) {
            clash[a][b] = CLASH * self.free[a].0.iter().zip(&self.free[b].0).map(|(a, b)| a * b).sum::<f32>();
        }
        let mut ways = [1.0f32; 32];
        for set in 1..32usize {
            let (ship, rest) = (set.ilog2() as usize, set ^ 1 << set.ilog2());
            ways[set] = ways[rest]
                * counts[ship]
                * members(rest as Cells).map(|other| (1.0 - clash[ship][other]).max(0.1)).product::<f32>();
        }
        let mut room = vec![[f32::NAN; 5]; self.places.len()];
        let (mut weights, mut is_free, mut on_place) =
            (Vec::with_capacity(self.explanations.len()), [0.0; 5], vec![0.0; self.places.len()]);
        for explanation in &self.explanations {
            let (mut free, mut left) = (0, [1.0f32; 5]);
            for (ship, &at) in explanation.iter().enumerate() {
                free |= usize::from(at == 0) << ship;
                let room = &mut room[usize::from(at)];
                if room[0].is_nan() {
                    *room = [1.0; 5];
                    for cell in members(self.places[usize::from(at)] & self.unshot) {
                        (0..5).for_each(|other| room[other] *= (1.0 - CLASH * self.free[other].0[cell]).max(0.05));
                    }
                }
                (0..5).for_each(|other| left[other] *= room[other]);
            }
            let weight =
                ways[free] * (0..5).map(|ship| if explanation[ship] == 0 { left[ship] } else { 1.0 }).product::<f32>();
            weights.push(weight);
            for (ship, &at) in explanation.iter().enumerate() {
                on_place[usize::from(at)] += weight;
                is_free[ship] += if at == 0 { weight } else { 0.0 };
            }
        }
        let total: f32 = weights.iter().sum();
        self.wounded = [0.0; CELLS];
        for (place, weight) in self.places.iter().zip(on_place).filter(|(_, weight)| *weight > 0.0) {
            members(place & self.unshot).for_each(|cell| self.wounded[cell] += weight / total);
        }
        let mut weights = weights.into_iter();
        let is_true = |explanation: &Explanation| {
            explanation.iter().zip(fleet).all(|(&at, ship)| at == 0 || self.places[usize::from(at)] == *ship)
        };
        self.explanations.retain(|explanation| weights.next() > Some(NEGLIGIBLE * total) || is_true(explanation));
        self.spread_free(is_free.map(|weight| weight / total));
    }

    fn spread_free(&mut self, is_free: [f32; 5]) {
        let mut water = [0.0; CELLS];
        members(self.unshot).for_each(|cell| water[cell] = (1.0 - self.wounded[cell]).max(1e-3));
        let mut crowd = [0.0; CELLS];
        (0..5).for_each(|ship| (0..CELLS).for_each(|cell| crowd[cell] += is_free[ship] * self.free[ship].0[cell]));
        self.chances = self.wounded;
        for ship in (0..5).filter(|&ship| is_free[ship] > 0.0) {
            let (map, count) = &mut self.free[ship];
            let (mut room, mut heat) = ([0.0; CELLS + PAD], [0.0; CELLS + PAD]);
            (0..CELLS).for_each(|cell| {
                room[cell] = water[cell] * (1.0 - CLASH * (crowd[cell] - is_free[ship] * map[cell])).max(0.05)
            });
            for step in [1, STRIDE] {
                let mut weights = [1.0f32; CELLS];
                (0..LENGTHS[ship]).for_each(|at| {
                    weights.iter_mut().zip(&room[at * step..]).for_each(|(weight, room)| *weight *= room)
                });
                (0..LENGTHS[ship]).for_each(|at| {
                    heat[at * step..].iter_mut().zip(weights).for_each(|(heat, weight)| *heat += weight)
                });
            }
            *count = (heat.as_chunks::<7>().0.iter().map(|part| part.iter().sum::<f32>()).sum::<f32>()
                / LENGTHS[ship] as f32)
                .max(1e-20);
            for cell in 0..CELLS {
                map[cell] = heat[cell] / *count;
                self.chances[cell] += is_free[ship] * map[cell];
            }
        }
    }
}
