//! The words that have a meaning, and how a typed one is found.

use std::fmt;

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::key::Card;
use super::spelling::{lookup_form, parts, unaccented};
use super::vectors::{Probes, Vectors};
use crate::text::{Place, quoted};

const MOST_NEAR: usize = 3;

/// A table of what words mean. Load it once, and use it for any number of turns.
#[derive(Clone)]
pub struct Meanings {
    /// As they are shown.
    pub(super) words: Vec<Box<str>>,
    /// By their lookup forms.
    pub(super) indexes: FxHashMap<Box<str>, u32>,
    /// For each word, a number that its other forms share.
    pub(super) families: Vec<u32>,
    /// The words that may be clues, commonest first.
    pub(super) clues: Vec<u32>,
    pub(super) vectors: Vectors,
    /// Where a file went on past the most words that are read.
    #[cfg_attr(not(feature = "api"), expect(dead_code))]
    pub(crate) unread: Option<Place>,
}

/// A word that a table of [`Meanings`] lacks.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct UnknownWord {
    /// In lower case.
    pub word: String,
    /// Up to three known words that are spelled much like it.
    pub near: Vec<String>,
    /// Where it stands, if it is a card.
    #[serde(skip)]
    pub place: Option<Place>,
}

impl fmt::Display for UnknownWord {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the meaning of {} is not known", quoted(&self.word))?;
        if self.near.is_empty() {
            return f.write_str(if parts(&self.word).count() > 2 { " (cards go between commas)" } else { "" });
        }
        write!(f, " (near it: {})", self.near.iter().map(|word| quoted(word)).collect::<Vec<_>>().join(", "))
    }
}

impl std::error::Error for UnknownWord {}

impl fmt::Debug for Meanings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Meanings").field("words", &self.words.len()).finish_non_exhaustive()
    }
}

impl Meanings {
    pub(super) fn index(&self, shown: &str) -> Option<usize> {
        let exact = self.indexes.get(&*lookup_form(shown));
        exact.or_else(|| self.indexes.get(&*unaccented(&lookup_form(shown)))).map(|&index| index as usize)
    }

    /// The word itself, or else both words of a pair. More than two are likely cards that lack their commas.
    pub(super) fn find(&self, shown: &str) -> Option<Vec<usize>> {
        if let Some(index) = self.index(shown) {
            return Some(vec![index]);
        }
        parts(shown).map(|part| self.index(part)).collect::<Option<Vec<_>>>().filter(|parts| parts.len() == 2)
    }

    /// Adds a probe for each card that is known, and returns those cards. The others go to `unknown`.
    pub(super) fn probe<'a>(
        &self,
        cards: &'a [Card],
        probes: &mut Probes,
        unknown: &mut Vec<UnknownWord>,
    ) -> Vec<&'a str> {
        let mut known = Vec::new();
        for Card { word, place } in cards {
            match self.find(word) {
                Some(words) => {
                    self.vectors.add_probe(&words, probes);
                    known.push(&word[..]);
                }
                None => unknown.push(UnknownWord { place: Some(place.clone()), ..self.unknown(word) }),
            }
        }
        known
    }

    pub(super) fn unknown(&self, word: &str) -> UnknownWord {
        let length = word.chars().count();
        let most_edits = if length <= 4 { 1 } else { 2 };
        let mut near: Vec<(usize, &str)> = Vec::new();
        for other in self.words.iter().filter(|other| other.chars().count().abs_diff(length) <= most_edits) {
            // A slip seldom changes both ends.
            if other.chars().next() == word.chars().next() || other.chars().next_back() == word.chars().next_back() {
                near.push((strsim::osa_distance(word, other), other));
            }
        }
        near.retain(|&(edits, _)| edits <= most_edits);
        near.sort_by_key(|&(edits, _)| edits);
        let near = near.into_iter().take(MOST_NEAR).map(|(_, other)| other.to_owned()).collect();
        UnknownWord { word: word.to_owned(), near, place: None }
    }
}
