//! Ships: can the whole fleet be uncovered with at most one more miss? (SWERC 1996)
//!
//! The fleet is the seven one-sided tetrominoes. They rotate but are never mirrored, and may touch.
//!
//! ```
//! use ruleout::{Budget, ships, text::Text};
//!
//! let text = Text::new("board", "6 6\n......\n......\n......\n......\n......\n......\n");
//! let board = ships::read(&text).next().unwrap()?;
//! let answer = ships::solve(&board, 1, &Budget::default())?;
//! assert!(answer.fleet_fits && !answer.winnable);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod shape;
mod solve;

pub use solve::{Answer, Board, read, solve};
