//! The contest question: a winning word for each of many boards.

mod batches;
mod evidence;
mod extremes;
mod format;
mod generate;
mod judge;
mod owners;
mod prefixes;
mod scan;
mod solver;
#[cfg(test)]
mod tests;
mod words;

pub use evidence::{Evidence, explain};
#[cfg(feature = "api")]
pub(crate) use format::Input;
pub use format::read;
pub(crate) use judge::Judge;
pub use solver::{Clue, solve};
pub use words::{Words, WordsBuf};
