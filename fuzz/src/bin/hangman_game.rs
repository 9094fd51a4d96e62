//! `PATTERN|MISSED|LINES`: what a person types for a hint, and what a referee says.
#![no_main]

use std::sync::LazyLock;

use ruleout::hangman::{self, Pattern, Player, Rules, WordList};
use ruleout_fuzz::{hurried, parts, text};

static LIST: LazyLock<WordList> = LazyLock::new(|| WordList::read(&text("ab\nba\naé\na-b\nabé a".as_bytes())).unwrap());

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [cells, missed, lines] = parts(bytes).map(String::from_utf8_lossy);
    if let Ok(pattern) = Pattern::new(&cells, &missed) {
        let hint = hangman::hint(&LIST, &pattern, Rules::default(), &hurried());
        assert!((0.0..=1.0).contains(&hint.win_chance), "{hint:?}");
    }
    let mut player = Player::new(&LIST, Rules::default(), hurried());
    for line in lines.lines() {
        assert!(player.hear(line).ok().flatten().is_none() || line.contains('_'));
    }
});
