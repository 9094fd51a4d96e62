//! The word list of Hangman and of Codenames hints.

use std::path::{Path, PathBuf};

use ruleout::api::{self, Reply};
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
    load(api::Words::default(), path, api::Words::vocabulary, console)
}

pub fn load<L>(
    mut request: api::Words,
    path: Option<PathBuf>,
    lay_out: fn(&api::Words, Option<&Text>) -> Result<Reply<L>, api::Error>,
    console: &mut Console,
) -> Outcome<L> {
    request.memory = console.memory.clone();
    let read_bytes = |path: &Path| {
        console.files.add_input(path);
        files::read_raw(Some(path))
    };
    let text = path.map(|path| request.open(&path, |path| console.read(Some(path)), read_bytes)).transpose()?;
    console.take(lay_out(&request, text.as_ref())?)
}
