//! Word lists as people have them.

mod english;
mod entries;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::collections::hash_map::Entry as Slot;
use std::fmt;

use rustc_hash::FxHashMap;

use super::alphabet::{self, Alphabet, Letters, MOST_LETTERS, Symbol};
use crate::search::{MAX_CANDIDATES, MAX_WEIGHT};
use crate::text::{InputError, Line, Place, Text, counted, quoted};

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

/// Entries of a list that were skipped, or read in a way that its author should know of. Displays as a warning.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Note {
    /// What they have in common.
    pub kind: NoteKind,
    /// How many there are.
    pub count: usize,
    /// Where the first one is.
    pub place: Place,
    /// The first one, as written.
    pub example: String,
}

/// What happened to the entries of a [`Note`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NoteKind {
    /// Skipped, since the word is already listed. It keeps its largest weight.
    Duplicate,
    /// Skipped, since it holds something other than letters, spaces, hyphens and apostrophes, or no letter.
    NotAWord,
    /// Skipped, since it has more than 64 letters.
    TooLong,
    /// Skipped, since its weight is 0.
    Weightless,
    /// Skipped, since it is above the header line.
    Title,
    /// Skipped, since it is a spreadsheet's last row: `total`, with the sum of the weights above.
    Total,
    /// Given weight 1, in a list where other words have weights.
    Unweighted,
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (action, reason) = match self.kind {
            NoteKind::Duplicate => ("skipped", "repeating an earlier word"),
            NoteKind::NotAWord => ("skipped", "with a digit or symbol, or no letter"),
            NoteKind::TooLong => ("skipped", "of more than 64 letters"),
            NoteKind::Weightless => ("skipped", "of weight 0"),
            NoteKind::Title => ("skipped", "above the header"),
            NoteKind::Total => ("skipped", "with the total of the weights"),
            NoteKind::Unweighted => ("gave weight 1 to", "with no weight"),
        };
        let lead = if self.count == 1 { ":" } else { ", starting with" };
        write!(f, "{}: {action} {} {reason}{lead} {}", self.place, counted(self.count, "line"), quoted(&self.example))
    }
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
        let mut builder = Builder { letters: ('a'..='z').collect(), ..Builder::default() };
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

#[derive(Default)]
struct Builder<'a> {
    words: Vec<Cow<'a, str>>,
    weights: Vec<f64>,
    index: FxHashMap<Cow<'a, str>, u32>,
    letters: Vec<char>,
    ascii_seen: u128,
    has_weights: bool,
    notes: Vec<Note>,
}

impl<'a> Builder<'a> {
    fn add(&mut self, line: &Line<'a>, entry: entries::Entry<'a>) -> Result<(), InputError> {
        let entries::Entry::Word(word, weight) = entry else {
            self.note(NoteKind::Title, line);
            return Ok(());
        };
        let mut word = match word {
            Cow::Borrowed(word) => alphabet::fold(word),
            Cow::Owned(word) => Cow::Owned(alphabet::fold(&word).into_owned()),
        };
        if word.contains("  ") {
            word = word.split_whitespace().collect::<Vec<_>>().join(" ").into();
        }
        let length = word.chars().filter(|&c| alphabet::is_letter(c)).count();
        let fault = if length == 0 || !word.chars().all(|c| alphabet::is_letter(c) || alphabet::is_separator(c)) {
            Some(NoteKind::NotAWord)
        } else if length > LONGEST_WORD || word.chars().count() > 2 * LONGEST_WORD {
            Some(NoteKind::TooLong)
        } else if weight.is_some_and(|weight| self.is_total(&word, weight)) {
            Some(NoteKind::Total)
        } else {
            (weight == Some(0.0)).then_some(NoteKind::Weightless)
        };
        if let Some(kind) = fault {
            self.note(kind, line);
            return Ok(());
        }

        self.learn_letters(line, &word)?;
        self.has_weights |= weight.is_some();
        if !self.insert(word, weight.unwrap_or(1.0)) {
            self.note(NoteKind::Duplicate, line);
        } else if self.words.len() > MAX_CANDIDATES {
            return Err(line.error(line.trimmed(), "one word too many", "at most 16,777,216"));
        } else if weight.is_none() {
            self.note(NoteKind::Unweighted, line);
        }
        Ok(())
    }

    fn is_total(&self, word: &str, weight: f64) -> bool {
        let is_sum = || (self.weights.iter().sum::<f64>() / weight - 1.0).abs() < 1e-6;
        ["total", "grand total", "sum"].contains(&word)
            && !self.index.contains_key(word)
            && self.weights.len() > 1
            && is_sum()
    }

    fn learn_letters(&mut self, line: &Line, word: &str) -> Result<(), InputError> {
        for c in word.chars() {
            let bit = 1u128.checked_shl(c.into()).unwrap_or(0);
            if self.ascii_seen & bit == 0 && !alphabet::is_separator(c) && !self.letters.contains(&c) {
                if self.letters.len() == MOST_LETTERS {
                    let found = format_args!("a 65th different letter, {}", quoted(&c.to_string()));
                    return Err(line.error(line.trimmed(), found, "an alphabet of at most 64"));
                }
                self.letters.push(c);
            }
            self.ascii_seen |= bit;
        }
        Ok(())
    }

    /// Returns whether the word is new.
    fn insert(&mut self, word: Cow<'a, str>, weight: f64) -> bool {
        match self.index.entry(word) {
            Slot::Occupied(slot) => {
                let known = &mut self.weights[*slot.get() as usize];
                *known = known.max(weight);
                false
            }
            Slot::Vacant(slot) => {
                self.words.push(slot.key().clone());
                slot.insert(self.weights.len() as u32);
                self.weights.push(weight);
                true
            }
        }
    }

    fn note(&mut self, kind: NoteKind, line: &Line) {
        match self.notes.iter_mut().find(|note| note.kind == kind) {
            Some(note) => note.count += 1,
            None => {
                let example = line.trimmed();
                self.notes.push(Note { kind, count: 1, place: line.place(example), example: example.to_owned() });
            }
        }
    }

    fn finish(mut self) -> WordList {
        let alphabet = Alphabet::new(self.letters);
        let (mut symbols, mut starts, mut letters) = (Vec::new(), vec![0], Vec::new());
        let mut groups: FxHashMap<Vec<Symbol>, Vec<u32>> = FxHashMap::default();
        let mut blanks = Vec::new();
        for (index, word) in (0..).zip(&self.words) {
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
        self.notes.retain(|note| self.has_weights || note.kind != NoteKind::Unweighted);
        WordList {
            alphabet,
            symbols,
            starts,
            letters,
            weights: whole_weights(&self.weights),
            groups,
            notes: self.notes,
        }
    }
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
    let common = scaled.iter().fold(0, |mut a, &weight| {
        let mut b = weight;
        while a != 0 {
            (a, b) = (b % a, a);
        }
        b
    });
    scaled.into_iter().map(|weight| weight / common).collect()
}
