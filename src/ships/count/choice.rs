//! Picks the method that suits a position.

use super::{Heat, Problem, estimate, lines, profile, walk};
use crate::budget::Meter;
use crate::{Budget, Exhausted};

/// The work of one exact method at the default effort: about half a second. Two may be tried, and then an estimate.
const EXACT_WORK: u64 = 120_000_000;
/// Enough to walk through a position late in a game.
const QUICK_WORK: u64 = 600_000;
/// The first method's share of the budget, which leaves about as much for each of the other two.
const FIRST_SHARE: f64 = 0.35;
/// Each later method's share of what is left.
const LATER_SHARE: f64 = 0.5;

/// Exact if the budget allows. Fails only if not even an estimate finds an arrangement.
pub(in crate::ships) fn heat(problem: &Problem, budget: &Budget) -> Result<Heat, Exhausted> {
    if problem.is_too_small() {
        return Ok(Heat::exact(0u8, vec![0; problem.sea.area()]));
    }
    let mut meter = budget.meter(3 * EXACT_WORK);
    let ships: usize = problem.sea.copies().into_iter().map(usize::from).sum();
    let has_formula = lines::suits(problem.sea) && ships <= lines::MOST_SHIPS;
    let first_work = if has_formula { u64::MAX } else { QUICK_WORK };
    let walked = meter.lend_fraction(FIRST_SHARE, |meter| meter.lend(first_work, |meter| walk::heat(problem, meter)));
    if walked.is_ok() {
        return walked;
    }
    if let Ok(heat) = meter.lend_fraction(LATER_SHARE, |meter| profile::heat(problem, meter)) {
        return Ok(heat);
    }
    let estimate = estimate::heat(problem, budget);
    let is_within_reach = match &estimate {
        Ok(heat) => heat.total.to_f64() < meter.left() as f64 || lines::suits(problem.sea),
        Err(_) => true,
    };
    if is_within_reach
        && !has_formula
        && let Ok(heat) = meter.lend_fraction(LATER_SHARE, |meter| walk::heat(problem, meter))
    {
        return Ok(heat);
    }
    estimate
}

pub(in crate::ships) fn has_arrangement(problem: &Problem, meter: &mut Meter) -> Result<bool, Exhausted> {
    meter.spend(problem.sea.placements.len())?;
    Ok(!problem.is_too_small() && !walk::list(problem, 1, meter)?.is_empty())
}

/// True only where that is proven.
pub(in crate::ships) fn is_impossible(problem: &Problem, budget: &Budget) -> bool {
    match has_arrangement(problem, &mut budget.meter(QUICK_WORK)) {
        Ok(exists) => !exists,
        Err(_) => heat(problem, budget).is_ok_and(|heat| heat.is_empty()),
    }
}
