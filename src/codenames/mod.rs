//! Codenames: which word spells out every red cell? (SEERC 2020)
//!
//! This is the contest's secret spelling code; the party game is in [`meaning`]. The 25 cells stand for the
//! letters a to y. The team reads the clue from the left, skips `z` and revealed cells, reveals any other, and stops
//! at a cell that is not red.
//!
//! Boards and words come from [`read`], or from plain values through [`Board::new`] and [`Words::new`].
//!
//! ```
//! use ruleout::{codenames, text::Text};
//!
//! let text = Text::new("game", "2\nbead\ncab\n1\nrrrxb\nRRRRR\nRBBBB\nBBBNN\nNNNNn\n");
//! let (words, boards) = codenames::read(&text)?;
//! let boards: Vec<_> = boards.collect::<Result<_, _>>()?;
//! let clue = codenames::solve(&words, &boards)[0].expect("a word wins");
//! assert_eq!((clue.word, clue.guesses), ("cab", 3));
//! # Ok::<(), ruleout::text::InputError>(())
//! ```

mod batches;
mod board;
mod error;
mod evidence;
mod extremes;
mod format;
#[cfg(feature = "api")]
mod game;
mod generate;
mod hint;
mod judge;
mod letters;
pub mod meaning;
mod owners;
mod prefixes;
mod scan;
mod solver;
#[cfg(test)]
mod tests;
mod walk;
mod words;

pub use board::{Board, Cell, Colour};
pub use error::Error;
pub use evidence::{Evidence, explain};
#[cfg(feature = "api")]
pub(crate) use format::Input;
pub use format::read;
#[cfg(feature = "api")]
pub(crate) use game::{Game, Move};
pub use hint::{Hint, Suggestion, hint};
pub(crate) use judge::Judge;
pub use solver::{Clue, solve};
pub use walk::{End, Step, Walk};
pub use words::{Words, WordsBuf};
