//! The two questions that can be asked of a game.

use super::resumable::Search;
use super::sharing::Sharing;
use super::{Error, Game, Solution, Strategy, engine};
use crate::Budget;

/// The work that a search does at the default effort: five to ten seconds.
pub(super) const USUAL_WORK: u64 = 1_000_000_000;

/// Finds the strategy that loses the least weight, and among those has the fewest weighted misses. The miss that
/// takes the last of `lives` loses. If the budget ends first, the result is the best so far, and not `proven`.
///
/// # Errors
/// If the game is too large or has a weightless candidate.
pub fn solve(game: &impl Game, lives: u8, budget: &Budget) -> Result<Solution, Error> {
    Ok(Search::new(game, lives)?.run(&mut budget.meter(USUAL_WORK)))
}

/// Finds a strategy that wins every candidate within `lives`, or proves that there is none.
///
/// # Errors
/// If the game is too large or has a weightless candidate, or the budget ends first.
pub(crate) fn win_all(game: &impl Game, lives: u8, budget: &Budget) -> Result<Option<Strategy>, Error> {
    Ok(engine::new(game, Sharing::USUAL)?.win_all(lives, &mut budget.meter(USUAL_WORK))?)
}
