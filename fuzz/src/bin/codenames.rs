//! `INPUT|OUTPUT` of the contest, or one board.
#![no_main]

use ruleout::codenames::{Board, hint};
use ruleout::judge::Contest;
use ruleout_fuzz::{contest, text};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    contest(Contest::Codenames, bytes);
    if let Ok(board) = Board::read(&text(bytes)) {
        let alphabet: Vec<String> = ('a'..='y').map(String::from).collect();
        assert!(!hint(&board, alphabet.iter().map(String::as_str), 1).clues.is_empty(), "some cell is red");
    }
});
