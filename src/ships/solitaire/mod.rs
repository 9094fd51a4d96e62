//! Solitaire Battleships (Bimaru; problem 14 of CSPLib): the counts along the edges and a few given cells tell where a
//! fleet lies. Ships are straight, and never touch, even at a corner.
//!
//! ```
//! use ruleout::ships::solitaire::{self, Level, Verdict};
//! use ruleout::{Budget, text::Text};
//!
//! let text = Text::new("puzzle", "fleet 3,2,1\n.... 3\n.... 0\n...@ 2\n.... 1\n3 1 1 1");
//! let (_, puzzle) = solitaire::read(&text).next().expect("there is one")?;
//! assert_eq!(solitaire::solve(&puzzle, &Budget::default())?.verdict, Verdict::Unique);
//! assert_eq!(solitaire::explain(&puzzle, &Budget::default())?.level, Some(Level::Easy));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod cells;
mod compose;
mod deduce;
mod explain;
mod faults;
mod fillings;
mod hint;
mod marginals;
mod node;
mod puzzle;
mod read;
mod rules;
mod search;
mod solve;
mod step;
#[cfg(test)]
mod tests;
mod trial;
mod view;
mod wording;

pub use compose::{ComposeError, Composed, compose, usual_fleet};
pub use explain::{Explanation, explain};
pub use hint::{Hint, Wrong, hint};
pub use puzzle::{Grid, Mark, Puzzle};
pub use read::read;
pub use rules::{Level, Rule};
pub use solve::{Solved, Verdict, count, solve};
pub use step::{Failure, Marked, Step};
