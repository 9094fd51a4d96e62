//! Dynamic programming over the cells in order, forward and then backward.
//!
//! A state is the cells ahead that are blocked, and the large ships left. How many of the *small* ships are used is
//! not part of it: each state holds a vector with one lane for each such choice. So the states are hashed once, and
//! the counts then flow through them as plain vector additions.

mod blocked;
mod sampler;

use blocked::Blocked;
use fearless_simd::{Level, dispatch};
use num_bigint::BigUint;
use rustc_hash::FxHashMap;
pub(in crate::ships) use sampler::Sampler;

use super::tally::Tally;
use super::{Heat, Problem};
use crate::Exhausted;
use crate::budget::Meter;
use crate::ships::sea::Placement;

const MOST_LANES: usize = 24;
/// Forward counts are kept at every so many cells, and worked out again between them.
const CHECKPOINT: usize = 10;
/// Bounds memory, whatever the budget.
const MOST_EDGES: usize = 20_000_000;
const MOST_VALUES: usize = 4_000_000;
const EDGE_WORK: usize = 7;

/// One digit of a mixed-radix number: how many ships of a kind are used.
#[derive(Clone, Copy)]
struct Digit {
    unit: usize,
    radix: usize,
    is_lane: bool,
}

/// The edges that leave one cell's states with the same move, as (from, to).
struct Edges<'a> {
    /// The ship that starts at this cell, if any.
    ship: Option<&'a Placement>,
    pairs: Vec<(u32, u32)>,
}

struct Graph<'a> {
    digits: Vec<Digit>,
    lanes: usize,
    layers: Vec<Vec<Edges<'a>>>,
    /// The number of states before each cell, and after the last.
    sizes: Vec<usize>,
    /// The last layer's state in which every large ship is used.
    goal: Option<usize>,
}

pub(in crate::ships) fn heat(problem: &Problem, meter: &mut Meter) -> Result<Heat, Exhausted> {
    let mut places = vec![0.0; problem.free.len()];
    problem.placements().for_each(|placement| places[placement.kind] += 1.0);
    let choices = |(places, copies): (f64, u8)| {
        (0..copies).map(move |ship| (places - f64::from(ship)).max(0.0) / f64::from(ship + 1))
    };
    let most: f64 = places.into_iter().zip(problem.sea.copies()).flat_map(choices).product();
    let graph = Graph::new(problem, MOST_LANES, meter)?;
    match most.log2() {
        ..63.99 => graph.heat::<u64>(problem, meter),
        63.99..127.99 => graph.heat::<u128>(problem, meter),
        _ => graph.heat::<BigUint>(problem, meter),
    }
}

impl<'a> Graph<'a> {
    fn new(problem: &Problem<'a>, most_lanes: usize, meter: &mut Meter) -> Result<Self, Exhausted> {
        let sea = problem.sea;
        let (mut lanes, mut fleets) = (1usize, 1usize);
        let mut digits = Vec::new();
        for radix in sea.copies().into_iter().rev().map(|copies| usize::from(copies) + 1) {
            let is_lane = fleets == 1 && lanes * radix <= most_lanes;
            let size = if is_lane { &mut lanes } else { &mut fleets };
            digits.insert(0, Digit { unit: *size, radix, is_lane });
            *size = size.checked_mul(radix).filter(|&size| size <= u32::MAX as usize).ok_or(Exhausted)?;
        }
        // Going along the shorter side keeps the profile short.
        let order =
            |spot: usize| if sea.width <= sea.height { spot } else { spot % sea.width * sea.height + spot / sea.width };
        let mut starting = vec![Vec::new(); sea.area()];
        let mut reach = 0;
        for placement in problem.placements() {
            let start = placement.cells.iter().map(|&spot| order(spot.into())).min().unwrap_or(0);
            reach = placement.footprint().map(|spot| order(spot).saturating_sub(start)).fold(reach, usize::max);
            starting[start].push(placement);
        }
        let mut graph = Self { digits, lanes, layers: Vec::new(), sizes: vec![1], goal: None };
        match reach {
            ..64 => graph.grow::<1>(problem, &starting, order, fleets, meter)?,
            64..192 => graph.grow::<3>(problem, &starting, order, fleets, meter)?,
            _ => graph.grow::<11>(problem, &starting, order, fleets, meter)?,
        }
        Ok(graph)
    }

    fn grow<const W: usize>(
        &mut self,
        problem: &Problem,
        starting: &[Vec<&'a Placement>],
        order: impl Fn(usize) -> usize,
        fleets: usize,
        meter: &mut Meter,
    ) -> Result<(), Exhausted> {
        let (mut is_required, mut is_usable) = (vec![false; starting.len()], vec![false; starting.len()]);
        problem.required.iter().for_each(|&(spot, _)| is_required[order(spot.into())] = true);
        starting.iter().flatten().flat_map(|ship| &ship.cells).for_each(|&spot| is_usable[order(spot.into())] = true);
        let (mut states, mut edge_count) = (vec![(Blocked::NONE, 0u32)], 0);
        let mut index = FxHashMap::<(Blocked<W>, u32), u32>::default();
        for (cell, ships) in starting.iter().enumerate() {
            let ahead = |spots: &mut dyn Iterator<Item = usize>| {
                spots
                    .map(&order)
                    .filter(|&at| at >= cell && is_usable[at])
                    .fold(Blocked::NONE, |key, at| key.with(at - cell))
            };
            let mut next = Vec::with_capacity(states.len() + states.len() / 2);
            let mut layer = Vec::new();
            index.clear();
            for ship in [None].into_iter().chain(ships.iter().copied().map(Some)) {
                let needs = ship.map_or(Blocked::NONE, |ship| ahead(&mut ship.cells.iter().map(|&spot| spot.into())));
                let blocks = ship.map_or(Blocked::NONE, |ship| ahead(&mut ship.footprint()));
                let digit = ship.map(|ship| self.digits[ship.kind]).filter(|digit| !digit.is_lane);
                let must_be_covered = ship.is_none() && is_required[cell];
                let mut pairs = Vec::new();
                for (from, &(blocked, used)) in (0..).zip(&states) {
                    if blocked.meets(needs)
                        || must_be_covered && !blocked.meets(Blocked::NONE.with(0))
                        || digit.is_some_and(|digit| {
                            used / digit.unit as u32 % digit.radix as u32 + 1 == digit.radix as u32
                        })
                    {
                        continue;
                    }
                    let state = (blocked.or(blocks).shifted(), used + digit.map_or(0, |digit| digit.unit as u32));
                    let to = *index.entry(state).or_insert_with(|| {
                        next.push(state);
                        next.len() as u32 - 1
                    });
                    pairs.push((from, to));
                }
                pairs.shrink_to_fit();
                edge_count += pairs.len();
                meter.spend(states.len() / 2 + pairs.len() * (EDGE_WORK + 2 * W))?;
                if edge_count > MOST_EDGES || next.len() * self.lanes > MOST_VALUES {
                    return Err(Exhausted);
                }
                layer.push(Edges { ship, pairs });
            }
            states = next;
            self.sizes.push(states.len());
            self.layers.push(layer);
        }
        self.goal = states.iter().position(|&(_, used)| used as usize == fleets - 1);
        Ok(())
    }

    /// The runs of lanes that a move keeps, as (first lane before, first lane after, length).
    fn runs(&self, edges: &Edges) -> Vec<(usize, usize, usize)> {
        match edges.ship.map(|ship| self.digits[ship.kind]).filter(|digit| digit.is_lane) {
            None => vec![(0, 0, self.lanes)],
            Some(Digit { unit, radix, .. }) => {
                (0..self.lanes).step_by(unit * radix).map(|at| (at, at + unit, unit * (radix - 1))).collect()
            }
        }
    }

    fn forward<T: Tally>(&self, cell: usize, before: &[T], mut after: Vec<T>) -> Vec<T> {
        after.clear();
        after.resize(self.sizes[cell + 1] * self.lanes, T::default());
        dispatch!(Level::new(), _ => for edges in &self.layers[cell] {
            let runs = self.runs(edges);
            for &(from, to) in &edges.pairs {
                for &(source, target, length) in &runs {
                    let source = &before[from as usize * self.lanes + source..][..length];
                    after[to as usize * self.lanes + target..][..length].iter_mut().zip(source).for_each(|(sum, count)| sum.add(count));
                }
            }
        });
        after
    }

    /// The ways to finish from each state before `cell`. With `ways`, also adds each ship's arrangements to `heat`.
    fn backward<T: Tally>(
        &self,
        cell: usize,
        after: &[T],
        mut before: Vec<T>,
        ways: Option<&[T]>,
        heat: &mut [T],
    ) -> Vec<T> {
        before.clear();
        before.resize(self.sizes[cell] * self.lanes, T::default());
        dispatch!(Level::new(), _ => for edges in &self.layers[cell] {
            let (runs, ways, mut uses) = (self.runs(edges), ways.filter(|_| edges.ship.is_some()), T::default());
            for &(from, to) in &edges.pairs {
                for &(source, target, length) in &runs {
                    let (source, endings) = (from as usize * self.lanes + source, &after[to as usize * self.lanes + target..][..length]);
                    before[source..][..length].iter_mut().zip(endings).for_each(|(sum, count)| sum.add(count));
                    if let Some(ways) = ways {
                        ways[source..][..length].iter().zip(endings).for_each(|(ways, endings)| uses.add(&ways.times(endings)));
                    }
                }
            }
            edges.ship.iter().filter(|_| ways.is_some()).flat_map(|ship| &ship.cells).for_each(|&spot| heat[usize::from(spot)].add(&uses));
        });
        before
    }

    fn last_endings<T: Tally>(&self) -> Vec<T> {
        let mut endings = vec![T::default(); self.sizes[self.layers.len()] * self.lanes];
        self.goal.into_iter().for_each(|goal| endings[(goal + 1) * self.lanes - 1] = 1.into());
        endings
    }

    fn heat<T: Tally + Into<BigUint>>(&self, problem: &Problem, meter: &mut Meter) -> Result<Heat, Exhausted> {
        let edges: usize = self.layers.iter().flatten().map(|edges| edges.pairs.len()).sum();
        meter.spend(edges * (3 + self.lanes * T::WORK * 3 / 8))?;
        let mut ways = vec![T::default(); self.lanes];
        ways[0] = 1.into();
        // Buffers are reused, since fresh memory costs more than the sums that fill it.
        let (mut checkpoints, mut spare) = (Vec::new(), vec![Vec::new()]);
        let last_start = (self.layers.len() - 1) / CHECKPOINT * CHECKPOINT;
        for cell in 0..last_start {
            meter.check()?;
            let next = self.forward(cell, &ways, spare.pop().unwrap_or_default());
            if cell % CHECKPOINT == 0 { &mut checkpoints } else { &mut spare }.push(std::mem::replace(&mut ways, next));
        }
        checkpoints.push(ways);

        let (mut endings, mut heat) = (self.last_endings(), vec![T::default(); problem.sea.area()]);
        while let Some(checkpoint) = checkpoints.pop() {
            let start = checkpoints.len() * CHECKPOINT;
            let mut stretch = vec![checkpoint];
            for cell in start..(start + CHECKPOINT).min(self.layers.len()) - 1 {
                stretch.push(self.forward(cell, &stretch[cell - start], spare.pop().unwrap_or_default()));
            }
            while let Some(ways) = stretch.pop() {
                meter.check()?;
                let earlier = self.backward(
                    start + stretch.len(),
                    &endings,
                    spare.pop().unwrap_or_default(),
                    Some(&ways),
                    &mut heat,
                );
                spare.extend([std::mem::replace(&mut endings, earlier), ways]);
            }
        }
        Ok(Heat::exact(endings.swap_remove(0), heat))
    }
}
