//! The entry's table of weights, and the scores that it gives letters.

use super::game::{Game, LETTERS, Rows, WEIGHTS};

/// The score of a letter that is sure to fill one blank. Python writes it in four bytes.
pub(super) const SCALE: u64 = 9u64.pow(9);

/// How much each neighbour favours each letter.
pub(super) struct Model {
    /// Each weight is 2 to the power of its level.
    levels: Vec<u8>,
    weights: Vec<f64>,
}

impl Model {
    pub fn new(levels: Vec<u8>) -> Self {
        debug_assert_eq!(levels.len(), WEIGHTS);
        Self { weights: levels.iter().map(|&level| f64::from(1 << level)).collect(), levels }
    }

    pub fn levels(&self) -> &[u8] {
        &self.levels
    }

    /// Each open letter's chance of filling a blank, summed over the blanks. The floats hold whole numbers far below
    /// 2^53, so the results are those of the entry's integer division.
    #[inline(always)]
    pub fn scores(&self, game: &Game) -> [u64; LETTERS] {
        let open: [f64; LETTERS] = std::array::from_fn(|letter| f64::from(!game.guessed >> letter & 1));
        let mut scores = [0.0; LETTERS];
        for Rows { left, right } in game.blanks() {
            let left = &self.weights[left..][..LETTERS];
            let right = &self.weights[right..][..LETTERS];
            let odds: [f64; LETTERS] = std::array::from_fn(|letter| left[letter] * right[letter] * open[letter]);
            let total: f64 = odds.iter().sum();
            for (score, odds) in scores.iter_mut().zip(odds) {
                *score += (odds * SCALE as f64 / total).floor();
            }
        }
        scores.map(|score| score as u64)
    }
}
