//! The wide built-in list, which `tools/wide.py` makes.
//!
//! The words are in alphabetical order, and each is stored as:
//!
//! ```text
//! byte   its weight as a secret of its own, in eighths of a doubling
//! byte   the same, as a word of a phrase
//! byte   how many letters it shares with the word before
//! ...    its other letters, and a line end
//! ```

use super::builder::Entries;

static TABLE: &[u8] = include_bytes!("wide.bin");
/// The weights of one doubling: 32 × 2^(n/8).
const STEPS: [u32; 8] = [32, 35, 38, 41, 45, 49, 54, 59];

pub(super) fn entries() -> Entries {
    let weight = |steps: u8| f64::from(STEPS[usize::from(steps % 8)]) * (1u64 << (steps / 8)) as f64;
    let mut entries = Entries::default();
    let mut word = String::new();
    let mut rest = TABLE;
    while let [alone, in_phrase, shared, after @ ..] = rest {
        let length = after.iter().position(|&byte| byte == b'\n').expect("each word ends");
        word.truncate(usize::from(*shared));
        word.extend(after[..length].iter().copied().map(char::from));
        entries.push(&word, weight(*alone), entries.len() + 1);
        entries.phrase_weights.push(weight(*in_phrase));
        rest = &after[length + 1..];
    }
    entries
}
