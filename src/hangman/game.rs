//! A position in a game, and the words that fit it as a game for the shared search.

use super::WordList;
use super::alphabet::{self, BLANK, Letters, Symbol, letter_set};
use crate::search::{Game, Outcome, Search};

pub(super) const WITHIN_LIMITS: &str = "a word list is within the search's limits";

/// What the player knows.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Position {
    pub cells: Vec<Symbol>,
    pub missed: Letters,
    /// The misses that it now takes to lose.
    pub lives: u8,
}

impl Position {
    pub fn guessed(&self) -> Letters {
        self.missed | alphabet::letters_in(&self.cells)
    }

    /// The position before any guess.
    pub fn opening(&self) -> Self {
        Self { cells: alphabet::blanks(&self.cells).collect(), missed: 0, lives: self.lives }
    }

    /// The position after guessing `letter`, if the secret is `word`.
    pub fn after(&self, letter: Symbol, word: &[Symbol]) -> Self {
        debug_assert!(self.lives > 0 && word.len() == self.cells.len(), "the game is on, and the word fits");
        let cells = self.cells.iter().zip(word).map(|(&cell, &symbol)| if symbol == letter { letter } else { cell });
        let missed = if word.contains(&letter) { 0 } else { letter_set(letter) };
        Self { cells: cells.collect(), missed: self.missed | missed, lives: self.lives - u8::from(missed != 0) }
    }

    /// The letters of the list's alphabet that are still to be guessed.
    pub fn open_letters(&self, list: &WordList) -> impl Iterator<Item = Symbol> + use<> {
        let guessed = self.guessed();
        (0..list.alphabet.letters().len() as Symbol).filter(move |&letter| guessed & letter_set(letter) == 0)
    }

    /// The listed words that fit, in listed order.
    pub fn candidates(&self, list: &WordList) -> Vec<u32> {
        let shown = alphabet::letters_in(&self.cells);
        let guessed = self.guessed();
        // A right guess shows every copy of its letter, so no blank hides one.
        let fits =
            |(&cell, &symbol): (&Symbol, &Symbol)| cell == symbol || cell == BLANK && letter_set(symbol) & shown == 0;
        let group = list.group(&self.opening().cells).iter().copied();
        group
            .filter(|&word| {
                list.letters(word) & guessed == shown && self.cells.iter().zip(list.symbols(word)).all(fits)
            })
            .collect()
    }
}

/// What guessing `letter` shows of a word: a bit for each of its letters, not counting separators.
///
/// ```text
/// word     t i p - t o p
/// bit      0 1 2   3 4 5
/// `p`      . . 1   . . 1    Hit(0b100100)
/// ```
pub(super) fn outcome(word: &[Symbol], letter: Symbol) -> Outcome {
    let letters = word.iter().filter(|&&symbol| !alphabet::is_shown_symbol(symbol));
    match letters.rev().fold(0, |places, &symbol| places << 1 | u64::from(symbol == letter)) {
        0 => Outcome::Miss,
        places => Outcome::Hit(places),
    }
}

/// Some words of a list that look alike so far. The probes are the list's letters.
pub(super) struct Secrets<'a> {
    pub list: &'a WordList,
    pub words: &'a [u32],
}

impl Secrets<'_> {
    pub fn search(&self, lives: u8) -> Search {
        Search::new(self, lives).expect(WITHIN_LIMITS)
    }
}

impl Game for Secrets<'_> {
    fn candidates(&self) -> usize {
        self.words.len()
    }

    fn probes(&self) -> usize {
        self.list.alphabet.letters().len()
    }

    fn outcome(&self, candidate: usize, probe: usize) -> Outcome {
        let word = self.words[candidate];
        if self.list.letters(word) >> probe & 1 == 0 {
            Outcome::Miss
        } else {
            outcome(self.list.symbols(word), probe as Symbol)
        }
    }

    fn hits_identify(&self) -> bool {
        true
    }

    fn weight(&self, candidate: usize) -> u64 {
        self.list.weight(self.words[candidate])
    }
}
