//! Picks between scanning the words and a table of their prefixes, and names the winning words.

use std::fmt;

use fearless_simd::Level;
use serde::Serialize;

use super::owners::first_owners;
use super::prefixes::LetterSets;
use super::{Words, scan};
use crate::codenames::Board;

/// A winning clue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[non_exhaustive]
pub struct Clue<'a> {
    /// The word, as listed.
    pub word: &'a str,
    /// The number of guesses, which is the number of covered red cells.
    pub guesses: u8,
}

/// As in the contest's output.
impl fmt::Display for Clue<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.word, self.guesses)
    }
}

/// Finds a winning clue for each board that has one.
///
/// Boards share most of the work, so pass them all in one call. Which of several winning words a board gets can
/// depend on the other boards, but never on the processor or the number of threads.
pub fn solve<'a>(words: &Words<'a>, boards: &[Board]) -> Vec<Option<Clue<'a>>> {
    solve_with(Level::new(), words, boards)
}

pub(super) fn solve_with<'a>(level: Level, words: &Words<'a>, boards: &[Board]) -> Vec<Option<Clue<'a>>> {
    let winners = scan::first_winners(level, words, boards).unwrap_or_else(|| winners_by_table(level, words, boards));
    let clue = |word: u32, board: &Board| Clue { word: words.list[word as usize], guesses: board.guesses() };
    winners.into_iter().zip(boards).map(|(word, board)| Some(clue(word?, board))).collect()
}

fn winners_by_table(level: Level, words: &Words, boards: &[Board]) -> Vec<Option<u32>> {
    let sets = LetterSets::of_prefixes(words).find(level, boards);
    first_owners(words, sets)
}
