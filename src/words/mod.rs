//! Word lists as people have them, and the built-in one.

mod builder;
mod english;
mod entries;
mod note;
mod spelling;
mod vocabulary;

pub use note::{Note, NoteKind};
pub(crate) use spelling::{LONGEST_WORD, SEPARATORS, fold, is_letter, is_separator};
pub use vocabulary::Vocabulary;
