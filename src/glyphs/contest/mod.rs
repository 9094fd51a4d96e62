//! The contest question: name each sign of a picture written in hex.

mod evidence;
mod extremes;
mod format;
mod generate;
mod judge;
mod picture;
mod solver;
#[cfg(test)]
mod tests;

pub use evidence::{Evidence, explain};
pub use format::read;
pub(crate) use judge::Judge;
pub use picture::Picture;
pub use solver::solve;
