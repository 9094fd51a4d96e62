//! Exact solvers for hidden-information puzzles. Give one what you can see, and it tells you what must be true and
//! the best next move.
//!
//! | module | question |
//! | --- | --- |
//! | [`ships`] | Where can the ships be, and where should I shoot? |
//! | [`hangman`] | Which letter wins the most words of a list? |
//! | [`codenames`] | Which word spells out every red cell? |
//! | [`glyphs`] | Which shapes are in a picture, and how many holes has each? |
//! | [`chat`] | Who sent each message? |
//!
//! Data flows one way. Bytes become a [`text::Text`], a puzzle's `read` makes validated positions of it, and its
//! `solve` answers them. Hangman and Ships are one game, which [`search`] solves for them and for a game of your own.
//!
//! Each contest puzzle's `explain` adds the proof, and [`judge`] checks, validates and generates its files.
//!
//! A front end calls `api`, which has a request and a reply for each verb of the command.
//!
//! | feature | adds |
//! | --- | --- |
//! | `api` | the module `api` |
//! | `decode` | `glyphs::decode`, which reads image files |
//! | `os` | both, with `api::files` and `api::machine` |
//! | `cli` (default) | all of these, and the command |
//!
//! The library never prints or exits. Long work takes a [`Budget`], and an answer that is not proven says so.
//! Parallel work runs on the current [rayon](https://docs.rs/rayon) pool, and no answer depends on its size.

#[cfg(feature = "api")]
pub mod api;
mod bits;
mod budget;
pub mod chat;
pub mod codenames;
mod contest;
mod dialogue;
pub mod glyphs;
pub mod hangman;
mod interrupt;
pub mod judge;
mod memory;
pub mod search;
pub mod ships;
mod simd;
#[cfg(test)]
mod testing;
pub mod text;
pub mod words;
mod zeroed;

pub use budget::{Budget, Exhausted};
pub use dialogue::{Contestant, Foul};
pub use memory::{Memory, OutOfMemory};

/// Runs the README's Rust example as a test.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
