//! The flags that every Hangman verb has.

use std::num::NonZeroU8;
use std::path::PathBuf;

use ruleout::api::Builtin;
use ruleout::hangman::WordList;
use ruleout::words::Language;

use crate::console::Console;
use crate::failure::Outcome;
use crate::options::value;
use crate::words;

// Not a doc comment, which clap would show as the purpose of each verb that has these flags.
#[derive(clap::Args)]
pub struct Setup {
    /// One word a line, each with an optional weight [default: $RULEOUT_WORDS, else a built-in list]
    #[arg(long, value_name = "FILE")]
    pub words: Option<PathBuf>,
    /// A built-in English list [default: wide for `hint` and at a terminal for `play`, else familiar]
    #[arg(long, value_name = "LIST", value_parser = value::<Builtin>(), conflicts_with = "words")]
    pub builtin: Option<Builtin>,
    /// Folds `I` to `ı` and `İ` to `i`
    #[arg(long, value_parser = value::<Language>())]
    language: Option<Language>,
    /// Guessing `e` also shows `é`
    #[arg(long)]
    ignore_accents: bool,
    /// The miss that loses [default: 6]
    #[arg(long, value_name = "N", value_parser = value::<NonZeroU8>())]
    pub lives: Option<NonZeroU8>,
}

impl Setup {
    pub fn path(&self) -> Option<PathBuf> {
        words::chosen(self.words.as_ref()).filter(|_| self.builtin.is_none())
    }

    pub fn list(&self, console: &mut Console) -> Outcome<WordList> {
        self.load(self.path(), Builtin::Familiar, console)
    }

    /// With no path, the built-in list that the flags name, or else the `usual` one.
    pub fn load(&self, path: Option<PathBuf>, usual: Builtin, console: &mut Console) -> Outcome<WordList> {
        let mut request = words::request(console);
        request.builtin = self.builtin.unwrap_or(usual);
        request.spelling.language = self.language;
        request.spelling.ignore_accents = self.ignore_accents;
        let text = words::read(path, &mut request, console)?;
        let reply = request.for_hangman(text.as_ref())?;
        console.take(reply)
    }
}
