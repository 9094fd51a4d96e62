//! What a hint says.

use serde::Serialize;

pub(super) const SHOWN_WORDS: usize = 10;

/// Advice on one position. Serialises as `hangman hint --json`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Hint {
    /// The best letter. `None` once the word is solved or lost, or the list's letters are all guessed.
    pub guess: Option<char>,
    /// The chance of winning by following the hints from here.
    pub win_chance: f64,
    /// Whether `guess` is the best possible and `win_chance` exact. Never so if the secret may be unlisted.
    pub proven: bool,
    /// The misses that it now takes to lose.
    pub lives_left: u8,
    /// How many listed words fit.
    pub candidates: usize,
    /// The likeliest listed words, at most ten.
    pub words: Vec<String>,
    /// The chance of each of `words`.
    pub word_chances: Vec<f64>,
    /// The chance that the secret is not on the list, given the position.
    pub unlisted_chance: f64,
    /// The likeliest spellings that are not on the list, if the secret probably is not.
    pub unlisted_words: Vec<String>,
    /// The best letter, then the runners-up.
    pub letters: Vec<Letter>,
    /// For a phrase that is matched word by word, each of its words. `win_chance` is then an estimate, and `words` and
    /// `candidates` are about the phrases that listed words make.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub parts: Vec<Word>,
}

/// One letter of a [`Hint`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Letter {
    /// The letter.
    pub letter: char,
    /// The chance that the secret has it.
    pub hit_chance: f64,
    /// The chance of winning by guessing it now, with the best play found from there.
    pub win_chance: f64,
}

/// One word of a phrase.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Word {
    /// What it shows, with `_` for each blank.
    pub pattern: String,
    /// How many listed words fit.
    pub candidates: usize,
    /// The likeliest of them, at most ten.
    pub words: Vec<String>,
    /// The chance of each of `words`, unless the secret is a listed phrase.
    pub word_chances: Vec<f64>,
}

impl Word {
    pub(super) fn listed(&self) -> impl Iterator<Item = (String, f64)> {
        self.words.iter().cloned().zip(self.word_chances.iter().copied())
    }
}
