use serde::Serialize;

use super::board::Board;
use super::spelling::{shown_form, single_spaced};
use super::team::weight;
use super::{Meanings, Table, UnknownWord};

/// What a clue points at. Serialises as `codenames guess --json`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Guess {
    /// Every card, likeliest first.
    pub cards: Vec<Pick>,
    /// The cards whose meanings are not known. Each is taken to be somewhat like the clue, and also as its near
    /// spellings are.
    pub unknown: Vec<UnknownWord>,
    /// Always false, since the chances are a model's.
    pub exact: bool,
}

/// One card of a [`Guess`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Pick {
    /// In lower case, or as it was typed if the meanings are from a file.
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
        let said = if self.keeps_capitals { single_spaced(clue) } else { shown_form(clue) };
        // Its number changes no chance.
        let clue =
            said.rsplit_once(' ').filter(|(_, last)| last.parse::<u8>().is_ok()).map_or(&*said, |(word, _)| word);
        let words: Vec<u32> = self.find(clue)?.iter().map(|&word| word as u32).collect();
        let board = Board::new(self, table.0.iter());
        let cosines = board.cosines(&words);
        let likenesses = board.likenesses(&words, &cosines);

        let mut cards: Vec<Pick> =
            board.cards.iter().map(|&card| Pick { word: card.to_owned(), chance: 0.0 }).collect();
        for reading in &board.readings {
            // A clue of two words pulls as they do on average.
            let pull: f32 = likenesses.iter().map(|word| board.pull(&self.people, word, reading)).sum();
            cards[reading.card].chance += weight(pull / words.len() as f32);
        }
        let total: f64 = cards.iter().map(|card| card.chance).sum();
        cards.iter_mut().for_each(|card| card.chance /= total);
        cards.sort_by(|a, b| b.chance.total_cmp(&a.chance));
        Ok(Guess { cards, unknown: board.unknown, exact: false })
    }
}
