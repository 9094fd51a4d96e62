//! The built-in table, which `tools/meanings.py` makes. Numbers are little-endian, and the clues come first.
//!
//! ```text
//! u16              the number of words
//! u16              the number of clues
//! u16 a word       its family
//! 128 bytes a word 128 nibbles from the two sentence models, then 128 from the word vectors
//! a line a word    its letters
//! ```

use super::Meanings;
use super::spelling::lookup_form;
use super::vectors::{Packing, Vectors};

static TABLE: &[u8] = include_bytes!("english.bin");
const VIEW_LENGTH: usize = 128;
/// Each of the three sources counts the same.
const SHARES: [f32; 2] = [2.0 / 3.0, 1.0 / 3.0];

impl Meanings {
    /// About 37,000 English words and pairs of words, of which 14,000 may be clues.
    pub fn english() -> Self {
        let (numbers, _) = TABLE.as_chunks();
        let number = |at: usize| u32::from(u16::from_le_bytes(numbers[at]));
        let count = number(0) as usize;
        let (data, lines) = TABLE[2 * (2 + count)..].split_at(count * SHARES.len() * VIEW_LENGTH / 2);
        let words: Vec<Box<str>> = str::from_utf8(lines).expect("the words are ASCII").lines().map(Box::from).collect();
        Self {
            indexes: words.iter().map(|word| lookup_form(word).into()).zip(0..).collect(),
            words,
            families: (2..2 + count).map(number).collect(),
            clues: (0..number(1)).collect(),
            vectors: Vectors {
                data: data.into(),
                packing: Packing::Nibbles,
                view_length: VIEW_LENGTH,
                shares: &SHARES,
            },
            unread: None,
        }
    }
}
