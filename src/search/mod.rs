//! The miss-budget game that Hangman and Ships share.
//!
//! A secret is one of a set of candidates. A probe splits them by outcome, one outcome is a miss, and the last of a
//! limited number of lives goes with a miss. A candidate is won once it is the only one left. [`solve`] finds the
//! strategy that wins the most weight and, among those, misses least; [`win_all`] asks whether one wins everything.
//!
//! The search is branch and bound over sets of candidates, with a cache of bounds. It first improves the greedy
//! strategy by trying only the few likeliest probes, then proves or betters the result with all of them. So it can
//! stop at any time with a usable strategy and a true bound.
//!
//! `examples/guess_who.rs` has a longer example, with weights.
//!
//! ```
//! use ruleout::Budget;
//! use ruleout::search::{self, Game, Outcome};
//!
//! /// Find one of ten floors. Dropping an egg from that floor or above breaks it.
//! struct Eggs;
//!
//! impl Game for Eggs {
//!     fn candidates(&self) -> usize { 10 }
//!     fn probes(&self) -> usize { 10 }
//!     fn outcome(&self, secret: usize, floor: usize) -> Outcome {
//!         if floor >= secret { Outcome::Miss } else { Outcome::Hit(0) }
//!     }
//! }
//!
//! // With two lives one egg may break, which is enough: start from the bottom.
//! let solution = search::solve(&Eggs, 2, &Budget::default())?;
//! assert!(solution.proven && solution.strategy.lost() == 0);
//! assert_eq!(solution.strategy.probe(), Some(0));
//! # Ok::<(), search::Error>(())
//! ```

mod cache;
mod engine;
mod improve;
mod losses;
mod misses;
mod resumable;
mod solver;
mod strategy;
mod table;
#[cfg(test)]
pub(crate) mod tests;

pub(crate) use resumable::{FewestLives, Search, run_all};
pub use strategy::Strategy;

use crate::{Budget, Exhausted};

/// The most probes that a game may have.
pub const MAX_PROBES: usize = 256;
/// The most candidates that a game may have.
pub const MAX_CANDIDATES: usize = 1 << 24;
/// The most that a game's weights may add up to.
pub const MAX_WEIGHT: u64 = 1 << 40;

/// The work that a search does at the default effort: about ten seconds.
const USUAL_WORK: u64 = 1_000_000_000;

/// What a probe shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Outcome {
    /// Costs a life.
    Miss,
    /// Free. The number is whatever else the probe reveals, such as a letter's positions.
    Hit(u64),
}

/// A game for [`solve`] and [`win_all`]. Candidates and probes are numbered from 0.
///
/// Candidates that no probe tells apart are won or lost together.
pub trait Game {
    /// How many secrets there could be.
    fn candidates(&self) -> usize;

    /// How many probes there are.
    fn probes(&self) -> usize;

    /// What `probe` shows if the secret is `candidate`.
    fn outcome(&self, candidate: usize, probe: usize) -> Outcome;

    /// How likely a candidate is, relative to the others: at least 1.
    fn weight(&self, _candidate: usize) -> u64 {
        1
    }

    /// Whether each candidate's hits alone tell it from every other, as a word's letters do. Saying so makes the
    /// search many times faster; saying so falsely makes its proofs wrong.
    fn hits_identify(&self) -> bool {
        false
    }
}

/// Why a search gave no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The game is past [`MAX_PROBES`], [`MAX_CANDIDATES`] or [`MAX_WEIGHT`].
    #[error("the game has more than 256 probes, 2^24 candidates or 2^40 in total weight")]
    TooLarge,
    /// The candidate with this number weighs nothing.
    #[error("candidate {0} has weight 0, and the least is 1")]
    Weightless(usize),
    /// The budget ended first.
    #[error(transparent)]
    Exhausted(#[from] Exhausted),
}

/// The best strategy that a search found, and what is known about it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Solution {
    /// Never worse than always making the likeliest hit.
    pub strategy: Strategy,
    /// No strategy loses less weight than this.
    pub least_lost: u64,
    /// No strategy loses less, nor as little with fewer misses.
    pub proven: bool,
}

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
pub fn win_all(game: &impl Game, lives: u8, budget: &Budget) -> Result<Option<Strategy>, Error> {
    Ok(engine::new(game)?.win_all(lives, &mut budget.meter(USUAL_WORK))?)
}
