//! Picks the method that suits a position.

use super::{Heat, Problem, estimate, lines, profile, walk};
use crate::budget::Meter;
use crate::ships::sea::Sea;
use crate::{Budget, Exhausted};

/// The work that an exact method may take at the default effort: up to about a second.
const EXACT_WORK: u64 = 150_000_000;
/// Enough to walk through a position late in a game.
const QUICK_WORK: u64 = 600_000;
/// A walk of less work is not worth a second thread, nor a look at whether the graph would be quicker.
const SHORT_WALK: f64 = 3e6;
/// How far a walk may overrun its allowance, since the forecast that started it is only a guess.
const LEEWAY: u64 = 3;
/// Where ships are loose in open water the estimate is at its best, and a long count is least worth the wait. So that
/// work counts this many times over.
const OPEN_WATER_WEIGHT: f64 = 6.0;
/// An exact method's share of a time limit, which leaves some for the next.
const TIME_SHARE: f64 = 0.6;

/// Exact if the budget allows. Fails only if not even an estimate finds an arrangement.
pub(in crate::ships) fn heat(problem: &Problem, budget: &Budget) -> Result<Heat, Exhausted> {
    if problem.is_too_small() {
        return Ok(Heat::exact(0u8, vec![0; problem.sea.area()]));
    }
    exact_heat(problem, budget).or_else(|_| estimate::heat(problem, budget))
}

fn exact_heat(problem: &Problem, budget: &Budget) -> Result<Heat, Exhausted> {
    let allowed = budget.meter(EXACT_WORK).left();
    let mut meter = budget.meter(EXACT_WORK * (1 + LEEWAY));
    if is_always_quick(problem.sea) {
        return meter.lend(allowed, |meter| walk::heat(problem, meter));
    }
    let forecast = walk::forecast(problem);
    if forecast.work < SHORT_WALK
        && let Ok(heat) = meter.lend(allowed.min(LEEWAY * SHORT_WALK as u64), |meter| walk::heat(problem, meter))
    {
        return Ok(heat);
    }
    let is_walkable = forecast.work + (OPEN_WATER_WEIGHT - 1.0) * forecast.in_open_water < allowed as f64;
    // Beside a walk that will do, the graph is wanted only if it is much quicker. It soon shows whether it is.
    let graph_work = if is_walkable { forecast.work as u64 / 2 } else { allowed };
    let by_graph =
        meter.lend_fraction(TIME_SHARE, |meter| meter.lend(graph_work, |meter| profile::heat(problem, meter)));
    if by_graph.is_err() && is_walkable {
        return walk::shared_heat(problem, &mut meter);
    }
    by_graph
}

/// Whether [`heat`] takes a few milliseconds in every position of a game.
pub(in crate::ships) fn is_always_quick(sea: &Sea) -> bool {
    /// With five ships, the formula's time grows with the square of the area.
    const LARGEST_AREA: usize = 144;
    let ships = sea.ships();
    lines::most_ships(sea) > 0 && (ships <= 3 || ships <= 5 && sea.area() <= LARGEST_AREA)
}

pub(in crate::ships) fn has_arrangement(problem: &Problem, meter: &mut Meter) -> Result<bool, Exhausted> {
    meter.spend(problem.sea.placements.len())?;
    Ok(!problem.is_too_small() && !walk::list(problem, 1, meter)?.is_empty())
}

/// True only where that is proven.
pub(in crate::ships) fn is_impossible(problem: &Problem, budget: &Budget) -> bool {
    match has_arrangement(problem, &mut budget.meter(QUICK_WORK)) {
        Ok(exists) => !exists,
        Err(_) => exact_heat(problem, budget).is_ok_and(|heat| heat.is_empty()),
    }
}
