//! The flags that every Hangman verb has.

use std::num::NonZeroU8;
use std::path::PathBuf;

use ruleout::hangman::WordList;

use crate::console::Console;
use crate::failure::Outcome;
use crate::options::value;
use crate::words;

// Not a doc comment, which clap would show as the purpose of each verb that has these flags.
#[derive(clap::Args)]
pub struct Setup {
    /// One word a line, each with an optional weight [default: $RULEOUT_WORDS, else the built-in English list]
    #[arg(long, value_name = "FILE")]
    pub words: Option<PathBuf>,
    /// The miss that loses [default: 6]
    #[arg(long, value_name = "N", value_parser = value::<NonZeroU8>())]
    pub lives: Option<NonZeroU8>,
}

impl Setup {
    pub fn path(&self) -> Option<PathBuf> {
        words::chosen(self.words.as_ref())
    }

    pub fn list(&self, console: &mut Console) -> Outcome<WordList> {
        words::for_hangman(self.path(), console)
    }
}
