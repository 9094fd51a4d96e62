//! The entry's table of weights, and the scores that it gives letters.

use super::design::{DIGITS, Design, LETTERS, SCALE};
use super::game::Game;

/// How much each neighbour favours each letter.
pub(super) struct Model {
    levels: Vec<u8>,
    weights: Vec<f64>,
}

impl Model {
    /// Every byte's worth of `levels` must have a [`Design::byte_for`].
    pub fn new(levels: Vec<u8>) -> Self {
        Self { weights: levels.iter().map(|&level| f64::from(1 << level)).collect(), levels }
    }

    pub fn packed(&self, design: &Design) -> Vec<u8> {
        self.levels
            .chunks(DIGITS)
            .map(|levels| design.byte_for(levels).expect("training leaves only such bytes"))
            .collect()
    }

    /// Each open letter's chance of filling a blank, summed over the blanks. The floats hold whole numbers far below
    /// 2^53, so the results are those of the entry's integer division.
    #[inline(always)]
    pub fn scores(&self, game: &Game) -> [u64; LETTERS] {
        let open: [f64; LETTERS] = std::array::from_fn(|letter| f64::from(!game.guessed >> letter & 1));
        let mut scores = [0.0; LETTERS];
        for (left, right) in game.blanks() {
            let (left, right) = (&self.weights[left..][..LETTERS], &self.weights[right..][..LETTERS]);
            let odds: [f64; LETTERS] = std::array::from_fn(|letter| left[letter] * right[letter] * open[letter]);
            let total: f64 = odds.iter().sum();
            scores.iter_mut().zip(odds).for_each(|(score, odds)| *score += (odds * SCALE.0 as f64 / total).floor());
        }
        scores.map(|score| score as u64)
    }
}
