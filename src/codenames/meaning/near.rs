//! The known words that a misspelt one may be meant for.

use std::collections::HashSet;

use super::lexicon::Lexicon;
use super::offensive::is_offensive;
use super::spelling::{lookup_form, unaccented};

const MOST_NEAR: usize = 3;
/// Letters that sound alike in English. Earlier pairs come first.
const SOUNDS: [(&str, &str); 18] = [
    ("ph", "f"),
    ("ght", "t"),
    ("kn", "n"),
    ("wr", "r"),
    ("wh", "w"),
    ("tion", "shun"),
    ("ce", "se"),
    ("ci", "si"),
    ("cy", "si"),
    ("ch", "C"),
    ("c", "k"),
    ("qu", "kw"),
    ("x", "ks"),
    ("z", "s"),
    ("dg", "j"),
    ("y", "i"),
    ("ee", "i"),
    ("ea", "i"),
];

/// A rough spelling of how a word sounds, with no letter doubled.
fn sound(word: &str) -> String {
    let respelt = SOUNDS.iter().fold(word.to_owned(), |word, (letters, sound)| word.replace(letters, sound));
    let mut letters: Vec<char> = respelt.chars().collect();
    letters.dedup();
    letters.into_iter().collect()
}

/// Which of some letters occur that seldom have another spelling.
fn steady_letters(word: &str) -> u32 {
    word.bytes().filter(|byte| b"abflmnrstv".contains(byte)).fold(0, |letters, byte| letters | 1 << (byte - b'a'))
}

impl Lexicon {
    /// Up to three spellings of different words, the likeliest first.
    pub fn near(&self, typed: &str) -> Vec<&str> {
        let typed = unaccented(&lookup_form(typed));
        let (length, heard, letters) = (typed.chars().count(), sound(&typed), steady_letters(&typed));
        let most_edits = if length <= 4 { 1 } else { 2 };
        let mut near = Vec::new();
        for (spelling, word) in self.spellings() {
            if spelling.chars().count().abs_diff(length) > most_edits + 1 {
                continue;
            }
            let other =
                if spelling.is_ascii() { lookup_form(spelling) } else { unaccented(&lookup_form(spelling)).into() };
            // A slip seldom changes both ends, or many letters.
            let shares_an_end =
                other.chars().next() == typed.chars().next() || other.chars().last() == typed.chars().last();
            if !shares_an_end || (steady_letters(&other) ^ letters).count_ones() > 3 {
                continue;
            }
            let edits = strsim::osa_distance(&typed, &other);
            if edits > most_edits + 2 {
                continue;
            }
            let sound_edits = strsim::osa_distance(&heard, &sound(&other));
            if (edits <= most_edits || sound_edits < most_edits) && !is_offensive(&other) {
                // One edit counts as much as a word being 32 times as rare.
                near.push((10 * edits + 15 * sound_edits + 2 * (word + 64).ilog2() as usize, word, spelling));
            }
        }
        near.sort_unstable();
        let mut words = HashSet::new();
        near.retain(|&(_, word, _)| words.insert(word));
        near.into_iter().take(MOST_NEAR).map(|(.., spelling)| spelling).collect()
    }
}
