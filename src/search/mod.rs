//! The miss-budget game that Hangman and Ships share.
//!
//! A secret is one of a set of candidates. A probe splits them by outcome, one outcome is a miss, and the last of a
//! limited number of lives goes with a miss. A candidate is won once it is the only one left. [`solve`] finds the
//! strategy that wins the most weight and, among those, misses least.
//!
//! The search is depth-first branch and bound over sets of candidates, with a transposition table. It improves the
//! greedy strategy by iterative broadening (Ginsberg and Harvey, 1992): it tries the two likeliest probes at each turn,
//! then four, then all. So it is an anytime search, which can stop with a usable strategy and a true bound.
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
mod error;
mod game;
mod improve;
mod lanes;
mod losses;
mod misses;
mod questions;
mod ranking;
mod resumable;
mod row;
mod sharing;
mod solver;
mod split;
mod strategy;
mod table;
#[cfg(test)]
pub(crate) mod tests;
mod turns;

pub use error::Error;
pub use game::{Game, MAX_CANDIDATES, MAX_PROBES, MAX_WEIGHT, Outcome};
pub use questions::solve;
pub(crate) use questions::win_all;
pub(crate) use resumable::{FewestLives, Search, run_all};
pub use strategy::{Solution, Strategy};
