//! The words that a spymaster may not say.

use std::collections::HashSet;

use super::Meanings;
use super::spelling::{SHORTEST_PART, cuts, look_related, lookup_form, parts, unaccented};

/// Only so common a word is taken for half of a compound. Nearly any three letters are some rare word.
const LAST_HALF: usize = 12_000;

pub(super) struct Taboo<'a> {
    meanings: &'a Meanings,
    /// Each covered card and each of its words, unaccented.
    spellings: Vec<String>,
    /// The families of the cards' words and halves.
    pieces: HashSet<u32>,
    /// The families of earlier clues.
    said: HashSet<u32>,
}

impl<'a> Taboo<'a> {
    pub fn new<'b>(meanings: &'a Meanings, cards: impl Iterator<Item = &'b str>) -> Self {
        let mut taboo = Self { meanings, spellings: Vec::new(), pieces: HashSet::new(), said: HashSet::new() };
        for card in cards {
            let long_parts = parts(card).filter(|part| part.chars().count() >= SHORTEST_PART);
            taboo.spellings.extend(long_parts.chain([&*lookup_form(card)]).map(unaccented));
            for word in parts(card).chain([card]) {
                let pieces: Vec<u32> = taboo.halves(word).chain(taboo.family(word)).collect();
                taboo.pieces.extend(pieces);
            }
        }
        taboo
    }

    fn family(&self, word: &str) -> Option<u32> {
        self.meanings.lexicon.find(word).map(|word| self.meanings.families[word])
    }

    /// The families of both halves of a compound, such as `firefly`.
    fn halves(&self, word: &str) -> impl Iterator<Item = u32> {
        let family = |half: &str| {
            let word = self.meanings.lexicon.commonest(half).filter(|&word| word < LAST_HALF)?;
            Some(self.meanings.families[word])
        };
        cuts(word, SHORTEST_PART).filter_map(move |[start, end]| Some([family(start)?, family(end)?])).flatten()
    }

    /// Rules out a clue and its forms. A clue is one word, so `oboe 2` and `oboe harp` need no comma.
    pub fn add_said(&mut self, clues: &str) {
        let families: Vec<u32> = parts(clues).filter_map(|clue| self.family(clue)).collect();
        self.said.extend(families);
    }

    pub fn forbids(&self, clue: &str) -> bool {
        let bare = unaccented(clue);
        self.family(clue).is_some_and(|family| self.said.contains(&family) || self.pieces.contains(&family))
            || self.spellings.iter().any(|spelling| look_related(&bare, spelling))
            || self.halves(clue).any(|family| self.pieces.contains(&family))
    }
}
