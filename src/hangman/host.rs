//! A game with its secret: the one place that knows what a guess shows, and when a word is won or lost.

use std::borrow::Borrow;

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::alphabet::{self, is_letter};
use super::{Pattern, WordList, shifty};
use crate::Budget;
use crate::text::quoted;

/// A guess that is not taken.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Slip {
    /// It is anything but one letter.
    #[error("found {}, expected one letter", quoted(.0))]
    NotALetter(String),
    /// The letter is already shown.
    #[error("found `{0}`, which is already shown, expected another letter")]
    Shown(char),
    /// The letter has already missed.
    #[error("found `{0}`, which has already missed, expected another letter")]
    Missed(char),
    /// The word is won or lost.
    #[error("found another guess, expected nothing after the end of the game")]
    GameOver,
}

/// A secret word, and the guesses at it so far. `L` is a [`WordList`], or a reference or a pointer to one.
///
/// ```
/// use ruleout::hangman::{Game, WordList};
/// use ruleout::{Budget, text::Text};
///
/// let list = WordList::read(&Text::new("words", "cat\nhat\n"))?;
/// let mut game = Game::shifty(&list, 6, 0, Budget::default());
/// assert_eq!((game.guess("a")?, game.guess("c")?), (true, false));
/// assert_eq!((game.pattern().to_string(), game.word()), ("_a_".to_owned(), "hat".to_owned()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game<L> {
    list: L,
    /// The words that the host may still mean. Only a shifty one has several.
    words: Vec<u32>,
    /// For each of a shifty host's answers.
    budget: Budget,
    guesses: Vec<char>,
    lives_left: u8,
}

impl<L: Borrow<WordList>> Game<L> {
    /// The host picks a word, each as likely as its weight says. The miss that takes the last of `lives` loses.
    pub fn honest(list: L, lives: u8, seed: u64) -> Self {
        let words: Vec<u32> = (0..list.borrow().len() as u32).collect();
        let picked = words.choose_weighted(&mut ChaCha8Rng::seed_from_u64(seed), |&word| list.borrow().weight(word));
        Self::of(*picked.expect("a list has words, and each has weight"), list, lives)
    }

    /// The host never settles on a word, and answers so that the player does worst, as far as `budget` lets it tell. Every
    /// answer stays true of some listed word. `seed` chooses among equally hard lengths and words.
    pub fn shifty(list: L, lives: u8, seed: u64, budget: Budget) -> Self {
        let words = shifty::opening(list.borrow(), lives, &mut ChaCha8Rng::seed_from_u64(seed), &budget);
        Self { list, words, budget, guesses: Vec::new(), lives_left: lives }
    }

    pub(super) fn of(word: u32, list: L, lives: u8) -> Self {
        Self { list, words: vec![word], budget: Budget::default(), guesses: Vec::new(), lives_left: lives }
    }

    /// Takes a letter, in either case, and returns whether the word has it.
    ///
    /// # Errors
    /// If it is not one letter, was guessed before, or comes after the end. Nothing changes then.
    pub fn guess(&mut self, typed: &str) -> Result<bool, Slip> {
        let spelling = self.list.borrow().spelling();
        self.take(&spelling.guessed(&spelling.fold(typed.trim())))
    }

    /// Takes a line as the challenge's referee does: repeating a hit is free, and any other slip costs a life. Returns
    /// whether the line was such a repeat.
    pub fn guess_or_forfeit(&mut self, line: &str) -> bool {
        match self.take(line) {
            Ok(_) | Err(Slip::GameOver) => false,
            Err(Slip::Shown(_)) => true,
            Err(Slip::NotALetter(_) | Slip::Missed(_)) => {
                self.lives_left -= 1;
                false
            }
        }
    }

    fn take(&mut self, guess: &str) -> Result<bool, Slip> {
        if self.is_over() {
            return Err(Slip::GameOver);
        }
        let letter = guess.parse().ok().filter(|&c| is_letter(c)).ok_or_else(|| Slip::NotALetter(guess.to_owned()))?;
        if self.guesses.contains(&letter) {
            return Err(if self.has(letter) { Slip::Shown(letter) } else { Slip::Missed(letter) });
        }
        if self.words.len() > 1 {
            self.words = shifty::answer(self.list.borrow(), &self.words, letter, self.lives_left, &self.budget);
        }
        self.guesses.push(letter);
        self.lives_left -= u8::from(!self.has(letter));
        Ok(self.has(letter))
    }

    /// The characters of a word that fits every answer.
    fn cells(&self) -> impl Iterator<Item = char> {
        let list = self.list.borrow();
        list.symbols(self.words[0]).iter().map(|&symbol| list.alphabet.char(symbol))
    }

    fn has(&self, letter: char) -> bool {
        self.cells().any(|cell| cell == letter)
    }

    /// What the player saw after this many guesses, or sees now if there have been no more.
    pub fn pattern_after(&self, guesses: usize) -> Pattern {
        let guesses = &self.guesses[..guesses.min(self.guesses.len())];
        let cells = self.cells().map(|c| if alphabet::is_shown(c) || guesses.contains(&c) { c } else { '_' });
        let missed = guesses.iter().copied().filter(|&letter| !self.has(letter));
        Pattern::seen(cells.collect(), missed.collect(), self.list.borrow().spelling())
    }

    /// What the player sees.
    pub fn pattern(&self) -> Pattern {
        self.pattern_after(self.guesses.len())
    }

    /// The letters that were taken, in order.
    pub fn guesses(&self) -> &[char] {
        &self.guesses
    }

    /// The misses that it now takes to lose.
    pub fn lives_left(&self) -> u8 {
        self.lives_left
    }

    /// Whether every letter is shown.
    pub fn is_won(&self) -> bool {
        self.cells().all(|c| alphabet::is_shown(c) || self.guesses.contains(&c))
    }

    /// Whether it is won, or no life is left.
    pub fn is_over(&self) -> bool {
        self.lives_left == 0 || self.is_won()
    }

    /// The secret. For a shifty host it is a listed word that fits every answer so far.
    pub fn word(&self) -> String {
        self.list.borrow().as_read(self.words[0])
    }
}
