//! The words that have a meaning, and how a typed one is found.

use std::fmt;

use serde::Serialize;

use super::lexicon::Lexicon;
use super::links::Links;
use super::spelling::{cuts, parts};
use super::team::Guesser;
use super::vectors::Vectors;
use crate::text::{Place, quoted};

/// An unknown word is taken for two that were run together only if each has this many letters.
const SHORTEST_HALF: usize = 4;

/// A table of what words mean. Load it once, and use it for any number of turns.
#[derive(Clone)]
pub struct Meanings {
    pub(super) lexicon: Lexicon,
    /// For each word, a number that its other forms share.
    pub(super) families: Vec<u32>,
    /// The words that may be clues, commonest first.
    pub(super) clues: Vec<u32>,
    pub(super) vectors: Vectors,
    pub(super) links: Option<Links>,
    /// The team whose chances are stated.
    pub(super) people: Guesser,
    /// The teams that clues are ranked for.
    pub(super) teams: &'static [Guesser],
    /// Whether cards are shown as they were typed.
    pub(super) keeps_capitals: bool,
    /// Where a file went on past the most words that are read.
    #[cfg_attr(not(feature = "api"), expect(dead_code))]
    pub(crate) unread: Option<Place>,
}

/// A word that a table of [`Meanings`] lacks.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct UnknownWord {
    /// As it is shown.
    pub word: String,
    /// Up to three known words that are spelled or sound much like it.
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
        f.debug_struct("Meanings").field("words", &self.lexicon.len()).finish_non_exhaustive()
    }
}

impl Meanings {
    /// The word itself, or else both words of a pair. More than two are likely cards that lack their commas.
    pub(super) fn find(&self, typed: &str) -> Result<Vec<usize>, UnknownWord> {
        let each = |words: &[&str]| words.iter().map(|word| self.lexicon.find(word)).collect::<Option<Vec<_>>>();
        let parts: Vec<&str> = parts(typed).collect();
        if let Some(words) = each(&[typed]).or_else(|| each(&parts).filter(|words| words.len() == 2)) {
            return Ok(words);
        }
        let near: Vec<String> = self.lexicon.near(typed).into_iter().map(str::to_owned).collect();
        let halves = cuts(typed, SHORTEST_HALF).filter(|_| near.is_empty() && parts.len() == 1);
        let commonest = halves.filter_map(|halves| each(&halves)).min_by_key(|words| words[0].max(words[1]));
        commonest.ok_or_else(|| UnknownWord { word: typed.to_owned(), near, place: None })
    }
}
