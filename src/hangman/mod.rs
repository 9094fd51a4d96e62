//! Hangman: win the most words of a list, and miss least while doing so. (Code Golf Stack Exchange, 25496)
//!
//! ```
//! use ruleout::hangman::{self, Player, Rules, WordList};
//! use ruleout::{Budget, text::Text};
//!
//! let list = WordList::read(&Text::new("words", "cat\ncot\ndog\n"))?;
//! let mut player = Player::new(&list, Rules::default(), Budget::default());
//! assert_eq!(player.hear("___")?, Some('c'));
//! assert_eq!(player.hear("___")?, Some('d'));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod advice;
mod adviser;
mod alphabet;
mod game;
pub mod golf;
mod hint;
mod host;
mod list;
mod model;
mod ngrams;
mod pass_mark;
mod pattern;
mod phrase;
mod player;
mod referee;
mod shifty;
mod solve;
mod strategy;
mod tally;
#[cfg(test)]
mod tests;

pub use advice::{Hint, Letter, Word};
pub use hint::hint;
pub use host::{Game, Slip};
pub use list::WordList;
pub use pass_mark::pass_mark;
pub use pattern::Pattern;
pub use player::Player;
pub use referee::{Round, referee};
pub use solve::{Guarantee, Length, Progress, Score, Solution, guarantee, solve};
pub use strategy::Strategy;
pub use tally::Tally;

/// The rules that a game is played by.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rules {
    /// The miss that loses the word: 6 by default.
    pub lives: u8,
    /// The chance that the secret is not on the list, from 0, the default, to 1.
    pub unlisted: f64,
}

impl Default for Rules {
    fn default() -> Self {
        Self { lives: 6, unlisted: 0.0 }
    }
}
