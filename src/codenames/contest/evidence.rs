//! Why a clue wins, or how far the best word gets.

use std::fmt;

use fearless_simd::Level;
use serde::Serialize;

use super::{Clue, Words, scan, solve};
use crate::codenames::{Board, Walk};

/// A board's answer with its proof. Displays as `codenames solve --explain`, and serialises as `--json`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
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
    let mut evidence = Vec::with_capacity(boards.len());
    for (&board, clue) in boards.iter().zip(clues) {
        let word = match clue {
            Some(clue) => Some(clue.word),
            None => furthest.next().and_then(|index| words.list.get(index).copied()),
        };
        evidence.push(Evidence { clue, walk: word.map(|word| board.walk(word, board.guesses())), board });
    }
    evidence
}

impl fmt::Display for Evidence<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (row, letters) in self.board.to_string().lines().zip(["abcde", "fghij", "klmno", "pqrst", "uvwxy"]) {
            writeln!(f, "  {row}   {letters}")?;
        }
        match &self.walk {
            None => writeln!(f, "There are no words."),
            Some(walk) if self.clue.is_some() => write!(f, "The team reads `{}`:\n{walk}", walk.word),
            Some(walk) => {
                let Walk { word, revealed, .. } = walk;
                let red = self.board.guesses();
                write!(f, "No word wins. `{word}` gets furthest, with {revealed} of {red} red cells:\n{walk}")
            }
        }
    }
}
