//! The word list of Hangman and of Codenames hints.

use std::path::Path;

use ruleout::hangman::WordList;
use ruleout::text::Text;

use crate::console::Console;
use crate::failure::Outcome;
use crate::files;

/// With no path, the built-in list.
pub fn read(path: Option<&Path>, console: &mut Console) -> Outcome<WordList> {
    parse(path.map(|path| files::read(Some(path))).transpose()?.as_ref(), console)
}

/// With no text, the built-in list. Warns of what was skipped.
pub fn parse(text: Option<&Text>, console: &mut Console) -> Outcome<WordList> {
    let Some(text) = text else { return Ok(WordList::english()) };
    let list = WordList::read(text)?;
    list.notes().iter().try_for_each(|note| console.warn(note))?;
    Ok(list)
}
