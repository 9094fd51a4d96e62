//! The contest question: list the layouts that fit, unless there are too many to tell apart, then play them out.

mod board;
mod cells;
mod cover;
mod evidence;
mod extremes;
mod fleets;
mod format;
mod generate;
mod judge;
mod layouts;
mod options;
mod shots;
mod solver;
#[cfg(test)]
mod tests;

pub use board::{Board, BoardError};
pub use evidence::{Evidence, Shot, explain};
pub use format::read;
pub(crate) use judge::Judge;
pub use solver::{Answer, solve};
