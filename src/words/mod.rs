//! Word lists as people have them, and the built-in ones.

mod builder;
mod english;
mod entries;
mod headings;
mod json;
mod layouts;
mod note;
mod spelling;
mod vocabulary;
mod wide;

pub use note::{Note, NoteKind};
pub(crate) use spelling::{LONGEST_WORD, SEPARATORS, fold, is_joiner, is_letter, is_separator};
pub use spelling::{Language, Spelling};
pub use vocabulary::Vocabulary;
