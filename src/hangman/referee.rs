//! The referee's side of the protocol.

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use serde::Serialize;
use unicode_normalization::UnicodeNormalization;

use super::{Game, WordList};
use crate::dialogue::{Contestant, Foul};

/// Repeating a hit is free, so a player could do it forever.
const MOST_REPEATS: usize = 100;

/// How one word was played.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[non_exhaustive]
pub struct Round {
    /// The secret.
    pub word: String,
    /// Everything that the player said, in order.
    pub guesses: Vec<String>,
    /// How many guesses missed.
    pub misses: u8,
    /// Whether the word was completed.
    pub won: bool,
}

/// Has `player` play every word of the list once, in an order fixed by `seed`, then says `END`. Calls `report`
/// after each word.
///
/// ```
/// use ruleout::hangman::{self, WordList};
/// use ruleout::{Contestant, Foul, text::Text};
///
/// /// Says a, b, c and so on, whatever it is told.
/// struct Recital(std::ops::RangeFrom<char>);
///
/// impl Contestant for Recital {
///     fn tell(&mut self, _: &str) -> Result<(), Foul> {
///         Ok(())
///     }
///
///     fn listen(&mut self) -> Result<String, Foul> {
///         Ok(self.0.next().into_iter().collect())
///     }
/// }
///
/// let list = WordList::read(&Text::new("words", "bead"))?;
/// let mut rounds = Vec::new();
/// hangman::referee(&list, 6, 0, &mut Recital('a'..), |round| rounds.push(round))?;
/// assert_eq!((rounds[0].won, rounds[0].misses), (true, 1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If the player fails, or repeats hits 100 times in one word.
pub fn referee(
    list: &WordList,
    lives: u8,
    seed: u64,
    player: &mut impl Contestant,
    mut report: impl FnMut(Round),
) -> Result<(), Foul> {
    let mut order: Vec<u32> = (0..list.len() as u32).collect();
    order.shuffle(&mut ChaCha8Rng::seed_from_u64(seed));
    for word in order {
        report(play(list, word, lives, player)?);
    }
    player.tell("END")
}

fn play(list: &WordList, word: u32, lives: u8, player: &mut impl Contestant) -> Result<Round, Foul> {
    let mut game = Game::of(word, list, lives);
    let (mut guesses, mut repeats) = (Vec::new(), 0);
    loop {
        player.tell(&String::from_iter(game.pattern().cells()))?;
        let misses = lives - game.lives_left();
        if game.is_over() {
            return Ok(Round { word: list.written(word), guesses, misses, won: game.is_won() });
        }
        // A player with fewer lives falls silent here, waiting for the next word.
        let doubt = |foul: Foul| {
            if misses > 0 { foul.adding(&format!(", after {misses} of {lives} lives were lost")) } else { foul }
        };
        let guess: String = player.listen().map_err(doubt)?.trim().nfc().collect();
        repeats += usize::from(game.guess_or_forfeit(&guess));
        if repeats == MOST_REPEATS {
            return Err(Foul::new(format!(
                "repeated letters already shown {MOST_REPEATS} times in `{}`",
                list.spell(word)
            )));
        }
        guesses.push(guess);
    }
}
