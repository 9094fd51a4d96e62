//! A Battleship history, or a file of fleets.
#![no_main]

use ruleout::api;
use ruleout::ships::{self, History, Opponent, Position, Rules, Tactics};
use ruleout_fuzz::{hurried, text};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut rules = Rules::new("3,2".parse().unwrap());
    rules.size = Some((4, 4));
    let opening = Position::opening(&rules).unwrap();
    let _ = api::ships::read_fleets(&text(bytes), &opening);

    let Ok(history) = History::read(&text(bytes)) else { return };
    assert_eq!(History::read(&text(history.to_string().as_bytes())).as_ref(), Ok(&history));
    let mut tactics = Tactics::default();
    tactics.opponent = Opponent::Person;
    tactics.history = history;
    if let Ok(hint) = ships::hint_with(&opening, &tactics, &hurried()) {
        assert!((hint.probabilities.iter().flatten().sum::<f64>() - 5.0).abs() < 0.01);
    }
});
