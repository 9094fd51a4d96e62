//! Proves whether a puzzle has no solution, one or several, and counts them.

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use serde::Serialize;

use super::cells::Cells;
use super::marginals::Marginals;
use super::search::{Order, Search};
use super::{Grid, Puzzle};
use crate::budget::Meter;
use crate::{Budget, Exhausted};

/// The work on one puzzle, at the default effort: some ten seconds.
pub(super) const USUAL_WORK: u64 = 5_000_000_000;
/// The work of the shortest restart. Nearly every printed puzzle needs far less.
const RESTART_WORK: u64 = 10_000_000;

/// How many solutions a puzzle has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// No solution.
    None,
    /// Exactly one.
    Unique,
    /// At least two.
    Several,
}

impl Verdict {
    pub(super) fn of(found: &[Cells]) -> Self {
        match found {
            [] => Self::None,
            [_] => Self::Unique,
            _ => Self::Several,
        }
    }
}

/// A proven verdict, with the solutions that show it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Solved {
    /// How many solutions there are.
    pub verdict: Verdict,
    /// A solution, if there is one.
    pub grid: Option<Grid>,
    /// Another, if there is one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub other: Option<Grid>,
}

/// Solves a puzzle, and proves whether that is the only way.
///
/// # Errors
/// If the budget ends first.
pub fn solve(puzzle: &Puzzle, budget: &Budget) -> Result<Solved, Exhausted> {
    let found = solutions(puzzle, 2, &mut budget.meter(USUAL_WORK))?;
    let verdict = Verdict::of(&found);
    let mut grids = found.iter().map(|ships| Grid::solved(puzzle.grid.size(), ships));
    Ok(Solved { verdict, grid: grids.next(), other: grids.next() })
}

/// Counts a puzzle's solutions.
///
/// # Errors
/// If the budget ends first.
pub fn count(puzzle: &Puzzle, budget: &Budget) -> Result<u64, Exhausted> {
    let (mut search, mut meter) = (Search::new(puzzle, Order::Likeliest), budget.meter(USUAL_WORK));
    let mut count = 0;
    while search.next(&mut meter)?.is_some() {
        count += 1;
    }
    Ok(count)
}

/// `most` solutions, or all if there are fewer.
///
/// One wrong early choice can trap a search on a large board. So the search that would prove the verdict takes turns with
/// short, guided ones, whose lengths follow Luby's sequence.
pub(super) fn solutions(puzzle: &Puzzle, most: usize, meter: &mut Meter) -> Result<Vec<Cells>, Exhausted> {
    let mut found = Vec::new();
    let mut is_settled_by = |search: &mut Search, work: u64, meter: &mut Meter| {
        meter
            .lend(work, |meter| {
                while found.len() < most
                    && let Some(ships) = search.next(meter)?
                {
                    found.extend(Some(ships).filter(|ships| !found.contains(ships)));
                }
                Ok::<_, Exhausted>(())
            })
            .is_ok()
    };
    let mut thorough = Search::new(puzzle, Order::Likeliest);
    for restart in 1.. {
        let work = RESTART_WORK * luby(restart);
        let guided = || Search::new(puzzle, Order::Guided(ChaCha8Rng::seed_from_u64(restart), Marginals::new().into()));
        if is_settled_by(&mut thorough, work, meter) || is_settled_by(&mut guided(), work, meter) {
            break;
        }
        meter.check()?;
    }
    Ok(found)
}

/// 1, 1, 2, 1, 1, 2, 4, … from `index` 1.
fn luby(index: u64) -> u64 {
    let power = 1 << index.ilog2();
    if index == 2 * power - 1 { power } else { luby(index - power + 1) }
}
