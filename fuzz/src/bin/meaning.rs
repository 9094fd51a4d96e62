//! Word vectors, then `|` and a Codenames key.
#![no_main]

use ruleout::codenames::meaning::{Key, Meanings, Table, Team};
use ruleout_fuzz::text;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if Meanings::is_binary(bytes) {
        let _ = Meanings::read_binary("vectors", bytes);
    }
    let mut parts = bytes.splitn(2, |&byte| byte == b'|').map(text);
    let (Some(vectors), Some(cards)) = (parts.next(), parts.next()) else { return };
    let Ok(meanings) = Meanings::read(&vectors) else { return };
    if let Ok(table) = Table::read(&cards)
        && let Ok(guess) = meanings.guess("one", &table)
    {
        assert!((guess.cards.iter().map(|card| card.chance).sum::<f64>() - 1.0).abs() < 1e-6);
    }
    let Ok(key) = Key::read(&cards) else { return };
    for clue in meanings.clues(&key, Team::Red, &[], 3).into_iter().flat_map(|clues| clues.clues) {
        assert!(clue.expected <= clue.number as f64 + 1e-6 && (0.0..=1.0 + 1e-6).contains(&clue.assassin_chance));
    }
});
