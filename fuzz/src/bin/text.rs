//! Bytes as text, whole and as the lines of a dialogue. Both must find the same lines.
#![no_main]

use ruleout::text::Prompts;
use ruleout_fuzz::text;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let heard: Result<Vec<String>, _> = Prompts::new("input", bytes).collect();
    if let (Ok(whole), Ok(heard)) = (text(bytes).to_str(), heard) {
        let trimmed = |line: &str| Prompts::new("line", line.as_bytes()).next().map(Result::unwrap);
        assert_eq!(whole.split('\n').filter_map(trimmed).collect::<Vec<_>>(), heard);
    }
});
