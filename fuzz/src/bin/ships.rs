//! `INPUT|OUTPUT` of the contest.
#![no_main]

use ruleout::judge::Contest;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| ruleout_fuzz::contest(Contest::Ships, bytes));
