//! Decides a board, by counting its layouts where that is enough and otherwise by playing them out.

use fearless_simd::Level;
use serde::Serialize;

use super::board::Board;
use super::layouts;
use super::options::FLEET_CELLS;
use super::shots::Shots;
use crate::{Budget, Exhausted};

/// The work allowed for listing one board's layouts at the default effort: a few seconds.
pub(super) const USUAL_WORK: u64 = 2_000_000_000;
/// Keeps the layouts of a game with many misses within about 100 MB.
pub(super) const MOST_LAYOUTS: usize = 1 << 20;

/// The answer for one board.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[non_exhaustive]
pub struct Answer {
    /// Whether a player can be sure to uncover every ship cell within the misses allowed.
    pub winnable: bool,
    /// Whether the fleet fits the board at all. If not, the board is not winnable.
    pub fleet_fits: bool,
}

/// Decides whether a player can be sure to uncover all 28 ship cells with at most `misses` more misses.
///
/// # Errors
/// If the budget ends first, or more than a million layouts would have to be compared. That takes a large `misses`.
pub fn solve(board: &Board, misses: u8, budget: &Budget) -> Result<Answer, Exhausted> {
    let Some(hidden) = FLEET_CELLS.checked_sub(board.hits.count()) else {
        return Ok(Answer { winnable: false, fleet_fits: false });
    };
    let mut meter = budget.meter(USUAL_WORK);
    if board.unshot.count() <= hidden + usize::from(misses) {
        // Shooting every cell is good enough.
        let fleet_fits = !layouts::find(Level::new(), board, 1, &mut meter)?.is_empty();
        return Ok(Answer { winnable: fleet_fits, fleet_fits });
    }

    let most = most_distinguishable(hidden, misses);
    let layouts = layouts::find(Level::new(), board, most.min(MOST_LAYOUTS) + 1, &mut meter)?;
    let winnable = match layouts.len() {
        count if count == 0 || count > most => false,
        count if count > MOST_LAYOUTS => return Err(Exhausted),
        // Each miss rules out a layout.
        count if count <= usize::from(misses) + 1 => true,
        _ => Shots::new(&layouts).win_all(misses, budget)?.is_some(),
    };
    Ok(Answer { winnable, fleet_fits: !layouts.is_empty() })
}

/// Each layout ends the game with its own sequence of `hidden` hits and up to `misses` misses. There are
/// C(hidden + misses, misses) such sequences, which for one miss is 29 less the hits already made.
pub(super) fn most_distinguishable(hidden: usize, misses: u8) -> usize {
    let choose = (1..=usize::from(misses)).try_fold(1usize, |ways, k| Some(ways.checked_mul(hidden + k)? / k));
    choose.unwrap_or(usize::MAX)
}
