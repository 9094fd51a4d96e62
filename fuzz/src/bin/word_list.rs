//! A word list, which must read the same once written plainly.
#![no_main]

use ruleout::hangman::{self, WordList};
use ruleout_fuzz::{hurried, text};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(list) = WordList::read(&text(bytes)) else { return };
    let plain: String = list.words().map(|word| format!("\"{word}\"\t1\n")).collect();
    let again = WordList::read(&text(plain.as_bytes())).expect("its own words are words");
    assert_eq!(again.words().collect::<Vec<_>>(), list.words().collect::<Vec<_>>());
    assert!(hangman::solve(&list, 2, &hurried(), |_| {}).score.wins > 0 || list.len() > 1);
});
