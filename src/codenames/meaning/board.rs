//! The covered cards, ready to be compared with many clues.

use fearless_simd::Level;

use super::key::Card;
use super::team::{Guesser, MISSPELT_PULL, UNKNOWN_PULL, link};
use super::vectors::Probes;
use super::{Meanings, UnknownWord};

/// One thing that a card may mean. A known card has one. An unknown card has one that is a little like every clue, and
/// one for each of its near spellings, since the people at the table see the right word.
pub(super) struct Reading {
    /// The card's index.
    pub card: usize,
    sense: Sense,
}

enum Sense {
    Probe(usize),
    /// Every clue has this pull on it.
    Unknown(f32),
}

pub(super) struct Board<'a> {
    meanings: &'a Meanings,
    /// As they are shown.
    pub cards: Vec<&'a str>,
    /// In the order of their cards.
    pub readings: Vec<Reading>,
    pub is_known: Vec<bool>,
    pub unknown: Vec<UnknownWord>,
    probes: Probes,
    /// For each probe, its reach to every word.
    reaches: Vec<Option<Vec<f32>>>,
}

/// How one word relates to each probe.
pub(super) struct Likeness<'a> {
    word: usize,
    /// View by view.
    cosines: &'a [f32],
}

impl<'a> Board<'a> {
    pub fn new(meanings: &'a Meanings, cards: impl Iterator<Item = &'a Card>) -> Self {
        let mut board = Self {
            meanings,
            cards: Vec::new(),
            readings: Vec::new(),
            is_known: Vec::new(),
            unknown: Vec::new(),
            probes: Probes::default(),
            reaches: Vec::new(),
        };
        for (index, card) in cards.enumerate() {
            let shown = if meanings.keeps_capitals { &card.typed } else { &card.word };
            let found = meanings.find(shown);
            board.cards.push(shown);
            board.is_known.push(found.is_ok());
            match found {
                Ok(words) => board.add_reading(index, &words),
                Err(unknown) => {
                    let pull = if unknown.near.is_empty() { UNKNOWN_PULL } else { MISSPELT_PULL };
                    board.readings.push(Reading { card: index, sense: Sense::Unknown(pull) });
                    for word in unknown.near.iter().filter_map(|near| meanings.lexicon.find(near)) {
                        board.add_reading(index, &[word]);
                    }
                    board.unknown.push(UnknownWord { place: Some(card.place.clone()), ..unknown });
                }
            }
        }
        board
    }

    fn add_reading(&mut self, card: usize, words: &[usize]) {
        self.readings.push(Reading { card, sense: Sense::Probe(self.reaches.len()) });
        self.meanings.vectors.add_probe(words, &mut self.probes);
        self.reaches.push(self.meanings.links.as_ref().map(|links| links.reach(words)));
    }

    /// What [`likenesses`](Self::likenesses) needs for these words.
    pub fn cosines(&self, words: &[u32]) -> Vec<f32> {
        self.meanings.vectors.cosines(Level::new(), words, &self.probes)
    }

    pub fn likenesses<'b>(&self, words: &[u32], cosines: &'b [f32]) -> Vec<Likeness<'b>> {
        let length = self.meanings.vectors.view_count * self.reaches.len();
        let likeness = |(at, &word)| Likeness { word: word as usize, cosines: &cosines[at * length..][..length] };
        words.iter().enumerate().map(likeness).collect()
    }

    #[inline]
    pub fn pull(&self, guesser: &Guesser, clue: &Likeness, reading: &Reading) -> f32 {
        let probe = match reading.sense {
            Sense::Probe(probe) => probe,
            Sense::Unknown(pull) => return pull,
        };
        let reach = self.reaches[probe].as_ref().filter(|_| guesser.link > 0.0).map_or(0.0, |reach| reach[clue.word]);
        guesser.pull(clue.cosines[probe..].iter().copied().step_by(self.reaches.len()), link(reach))
    }
}
