//! Word lists as people have them, and the built-in ones.

mod affixes;
mod builder;
mod columns;
mod english;
mod header;
mod headings;
mod hunspell;
mod json;
mod layouts;
mod note;
mod numbers;
mod rows;
mod spelling;
mod table;
mod vocabulary;
mod wide;

pub use affixes::Affixes;
pub use note::{Note, NoteKind};
pub(crate) use spelling::{
    LONGEST_WORD, SEPARATORS, fold, is_joiner, is_letter, is_separator, is_shown, with_final_sigma,
};
pub use spelling::{Language, Spelling};
pub(crate) use vocabulary::FormerReading;
pub use vocabulary::Vocabulary;

#[cfg(test)]
mod tests;
