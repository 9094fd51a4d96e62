//! The player of the templates, move for move, and the constants that shape it.

use super::game::Game;
use super::minify::minify;
use super::model::Model;
use super::{Language, Options};

pub(super) const LETTERS: usize = 26;
/// A neighbour is a blank, the word's edge, or a letter.
const NEIGHBOURS: usize = 28;
pub(super) const WEIGHTS: usize = 2 * NEIGHBOURS * LETTERS;
/// The weights in one byte.
pub(super) const DIGITS: usize = 3;
pub(super) const BLANK: u8 = b'_';

/// The score of a letter that is sure to fill one blank, and how each language writes it.
pub(super) const SCALE: (u64, &str, &str) = (387_420_489, "9**9", "387420489");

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
            guesses: usize::from(options.lives).clamp(2, 8),
            buckets: 1,
            modulus,
            floor: modulus / 32,
        }
    }

    /// With as many seed bytes as fit, up to `most`. The error is the size with none.
    pub fn filling(self, max_bytes: usize, most: usize) -> Result<Self, usize> {
        let size = |seed_bytes: usize| {
            Self { buckets: seed_bytes + 1, ..self }.source(&[]).len() + seed_bytes + WEIGHTS.div_ceil(DIGITS)
        };
        let room = max_bytes.checked_sub(size(0)).ok_or(size(0))?.min(most);
        Ok(Self { buckets: (0..=room).rfind(|&seed_bytes| size(seed_bytes) <= max_bytes).unwrap_or(0) + 1, ..self })
    }

    pub fn source(&self, payload: &[u8]) -> Vec<u8> {
        // The first weight is that of a blank neighbour and the letter a.
        let first = (usize::from(BLANK) * LETTERS + usize::from(b'a')) as i64;
        let (left, right, trigger, scale) = match self.language {
            Language::Python => {
                let from_end = WEIGHTS.next_multiple_of(DIGITS) as i64 + first;
                (from_end, from_end - (WEIGHTS / 2) as i64, LETTERS + 1 - self.guesses, SCALE.1)
            }
            Language::Rust => {
                let start = ((self.buckets - 1) * DIGITS) as i64 - first;
                (start, start + (WEIGHTS / 2) as i64, LETTERS - self.guesses, SCALE.2)
            }
        };
        let constants = [
            ("LEFT", left.to_string()),
            ("RIGHT", right.to_string()),
            ("LIVES", self.lives.to_string()),
            ("TRIGGER", trigger.to_string()),
            ("BUCKETS", self.buckets.to_string()),
            ("SCALE", scale.to_owned()),
            ("MODULUS", self.modulus.to_string()),
            ("FLOOR", self.floor.to_string()),
        ];
        let mut constants: Vec<_> = constants.map(|(name, value)| (name, value.into_bytes())).into();
        constants.push(("PAYLOAD", self.language.literal(payload)));
        minify(self.language, &constants)
    }

    /// What each letter's merit is divided by.
    pub fn handicaps(&self, seed: usize) -> [u64; LETTERS] {
        let mut power = (0..b'a' - 1).fold(1, |power, _| power * seed as u64 % self.modulus);
        [0; LETTERS].map(|_| {
            power = power * seed as u64 % self.modulus;
            power + self.floor
        })
    }

    pub fn guess(&self, model: &Model, game: &mut Game, handicaps: &[u64; LETTERS]) {
        let scores = model.scores(game);
        let merit = |&letter: &usize| !(scores[letter] / handicaps[letter]);
        game.guess(game.open().min_by_key(merit).expect("a blank is left, so a letter is"));
    }

    /// Plays up to the point where the seed is drawn.
    pub fn opening<'a>(&self, model: &Model, word: &'a str) -> Game<'a> {
        let (mut game, even) = (Game::new(word, self.lives), [self.floor; LETTERS]);
        while !game.is_over() && (game.guessed.count_ones() as usize) < self.guesses {
            self.guess(model, &mut game, &even);
        }
        game
    }

    /// The misses of the finished entry on one word.
    pub fn play(&self, model: &Model, seed_bytes: &[u8], word: &str) -> u8 {
        let mut game = self.opening(model, word);
        let (bucket, key) = self.language.bucket_and_key(&game.cells(), self.buckets);
        let state = self.language.hash_state(&seed_bytes[..bucket]);
        let handicaps = self.handicaps(self.language.seed(state, bucket, key, self.modulus));
        while !game.is_over() {
            self.guess(model, &mut game, &handicaps);
        }
        self.lives - game.lives
    }

    /// A byte that holds these levels, if the language allows one.
    pub fn byte_for(&self, levels: &[u8]) -> Option<u8> {
        let value = levels.iter().rev().fold(0, |value, &level| value * usize::from(self.levels) + usize::from(level));
        let period = usize::from(self.levels).pow(levels.len() as u32);
        // A last backslash would escape the closing quote.
        (value..256).step_by(period).map(|byte| byte as u8).find(|&byte| self.language.allows(byte) && byte != b'\\')
    }
}
