//! Why a clue wins, or how far the best word gets.

use std::fmt;

use fearless_simd::Level;
use serde::Serialize;

use super::{Board, Clue, Walk, Words, scan, solve};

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
