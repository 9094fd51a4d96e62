use fearless_simd::Level;
use serde::Serialize;

use super::spelling::shown_form;
use super::team::{UNKNOWN_LIKENESS, weight};
use super::vectors::Probes;
use super::{Meanings, Table, UnknownWord};

/// What a clue points at. Serialises as `codenames guess --json`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Guess {
    /// Every card, likeliest first.
    pub cards: Vec<Pick>,
    /// The cards whose meanings are not known. Each is taken to be somewhat like the clue.
    pub unknown: Vec<UnknownWord>,
    /// Always false, since the chances are a model's.
    pub exact: bool,
}

/// One card of a [`Guess`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Pick {
    /// In lower case.
    pub word: String,
    /// Of being a team's first pick.
    pub chance: f64,
}

impl Meanings {
    /// Ranks the cards by how likely a team is to pick each first.
    ///
    /// # Errors
    /// If the clue's meaning is not known.
    pub fn guess(&self, clue: &str, table: &Table) -> Result<Guess, UnknownWord> {
        let said = shown_form(clue);
        // Its number changes no chance.
        let clue =
            said.rsplit_once(' ').filter(|(_, last)| last.parse::<u8>().is_ok()).map_or(&*said, |(word, _)| word);
        let words: Vec<u32> =
            self.find(clue).ok_or_else(|| self.unknown(clue))?.iter().map(|&word| word as u32).collect();
        let mut probes = Probes::default();
        let mut unknown = Vec::new();
        let known = self.probe(&table.0, &mut probes, &mut unknown);

        // A clue of two words is as like a card as they are on average.
        let mut likenesses = vec![0.0; known.len()];
        for &word in &words {
            let own = self.vectors.likenesses(&self.vectors.cosines(Level::new(), &[word], &probes));
            likenesses.iter_mut().zip(own).for_each(|(mean, own)| *mean += own / words.len() as f32);
        }
        let rated = known.into_iter().zip(likenesses).chain(unknown.iter().map(|card| (&*card.word, UNKNOWN_LIKENESS)));
        let mut cards: Vec<Pick> =
            rated.map(|(word, likeness)| Pick { word: word.to_owned(), chance: weight(likeness) }).collect();
        let total: f64 = cards.iter().map(|card| card.chance).sum();
        cards.iter_mut().for_each(|card| card.chance /= total);
        cards.sort_by(|a, b| b.chance.total_cmp(&a.chance));
        Ok(Guess { cards, unknown, exact: false })
    }
}
