use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::Key;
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
    let mut seen = std::collections::HashSet::new();
    let words: Vec<&str> = words.into_iter().filter(|word| seen.insert(lookup_form(word))).collect();
    words.sample_array(&mut ChaCha8Rng::seed_from_u64(seed)).map(Key::dealt).ok_or(TooFewCards(words.len()))
}
