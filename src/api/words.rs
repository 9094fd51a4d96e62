use std::path::{Path, PathBuf};

use clap::Args;

use super::error::claim_for;
use super::request::request;
use super::{Error, Reply, Warning, WarningKind};
use crate::Memory;
use crate::hangman::WordList;
use crate::text::Text;
use crate::words::{Affixes, Note, NoteKind, Spelling, Vocabulary};

/// What an entry takes beside its letters, in both forms of a list and in the index of a list being read.
const ENTRY_BYTES: u64 = 120;
/// The copies of the letters, each in a buffer that grows by doubling.
const LETTER_BYTES: u64 = 3;

pub(super) const NAME_THE_LANGUAGE: &str = "for Turkish or Azerbaijani, use {language=tr}";

/// A built-in list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, clap::ValueEnum)]
#[non_exhaustive]
pub enum Builtin {
    /// 16,383 words that come to mind first.
    Familiar,
    /// About 100,000 words with their inflections, names and places.
    Wide,
}

/// Loads a word list, which can then serve any number of requests.
#[derive(Clone, Debug, Default, Args)]
#[group(skip)]
#[non_exhaustive]
pub struct Words {
    /// A built-in English list [default: wide for `hint` and at a terminal for `play`, else familiar]
    #[arg(long, value_name = "LIST")]
    pub builtin: Option<Builtin>,
    /// Which spellings are the same word.
    #[command(flatten)]
    pub spelling: Spelling,
    /// The affix file, if the list is a Hunspell dictionary that has one.
    #[arg(skip)]
    pub affixes: Option<Affixes>,
    /// What the work may use.
    #[arg(skip)]
    pub memory: Memory,
}

request!(Words: memory);

impl Words {
    /// For a secret that a person thinks of, as in a hint. Unless another is named, the built-in list is the wide one.
    #[must_use]
    pub fn against_person(self) -> Self {
        Self { builtin: self.builtin.or(Some(Builtin::Wide)), ..self }
    }

    /// Reads the list at `path`, and takes in the affix file beside it if it is a Hunspell dictionary. `read_bytes`
    /// reads a file as it was saved, and `read_text` as the user said to.
    ///
    /// # Errors
    /// Those of the two functions.
    pub fn open<E>(
        &mut self,
        path: &Path,
        read_text: impl Fn(&Path) -> Result<Text, E>,
        read_bytes: impl Fn(&Path) -> Result<Vec<u8>, E>,
    ) -> Result<Text, E> {
        let text = read_text(path)?;
        let bytes = Self::affix_file(path).map(|beside| read_bytes(&beside)).transpose()?;
        self.affixes = bytes.map(|bytes| Affixes::new(&bytes));
        // A dictionary that was converted to UTF-8 may still have its old affix file.
        match self.affixes.as_ref().and_then(Affixes::encoding).filter(|_| text.to_str().is_err()) {
            Some(declared) => Ok(Text::decode(text.name(), read_bytes(path)?, declared)),
            None => Ok(text),
        }
    }

    /// The `.aff` beside a `.dic`, if there is one.
    pub fn affix_file(path: &Path) -> Option<PathBuf> {
        path.extension().filter(|extension| extension.eq_ignore_ascii_case("dic"))?;
        ["aff", "AFF"].into_iter().map(|extension| path.with_extension(extension)).find(|beside| beside.is_file())
    }

    /// The words of `text`, or else the built-in ones. Warns of what was skipped.
    ///
    /// # Errors
    /// If the list cannot be read.
    pub fn vocabulary(&self, text: Option<&Text>) -> Result<Reply<Vocabulary>, Error> {
        let Some(text) = text else {
            let words =
                if self.builtin == Some(Builtin::Wide) { Vocabulary::wide_english() } else { Vocabulary::english() };
            return Ok(Reply::new(words.spelled(self.spelling)));
        };
        let _claim =
            claim_for(text, &self.memory, ENTRY_BYTES * text.line_count() as u64 + LETTER_BYTES * text.len() as u64)?;
        Ok(with_warnings(match &self.affixes {
            Some(affixes) => Vocabulary::read_dictionary(text, affixes, self.spelling)?,
            None => Vocabulary::read_as(text, self.spelling)?,
        }))
    }

    /// Like [`vocabulary`](Self::vocabulary), for words and perhaps their weights that are already values.
    ///
    /// # Errors
    /// If a weight is out of range, or no word is usable.
    pub fn listed(&self, entries: &[(String, Option<f64>)]) -> Result<Reply<Vocabulary>, Error> {
        let entries = entries.iter().map(|(word, weight)| (word, *weight));
        Ok(with_warnings(Vocabulary::from_values(entries, self.spelling)?))
    }

    /// Like [`vocabulary`](Self::vocabulary), laid out for Hangman.
    ///
    /// # Errors
    /// Also if the words use more than 64 different letters.
    pub fn for_hangman(&self, text: Option<&Text>) -> Result<Reply<WordList>, Error> {
        let answer = WordList::new(&self.vocabulary(text)?.answer)?;
        Ok(Reply { warnings: answer.notes().iter().map(hangman_warning).collect(), answer })
    }

    /// Lays out a loaded list for Hangman. Warns only of what loading did not.
    ///
    /// # Errors
    /// If the words use more than 64 different letters.
    pub fn lay_out(words: &Vocabulary) -> Result<Reply<WordList>, Error> {
        let answer = WordList::new(words)?;
        Ok(Reply { warnings: answer.notes().iter().skip(words.notes().len()).map(hangman_warning).collect(), answer })
    }
}

fn with_warnings(answer: Vocabulary) -> Reply<Vocabulary> {
    Reply { warnings: answer.notes().iter().map(warning).collect(), answer }
}

fn warning(note: &Note) -> Warning {
    Warning::new(WarningKind::Entries(note.kind), note.message()).at(note.place.clone())
}

fn hangman_warning(note: &Note) -> Warning {
    if note.kind == NoteKind::Turkic { warning(note).advising(NAME_THE_LANGUAGE) } else { warning(note) }
}
