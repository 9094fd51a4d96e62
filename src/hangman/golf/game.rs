//! One word as the entry sees it, and where that leads in its table of weights.
//!
//! A cell is `_` for a blank, `` ` `` for the word's edge, or a letter. These are neighbours in ASCII, so a cell less
//! `_` is the number of its row. Each row has a weight for each letter that the blank may hide.
//!
//! ```text
//!            left neighbour     right neighbour
//! cell       _  `  a  ...  z    _   `   a   ...  z
//! row        0  1  2  ...  27   28  29  30  ...  55
//! ```

pub(super) const LETTERS: usize = 26;
const NEIGHBOURS: usize = LETTERS + 2;
pub(super) const WEIGHTS: usize = 2 * NEIGHBOURS * LETTERS;
pub(super) const BLANK: u8 = b'_';
const EDGE: u8 = b'`';

/// Where the weights for a blank's two neighbours start.
#[derive(Clone, Copy)]
pub(super) struct Rows {
    pub left: usize,
    pub right: usize,
}

/// One word being played.
#[derive(Clone, Copy)]
pub(super) struct Game<'a> {
    word: &'a [u8],
    /// Like `guessed`, a bit for each letter, with a as bit 0.
    letters: u32,
    pub guessed: u32,
    pub lives: u8,
}

impl<'a> Game<'a> {
    pub fn new(word: &'a str, lives: u8) -> Self {
        debug_assert!(word.bytes().all(|byte| byte.is_ascii_lowercase()));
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
        debug_assert!(letter < LETTERS && !self.is_over());
        self.guessed |= 1 << letter;
        self.lives -= u8::from(!self.has(letter));
    }

    pub fn open(&self) -> impl Iterator<Item = usize> + use<> {
        let guessed = self.guessed;
        (0..LETTERS).filter(move |letter| guessed >> letter & 1 == 0)
    }

    fn cell(&self, at: usize) -> u8 {
        match self.word.get(at) {
            None => EDGE,
            Some(&byte) if self.guessed >> (byte - b'a') & 1 == 0 => BLANK,
            Some(&byte) => byte,
        }
    }

    /// The pattern, with an edge on each side.
    pub fn cells(&self) -> Vec<u8> {
        (0..self.word.len() + 2).map(|at| self.cell(at.wrapping_sub(1))).collect()
    }

    pub fn blanks(&self) -> impl Iterator<Item = Rows> {
        let row = |at: usize| usize::from(self.cell(at) - BLANK) * LETTERS;
        let blanks = (0..self.word.len()).filter(|&at| self.cell(at) == BLANK);
        blanks.map(move |at| Rows { left: row(at.wrapping_sub(1)), right: WEIGHTS / 2 + row(at + 1) })
    }
}
