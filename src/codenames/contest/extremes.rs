//! Inputs at the statement's bounds, and inputs that defeat slow methods.

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::generate::{self, COLOURS, LONGEST, MOST};
use crate::contest::{Case, Extremes};

pub(super) const EXTREMES: Extremes = Extremes {
    limits,
    worst,
    about_worst: "different boards that are nearly revealed, which defeat trying each word, each subset or a trie",
};

/// One red cell, one blue and the assassin.
const FEWEST_COVERED: [usize; 4] = [1, 1, 0, 1];

fn case(words: Vec<String>, boards: Vec<Vec<u8>>) -> Vec<Case> {
    vec![vec![words, boards.into_iter().map(|board| board.into_iter().map(char::from).collect()).collect()]]
}

/// By turns, the most and the fewest of both words and boards.
fn limits(turn: u64, rng: &mut ChaCha8Rng) -> Vec<Case> {
    let (word_count, board_count) = [(MOST, MOST), (1, 1), (1, MOST), (MOST, 1)][(turn % 4) as usize];
    let board = |index: usize| match index % 3 {
        0 => generate::board_with(FEWEST_COVERED, rng),
        1 => generate::board_with(COLOURS.map(|(_, _, count)| count), rng),
        _ => generate::board(rng),
    };
    let boards: Vec<Vec<u8>> = (0..board_count).map(board).collect();
    let word = |index: usize| {
        let board = &boards[index % board_count];
        let mut reds: Vec<u8> =
            (b'a'..).zip(board).filter(|&(_, &cell)| cell == b'r').map(|(letter, _)| letter).collect();
        reds.shuffle(rng);
        // The shortest word that wins, or one that wins with its very last letter.
        let padding = if index.is_multiple_of(2) { 0 } else { LONGEST - reds.len() };
        "z".repeat(padding) + &reds.into_iter().map(char::from).collect::<String>()
    };
    case((0..word_count).map(word).collect(), boards)
}

/// No word has two of a few rare letters, and nearly every board has two of them red, so no word wins. Yet the boards
/// differ, and so much of them is revealed that every word is read far before it fails.
fn worst(rng: &mut ChaCha8Rng) -> Vec<Case> {
    const RARE: usize = 6;
    const WINNABLE_SHARE: f64 = 0.05;
    let mut cells: Vec<usize> = (0..25).collect();
    cells.shuffle(rng);
    let (rare, common) = cells.split_at(RARE);
    let word = |_| {
        let mut letters: Vec<usize> = common.sample(rng, 9).copied().collect();
        letters.push(rare[rng.random_range(0..RARE)]);
        (0..LONGEST).map(|_| char::from(b'a' + letters[rng.random_range(0..letters.len())] as u8)).collect()
    };
    let words = (0..MOST).map(word).collect();
    let board = |_| {
        let mut board = generate::board_with([rng.random_range(2..=3), rng.random_range(1..=2), 0, 1], rng);
        let rare_reds = if rng.random_bool(WINNABLE_SHARE) { 1 } else { 2 };
        let chosen: Vec<usize> = rare.sample(rng, rare_reds).copied().collect();
        for &cell in &chosen {
            if let Some(red) = (0..board.len()).find(|other| board[*other] == b'r' && !chosen.contains(other)) {
                board.swap(cell, red);
            }
        }
        board
    };
    case(words, (0..MOST).map(board).collect())
}
