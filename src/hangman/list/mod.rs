//! Word lists as people have them.

mod builder;
mod english;
mod entries;
mod note;
#[cfg(test)]
mod tests;

use builder::Builder;
pub use note::{Note, NoteKind};

use super::alphabet::{self, Alphabet, Letters, Symbol};
use crate::text::{InputError, Place, Text};

pub(super) const LONGEST_WORD: usize = 64;

/// Distinct words in listed order, each with a weight.
#[derive(Clone, Debug)]
pub struct WordList {
    pub(super) alphabet: Alphabet,
    symbols: Vec<Symbol>,
    /// Where each word starts in `symbols`, and where the last one ends.
    starts: Vec<u32>,
    letters: Vec<Letters>,
    weights: Vec<u64>,
    /// The words that look alike at the start, by their blanks, shortest first.
    groups: Vec<(Vec<Symbol>, Vec<u32>)>,
    notes: Vec<Note>,
}

impl WordList {
    /// Reads one word a line, optionally followed by a weight after a space, tab, comma or semicolon. A header line
    /// and quoted fields are recognised. Case is folded and accents are composed. See [`notes`](Self::notes) for
    /// what was skipped.
    ///
    /// # Errors
    /// If a weight is unreadable or ambiguous, the words use more than 64 different letters, or none is usable.
    pub fn read(text: &Text) -> Result<Self, InputError> {
        let mut builder = Builder::default();
        entries::for_each(text, |line, entry| builder.add(line, entry))?;
        if builder.words.is_empty() {
            let expected = "a word list: one word a line, of letters, spaces, hyphens and apostrophes";
            return Err(match builder.notes.first() {
                Some(note) => InputError::new(note.place.clone(), "no usable word", expected),
                None => InputError::new(Place { file: text.name().into(), line: 1, column: 1 }, "no words", expected),
            });
        }
        Ok(builder.finish())
    }

    /// The built-in list: 16,383 familiar English words, the better known weighing more.
    pub fn english() -> Self {
        let mut builder = Builder::with_letters(('a'..='z').collect());
        for (rank, word) in english::words().enumerate() {
            // Zipf's law, flattened: people pick a secret more evenly than they speak.
            builder.insert(alphabet::fold(word), (1e8 / (rank + 1000) as f64).round());
        }
        builder.finish()
    }

    /// The number of distinct words.
    #[expect(clippy::len_without_is_empty, reason = "a list is never empty")]
    pub fn len(&self) -> usize {
        self.weights.len()
    }

    /// The words, folded, in listed order.
    pub fn words(&self) -> impl ExactSizeIterator<Item = String> {
        (0..self.len() as u32).map(|word| self.spell(word))
    }

    /// Whether some words weigh more than others.
    pub fn is_weighted(&self) -> bool {
        self.weights.iter().any(|&weight| weight != 1)
    }

    /// What was skipped in reading the list, and why.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    #[inline]
    pub(super) fn symbols(&self, word: u32) -> &[Symbol] {
        &self.symbols[self.starts[word as usize] as usize..self.starts[word as usize + 1] as usize]
    }

    #[inline]
    pub(super) fn letters(&self, word: u32) -> Letters {
        self.letters[word as usize]
    }

    #[inline]
    pub(super) fn weight(&self, word: u32) -> u64 {
        self.weights[word as usize]
    }

    pub(super) fn total_weight(&self, words: &[u32]) -> u64 {
        words.iter().map(|&word| self.weight(word)).sum()
    }

    pub(super) fn spell(&self, word: u32) -> String {
        self.alphabet.spell(self.symbols(word))
    }

    pub(super) fn groups(&self) -> &[(Vec<Symbol>, Vec<u32>)] {
        &self.groups
    }

    /// The words that start with these blanks.
    pub(super) fn group(&self, blanks: &[Symbol]) -> &[u32] {
        let found = self.groups.binary_search_by(|(other, _)| (other.len(), &other[..]).cmp(&(blanks.len(), blanks)));
        found.map_or(&[], |index| &self.groups[index].1)
    }
}
