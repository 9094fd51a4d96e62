//! The words of a phrase, and what each of them could be.

use std::ops::Range;

use crate::hangman::WordList;
use crate::hangman::adviser::{Adviser, completion_hits, hit_chances};
use crate::hangman::alphabet::{self, BLANK, MOST_LETTERS, Symbol};
use crate::hangman::game::Position;
use crate::hangman::model::Completions;

/// How many unlisted spellings stand for all of one word's.
const BEAM: usize = 300;

/// One word of a phrase.
pub(super) struct Part {
    pub cells: Range<usize>,
    /// The listed words that fit.
    pub listed: Vec<u32>,
    pub listed_weight: f64,
    pub completions: Option<Completions>,
    /// The chance that it is not listed.
    pub unlisted: f64,
    /// The chance of what it shows, given its blanks at the start.
    pub fit: f64,
}

/// Where each word stands. An apostrophe stays within its word if the list has words of that shape.
pub(super) fn split(shown: &[char], position: &Position, list: &WordList) -> Vec<Range<usize>> {
    let runs = |range: Range<usize>, inside: &dyn Fn(char) -> bool| {
        let mut runs: Vec<Range<usize>> = Vec::new();
        for at in range.filter(|&at| inside(shown[at])) {
            match runs.last_mut() {
                Some(run) if run.end == at => run.end += 1,
                _ => runs.push(at..at + 1),
            }
        }
        runs
    };
    let is_cell = |c: char| c == '_' || alphabet::is_letter(c);
    let mut words = Vec::new();
    for word in runs(0..shown.len(), &|c| is_cell(c) || c == '\'') {
        if shown[word.clone()].contains(&'\'') && of_word(position, &word).candidates(list).is_empty() {
            words.extend(runs(word, &is_cell));
        } else {
            words.push(word);
        }
    }
    words
}

/// One word's position. The letters that only other words show have missed it.
pub(super) fn of_word(phrase: &Position, cells: &Range<usize>) -> Position {
    let cells = phrase.cells[cells.clone()].to_vec();
    Position { missed: phrase.guessed() & !alphabet::letters_in(&cells), cells, lives: phrase.lives }
}

impl Part {
    /// `unlisted` is the chance before any guess.
    pub fn new(phrase: &Position, cells: Range<usize>, list: &WordList, adviser: &mut Adviser, unlisted: f64) -> Self {
        let position = of_word(phrase, &cells);
        let weight = |words: &[u32]| words.iter().map(|&word| list.phrase_weight(word)).sum::<f64>();
        let listed = if unlisted < 1.0 { position.candidates(list) } else { Vec::new() };
        let listed_weight = weight(&listed);
        let listed_fit =
            if listed.is_empty() { 0.0 } else { listed_weight / weight(list.group(&position.opening().cells)) };
        let completions = (unlisted > 0.0 || listed.is_empty()).then(|| adviser.model().completions(&position, BEAM));
        let unlisted_fit = completions.as_ref().map_or(0.0, |words| adviser.unlisted_fit(&position, words, BEAM));
        let fit = unlisted * unlisted_fit + (1.0 - unlisted) * listed_fit;
        let unlisted = if listed.is_empty() { 1.0 } else { unlisted * unlisted_fit / fit };
        Self { cells, listed, listed_weight, completions, unlisted, fit }
    }

    pub fn has_blank(&self, phrase: &Position) -> bool {
        phrase.cells[self.cells.clone()].contains(&BLANK)
    }

    pub fn hit_chances(&self, list: &WordList) -> [f64; MOST_LETTERS] {
        let mut hits = listed_hits(&self.listed, list);
        let unlisted_hits = self.completions.as_ref().map_or([0.0; MOST_LETTERS], completion_hits);
        for (hit, unlisted_hit) in hits.iter_mut().zip(unlisted_hits) {
            *hit += self.unlisted * (unlisted_hit - *hit);
        }
        hits
    }

    /// Each listed word, and then each unlisted spelling, with its chance.
    pub fn spellings<'a>(&'a self, list: &'a WordList) -> impl Iterator<Item = (&'a [Symbol], f64)> {
        let listed = self.listed.iter().map(move |&word| (list.symbols(word), self.chance(word, list)));
        let unlisted = self.completions.iter().flat_map(|words| {
            let scale = self.unlisted / words.total().max(f64::MIN_POSITIVE);
            words.iter().map(move |(word, weight)| (word, scale * weight))
        });
        listed.chain(unlisted)
    }

    pub fn chance(&self, word: u32, list: &WordList) -> f64 {
        (1.0 - self.unlisted) * list.phrase_weight(word) / self.listed_weight
    }
}

pub(super) fn listed_hits(words: &[u32], list: &WordList) -> [f64; MOST_LETTERS] {
    hit_chances(words.iter().map(|&word| (list.letters(word), list.phrase_weight(word))))
}
