//! A word list, laid out for the search.

mod playable;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::hash::BuildHasher;
use std::sync::{Arc, OnceLock};

use hashbrown::HashTable;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::alphabet::{self, Alphabet, Letters, Symbol};
use super::ngrams::Ngrams;
use crate::search::MAX_WEIGHT;
use crate::text::{InputError, Text};
pub(super) use crate::words::LONGEST_WORD;
use crate::words::{FormerReading, Note, Spelling, Vocabulary, with_final_sigma};

/// A weight that rounding changes by more than this share of itself is flattened.
const ROUNDING_TOLERANCE: f64 = 0.01;

/// Distinct words in listed order, each with a weight, over an alphabet of at most 64 letters.
#[derive(Clone, Debug, PartialEq)]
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
    /// The weights as given, if they span too wide a range for `weights` to keep their ratios. Otherwise empty.
    true_weights: Vec<f64>,
    /// Empty unless words weigh otherwise in a phrase.
    phrase_weights: Vec<f64>,
    /// How a word is shown, where that is more than what is guessed of it.
    shown: FxHashMap<u32, String>,
    spelling: Spelling,
    former: Option<Former>,
    pub(super) derived: Arc<Derived>,
}

/// What follows from the words alone, and takes seconds for a long list. It is made on first use, and copies of the
/// list share it.
#[derive(Default)]
pub(super) struct Derived {
    pub ngrams: OnceLock<Ngrams>,
    /// Every word, hashed by its symbols.
    index: OnceLock<HashTable<u32>>,
}

impl PartialEq for Derived {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl std::fmt::Debug for Derived {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_struct("Derived").finish_non_exhaustive()
    }
}

/// The list as an earlier release read it. It is laid out only if a strategy file needs it.
#[derive(Clone, Debug)]
struct Former {
    reading: FormerReading,
    list: OnceLock<Option<Box<WordList>>>,
}

impl PartialEq for Former {
    fn eq(&self, other: &Self) -> bool {
        self.reading == other.reading
    }
}

/// No weight is NaN.
impl Eq for WordList {}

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
    /// If the words use more than 64 different letters. A few words with stray ones are skipped instead.
    pub fn new(vocabulary: &Vocabulary) -> Result<Self, InputError> {
        let mut notes = vocabulary.notes().to_vec();
        let mut words = playable::playable(vocabulary);
        let alphabet = Alphabet::new(playable::alphabet(&mut words, vocabulary, &mut notes)?);
        let mut shown = FxHashMap::default();
        let mut symbols = Vec::new();
        let mut starts = vec![0];
        let mut letters = Vec::new();
        let mut groups: FxHashMap<Vec<Symbol>, Vec<u32>> = FxHashMap::default();
        let mut blanks = Vec::new();
        for (index, word) in (0..).zip(&words) {
            if word.letters != vocabulary.word(word.index) {
                shown.insert(index, vocabulary.word(word.index).to_owned());
            }
            let start = symbols.len();
            symbols.extend(word.letters.chars().map(|c| alphabet.symbol(c)));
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
        let given: Vec<f64> = words.iter().map(|word| word.weight).collect();
        let (weights, true_weights) = rounded(given);
        let phrase_weights = words.iter().filter_map(|word| vocabulary.phrase_weights().get(word.index).copied());
        Ok(Self {
            alphabet,
            symbols,
            starts,
            letters,
            weights,
            groups,
            notes,
            true_weights,
            phrase_weights: phrase_weights.collect(),
            shown,
            spelling: vocabulary.spelling(),
            former: vocabulary.former().map(|reading| Former { reading, list: OnceLock::new() }),
            derived: Arc::default(),
        })
    }

    /// Reads a list as [`Vocabulary::read_as`] does. See [`notes`](Self::notes) for what was skipped.
    ///
    /// # Errors
    /// If a weight is unreadable or ambiguous, the words use more than 64 different letters, or none is usable.
    pub fn read(text: &Text) -> Result<Self, InputError> {
        Self::new(&Vocabulary::read_as(text, Spelling::default())?)
    }

    #[cfg(test)]
    pub(crate) fn english() -> Self {
        Self::new(&Vocabulary::english()).expect("it is spelled in a to z")
    }

    /// Which spellings it takes for the same word. A [`Pattern`](super::Pattern) for it is read in the same way.
    pub fn spelling(&self) -> Spelling {
        self.spelling
    }

    /// Whether this is the wide built-in list.
    pub(crate) fn is_wide(&self) -> bool {
        !self.phrase_weights.is_empty()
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
        (0..self.len() as u32).map(|word| self.written(word))
    }

    /// The words as they were read, with any accents that are not guessed, in listed order.
    pub fn shown_words(&self) -> impl ExactSizeIterator<Item = String> {
        (0..self.len() as u32).map(|word| self.as_read(word))
    }

    pub(super) fn as_read(&self, word: u32) -> String {
        with_final_sigma(&self.show(word)).into_owned()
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

    pub(super) fn lists(&self, symbols: &[Symbol]) -> bool {
        let index = self.derived.index.get_or_init(|| {
            let hash = |&word: &u32| FxBuildHasher.hash_one(self.symbols(word));
            let mut index = HashTable::with_capacity(self.len());
            for word in 0..self.len() as u32 {
                index.insert_unique(hash(&word), word, hash);
            }
            index
        });
        index.find(FxBuildHasher.hash_one(symbols), |&word| self.symbols(word) == symbols).is_some()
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

    /// Whether some weights are so small beside the total that the search cannot tell them apart.
    pub(super) fn is_flattened(&self) -> bool {
        !self.true_weights.is_empty()
    }

    /// The same list, with weights that are as true as they can be among `words`, and mean nothing for the others.
    pub(super) fn focused_on(&self, words: &[u32]) -> Focused<'_> {
        if !self.is_flattened() || words.is_empty() {
            return Focused { list: Cow::Borrowed(self), is_true: true };
        }
        let (weights, lost) = rounded(words.iter().map(|&word| self.true_weight(word)).collect());
        let mut list = self.clone();
        for (&word, weight) in words.iter().zip(weights) {
            list.weights[word as usize] = weight;
        }
        Focused { list: Cow::Owned(list), is_true: lost.is_empty() }
    }

    pub(super) fn true_weight(&self, word: u32) -> f64 {
        self.true_weights.get(word as usize).copied().unwrap_or_else(|| self.weight(word) as f64)
    }

    pub(super) fn phrase_weight(&self, word: u32) -> f64 {
        self.phrase_weights.get(word as usize).copied().unwrap_or_else(|| self.true_weight(word))
    }

    /// With any accents and joiners that are not guessed.
    pub(super) fn show(&self, word: u32) -> String {
        self.shown.get(&word).cloned().unwrap_or_else(|| self.spell(word))
    }

    /// What is guessed of it, as it is written.
    pub(super) fn written(&self, word: u32) -> String {
        with_final_sigma(&self.spell(word)).into_owned()
    }

    /// The same list as an earlier release read it, if that differs.
    pub(super) fn former(&self) -> Option<&Self> {
        let Former { reading, list } = self.former.as_ref()?;
        list.get_or_init(|| Self::new(&reading.vocabulary()?).ok().map(Box::new)).as_deref()
    }

    /// Whether these cells, with no blank among them, are one of the words.
    pub(super) fn has(&self, cells: &[char]) -> bool {
        let symbols: Vec<Symbol> = cells.iter().map(|&c| self.alphabet.symbol(c)).collect();
        self.lists(&symbols)
    }

    /// A character for each cell.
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

pub(super) struct Focused<'a> {
    pub list: Cow<'a, WordList>,
    /// Whether rounding flattened none of those words.
    pub is_true: bool,
}

/// Whole weights, and also the given ones if rounding flattened any.
fn rounded(given: Vec<f64>) -> (Vec<u64>, Vec<f64>) {
    let whole = whole_weights(&given);
    let scale = whole.iter().sum::<u64>() as f64 / given.iter().sum::<f64>();
    let is_true = whole
        .iter()
        .zip(&given)
        .all(|(&whole, given)| (whole as f64 / (given * scale) - 1.0).abs() < ROUNDING_TOLERANCE);
    (whole, if is_true { Vec::new() } else { given })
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
