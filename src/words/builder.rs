//! Checks and folds entries one by one.

use std::hash::BuildHasher;
use std::sync::Arc;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::{LONGEST_WORD, Note, NoteKind, Spelling, is_joiner, is_letter, is_separator, is_shown, with_final_sigma};
use crate::search::MAX_CANDIDATES;
use crate::text::{InputError, Line, Place, is_blank};

/// How closely a spreadsheet's last row must match the sum above it to be taken for the total.
const TOTAL_TOLERANCE: f64 = 1e-6;
/// Fewer weights can run 1, 2, 3 by chance.
const FEWEST_RISING: usize = 4;
const LARGEST_PACK: usize = 10_000;

/// Where an entry came from, for a note or an error.
pub(super) enum Origin<'a> {
    Line(&'a Line<'a>),
    Value { file: &'a str, line: usize, text: &'a str },
}

impl Origin<'_> {
    pub fn place(&self) -> Place {
        match *self {
            Self::Line(line) => line.place(line.trimmed()),
            Self::Value { file, line, .. } => Place::line(file, line),
        }
    }

    fn line_number(&self) -> usize {
        match *self {
            Self::Line(line) => line.number,
            Self::Value { line, .. } => line,
        }
    }

    fn text(&self) -> &str {
        match *self {
            Self::Line(line) => line.trimmed(),
            Self::Value { text, .. } => text,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Entries {
    /// Every word, with nothing between them.
    joined: String,
    /// Where each word ends in `joined`.
    ends: Vec<usize>,
    pub weights: Vec<f64>,
    /// Empty unless words weigh otherwise in a phrase.
    pub phrase_weights: Vec<f64>,
    pub lines: Vec<u32>,
    pub notes: Vec<Note>,
    /// Each word as it was written, capitals and all. Empty if the list is too long to be a pack of cards.
    pub written: Vec<Box<str>>,
    /// The entries that an earlier release found, unchecked, if they differ. Its strategy files name those.
    pub former: Option<Arc<Entries>>,
}

impl Entries {
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn push(&mut self, word: &str, weight: f64, line: usize) {
        self.joined.push_str(word);
        self.ends.push(self.joined.len());
        self.weights.push(weight);
        self.lines.push(line as u32);
    }

    pub fn word(&self, index: usize) -> &str {
        let start = if index == 0 { 0 } else { self.ends[index - 1] };
        &self.joined[start..self.ends[index]]
    }
}

#[derive(Default)]
pub(super) struct Builder {
    entries: Entries,
    /// The words' indexes, by the hashes of the words.
    index: HashTable<u32>,
    has_weights: bool,
    /// `None` for as long as an earlier release would have found the same entries.
    former: Option<Entries>,
    spelling: Spelling,
}

impl Builder {
    pub fn new(spelling: Spelling) -> Self {
        Self { spelling, ..Self::default() }
    }

    /// Adds an entry that every release reads alike, or a phrase with a number, which earlier ones skipped.
    pub fn add(&mut self, origin: &Origin, word: &str, weight: Option<f64>) -> Result<(), InputError> {
        if has_digit(word) && has_only_whole_numbers(word) {
            return self.add_anew(origin, word, weight);
        }
        if self.former.is_some() {
            self.formerly(word, weight);
        }
        self.check_and_insert(origin, word, weight)
    }

    /// Adds an entry that an earlier release missed, or read as [`formerly`](Self::formerly) says.
    pub fn add_anew(&mut self, origin: &Origin, word: &str, weight: Option<f64>) -> Result<(), InputError> {
        self.former();
        self.check_and_insert(origin, word, weight)
    }

    /// Records an entry that only an earlier release found.
    pub fn formerly(&mut self, word: &str, weight: Option<f64>) {
        let former = self.former();
        if !has_digit(word) {
            former.push(word, weight.unwrap_or(1.0), 0);
        }
    }

    fn former(&mut self) -> &mut Entries {
        self.former.get_or_insert_with(|| self.entries.clone())
    }

    fn check_and_insert(&mut self, origin: &Origin, word: &str, weight: Option<f64>) -> Result<(), InputError> {
        if !word.is_ascii() && self.spelling.doubts(word) {
            self.note(NoteKind::Turkic, origin);
        }
        let written = word;
        let mut word = self.spelling.fold(word);
        if word.contains("  ") {
            word = word.split_whitespace().collect::<Vec<_>>().join(" ").into();
        }
        let word = with_final_sigma(&word);
        if let Some(kind) = self.reason_to_skip(&word, weight) {
            self.note(kind, origin);
            return Ok(());
        }
        self.has_weights |= weight.is_some();
        if !self.insert(&word, weight.unwrap_or(1.0), origin.line_number()) {
            self.note(NoteKind::Duplicate, origin);
            return Ok(());
        }
        match self.entries.len() {
            ..=LARGEST_PACK => {
                self.entries.written.push(written.split_whitespace().collect::<Vec<_>>().join(" ").into())
            }
            count if count <= MAX_CANDIDATES => self.entries.written.clear(),
            _ => return Err(InputError::new(origin.place(), "one word too many", "at most 16,777,216")),
        }
        if weight.is_none() {
            self.note(NoteKind::Unweighted, origin);
        }
        Ok(())
    }

    fn reason_to_skip(&self, word: &str, weight: Option<f64>) -> Option<NoteKind> {
        let length = word.chars().filter(|&c| is_letter(c)).count();
        let has_symbol = !word.chars().all(|c| is_letter(c) || is_shown(c) || is_joiner(c));
        if length == 0 || has_symbol || has_digit(word) && !has_only_whole_numbers(word) {
            Some(NoteKind::NotAWord)
        } else if length > LONGEST_WORD || word.chars().count() > 2 * LONGEST_WORD {
            Some(NoteKind::TooLong)
        } else if weight.is_some_and(|weight| self.is_total(word, weight)) {
            Some(NoteKind::Total)
        } else if weight == Some(0.0) {
            Some(NoteKind::Weightless)
        } else {
            None
        }
    }

    fn is_total(&self, word: &str, weight: f64) -> bool {
        let weights = &self.entries.weights;
        ["total", "grand total", "sum"].contains(&word)
            && self.find(word).is_none()
            && weights.len() > 1
            && (weights.iter().sum::<f64>() / weight - 1.0).abs() < TOTAL_TOLERANCE
    }

    fn find(&self, word: &str) -> Option<usize> {
        let found = self.index.find(FxBuildHasher.hash_one(word), |&index| self.entries.word(index as usize) == word);
        found.map(|&index| index as usize)
    }

    /// Adds a folded word unchecked, and returns whether it is new.
    pub fn insert(&mut self, word: &str, weight: f64, line: usize) -> bool {
        if let Some(known) = self.find(word) {
            self.entries.weights[known] = self.entries.weights[known].max(weight);
            return false;
        }
        let entries = &mut self.entries;
        let rehash = |&index: &u32| FxBuildHasher.hash_one(entries.word(index as usize));
        self.index.insert_unique(FxBuildHasher.hash_one(word), entries.len() as u32, rehash);
        entries.push(word, weight, line);
        true
    }

    pub fn note(&mut self, kind: NoteKind, origin: &Origin) {
        let notes = &mut self.entries.notes;
        match notes.iter_mut().find(|note| note.kind == kind) {
            Some(note) => note.count += 1,
            None => notes.push(Note { kind, count: 1, place: origin.place(), example: origin.text().to_owned() }),
        }
    }

    /// `first` is the list's first line.
    pub fn note_if_rising(&mut self, first: Option<&Line>) {
        let weights = &self.entries.weights;
        if let Some(first) = first
            && weights.len() >= FEWEST_RISING
            && (1u32..).zip(weights).all(|(rank, &weight)| weight == f64::from(rank))
        {
            let (kind, count) = (NoteKind::RisingWeights, weights.len());
            self.entries.notes.push(Note { kind, count, place: first.place(first.text), example: first.text.into() });
        }
    }

    pub fn finish(mut self) -> Entries {
        self.entries.notes.retain(|note| self.has_weights || note.kind != NoteKind::Unweighted);
        self.entries.former = self.former.map(Arc::new);
        self.entries
    }
}

pub(super) fn has_digit(text: &str) -> bool {
    text.bytes().any(|byte| byte.is_ascii_digit())
}

/// Whether each number stands apart, as in `apollo 13` and `catch-22`, but not in `r2d2` or a date.
fn has_only_whole_numbers(phrase: &str) -> bool {
    let parts: Vec<&str> = phrase.split(|c| is_separator(c) || is_blank(c)).collect();
    parts.iter().all(|part| !has_digit(part) || part.bytes().all(|byte| byte.is_ascii_digit()))
        && !parts.windows(2).any(|pair| has_digit(pair[0]) && has_digit(pair[1]))
}
