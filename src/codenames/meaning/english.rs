//! The built-in table, which `tools/meanings.py` makes. Numbers are little-endian, and the commonest word comes first.
//!
//! ```text
//! u16              the number of words
//! u16              the number of clues
//! u16 a clue       its word
//! u16 a word       its family
//! 128 bytes a word 128 nibbles from the two sentence models, then 128 from the word vectors
//! u16 a word       how many commoner words it is linked with
//! 3 bytes a link   in three blocks: the low and the high byte of the step from the word of the link before, and how
//!                  many times its weight is divided by √2
//! a line a word    its spelling, then those that stand for it, between commas
//! ```

use super::Meanings;
use super::lexicon::Lexicon;
use super::links::Links;
use super::team::{ENGLISH_PEOPLE, ENGLISH_TEAMS};
use super::vectors::{Packing, Vectors};

static TABLE: &[u8] = include_bytes!("english.bin");
const VIEW_COUNT: usize = 2;
const VIEW_LENGTH: usize = 128;

struct Cursor(&'static [u8]);

impl Cursor {
    fn bytes(&mut self, count: usize) -> &'static [u8] {
        self.0.split_off(..count).expect("the table is whole")
    }

    fn numbers(&mut self, count: usize) -> Vec<u32> {
        self.bytes(2 * count).as_chunks().0.iter().map(|&pair| u16::from_le_bytes(pair).into()).collect()
    }
}

impl Meanings {
    /// About 40,000 English words, names and phrases, with their other forms. 9,000 of them may be clues.
    pub fn english() -> Self {
        let mut table = Cursor(TABLE);
        let counts = table.numbers(2);
        let (word_count, clue_count) = (counts[0] as usize, counts[1] as usize);
        let clues = table.numbers(clue_count);
        let families = table.numbers(word_count);
        let data = table.bytes(word_count * VIEW_COUNT * VIEW_LENGTH / 2).into();
        let link_counts = table.numbers(word_count);
        let link_count = link_counts.iter().sum::<u32>() as usize;
        let links = Links::unpacked(&link_counts, [(); 3].map(|()| table.bytes(link_count)));
        Self {
            lexicon: Lexicon::built_in(str::from_utf8(table.0).expect("the words are ASCII")),
            families,
            clues,
            vectors: Vectors { data, packing: Packing::Nibbles, view_length: VIEW_LENGTH, view_count: VIEW_COUNT },
            links: Some(links),
            people: ENGLISH_PEOPLE,
            teams: &ENGLISH_TEAMS,
            keeps_capitals: false,
            unread: None,
        }
    }
}
