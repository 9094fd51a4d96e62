//! The player of the templates, move for move, and the constants that shape it.

use super::minify::minify;
use super::{Language, Options};

pub(super) const LETTERS: usize = 26;
/// A neighbour is a blank, the word's edge, or a letter.
const NEIGHBOURS: usize = 28;
pub(super) const WEIGHTS: usize = 2 * NEIGHBOURS * LETTERS;
/// The weights in one byte.
pub(super) const DIGITS: usize = 3;
const BLANK: u8 = b'_';
const EDGE: u8 = b'`';

/// The score of a letter that is sure to fill one blank, and how each language writes it.
const SCALE: (u64, &str, &str) = (387_420_489, "9**9", "387420489");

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

/// One word being played.
#[derive(Clone, Copy)]
pub(super) struct Game<'a> {
    word: &'a [u8],
    letters: u32,
    pub guessed: u32,
    pub lives: u8,
}

impl<'a> Game<'a> {
    pub fn new(word: &'a str, lives: u8) -> Self {
        Self {
            word: word.as_bytes(),
            letters: word.bytes().fold(0, |letters, byte| letters | 1 << (byte - b'a')),
            guessed: 0,
            lives,
        }
    }

    pub fn is_over(&self) -> bool {
        self.lives == 0 || self.letters & !self.guessed == 0
    }

    pub fn has(&self, letter: usize) -> bool {
        self.letters >> letter & 1 != 0
    }

    pub fn guess(&mut self, letter: usize) {
        self.guessed |= 1 << letter;
        self.lives -= u8::from(!self.has(letter));
    }

    pub fn open(&self) -> impl Iterator<Item = usize> + use<> {
        let guessed = self.guessed;
        (0..LETTERS).filter(move |letter| guessed >> letter & 1 == 0)
    }

    fn cell(&self, at: usize) -> u8 {
        self.word.get(at).map_or(EDGE, |&byte| if self.guessed >> (byte - b'a') & 1 == 0 { BLANK } else { byte })
    }

    /// The pattern, with an edge on each side.
    pub fn cells(&self) -> Vec<u8> {
        (0..self.word.len() + 2).map(|at| self.cell(at.wrapping_sub(1))).collect()
    }

    /// For each blank: where the weights for its left and right neighbours start.
    pub fn blanks(&self) -> impl Iterator<Item = (usize, usize)> {
        let row = |at: usize| usize::from(self.cell(at) - BLANK) * LETTERS;
        let blanks = (0..self.word.len()).filter(|&at| self.cell(at) == BLANK);
        blanks.map(move |at| (row(at.wrapping_sub(1)), WEIGHTS / 2 + row(at + 1)))
    }
}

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
