//! Checks and folds entries one by one, and lays the result out as a [`WordList`].

use std::borrow::Cow;
use std::collections::hash_map::Entry as Slot;

use rustc_hash::FxHashMap;

use super::{LONGEST_WORD, Note, NoteKind, WordList, entries};
use crate::hangman::alphabet::{self, Alphabet, MOST_LETTERS, Symbol};
use crate::search::{MAX_CANDIDATES, MAX_WEIGHT};
use crate::text::{InputError, Line, quoted};

#[derive(Default)]
pub(super) struct Builder<'a> {
    pub words: Vec<Cow<'a, str>>,
    weights: Vec<f64>,
    index: FxHashMap<Cow<'a, str>, u32>,
    letters: Vec<char>,
    ascii_seen: u128,
    has_weights: bool,
    pub notes: Vec<Note>,
}

impl<'a> Builder<'a> {
    /// For words that are [inserted](Self::insert) unchecked.
    pub fn with_letters(letters: Vec<char>) -> Self {
        Self { letters, ..Self::default() }
    }

    pub fn add(&mut self, line: &Line<'a>, entry: entries::Entry<'a>) -> Result<(), InputError> {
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
    pub fn insert(&mut self, word: Cow<'a, str>, weight: f64) -> bool {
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

    pub fn finish(mut self) -> WordList {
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
    let common = scaled.iter().copied().fold(0, num_integer::gcd);
    scaled.into_iter().map(|weight| weight / common).collect()
}
