//! The word list of Hangman and of Codenames hints.

use std::path::{Path, PathBuf};

use ruleout::api;
use ruleout::text::Text;
use ruleout::words::Vocabulary;

use crate::console::Console;
use crate::failure::Outcome;
use crate::files;

/// The list that a flag names, or else the environment. An empty variable names none.
pub fn chosen(flag: Option<&PathBuf>) -> Option<PathBuf> {
    flag.cloned().or_else(|| std::env::var_os("RULEOUT_WORDS").filter(|path| !path.is_empty()).map(PathBuf::from))
}

/// With no path, the built-in list.
pub fn vocabulary(path: Option<PathBuf>, console: &mut Console) -> Outcome<Vocabulary> {
    let mut request = request(console);
    let text = read(path, &mut request, console)?;
    let reply = request.vocabulary(text.as_ref())?;
    console.take(reply)
}

/// Also gives `request` the affix file of a Hunspell dictionary.
pub fn read(path: Option<PathBuf>, request: &mut api::Words, console: &Console) -> Outcome<Option<Text>> {
    let read_bytes = |path: &Path| {
        console.files.add_input(path);
        files::read_raw(Some(path))
    };
    path.map(|path| request.open(&path, |path| console.read(Some(path)), read_bytes)).transpose()
}

pub fn request(console: &Console) -> api::Words {
    let mut request = api::Words::default();
    request.memory = console.memory.clone();
    request
}
