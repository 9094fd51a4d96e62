//! Backtracking: lays ships one by one, first over the hits and then in open water, until a shortcut counts the rest.

use std::collections::{BTreeMap, VecDeque};

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::laid::{Choices, Cursor, Laid, Next, Shortcuts};
use super::pairs::Pairs;
use super::{Heat, Problem, lines};
use crate::Exhausted;
use crate::budget::Meter;
use crate::ships::sea::Placement;

/// How many random descents a forecast makes.
const DESCENTS: usize = 300;
/// A shared walk is cut into at least this many branches, if it has them.
const FEWEST_BRANCHES: usize = 24;

struct Walk<'a, 'p> {
    problem: &'p Problem<'a>,
    shortcuts: Shortcuts,
    pairs: &'p Pairs<'a, 'p>,
    laid: Laid<'a>,
    heat: Vec<u128>,
    /// For each kind and each of its free places, the arrangements that `pairs` found to use it.
    uses: Vec<Vec<u128>>,
    /// If arrangements are wanted one by one: those found, and how many are enough.
    listed: Option<(Vec<Vec<&'a Placement>>, usize)>,
}

pub(in crate::ships) fn heat(problem: &Problem, meter: &mut Meter) -> Result<Heat, Exhausted> {
    let pairs = Pairs::new(problem);
    let (total, heat) = Walk::new(problem, &pairs, Laid::new(problem.sea)).count(Cursor::default(), meter)?;
    Ok(Heat::exact(total, heat))
}

/// The same as [`heat`], on every thread.
pub(in crate::ships) fn shared_heat(problem: &Problem, meter: &mut Meter) -> Result<Heat, Exhausted> {
    let pairs = Pairs::new(problem);
    let branches = branches(problem);
    let counts = meter.spread(branches.len(), &|index, meter| {
        let (laid, cursor) = &branches[index];
        Walk::new(problem, &pairs, laid.clone()).count(*cursor, meter)
    })?;
    let mut heat = vec![0; problem.sea.area()];
    for (_, cells) in &counts {
        heat.iter_mut().zip(cells).for_each(|(sum, count)| *sum += count);
    }
    Ok(Heat::exact(counts.iter().map(|(total, _)| total).sum(), heat))
}

/// The first few levels of the walk, breadth first.
fn branches<'a>(problem: &Problem<'a>) -> Vec<(Laid<'a>, Cursor)> {
    let shortcuts = Shortcuts::of(problem);
    let mut leaves = Vec::new();
    let mut open = VecDeque::from([(Laid::new(problem.sea), Cursor::default())]);
    while leaves.len() + open.len() < FEWEST_BRANCHES
        && let Some((laid, cursor)) = open.pop_front()
    {
        let Next::Lay(choices) = laid.next(problem, cursor, shortcuts) else {
            leaves.push((laid, cursor));
            continue;
        };
        for (index, placement) in choices.placements.iter().enumerate().filter(|(_, ship)| laid.fits(ship)) {
            let mut longer = laid.clone();
            longer.push(placement);
            open.push_back((longer, choices.cursor_after(index)));
        }
    }
    leaves.extend(open);
    leaves
}

/// Up to `enough` arrangements.
pub(in crate::ships) fn list<'a>(
    problem: &Problem<'a>,
    enough: usize,
    meter: &mut Meter,
) -> Result<Vec<Vec<&'a Placement>>, Exhausted> {
    let pairs = Pairs::new(problem);
    let listed = Some((Vec::new(), enough));
    let mut walk = Walk { shortcuts: Shortcuts::NONE, listed, ..Walk::new(problem, &pairs, Laid::new(problem.sea)) };
    walk.go_on(Cursor::default(), meter)?;
    Ok(walk.listed.unwrap_or_default().0)
}

/// The work that [`heat`] is expected to take.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::ships) struct Forecast {
    pub work: f64,
    /// The part of it that goes to [`Pairs`], and to the formula for six ships.
    pub in_open_water: f64,
}

/// Knuth's estimate of a search tree (1975): a random descent stands for as many as the product of the choices that it
/// had.
pub(in crate::ships) fn forecast(problem: &Problem) -> Forecast {
    let shortcuts = Shortcuts::of(problem);
    let mut rng = ChaCha8Rng::seed_from_u64(0);
    let mut forecast = Forecast::default();
    let mut laid = Laid::new(problem.sea);
    let mut fitting = Vec::new();
    let mut formula_work = BTreeMap::new();
    for _ in 0..DESCENTS {
        let mut cursor = Cursor::default();
        let mut paths = 1.0 / DESCENTS as f64;
        loop {
            let choices = match laid.next(problem, cursor, shortcuts) {
                Next::Lay(choices) => choices,
                Next::Finish => break,
                Next::Formula => {
                    let ships: Vec<_> =
                        laid.kinds_left().map(|kind| (problem.sea.size(kind), problem.free[kind].len())).collect();
                    let work = *formula_work.entry(ships).or_insert_with_key(|ships| lines::work(problem.sea, ships));
                    if laid.ships_left() == 6 {
                        forecast.in_open_water += paths * work;
                    }
                    break forecast.work += paths * work;
                }
                Next::Pair(kinds, _) => {
                    let work = paths * Pairs::work(problem, kinds) as f64;
                    forecast.in_open_water += work;
                    break forecast.work += work;
                }
            };
            forecast.work += paths * trying_work(&choices) as f64;
            fitting.clear();
            fitting.extend((0..choices.placements.len()).filter(|&index| laid.fits(choices.placements[index])));
            let Some(&index) = fitting.choose(&mut rng) else { break };
            paths *= fitting.len() as f64;
            forecast.work += paths * laying_work(choices.placements[index]) as f64;
            laid.push(choices.placements[index]);
            cursor = choices.cursor_after(index);
        }
        while laid.pop().is_some() {}
    }
    forecast
}

fn trying_work(choices: &Choices) -> usize {
    4 + choices.placements.len()
}

fn laying_work(placement: &Placement) -> usize {
    4 + placement.cells.len() + placement.halo.len()
}

impl<'a, 'p> Walk<'a, 'p> {
    fn new(problem: &'p Problem<'a>, pairs: &'p Pairs<'a, 'p>, laid: Laid<'a>) -> Self {
        let heat = vec![0; problem.sea.area()];
        Self { problem, shortcuts: Shortcuts::of(problem), pairs, laid, heat, uses: Vec::new(), listed: None }
    }

    /// The arrangements that have the ships laid so far, and those of them through each cell.
    fn count(mut self, cursor: Cursor, meter: &mut Meter) -> Result<(u128, Vec<u128>), Exhausted> {
        let total = self.go_on(cursor, meter)?;
        let paired = self.problem.free.iter().flatten().zip(self.uses.iter().flatten().copied());
        for (placement, count) in paired.chain(self.laid.ships.iter().zip(std::iter::repeat(total))) {
            for &spot in &placement.cells {
                self.heat[usize::from(spot)] += count;
            }
        }
        Ok((total, self.heat))
    }

    fn go_on(&mut self, cursor: Cursor, meter: &mut Meter) -> Result<u128, Exhausted> {
        let problem = self.problem;
        match self.laid.next(problem, cursor, self.shortcuts) {
            Next::Finish => {
                if let Some((found, _)) = &mut self.listed {
                    found.push(self.laid.ships.clone());
                }
                Ok(1)
            }
            Next::Lay(choices) => self.try_each(&choices, meter),
            Next::Formula => {
                let lengths: Vec<usize> = self.laid.kinds_left().map(|kind| problem.sea.size(kind)).collect();
                let is_open = |(spot, &unshot): (u16, &bool)| unshot && !self.laid.is_blocked(spot);
                let open: Vec<bool> = (0..).zip(&problem.unshot).map(is_open).collect();
                lines::count(problem.sea, &open, &lengths, &mut self.heat, meter)
            }
            Next::Pair(kinds, first_place) => {
                meter.spend(Pairs::work(problem, kinds))?;
                if self.uses.is_empty() {
                    self.uses = problem.free.iter().map(|places| vec![0; places.len()]).collect();
                }
                Ok(self.pairs.count(&self.laid.ships, kinds, first_place, &mut self.uses))
            }
        }
    }

    fn try_each(&mut self, choices: &Choices<'a, 'p>, meter: &mut Meter) -> Result<u128, Exhausted> {
        meter.spend(trying_work(choices))?;
        // The last ship in open water needs no laying to be counted.
        let is_last = choices.in_open_water && self.listed.is_none() && self.laid.ships_left() == 1;
        let mut total = 0;
        for (index, placement) in choices.placements.iter().enumerate() {
            if self.listed.as_ref().is_some_and(|(found, enough)| found.len() >= *enough) {
                break;
            }
            if !self.laid.fits(placement) {
                continue;
            }
            let mut count = 1;
            if !is_last {
                meter.spend(laying_work(placement))?;
                self.laid.push(placement);
                count = self.go_on(choices.cursor_after(index), meter)?;
                self.laid.pop();
            }
            for &spot in &placement.cells {
                self.heat[usize::from(spot)] += count;
            }
            total += count;
        }
        Ok(total)
    }
}
