//! A word list, laid out for the search.

#[cfg(test)]
mod tests;

use rustc_hash::FxHashMap;

use super::alphabet::{self, Alphabet, Letters, MOST_LETTERS, Symbol};
use crate::search::MAX_WEIGHT;
use crate::text::{InputError, Text, quoted};
pub(super) use crate::words::LONGEST_WORD;
use crate::words::Vocabulary;
pub use crate::words::{Note, NoteKind};

/// Distinct words in listed order, each with a weight, over an alphabet of at most 64 letters.
#[derive(Clone, Debug, PartialEq, Eq)]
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
    /// Lays out a vocabulary for play.
    ///
    /// ```
    /// use ruleout::hangman::WordList;
    /// use ruleout::words::Vocabulary;
    ///
    /// let list = WordList::new(&Vocabulary::new(["cat", "cot"])?)?;
    /// assert_eq!(list.alphabet(), ['a', 'c', 'o', 't']);
    /// # Ok::<(), ruleout::text::InputError>(())
    /// ```
    ///
    /// # Errors
    /// If the words use more than 64 different letters.
    pub fn new(words: &Vocabulary) -> Result<Self, InputError> {
        let alphabet = Alphabet::new(letters_of(words)?);
        let mut symbols = Vec::new();
        let mut starts = vec![0];
        let mut letters = Vec::new();
        let mut groups: FxHashMap<Vec<Symbol>, Vec<u32>> = FxHashMap::default();
        let mut blanks = Vec::new();
        for (index, word) in (0..).zip(words.words()) {
            let start = symbols.len();
            symbols.extend(word.chars().map(|c| alphabet.symbol(c)));
            starts.push(symbols.len() as u32);
            letters.push(alphabet::letters_in(&symbols[start..]));
            blanks.clear();
            blanks.extend(alphabet::blanks(&symbols[start..]));
            match groups.get_mut(&blanks) {
                Some(group) => group.push(index),
                None => drop(groups.insert(blanks.clone(), vec![index])),
            }
        }
        let mut groups: Vec<_> = groups.into_iter().collect();
        groups.sort_unstable_by(|(a, _), (b, _)| (a.len(), a).cmp(&(b.len(), b)));
        let weights = whole_weights(words.weights());
        Ok(Self { alphabet, symbols, starts, letters, weights, groups, notes: words.notes().to_vec() })
    }

    /// Reads a list as [`Vocabulary::read`] does. See [`notes`](Self::notes) for what was skipped.
    ///
    /// # Errors
    /// If a weight is unreadable or ambiguous, the words use more than 64 different letters, or none is usable.
    pub fn read(text: &Text) -> Result<Self, InputError> {
        Self::new(&Vocabulary::read(text)?)
    }

    /// The built-in list: 16,383 familiar English words, the better known weighing more.
    pub fn english() -> Self {
        Self::new(&Vocabulary::english()).expect("it is spelled in a to z")
    }

    /// The letters that the words use, in Unicode order.
    pub fn alphabet(&self) -> &[char] {
        self.alphabet.letters()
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

fn letters_of(words: &Vocabulary) -> Result<Vec<char>, InputError> {
    let mut letters = Vec::new();
    // A bit for each ASCII character met so far, which spares most searches of `letters`.
    let mut ascii_seen = 0u128;
    for (index, word) in words.words().enumerate() {
        for c in word.chars() {
            let bit = 1u128.checked_shl(c.into()).unwrap_or(0);
            if ascii_seen & bit == 0 && !alphabet::is_separator(c) && !letters.contains(&c) {
                if letters.len() == MOST_LETTERS {
                    let found = format_args!("a 65th different letter, {}", quoted(&c.to_string()));
                    return Err(InputError::new(words.place(index), found, "an alphabet of at most 64"));
                }
                letters.push(c);
            }
            ascii_seen |= bit;
        }
    }
    Ok(letters)
}

/// Scales weights by a power of ten to the largest whole numbers that the search takes, then to lowest terms. Those
/// with up to 11 significant digits in their total keep their exact ratios.
fn whole_weights(weights: &[f64]) -> Vec<u64> {
    if weights.iter().all(|&weight| weight == weights[0]) {
        return vec![1; weights.len()];
    }
    let room = (MAX_WEIGHT - 2 * weights.len() as u64) as f64;
    let scale = 10f64.powi((room / weights.iter().sum::<f64>()).log10().floor() as i32);
    let scaled: Vec<u64> = weights.iter().map(|weight| ((weight * scale).round() as u64).max(1)).collect();
    let common = scaled.iter().copied().fold(0, num_integer::gcd);
    scaled.into_iter().map(|weight| weight / common).collect()
}
