//! Counts the arrangements that fit a position, and how many cover each cell.
//!
//! | method | suits |
//! | --- | --- |
//! | [`walk`] with [`lines`] | up to five straight ships that may touch, on any board |
//! | [`walk`] alone | any position with few arrangements |
//! | [`profile`] | many ships, or ships that may not touch, on a narrow board |
//! | [`estimate`] | everything else |

mod choice;
pub(super) mod estimate;
mod heat;
mod lines;
mod problem;
pub(super) mod profile;
mod tally;
pub(super) mod walk;

pub(super) use choice::{has_arrangement, heat, is_impossible};
pub use heat::Count;
pub(super) use heat::Heat;
pub(super) use problem::Problem;
