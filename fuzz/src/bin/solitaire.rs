//! Solitaire Battleships.
#![no_main]

use ruleout::ships::solitaire;
use ruleout_fuzz::{hurried, text};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for (_, puzzle) in solitaire::read(&text(bytes)).flatten().take(2) {
        assert_eq!(solitaire::read(&text(puzzle.to_string().as_bytes())).next().unwrap().unwrap().1, puzzle);
        let _ = solitaire::explain(&puzzle, &hurried());
        let _ = solitaire::hint(&puzzle, None, &hurried());
    }
});
