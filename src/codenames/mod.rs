//! Codenames: which word spells out every red cell? (SEERC 2020)
//!
//! This is the contest's secret spelling code, not the real game's clues by meaning. The 25 cells stand for the
//! letters a to y. The team reads the clue from the left, skips `z` and revealed cells, reveals any other, and stops
//! at a cell that is not red.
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

mod evidence;
mod format;
mod generate;
mod hint;
mod judge;
mod prefixes;
mod scan;
mod solver;
#[cfg(test)]
mod tests;
mod walk;

pub use evidence::{Evidence, explain};
pub use format::read;
pub use hint::{Hint, Suggestion, hint};
pub(crate) use judge::Judge;
use serde::Serialize;
pub use solver::solve;
pub use walk::{End, Step, Walk};

/// A set of the letters a to y, and so of cells: bit 0 is `a`, the top left.
type Letters = u32;

const CELLS: u32 = 25;
const ALL: Letters = (1 << CELLS) - 1;

/// The cell that a letter of either case stands for; none for `z`.
const CELL_OF: [Letters; 256] = {
    let mut cells = [0; 256];
    let mut cell = 0;
    while cell < CELLS as usize {
        cells[b'a' as usize + cell] = 1 << cell;
        cells[b'A' as usize + cell] = 1 << cell;
        cell += 1;
    }
    cells
};

/// A board with one to nine covered red cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    /// Covered red cells: the clue must reveal them all.
    red: Letters,
    /// The team skips these.
    revealed: Letters,
    /// Covered or not: the red or blue cells, and the red cells or the assassin.
    colours: [Letters; 2],
}

/// All that the search needs of a [`Board`].
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Goal {
    red: Letters,
    revealed: Letters,
}

impl Board {
    #[inline(always)]
    fn goal(&self) -> Goal {
        Goal { red: self.red, revealed: self.revealed }
    }
}

/// The words that may be given as clues: letters a to z, in either case.
#[derive(Clone, Debug)]
pub struct Words<'a>(Vec<&'a str>);

impl<'a> Words<'a> {
    /// The words, as listed.
    pub fn as_slice(&self) -> &[&'a str] {
        &self.0
    }
}

/// A winning clue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Clue<'a> {
    /// The word, as listed.
    pub word: &'a str,
    /// The number of guesses, which is the number of covered red cells.
    pub guesses: u8,
}

/// As in the contest's output.
impl std::fmt::Display for Clue<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} {}", self.word, self.guesses)
    }
}
