//! Picks a shot, given the odds.

mod afloat;
mod hunt;
mod learned;
mod lookahead;

use afloat::Afloat;

use super::count::{Heat, Problem, walk};
use super::sea::Spot;
use crate::Budget;

/// The look-ahead's work at the default effort.
const USUAL_WORK: u64 = 2_500_000;
/// The work that one listed arrangement may take, which sets how many are listed.
const WORK_EACH: u64 = 500;
/// The same after the network, which play-outs were measured to improve on only in the last 200 arrangements.
const WORK_EACH_AFTER_LEARNING: u64 = 12_500;
/// Bounds the list's memory, whatever the budget.
const MOST_LISTED: u64 = 1_000_000;

/// How to pick a shot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Policy {
    /// The likeliest cell.
    Greedy,
    /// Favours the cells that corner the smallest ship, by a learned rule in the classic game. With few arrangements
    /// left it plays the best candidates out in all of them, and with very few it searches exactly. That is stronger
    /// than greedy, but not proven optimal.
    #[default]
    Best,
}

/// `None` once every ship cell is hit.
pub(super) fn choose(problem: &Problem, heat: &Heat, policy: Policy, budget: &Budget) -> Option<Spot> {
    let chances = heat.chances();
    let mut spots: Vec<usize> =
        (0..chances.len()).filter(|&spot| problem.unshot[spot] && chances[spot] > 0.0).collect();
    spots.sort_by(|&a, &b| heat.cells[b].cmp(&heat.cells[a]));
    let likeliest = *spots.first()?;
    if policy == Policy::Greedy {
        return Some(likeliest as Spot);
    }
    let afloat = Afloat::new(problem);
    let (merits, work_each) = match learned::merits(problem, &afloat, &chances) {
        Some(merits) => (merits, WORK_EACH_AFTER_LEARNING),
        None => (hunt::merits(problem, &afloat, &chances), WORK_EACH),
    };
    let is_certain = |spot: usize| heat.cells[spot] == heat.total;
    spots.sort_by(|&a, &b| is_certain(b).cmp(&is_certain(a)).then(merits[b].total_cmp(&merits[a])));

    let mut meter = budget.meter(USUAL_WORK);
    let most = (meter.left() / work_each).min(MOST_LISTED);
    let is_listable =
        heat.error.is_none() && heat.total.to_f64() <= most as f64 && spots.len() <= lookahead::MOST_CELLS;
    let listed = is_listable.then(|| walk::list(problem, usize::MAX, &mut meter).ok()).flatten();
    let best = listed.map_or(0, |listed| lookahead::best(problem, &listed, &spots, &mut meter));
    Some(spots[best] as Spot)
}
