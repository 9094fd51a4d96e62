use std::sync::Arc;

use super::builder::{Builder, Entries, Origin};
use super::numbers::{WEIGHT, is_weight};
use super::{Affixes, Note, Spelling, english, hunspell, layouts, wide};
use crate::text::{InputError, Place, Text};

/// What errors and notes call a list that was made from plain values. Its lines are the entries, from 1.
const PLAIN: &str = "<words>";
const BUILT_IN: &str = "<built-in>";

/// Distinct words in listed order, in lower case with composed accents, each with a weight. Any script will do.
///
/// ```
/// use ruleout::words::Vocabulary;
///
/// let words = Vocabulary::weighted([("Cat", 3.0), ("r2d2", 1.0), ("dog", 1.0)])?;
/// assert_eq!(words.words().collect::<Vec<_>>(), ["cat", "dog"]);
/// assert_eq!(words.notes()[0].example, "r2d2");
/// # Ok::<(), ruleout::text::InputError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Vocabulary {
    name: Box<str>,
    entries: Entries,
    spelling: Spelling,
}

/// A list as an earlier release read it, which is what that release's strategy files were made for.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct FormerReading {
    entries: Arc<Entries>,
    spelling: Spelling,
}

impl FormerReading {
    /// `None` if that release found no word.
    pub fn vocabulary(&self) -> Option<Vocabulary> {
        let weighted = |(index, &weight)| (self.entries.word(index), Some(weight));
        Vocabulary::from_values(self.entries.weights.iter().enumerate().map(weighted), self.spelling).ok()
    }
}

impl Vocabulary {
    /// Words of equal weight. See [`notes`](Self::notes) for what was skipped.
    ///
    /// # Errors
    /// If no word is usable, or there are more than 16,777,216.
    pub fn new(words: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self, InputError> {
        Self::from_values(words.into_iter().map(|word| (word, None)), Spelling::default())
    }

    /// Like [`new`](Self::new), with a weight for each word.
    ///
    /// # Errors
    /// As for `new`, or if a weight is not a number from 0 to 1e100.
    pub fn weighted(words: impl IntoIterator<Item = (impl AsRef<str>, f64)>) -> Result<Self, InputError> {
        Self::from_values(words.into_iter().map(|(word, weight)| (word, Some(weight))), Spelling::default())
    }

    pub(crate) fn from_values(
        words: impl Iterator<Item = (impl AsRef<str>, Option<f64>)>,
        spelling: Spelling,
    ) -> Result<Self, InputError> {
        let mut builder = Builder::new(spelling);
        for (line, (word, weight)) in (1..).zip(words) {
            let origin = Origin::Value { file: PLAIN, line, text: word.as_ref() };
            if let Some(weight) = weight.filter(|&weight| !is_weight(weight)) {
                return Err(InputError::new(origin.place(), weight, WEIGHT));
            }
            builder.add(&origin, word.as_ref().trim(), weight)?;
        }
        Self::checked(PLAIN, builder.finish(), spelling)
    }

    /// Reads one word a line, optionally followed by a weight after a space, tab, comma or semicolon. A header line
    /// and quoted fields are recognised, and so are JSON, Hunspell's `.dic`, definitions, counts that come first and a
    /// list on one line. See [`notes`](Self::notes) for what was skipped.
    ///
    /// # Errors
    /// If a weight is unreadable or ambiguous, no word is usable, or there are more than 16,777,216.
    pub fn read_as(text: &Text, spelling: Spelling) -> Result<Self, InputError> {
        let mut builder = Builder::new(spelling);
        layouts::read(text, &mut builder)?;
        Self::checked(text.name(), builder.finish(), spelling)
    }

    /// Reads the stems of a Hunspell dictionary, less those that its affix file does not allow by themselves.
    ///
    /// # Errors
    /// If no word is usable, or there are more than 16,777,216.
    pub fn read_dictionary(text: &Text, affixes: &Affixes, spelling: Spelling) -> Result<Self, InputError> {
        let mut builder = Builder::new(spelling);
        hunspell::read(text, affixes, &mut builder)?;
        Self::checked(text.name(), builder.finish(), spelling)
    }

    fn checked(name: &str, entries: Entries, spelling: Spelling) -> Result<Self, InputError> {
        const EXPECTED: &str = "a word list: one word a line, of letters, spaces, hyphens and apostrophes";
        if entries.len() > 0 {
            return Ok(Self { name: name.into(), entries, spelling });
        }
        Err(match entries.notes.first() {
            Some(note) => InputError::new(note.place.clone(), "no usable word", EXPECTED),
            None => InputError::new(Place::line(name, 1), "no words", EXPECTED),
        })
    }

    /// The familiar built-in list: 16,383 familiar English words, the better known weighing more.
    pub fn english() -> Self {
        let mut builder = Builder::default();
        for (rank, word) in english::words().enumerate() {
            // Zipf's law, flattened: people pick a secret more evenly than they speak.
            builder.insert(&super::fold(word), (1e8 / (rank + 1000) as f64).round(), rank + 1);
        }
        Self { name: BUILT_IN.into(), entries: builder.finish(), spelling: Spelling::default() }
    }

    /// The other built-in list: about 100,000 English words with their inflections, names and places, in alphabetical
    /// order. Each weighs as much as a person is likely to pick it as a secret.
    pub fn wide_english() -> Self {
        Self { name: BUILT_IN.into(), entries: wide::entries(), spelling: Spelling::default() }
    }

    /// For a built-in list, whose words every spelling reads alike.
    #[cfg(feature = "api")]
    pub(crate) fn spelled(self, spelling: Spelling) -> Self {
        Self { spelling, ..self }
    }

    pub(crate) fn word(&self, index: usize) -> &str {
        self.entries.word(index)
    }

    pub(crate) fn spelling(&self) -> Spelling {
        self.spelling
    }

    /// Empty unless words weigh otherwise in a phrase than alone.
    pub(crate) fn phrase_weights(&self) -> &[f64] {
        &self.entries.phrase_weights
    }

    /// `None` if earlier releases read the same words and weights.
    pub(crate) fn former(&self) -> Option<FormerReading> {
        Some(FormerReading { entries: self.entries.former.clone()?, spelling: self.spelling })
    }

    /// The number of distinct words.
    #[expect(clippy::len_without_is_empty, reason = "a list is never empty")]
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// The words, in listed order.
    pub fn words(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        (0..self.len()).map(|index| self.entries.word(index))
    }

    /// The words with their capitals, if they are few enough to be a pack of cards.
    pub fn cards(&self) -> impl Iterator<Item = &str> {
        self.words().enumerate().map(|(index, word)| self.entries.written.get(index).map_or(word, |written| written))
    }

    /// Each word's weight, which is 1 where none was given.
    pub fn weights(&self) -> &[f64] {
        &self.entries.weights
    }

    /// What was skipped in making the list, and why.
    pub fn notes(&self) -> &[Note] {
        &self.entries.notes
    }

    /// Where a word was first listed.
    pub(crate) fn place(&self, index: usize) -> Place {
        Place::line(&self.name, self.entries.lines[index] as usize)
    }
}
