//! Counts the arrangements that fit a position, and how many cover each cell.
//!
//! | method | suits |
//! | --- | --- |
//! | [`walk`] with [`lines`] | up to six straight ships that may touch |
//! | [`walk`] with [`pairs`] | any position with few ships left in open water |
//! | [`profile`] | many ships, or ships that may not touch, on a narrow board |
//! | [`estimate`] | everything else |

mod choice;
pub(super) mod estimate;
mod heat;
mod importance;
mod laid;
mod lines;
mod pairs;
mod problem;
pub(super) mod profile;
mod symmetry;
mod tally;
mod tasks;
pub(super) mod walk;

pub(super) use choice::{has_arrangement, heat, is_always_quick, is_impossible};
pub use heat::Count;
pub(super) use heat::Heat;
pub(super) use laid::Laid;
pub(super) use problem::Problem;
