//! Bytes as text, whole and as the lines of a dialogue. Both must find the same lines.
#![no_main]

#[expect(dead_code, reason = "the command uses the rest")]
#[path = "../../../src/bin/ruleout/failure.rs"]
mod failure;
#[path = "../../../src/bin/ruleout/prompts.rs"]
mod prompts;

use std::io::Cursor;

use prompts::Prompts;
use ruleout_fuzz::text;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut prompts = Prompts::new(Cursor::new(bytes.to_vec()));
    let heard: Result<Vec<String>, _> = std::iter::from_fn(|| prompts.next().transpose()).collect();
    if let (Ok(whole), Ok(heard)) = (text(bytes).to_str(), heard) {
        let lines =
            whole.split('\n').map(|line| line.trim_matches(|c: char| c.is_whitespace() || "\u{feff}\x1a".contains(c)));
        assert_eq!(lines.filter(|line| !line.is_empty()).collect::<Vec<_>>(), heard);
    }
});
