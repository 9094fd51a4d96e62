use std::fmt;

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;
use serde::Serialize;

use super::Key;
use super::key::DEALT_CARDS;
use super::spelling::lookup_form;

/// Concrete nouns, most of them with several senses.
static CARDS: &str = include_str!("cards.txt");

/// A list has too few different words for a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("found {0} different words, expected at least 25 to deal from")]
pub struct TooFewCards(usize);

/// The built-in cards.
pub fn cards() -> impl Iterator<Item = &'static str> {
    CARDS.lines()
}

/// A key of 9 red cards, 8 blue, 7 neutral and the assassin. A seed gives the same one on every platform.
///
/// # Errors
/// If there are not 25 different words.
pub fn deal<'a>(words: impl IntoIterator<Item = &'a str>, seed: u64) -> Result<Key, TooFewCards> {
    let cards = drawn(words, seed)?;
    Ok(Key::dealt(&[&cards[..9], &cards[9..17]], &cards[17..24], &cards[24..]))
}

/// Both sides of a Duet key. Displays as the two keys, with a blank line between them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Duet {
    /// What each player sees: 9 green cards, 13 neutral and 3 assassins.
    pub sides: [Key; 2],
}

impl fmt::Display for Duet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\n{}", self.sides[0], self.sides[1])
    }
}

/// Like [`deal`], for Codenames Duet. The sides share three green cards, so there are 15 to find.
///
/// # Errors
/// If there are not 25 different words.
pub fn deal_duet<'a>(words: impl IntoIterator<Item = &'a str>, seed: u64) -> Result<Duet, TooFewCards> {
    /// Each card's colour on each side: green, neutral or assassin.
    const SIDES: [&[u8; DEALT_CARDS]; 2] = [b"gggggggggnnnnnnnnnnnnnaaa", b"gggnnnnnagggggnnnnnnnagna"];
    let cards = drawn(words, seed)?;
    let side = |colours: &[u8; DEALT_CARDS]| {
        let [green, neutral, assassin] = b"gna".map(|colour| {
            let mut own: Vec<&str> = (0..DEALT_CARDS).filter(|&at| colours[at] == colour).map(|at| cards[at]).collect();
            // The order of the deal would tell a card's colour on the other side.
            own.sort_unstable();
            own
        });
        Key::dealt(&[&green], &neutral, &assassin)
    };
    Ok(Duet { sides: SIDES.map(side) })
}

fn drawn<'a>(words: impl IntoIterator<Item = &'a str>, seed: u64) -> Result<[&'a str; DEALT_CARDS], TooFewCards> {
    let mut seen = std::collections::HashSet::new();
    let words: Vec<&str> = words.into_iter().filter(|word| seen.insert(lookup_form(word))).collect();
    words.sample_array(&mut ChaCha8Rng::seed_from_u64(seed)).ok_or(TooFewCards(words.len()))
}
