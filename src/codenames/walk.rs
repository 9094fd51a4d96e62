//! How the team reads a clue, letter by letter.

use std::fmt;

use serde::Serialize;

use super::board::Board;
use super::letters::CELL_OF;

/// A clue's way over a board.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[non_exhaustive]
pub struct Walk<'a> {
    /// The word.
    pub word: &'a str,
    /// One for each letter read.
    pub steps: Vec<Step>,
    /// How many red cells it reveals.
    pub revealed: u8,
    /// Why the team stops.
    pub end: End,
}

/// One letter of a [`Walk`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[non_exhaustive]
pub struct Step {
    /// In lower case.
    pub letter: char,
    /// The cell as it was before this step, in the board's own notation: upper case is skipped. `None` for `z`.
    pub cell: Option<char>,
}

/// Why a [`Walk`] ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum End {
    /// Every red cell is revealed.
    Won,
    /// The last letter revealed a cell that is not red.
    WrongCell,
    /// The guesses are used up.
    OutOfGuesses,
    /// The word has no more letters.
    WordEnded,
}

impl Board {
    /// Reads `word`, whose other characters are skipped like `z`, with this many guesses.
    pub(crate) fn walk<'a>(&self, word: &'a str, guesses: u8) -> Walk<'a> {
        let mut board = *self;
        let mut walk = Walk { word, steps: Vec::new(), revealed: 0, end: End::WordEnded };
        for letter in word.chars().map(|letter| letter.to_ascii_lowercase()) {
            if walk.revealed == guesses {
                walk.end = End::OutOfGuesses;
                break;
            }
            let cell = CELL_OF.get(letter as usize).copied().unwrap_or(0);
            walk.steps.push(Step { letter, cell: (cell != 0).then(|| board.cell(cell).symbol()) });
            if cell & !board.revealed & !board.red != 0 {
                walk.end = End::WrongCell;
                break;
            }
            walk.revealed += u8::from(cell & board.red != 0);
            board.red &= !cell;
            board.revealed |= cell;
            if board.red == 0 {
                walk.end = End::Won;
                break;
            }
        }
        walk
    }
}

impl fmt::Display for Walk<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for Step { letter, cell } in &self.steps {
            let deed = match cell {
                None => "has no cell: skipped",
                Some('r') => "reveals a red cell",
                Some('b') => "reveals a blue cell: the team stops",
                Some('n') => "reveals a neutral cell: the team stops",
                Some('x') => "reveals the assassin: the team stops",
                Some(_) => "is already revealed: skipped",
            };
            writeln!(f, "  {letter} {deed}")?;
        }
        match self.end {
            End::Won => writeln!(f, "  Every red cell is revealed."),
            End::WrongCell => Ok(()),
            End::OutOfGuesses => writeln!(f, "  The guesses are used up."),
            End::WordEnded => writeln!(f, "  The word ends."),
        }
    }
}
