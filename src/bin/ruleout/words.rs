//! The word list of Hangman and of Codenames hints.

use std::path::PathBuf;

use ruleout::api;
use ruleout::text::Text;
use ruleout::words::Vocabulary;

use crate::console::Console;
use crate::failure::Outcome;

/// The list that a flag names, or else the environment. An empty variable names none.
pub fn chosen(flag: Option<&PathBuf>) -> Option<PathBuf> {
    flag.cloned().or_else(|| std::env::var_os("RULEOUT_WORDS").filter(|path| !path.is_empty()).map(PathBuf::from))
}

/// With no path, the built-in list.
pub fn vocabulary(path: Option<PathBuf>, console: &mut Console) -> Outcome<Vocabulary> {
    let reply = request(console).vocabulary(read(path, console)?.as_ref())?;
    console.take(reply)
}

pub fn read(path: Option<PathBuf>, console: &Console) -> Outcome<Option<Text>> {
    path.map(|path| console.read(Some(&path))).transpose()
}

pub fn request(console: &Console) -> api::Words {
    let mut request = api::Words::default();
    request.memory = console.memory.clone();
    request
}
