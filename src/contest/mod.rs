//! What a puzzle needs to become a contest. This lies below the puzzles, and [`crate::judge`] above them.

mod output;
mod puzzle;
mod size;
mod strict;

pub(crate) use output::{Output, Stop};
pub(crate) use puzzle::{Case, Extremes, IN_MEMORY, Kind, Puzzle};
pub use size::Size;
pub(crate) use strict::{Strict, check_bytes, without_returns};
