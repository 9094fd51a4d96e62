//! What each view of the web page shows. These routes change with the page, and are no promise to other programs.

pub(super) mod chat;
pub(super) mod codenames;
pub(super) mod contest;
#[cfg(feature = "decode")]
pub(super) mod glyphs;
pub(super) mod hangman;
mod rival;
pub(super) mod ships;
mod view;
