//! What each view of the web page shows. These routes change with the page, and are no promise to other programs.

pub(super) mod chat;
pub(super) mod codenames;
pub(super) mod contest;
pub(super) mod duel;
#[cfg(feature = "decode")]
pub(super) mod glyphs;
mod grid;
pub(super) mod hangman;
pub(super) mod hosted_word;
mod lists;
pub(super) mod ships;
pub(super) mod solitaire;
mod view;
