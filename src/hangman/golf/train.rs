//! Learns the model's weights by gradient ascent. They are rounded to a few levels, which the gradient passes by the
//! straight-through estimator (Bengio, Léonard and Courville, 2013).
//!
//! The aim is the chance that a guess drawn by score hits the word, in the positions that the entry will meet. That
//! wins about a hundred more words than predicting each hidden letter.

use rand::prelude::*;

use super::design::{DIGITS, Design};
use super::game::{Game, LETTERS, Rows, WEIGHTS};
use super::model::Model;

const EPOCHS: usize = 24;
const MOST_WORDS: usize = 5000;
/// Enough seeds to stand for them all.
const MOST_SEEDS: usize = 1000;
/// The size of a step in the first epoch, and the share of it that each later epoch keeps.
const FIRST_RATE: f32 = 0.2;
const RATE_KEPT: f32 = 0.82;
/// A blank neighbour is by far the commonest, so its weights take steps this many times smaller.
const BLANK_DAMPING: f32 = 8.0;

type PerLetter = [f32; LETTERS];

pub(super) fn train(design: &Design, words: &[String], rng: &mut impl Rng) -> Model {
    let mut exponents = vec![f32::from(design.levels - 1) / 2.0; WEIGHTS];
    let mut order: Vec<&String> = words.iter().take(MOST_WORDS).collect();
    let handicaps: Vec<_> = (0..design.modulus as usize).take(MOST_SEEDS).map(|seed| design.handicaps(seed)).collect();
    let mut rate = FIRST_RATE;
    for _ in 0..EPOCHS {
        order.shuffle(rng);
        for word in &order {
            let mut game = Game::new(word, design.lives);
            let drawn = &handicaps[rng.random_range(0..handicaps.len())];
            while !game.is_over() {
                let scores = learn_from(&game, &mut exponents, design.levels, rate);
                let handicaps =
                    if (game.guessed.count_ones() as usize) < design.guesses { &handicaps[0] } else { drawn };
                let merit = |&letter: &usize| scores[letter] / handicaps[letter] as f32;
                let best = game.open().max_by(|a, b| merit(a).total_cmp(&merit(b)));
                game.guess(best.expect("a blank is left, so a letter is"));
            }
        }
        rate *= RATE_KEPT;
    }
    Model::new(exponents.chunks(DIGITS).flat_map(|exponents| nearest_byte(design, exponents)).collect())
}

/// Takes one step, and returns the letters' scores from before it.
fn learn_from(game: &Game, exponents: &mut [f32], levels: u8, rate: f32) -> PerLetter {
    let odds = |Rows { left, right }| {
        let level = |index: usize| (exponents[index] + 0.5) as u32;
        let mut odds = [0.0; LETTERS];
        for letter in game.open() {
            odds[letter] = (1 << (level(left + letter) + level(right + letter))) as f32;
        }
        let total: f32 = odds.iter().sum();
        odds.map(|odds| odds / total)
    };
    let blanks: Vec<(_, PerLetter)> = game.blanks().map(|rows| (rows, odds(rows))).collect();
    let scores: PerLetter = std::array::from_fn(|letter| blanks.iter().map(|(_, odds)| odds[letter]).sum());
    let hitting: f32 = game.open().filter(|&letter| game.has(letter)).map(|letter| scores[letter]).sum();
    for (Rows { left, right }, odds) in blanks {
        let share: f32 = game.open().filter(|&letter| game.has(letter)).map(|letter| odds[letter]).sum();
        for row in [left, right] {
            let is_blank = row % (WEIGHTS / 2) == 0;
            let step = if is_blank { rate / BLANK_DAMPING } else { rate } / hitting;
            for (letter, exponent) in exponents[row..][..LETTERS].iter_mut().enumerate() {
                let gradient = odds[letter] * (f32::from(game.has(letter)) - share);
                // Kept just within what rounds to a level.
                *exponent = (*exponent + step * gradient).clamp(-0.49, f32::from(levels) - 0.51);
            }
        }
    }
    scores
}

/// The levels nearest to `exponents` that make a byte which the language allows.
fn nearest_byte(design: &Design, exponents: &[f32]) -> Vec<u8> {
    let base = usize::from(design.levels);
    let digits = exponents.len() as u32;
    let spell = |value: usize| (0..digits).map(|digit| (value / base.pow(digit) % base) as u8).collect::<Vec<u8>>();
    let distance = |levels: &[u8]| {
        levels.iter().zip(exponents).map(|(&level, exact)| (f32::from(level) - exact).powi(2)).sum::<f32>()
    };
    let allowed = (0..base.pow(digits)).map(spell).filter(|levels| design.byte_for(levels).is_some());
    allowed.min_by(|a, b| distance(a).total_cmp(&distance(b))).expect("most bytes are allowed")
}
