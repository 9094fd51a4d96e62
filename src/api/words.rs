use super::error::claim_for;
use super::settings::{Configure, Settings};
use super::{Error, Reply, Warning, WarningKind};
use crate::Memory;
use crate::hangman::WordList;
use crate::text::Text;
use crate::words::Vocabulary;

/// What an entry takes beside its letters, in both forms of a list and in the index of a list being read.
const ENTRY_BYTES: u64 = 80;
/// The copies of the letters, each in a buffer that grows by doubling.
const LETTER_BYTES: u64 = 3;

/// Loads a word list, which can then serve any number of requests.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Words {
    /// What the work may use.
    pub memory: Memory,
}

impl Configure for Words {
    fn configure(&mut self, settings: &mut Settings) -> Result<(), Error> {
        self.memory = settings.memory.clone();
        Ok(())
    }
}

impl Words {
    /// The words of `text`, or else the built-in ones. Warns of what was skipped.
    ///
    /// # Errors
    /// If the list cannot be read.
    pub fn vocabulary(&self, text: Option<&Text>) -> Result<Reply<Vocabulary>, Error> {
        let Some(text) = text else { return Ok(Reply::new(Vocabulary::english())) };
        let _claim =
            claim_for(text, &self.memory, ENTRY_BYTES * text.line_count() as u64 + LETTER_BYTES * text.len() as u64)?;
        let answer = Vocabulary::read(text)?;
        let notes = answer.notes().iter();
        let warnings =
            notes.map(|note| Warning::new(WarningKind::Entries(note.kind), note.message()).at(note.place.clone()));
        Ok(Reply { warnings: warnings.collect(), answer })
    }

    /// Like [`vocabulary`](Self::vocabulary), laid out for Hangman.
    ///
    /// # Errors
    /// Also if the words use more than 64 different letters.
    pub fn for_hangman(&self, text: Option<&Text>) -> Result<Reply<WordList>, Error> {
        let Reply { answer, warnings } = self.vocabulary(text)?;
        Ok(Reply { answer: WordList::new(&answer)?, warnings })
    }
}
