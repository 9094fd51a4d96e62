//! The player of the templates, move for move, and the constants that shape it.

use std::cmp::Reverse;

use super::game::{BLANK, Game, LETTERS, WEIGHTS};
use super::minify::minify;
use super::model::{Model, SCALE};
use super::{Language, Options};

/// The weights in one byte.
pub(super) const DIGITS: usize = 3;
/// The seed is drawn after as many guesses as there are lives, within these bounds.
const FEWEST_GUESSES: usize = 2;
const MOST_GUESSES: usize = 8;
/// The greatest handicap is about this many times the least.
const HANDICAP_RANGE: u64 = 32;

#[derive(Clone, Copy, Debug)]
pub(super) struct Design {
    pub language: Language,
    pub lives: u8,
    /// A weight is 2 to a power below this.
    pub levels: u8,
    /// The guesses made before the seed is drawn.
    pub guesses: usize,
    /// One more than the number of seed bytes.
    pub buckets: usize,
    /// A letter's merit is its score over `floor` plus a handicap below `modulus`.
    pub modulus: u64,
    floor: u64,
}

impl Design {
    pub fn new(options: Options, modulus: u64) -> Self {
        Self {
            language: options.language,
            lives: options.lives,
            // Rust source is UTF-8, which leaves a byte only seven bits.
            levels: if options.language == Language::Python { 6 } else { 5 },
            guesses: usize::from(options.lives).clamp(FEWEST_GUESSES, MOST_GUESSES),
            buckets: 1,
            modulus,
            floor: modulus / HANDICAP_RANGE,
        }
    }

    /// With as many seed bytes as fit, up to `most`. The error is the size with none.
    pub fn filling(self, max_bytes: usize, most: usize) -> Result<Self, usize> {
        let size = |seed_bytes: usize| {
            Self { buckets: seed_bytes + 1, ..self }.source(&[]).len() + seed_bytes + WEIGHTS.div_ceil(DIGITS)
        };
        let smallest = size(0);
        if smallest > max_bytes {
            return Err(smallest);
        }
        // More buckets can take more digits in the code, so the last few bytes of room may not be there.
        let mut seed_bytes = (max_bytes - smallest).min(most);
        while size(seed_bytes) > max_bytes {
            seed_bytes -= 1;
        }
        Ok(Self { buckets: seed_bytes + 1, ..self })
    }

    pub fn source(&self, payload: &[u8]) -> Vec<u8> {
        // The first weight is that of a blank neighbour and the letter a.
        let first = (usize::from(BLANK) * LETTERS + usize::from(b'a')) as i64;
        let (left, right, trigger, scale) = match self.language {
            Language::Python => {
                let from_end = WEIGHTS.next_multiple_of(DIGITS) as i64 + first;
                (from_end, from_end - (WEIGHTS / 2) as i64, LETTERS + 1 - self.guesses, "9**9".to_owned())
            }
            Language::Rust => {
                let start = ((self.buckets - 1) * DIGITS) as i64 - first;
                (start, start + (WEIGHTS / 2) as i64, LETTERS - self.guesses, SCALE.to_string())
            }
        };
        let constants = [
            ("LEFT", left.to_string()),
            ("RIGHT", right.to_string()),
            ("LIVES", self.lives.to_string()),
            ("TRIGGER", trigger.to_string()),
            ("BUCKETS", self.buckets.to_string()),
            ("SCALE", scale),
            ("MODULUS", self.modulus.to_string()),
            ("FLOOR", self.floor.to_string()),
        ];
        let mut constants: Vec<_> = constants.map(|(name, value)| (name, value.into_bytes())).into();
        constants.push(("PAYLOAD", self.language.literal(payload)));
        minify(self.language, &constants)
    }

    /// What each letter's score is divided by: the floor, plus the seed to the power of the letter's ASCII code.
    pub fn handicaps(&self, seed: usize) -> [u64; LETTERS] {
        let mut power = (0..b'a' - 1).fold(1, |power, _| power * seed as u64 % self.modulus);
        [0; LETTERS].map(|_| {
            power = power * seed as u64 % self.modulus;
            power + self.floor
        })
    }

    pub fn guess(&self, model: &Model, game: &mut Game, handicaps: &[u64; LETTERS]) {
        let scores = model.scores(game);
        // The first of equals, as in the templates, where `max_by_key` would take the last.
        let merit = |&letter: &usize| Reverse(scores[letter] / handicaps[letter]);
        game.guess(game.open().min_by_key(merit).expect("a blank is left, so a letter is"));
    }

    /// Plays up to the point where the seed is drawn.
    pub fn opening<'a>(&self, model: &Model, word: &'a str) -> Game<'a> {
        let mut game = Game::new(word, self.lives);
        let even = [self.floor; LETTERS];
        while !game.is_over() && (game.guessed.count_ones() as usize) < self.guesses {
            self.guess(model, &mut game, &even);
        }
        game
    }

    /// The misses of the finished entry on one word.
    pub fn play(&self, model: &Model, seed_bytes: &[u8], word: &str) -> u8 {
        debug_assert_eq!(seed_bytes.len() + 1, self.buckets);
        let mut game = self.opening(model, word);
        let (bucket, key) = self.language.bucket_and_key(&game.cells(), self.buckets);
        let state = self.language.hash_state(&seed_bytes[..bucket]);
        let handicaps = self.handicaps(self.language.seed(state, bucket, key, self.modulus));
        while !game.is_over() {
            self.guess(model, &mut game, &handicaps);
        }
        self.lives - game.lives
    }

    pub fn packed(&self, model: &Model) -> Vec<u8> {
        let byte = |levels| self.byte_for(levels).expect("training leaves only such bytes");
        model.levels().chunks(DIGITS).map(byte).collect()
    }

    /// A byte that holds these levels as its digits, lowest first, if the language allows one. With 6 levels,
    /// `[4, 1, 0]` is 4 + 1 * 6 = 10, a line end, so it is written as 10 + 6^3 = 226.
    pub fn byte_for(&self, levels: &[u8]) -> Option<u8> {
        debug_assert!(levels.len() <= DIGITS && levels.iter().all(|&level| level < self.levels));
        let value = levels.iter().rev().fold(0, |value, &level| value * usize::from(self.levels) + usize::from(level));
        let period = usize::from(self.levels).pow(levels.len() as u32);
        // A last backslash would escape the closing quote.
        (value..256).step_by(period).map(|byte| byte as u8).find(|&byte| self.language.allows(byte) && byte != b'\\')
    }
}
