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

mod board;
mod contest;
mod course;
mod error;
mod hint;
mod letters;
pub mod meaning;
mod walk;

pub use board::{Board, Cell, Colour};
#[cfg(feature = "api")]
pub(crate) use contest::Input;
pub(crate) use contest::Judge;
pub use contest::{Clue, Evidence, Words, WordsBuf, explain, read, solve};
#[cfg(feature = "api")]
pub(crate) use course::{Course, Move};
pub use error::Error;
pub use hint::{Hint, Suggestion, hint};
pub use walk::{End, Step, Walk};
