//! Picks between scanning the words and a table of their prefixes, and names the winning words.

use std::fmt;

use fearless_simd::{Level, dispatch};
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::letters::{CELL_OF, Letters};
use super::prefixes::LetterSets;
use super::{Board, Words, scan};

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
    let mut sets = LetterSets::new();
    dispatch!(level, _ => for_each_block(words, |_, block| sets.extend(block)));
    let mut found = sets.find(level, boards);
    let owners = first_owners(level, words, &found, sets);
    // Each winning set gives way to the index of its word.
    for set in found.iter_mut().flatten() {
        *set = owners[set];
    }
    found
}

/// Calls `visit` with the letter set of every prefix of a few words at a time, one for each letter, and the index of
/// the first of those words.
#[inline(always)]
fn for_each_block(words: &Words, mut visit: impl FnMut(usize, &[Letters])) {
    const WORDS: usize = 64;
    let mut sets = Vec::new();
    for (block, words) in words.list.chunks(WORDS).enumerate() {
        sets.clear();
        for word in words {
            let mut set = 0;
            sets.extend(word.bytes().map(|letter| {
                set |= CELL_OF[usize::from(letter)];
                set
            }));
        }
        visit(block * WORDS, &sets);
    }
}

/// For each set found, the first word with such a prefix. A second pass over the words is far cheaper than keeping
/// an owner for every set. `table` is only reused as room.
fn first_owners(
    level: Level,
    words: &Words,
    found: &[Option<Letters>],
    mut table: LetterSets,
) -> FxHashMap<Letters, u32> {
    let wanted: Vec<Letters> = found.iter().flatten().copied().collect();
    table.clear();
    table.extend(&wanted);
    let mut owners = Vec::new();
    for_each_block(words, |mut word, sets| {
        let mut word_start = 0;
        dispatch!(level, _ => table.remove_each(sets, |at| {
            while word_start + words.list[word].len() <= at {
                word_start += words.list[word].len();
                word += 1;
            }
            owners.push((sets[at], word as u32));
        }));
    });
    owners.into_iter().collect()
}
