//! Bytes as text, whole and as the lines of a dialogue. Both must find the same lines.
#![no_main]

use ruleout::text::Prompts;
use ruleout_fuzz::text;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let heard: Result<Vec<String>, _> = Prompts::new("input", bytes).collect();
    if let (Ok(whole), Ok(heard)) = (text(bytes).to_str(), heard) {
        let lines = whole
            .split('\n')
            .map(|line| line.trim_matches(|c: char| c.is_whitespace() || "\u{200b}\u{feff}\x1a".contains(c)));
        assert_eq!(lines.filter(|line| !line.is_empty()).collect::<Vec<_>>(), heard);
    }
});
