//! How the team reads a clue, letter by letter.

use std::fmt;

use fearless_simd::Level;
use serde::Serialize;

use super::{Board, CELL_OF, Clue, Letters, Words, scan, solve};

/// A clue's way over a board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Step {
    /// In lower case.
    pub letter: char,
    /// The cell as it was before this step, in the board's own notation: upper case is skipped. `None` for `z`.
    pub cell: Option<char>,
}

/// Why a [`Walk`] ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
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
    pub fn walk<'a>(&self, word: &'a str, guesses: u8) -> Walk<'a> {
        let (mut board, mut walk) = (*self, Walk { word, steps: Vec::new(), revealed: 0, end: End::WordEnded });
        for letter in word.chars().map(|letter| letter.to_ascii_lowercase()) {
            if walk.revealed == guesses {
                walk.end = End::OutOfGuesses;
                break;
            }
            let cell = CELL_OF.get(letter as usize).copied().unwrap_or(0);
            walk.steps.push(Step { letter, cell: (cell != 0).then(|| board.symbol(cell)) });
            if cell & !board.revealed & !board.red != 0 {
                walk.end = End::WrongCell;
                break;
            }
            walk.revealed += u8::from(cell & board.red != 0);
            (board.red, board.revealed) = (board.red & !cell, board.revealed | cell);
            if board.red == 0 {
                walk.end = End::Won;
                break;
            }
        }
        walk
    }

    fn symbol(&self, cell: Letters) -> char {
        let symbol = b"nxbr"[usize::from(self.colours[0] & cell != 0) * 2 + usize::from(self.colours[1] & cell != 0)];
        char::from(if self.revealed & cell == 0 { symbol } else { symbol.to_ascii_uppercase() })
    }
}

/// A board's answer with its proof. Displays as `codenames solve --explain`, and serialises as `--json`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Evidence<'a> {
    /// A winning clue, if there is one.
    pub clue: Option<Clue<'a>>,
    /// That clue's walk, or else that of the first word that reveals the most red cells. `None` with no words.
    pub walk: Option<Walk<'a>>,
    #[serde(skip)]
    board: Board,
}

/// Like [`solve`], with the evidence. That takes time in proportion to the words times the boards that none wins.
pub fn explain<'a>(words: &Words<'a>, boards: &[Board]) -> Vec<Evidence<'a>> {
    let clues = solve(words, boards);
    let lost: Vec<_> =
        boards.iter().zip(&clues).filter(|(_, clue)| clue.is_none()).map(|(board, _)| board.goal()).collect();
    let mut furthest = scan::furthest(Level::new(), words, &lost).into_iter();
    let evidence = |(&board, clue): (&Board, Option<Clue<'a>>)| {
        let word = clue.map(|clue| clue.word).or_else(|| words.0.get(furthest.next()?).copied());
        Evidence { clue, walk: word.map(|word| board.walk(word, board.red.count_ones() as u8)), board }
    };
    boards.iter().zip(clues).map(evidence).collect()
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

impl fmt::Display for Evidence<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (row, letters) in ["abcde", "fghij", "klmno", "pqrst", "uvwxy"].iter().enumerate() {
            writeln!(
                f,
                "  {}   {letters}",
                (0..5).map(|col| self.board.symbol(1 << (5 * row + col))).collect::<String>()
            )?;
        }
        match &self.walk {
            None => writeln!(f, "There are no words."),
            Some(walk) if self.clue.is_some() => write!(f, "The team reads `{}`:\n{walk}", walk.word),
            Some(walk) => {
                let (word, revealed, red) = (walk.word, walk.revealed, self.board.red.count_ones());
                write!(f, "No word wins. `{word}` gets furthest, with {revealed} of {red} red cells:\n{walk}")
            }
        }
    }
}
