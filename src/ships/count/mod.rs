//! Counts the arrangements that fit a position, and how many cover each cell.
//!
//! | method | suits |
//! | --- | --- |
//! | [`walk`] with [`lines`] | up to five straight ships that may touch, on any board |
//! | [`walk`] alone | any position with few arrangements |
//! | [`profile`] | many ships, or ships that may not touch, on a narrow board |
//! | [`estimate`] | everything else |

pub(super) mod estimate;
mod lines;
pub(super) mod profile;
mod tally;
pub(super) mod walk;

use std::fmt;

pub(super) use lines::LineTables;
use num_bigint::BigUint;
use num_traits::ToPrimitive;
use serde::{Serialize, Serializer};

use super::sea::{Placement, Sea, Spot};
use super::{Position, Report};
use crate::budget::Meter;
use crate::{Budget, Exhausted};

/// The work of one exact method at the default effort: about half a second. Two may be tried, and then an estimate.
const EXACT_WORK: u64 = 120_000_000;
/// Enough to walk through a position late in a game.
const QUICK_WORK: u64 = 600_000;

/// A number of arrangements, of any size. Displays and serialises in decimal.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Count(pub(super) BigUint);

impl Count {
    /// The number, if it fits.
    pub fn to_u128(&self) -> Option<u128> {
        self.0.to_u128()
    }

    /// The nearest float.
    pub fn to_f64(&self) -> f64 {
        self.0.to_f64().unwrap_or(f64::INFINITY)
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Serialize for Count {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// A position reduced to what counting needs: choose placements that do not clash and that cover the required cells.
pub(super) struct Problem<'a> {
    pub sea: &'a Sea,
    /// For each kind of ship, its allowed placements that cover no required cell.
    pub free: Vec<Vec<&'a Placement>>,
    /// The cells known to be ships, each with the allowed placements through it, the most constrained first.
    pub required: Vec<(Spot, Vec<&'a Placement>)>,
    /// The cells that are not yet shot.
    pub unshot: Vec<bool>,
    /// The lengths that came with sinkings.
    pub told_sunk: Vec<u16>,
}

impl<'a> Problem<'a> {
    pub fn new(position: &'a Position) -> Self {
        let sea = &*position.sea;
        let mut free = vec![Vec::new(); sea.rules.fleet.kinds.len()];
        let mut required: Vec<(Spot, Vec<_>)> =
            (0..).zip(&position.seen).filter(|(_, seen)| seen.is_ship()).map(|(spot, _)| (spot, Vec::new())).collect();
        for placement in sea.placements.iter().filter(|placement| position.allows(placement)) {
            let mut is_free = true;
            for spot in placement.cells.iter().filter(|&&spot| position.seen[usize::from(spot)].is_ship()) {
                let index = required.partition_point(|(other, _)| other < spot);
                required[index].1.push(placement);
                is_free = false;
            }
            if is_free {
                free[placement.kind].push(placement);
            }
        }
        required.sort_by_key(|(_, through)| through.len());
        let unshot = position.seen.iter().map(|&seen| seen == super::position::Seen::Unshot).collect();
        let told = |&(_, report)| if let Report::Sunk(length) = report { length } else { None };
        Self { sea, free, required, unshot, told_sunk: position.log.iter().filter_map(told).collect() }
    }

    /// Every allowed placement, once.
    pub fn placements(&self) -> impl Iterator<Item = &'a Placement> {
        let is_first_hit = |placement: &Placement, spot| {
            placement.cells.iter().find(|&&cell| !self.unshot[usize::from(cell)]) == Some(spot)
        };
        let on_hits = self
            .required
            .iter()
            .flat_map(move |(spot, through)| through.iter().filter(move |placement| is_first_hit(placement, spot)));
        self.free.iter().flatten().chain(on_hits).copied()
    }

    fn is_too_small(&self) -> bool {
        let cells = self.sea.rules.fleet.cells();
        self.required.len() > cells
            || self.required.len() + self.unshot.iter().filter(|&&unshot| unshot).count() < cells
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Heat {
    pub total: Count,
    pub cells: Vec<Count>,
    /// For an estimate, its standard errors: relative in `total`, and the largest in any cell's chance.
    pub error: Option<(f64, f64)>,
}

impl Heat {
    fn exact<T: Into<BigUint>>(total: T, cells: Vec<T>) -> Self {
        Self {
            total: Count(total.into()),
            cells: cells.into_iter().map(|count| Count(count.into())).collect(),
            error: None,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.total == Count::default()
    }

    pub fn chances(&self) -> Vec<f64> {
        let total = self.total.to_f64();
        self.cells.iter().map(|count| count.to_f64() / total).collect()
    }
}

/// Exact if the budget allows. Fails only if not even an estimate finds an arrangement.
pub(super) fn heat(problem: &Problem, budget: &Budget) -> Result<Heat, Exhausted> {
    if problem.is_too_small() {
        return Ok(Heat::exact(0u8, vec![0; problem.sea.area()]));
    }
    let mut meter = budget.meter(3 * EXACT_WORK);
    let ships: usize = problem.sea.copies().into_iter().map(usize::from).sum();
    let has_formula = lines::suits(problem.sea) && ships <= lines::MOST_SHIPS;
    let first_try = |meter: &mut Meter| {
        meter.lend(if has_formula { u64::MAX } else { QUICK_WORK }, |meter| walk::heat(problem, meter))
    };
    let exact = meter
        .lend_fraction(0.35, first_try)
        .or_else(|_| meter.lend_fraction(0.5, |meter| profile::heat(problem, meter)));
    exact.or_else(|_| {
        let estimate = estimate::heat(problem, budget);
        let is_within_reach = estimate
            .as_ref()
            .map_or(true, |heat| heat.total.to_f64() < meter.left() as f64 || lines::suits(problem.sea));
        let second_try = (is_within_reach && !has_formula)
            .then(|| meter.lend_fraction(0.5, |meter| walk::heat(problem, meter)).ok());
        second_try.flatten().map_or(estimate, Ok)
    })
}

pub(super) fn has_arrangement(problem: &Problem, meter: &mut Meter) -> Result<bool, Exhausted> {
    meter.spend(problem.sea.placements.len())?;
    Ok(!problem.is_too_small() && !walk::list(problem, 1, meter)?.is_empty())
}

/// True only where that is proven.
pub(super) fn is_impossible(problem: &Problem, budget: &Budget) -> bool {
    let quick = has_arrangement(problem, &mut budget.meter(QUICK_WORK));
    quick.map_or_else(|_| heat(problem, budget).is_ok_and(|heat| heat.is_empty()), |exists| !exists)
}
