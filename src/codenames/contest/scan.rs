//! Tries every word on every board, many words at a time. With few different boards that beats building a table.
//!
//! A word wins when the last red letter to appear in it does so before the first letter of any other covered cell.

use fearless_simd::{Level, Simd, prelude::*, u8x64};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::words::Words;
use crate::codenames::board::{Board, Goal};
use crate::codenames::letters::{ALL, CELL_OF, CELLS, Letters};
use crate::simd::dispatch;

const LANES: usize = 64;
const BLOCK_WORDS: usize = 4 * LANES;
/// The place of a letter that a word lacks.
const NEVER: u8 = u8::MAX;
/// A table costs about as much as scanning for this many covered cells.
const MOST_CELLS: u32 = 2500;
/// Fewer boards are not worth another thread.
const PARALLEL_BOARDS: usize = 1024;

/// For each letter, where it first appears in each word of a block. The last row takes `z`.
type FirstPlaces = [[u8; BLOCK_WORDS]; CELLS as usize + 1];

/// The first word that wins each board, or `None` if there are too many different boards to be worth it.
pub(super) fn first_winners(level: Level, words: &Words, boards: &[Board]) -> Option<Vec<Option<u32>>> {
    let mut winners = FxHashMap::default();
    let mut cells = 0;
    for board in boards.iter().map(Board::goal) {
        winners.entry(board).or_insert_with(|| {
            cells += (ALL & !board.revealed).count_ones();
            None
        });
        if cells > MOST_CELLS {
            return None;
        }
    }
    let mut open: Vec<Goal> = winners.keys().copied().collect();
    for (block, words) in words.list.chunks(BLOCK_WORDS).enumerate() {
        let places = first_places(words);
        open.retain(|&board| {
            let winner = dispatch!(level, simd => first_winner(simd, &places, board));
            if let Some(word) = winner {
                winners.insert(board, Some((block * BLOCK_WORDS + word) as u32));
            }
            winner.is_none()
        });
        if open.is_empty() {
            break;
        }
    }
    Some(boards.iter().map(|board| winners[&board.goal()]).collect())
}

/// For each board that no word wins, the first word that reveals the most red cells.
pub(super) fn furthest(level: Level, words: &Words, boards: &[Goal]) -> Vec<usize> {
    if boards.is_empty() {
        return Vec::new();
    }
    let mut best = vec![(0, 0); boards.len()];
    for (block, words) in words.list.chunks(BLOCK_WORDS).enumerate() {
        let places = first_places(words);
        best.par_iter_mut().zip(boards).with_min_len(PARALLEL_BOARDS).for_each(|((most, word), &board)| {
            // No word wins here, so one short of all the red cells cannot be bettered.
            if u32::from(*most) + 1 < board.red.count_ones() {
                let revealed = dispatch!(level, _ => reds_revealed(&places, board));
                if let Some(top) = revealed.into_iter().max().filter(|top| top > most) {
                    *most = top;
                    *word = block * BLOCK_WORDS + revealed.iter().take_while(|&&count| count < top).count();
                }
            }
        });
    }
    best.into_iter().map(|(_, word)| word).collect()
}

#[inline(always)]
fn reds_revealed(places: &FirstPlaces, board: Goal) -> [u8; BLOCK_WORDS] {
    let mut stops = [NEVER; BLOCK_WORDS];
    let mut revealed = [0; BLOCK_WORDS];
    for row in rows(places, ALL & !board.red & !board.revealed) {
        for (stop, &place) in stops.iter_mut().zip(row.as_flattened()) {
            *stop = place.min(*stop);
        }
    }
    for row in rows(places, board.red) {
        for (count, (place, stop)) in revealed.iter_mut().zip(row.as_flattened().iter().zip(&stops)) {
            *count += u8::from(place < stop);
        }
    }
    revealed
}

fn first_places(words: &[&str]) -> FirstPlaces {
    debug_assert!(words.len() <= BLOCK_WORDS);
    let mut places = [[NEVER; BLOCK_WORDS]; CELLS as usize + 1];
    for (index, word) in words.iter().enumerate().take(BLOCK_WORDS) {
        let mut record = |letters: &[u8]| {
            // Backwards, so that a letter's first place is the one that stays.
            for (place, letter) in letters.iter().enumerate().rev() {
                // In either case, a letter's low five bits count from 1 for `a`.
                places[usize::from(letter.wrapping_sub(1) % 32).min(CELLS as usize)][index] = place as u8;
            }
        };
        if word.len() < usize::from(NEVER) {
            record(word.as_bytes());
        } else {
            // Too long for its places to fit a byte. Only their order counts, so repeats can go.
            let mut unseen = ALL;
            let is_new = |&letter: &u8| {
                let cell = CELL_OF[usize::from(letter)] & unseen;
                unseen ^= cell;
                cell != 0
            };
            record(&word.bytes().filter(is_new).collect::<Vec<u8>>());
        }
    }
    places
}

#[inline(always)]
fn first_winner<S: Simd>(simd: S, places: &FirstPlaces, board: Goal) -> Option<usize> {
    let mut last_red = [u8x64::splat(simd, 0); BLOCK_WORDS / LANES];
    let mut first_other = [u8x64::splat(simd, NEVER); BLOCK_WORDS / LANES];
    for row in rows(places, board.red) {
        for (last, row) in last_red.iter_mut().zip(row) {
            *last = last.max(u8x64::from_slice(simd, row));
        }
    }
    for row in rows(places, ALL & !board.red & !board.revealed) {
        for (first, row) in first_other.iter_mut().zip(row) {
            *first = first.min(u8x64::from_slice(simd, row));
        }
    }
    for (part, (last, first)) in last_red.into_iter().zip(first_other).enumerate() {
        let wins = last.simd_lt(first).to_bitmask();
        if wins != 0 {
            return Some(part * LANES + wins.trailing_zeros() as usize);
        }
    }
    None
}

/// The row of each of `letters`, in whole vectors.
#[inline(always)]
fn rows(places: &FirstPlaces, mut letters: Letters) -> impl Iterator<Item = &[[u8; LANES]]> {
    std::iter::from_fn(move || {
        let row = places.get(letters.trailing_zeros() as usize)?;
        letters &= letters - 1;
        Some(row.as_chunks().0)
    })
}
