//! A strategy file. Its checksum is mended, or no change would get past it.
#![no_main]

use std::sync::LazyLock;

use ruleout::hangman::{Player, Strategy, WordList};
use ruleout_fuzz::text;

static LIST: LazyLock<WordList> =
    LazyLock::new(|| WordList::read(&text(include_bytes!("../../../tests/promised/words.txt"))).unwrap());

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let body = String::from_utf8_lossy(bytes);
    let body: String =
        body.lines().take_while(|line| !line.starts_with("end")).map(|line| format!("{line}\n")).collect();
    let mended = format!("{body}end {:08x}\n", crc32fast::hash(body.as_bytes()));
    for file in [bytes, mended.as_bytes()] {
        let Ok(strategy) = Strategy::read(&text(file), &LIST) else { continue };
        let written = strategy.to_string();
        assert_eq!(Strategy::read(&text(written.as_bytes()), &LIST).unwrap().to_string(), written);
        assert!(Player::following(strategy).hear("___").unwrap().is_some());
    }
});
