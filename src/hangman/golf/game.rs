//! One word as the entry sees it.

use super::design::{BLANK, LETTERS, WEIGHTS};

const EDGE: u8 = b'`';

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
