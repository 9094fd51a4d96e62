//! Random legal boards, and words aimed at them.

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use crate::contest::Kind;

/// The contest's limit on words, and on boards.
pub(super) const MOST: usize = 100_000;
/// The contest's limit on a word's length.
pub(super) const LONGEST: usize = 30;
/// Each colour's symbol, name and number of cells in the contest.
pub(super) const COLOURS: [(char, &str, usize); 4] =
    [('r', "red", 9), ('b', "blue", 8), ('n', "neutral", 7), ('x', "assassin", 1)];

pub(super) fn board(rng: &mut ChaCha8Rng) -> Vec<u8> {
    let covered = COLOURS.map(|(symbol, _, count)| rng.random_range(usize::from(symbol != 'n')..=count));
    board_with(covered, rng)
}

/// A board with this many covered cells of each of the [`COLOURS`].
pub(super) fn board_with(covered: [usize; 4], rng: &mut ChaCha8Rng) -> Vec<u8> {
    let mut cells = Vec::new();
    for ((symbol, _, count), covered) in COLOURS.into_iter().zip(covered) {
        cells.extend((0..count).map(|cell| if cell < covered { symbol } else { symbol.to_ascii_uppercase() } as u8));
    }
    cells.shuffle(rng);
    cells
}

pub(super) const KINDS: &[Kind] = &[
    ("skips", "winning words full of `z`, repeated letters and revealed cells"),
    ("tails", "words that win part way, and go on to a wrong cell"),
    ("near", "words that miss one red cell, or reach a wrong cell just before the last"),
    ("random", "random words, on boards with any number of revealed cells"),
];

/// A word aimed at `board`.
pub(super) fn word(kind: &str, board: &[u8], rng: &mut ChaCha8Rng) -> String {
    let letters = |wanted: fn(&u8) -> bool| {
        (b'a'..).zip(board).filter(|(_, cell)| wanted(cell)).map(|(letter, _)| letter).collect::<Vec<u8>>()
    };
    let mut word = letters(|&cell| cell == b'r');
    let mut harmless = letters(u8::is_ascii_uppercase);
    let wrong = letters(|cell| b"bnx".contains(cell));
    word.shuffle(rng);
    harmless.push(b'z');
    for _ in 0..rng.random_range(0..if kind == "skips" { 18 } else { 4 }) {
        let at = rng.random_range(0..word.len());
        let letter = [harmless[rng.random_range(0..harmless.len())], word[rng.random_range(0..=at)], b'z']
            [rng.random_range(0..3)];
        word.insert(at, letter);
    }
    let wrong = wrong[rng.random_range(0..wrong.len())];
    match (kind, rng.random_range(0..3)) {
        ("random", 0 | 1) => word = (0..rng.random_range(1..=LONGEST)).map(|_| rng.random_range(b'a'..=b'z')).collect(),
        ("tails", _) => word.push(wrong),
        ("near", 0) => word.insert(word.len() - 1, wrong),
        ("near", 1) if word.len() > 1 => word.truncate(word.len() - 1),
        _ => {}
    }
    word.into_iter().map(char::from).collect()
}
