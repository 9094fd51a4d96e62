//! The letter sets of all word prefixes, a batch of words at a time.
//!
//! What is done with a set mostly misses the processor's cache. Over a flat batch those waits overlap, where the end
//! of each word would otherwise interrupt them.

use super::words::Words;
use crate::codenames::letters::{ALL, CELL_OF, CELLS, Letters};

/// As many words as the bits that a set leaves free can number.
const BATCH_WORDS: usize = 1 << (Letters::BITS - CELLS);
/// A word has at most one set for each letter of the board.
pub(super) const BATCH_ROOM: usize = BATCH_WORDS * CELLS.next_power_of_two() as usize;

/// A set of letters, and above it its word's place in the batch.
#[derive(Clone, Copy, Default)]
pub(super) struct Prefix(u32);

impl Prefix {
    #[inline(always)]
    pub fn letters(self) -> Letters {
        self.0 & ALL
    }

    #[inline(always)]
    pub fn word(self) -> u32 {
        self.0 >> CELLS
    }
}

/// Calls `visit` with the index of each batch's first word, and the different sets of each of its words in turn.
#[inline(always)]
pub(super) fn for_each_batch(words: &Words, mut visit: impl FnMut(u32, &[Prefix])) {
    let mut batch = [Prefix::default(); BATCH_ROOM];
    for (first_word, words) in (0..).step_by(BATCH_WORDS).zip(words.list.chunks(BATCH_WORDS)) {
        let mut count = 0;
        for (place, word) in (0..).zip(words) {
            let mut prefix = place << CELLS;
            for letter in word.bytes() {
                let longer = prefix | CELL_OF[usize::from(letter)];
                batch[count % BATCH_ROOM] = Prefix(longer);
                count += usize::from(longer != prefix);
                prefix = longer;
            }
        }
        visit(first_word, &batch[..count]);
    }
}
