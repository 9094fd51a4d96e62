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

mod alphabet;
mod chooser;
mod game;
mod list;
mod player;
mod referee;
#[cfg(test)]
mod tests;

pub use list::{Note, NoteKind, WordList};
pub use player::Player;
pub use referee::{Round, referee};

/// The rules that a game is played by.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rules {
    /// The miss that loses the word: 6 by default.
    pub lives: u8,
}

impl Default for Rules {
    fn default() -> Self {
        Self { lives: 6 }
    }
}
