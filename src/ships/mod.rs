//! Battleship and its relatives.
//!
//! [`hint`] gives each cell's exact chance of a ship, and the best shot, for any [`Fleet`] and [`Rules`].
//!
//! ```
//! use ruleout::ships::{self, Policy, Position, Rules};
//! use ruleout::{Budget, text::Text};
//!
//! let rules = Rules::new("3,2".parse()?);
//! let position = Position::read(&Text::new("board", "......"), &rules)?;
//! let hint = ships::hint(&position, Policy::Best, &Budget::default())?;
//! assert_eq!(hint.arrangements.to_string(), "6");
//! assert_eq!(hint.probabilities[0][1], 1.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`solitaire`] is the newspapers' puzzle.
//!
//! [`solve`] answers the question of SWERC 1996: can the seven tetrominoes be uncovered with at most one more miss?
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

#[cfg(feature = "api")]
mod casualties;
mod cell;
mod contest;
mod count;
mod diagnose;
mod drawing;
mod edition;
mod error;
mod fleet;
mod game;
mod hint;
mod history;
mod labels;
mod line_tables;
mod notation;
mod opponent;
mod order;
mod particle_filter;
mod picture;
mod place;
mod player;
mod policy;
mod position;
mod referee;
mod review;
mod sea;
mod shape;
pub mod solitaire;
mod statistics;
mod tactics;
#[cfg(test)]
mod tests;
mod told;

pub use cell::{Cell, Report};
pub(crate) use contest::Judge;
pub use contest::{Answer, Board, BoardError, Evidence, Shot, explain, read, solve};
pub use count::Count;
pub use error::{Error, Mistake};
pub use fleet::Fleet;
pub use game::Game;
pub use hint::{Hint, hint, hint_with};
pub use history::History;
pub use opponent::Style;
pub use place::{Arrangement, Hiding, Placer};
pub use player::Player;
pub use policy::Policy;
pub use position::{Mark, Position};
pub use referee::referee_fleets;
pub use review::{Review, Reviewed, review};
pub use sea::Rules;
pub use statistics::Statistics;
pub use tactics::{Opponent, Tactics};
#[cfg(feature = "api")]
pub(crate) use {casualties::Casualties, cell::LONGEST_SIDE, diagnose::first_impossible_shot};
