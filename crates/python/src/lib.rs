//! The compiled part of the Python package. Each function fills a request of `ruleout::api` and runs it. Answers go
//! back as the command's JSON, but for a scan's, which is arrays. `python/ruleout` has what users call.

mod array;
mod chunks;
mod codenames;
mod contests;
mod failure;
mod games;
mod glyphs;
mod hangman;
mod job;
mod measure;
mod picture;
mod ships;
mod solitaire;
mod source;
mod table;
mod threads;
mod words;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        chunks::Chunks,
        codenames::{Meanings, codenames_clue, codenames_deal, codenames_guess, codenames_hint},
        contests::solve,
        games::{CodenamesGame, HangmanGame, ShipsGame},
        glyphs::scan,
        hangman::{HangmanPlayer, hangman_hint, hangman_solve, hangman_words},
        measure::{measure_label, measure_regions},
        ships::{ShipsPlayer, ships_hint, ships_place, ships_review},
        solitaire::{ships_compose, ships_solitaire},
        words::Words,
    };
}
