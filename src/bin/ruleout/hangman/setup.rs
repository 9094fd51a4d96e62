//! The flags that choose a Hangman verb's word list.

use std::path::PathBuf;

use ruleout::api;
use ruleout::hangman::WordList;

use crate::console::Console;
use crate::failure::Outcome;
use crate::words;

#[derive(clap::Args)]
pub struct Setup {
    /// One word a line, each with an optional weight [default: $RULEOUT_WORDS, else a built-in list]
    #[arg(long, value_name = "FILE", conflicts_with = "builtin")]
    pub words: Option<PathBuf>,
    #[command(flatten)]
    pub request: api::Words,
}

impl Setup {
    pub fn path(&self) -> Option<PathBuf> {
        words::chosen(self.words.as_ref()).filter(|_| self.request.builtin.is_none())
    }

    pub fn against_person(self) -> Self {
        Self { words: self.path(), request: self.request.against_person() }
    }

    pub fn list(&self, console: &mut Console) -> Outcome<WordList> {
        self.load(self.words.clone().or_else(|| self.path()), console)
    }

    /// With no path, a built-in list.
    pub fn load(&self, path: Option<PathBuf>, console: &mut Console) -> Outcome<WordList> {
        words::load(self.request.clone(), path, api::Words::for_hangman, console)
    }
}
