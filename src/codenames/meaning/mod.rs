//! The party game: clues that point at cards by their meaning.
//!
//! Nothing here is exact. The chances are those of a model of a team, which picks each card with a weight that grows
//! with its likeness to the clue.
//!
//! ```
//! use ruleout::codenames::meaning::{Key, Meanings, Team};
//! use ruleout::text::Text;
//!
//! let key = Key::read(&Text::new("key", "red: piano, violin\nblue: desert\nassassin: shark"))?;
//! let meanings = Meanings::english();
//! let best = meanings.clues(&key, Team::Red, &[], 1)?.clues.remove(0);
//! assert_eq!(best.number, 2);
//!
//! let guess = meanings.guess(&best.word, &key.table())?;
//! assert!(best.targets.contains(&guess.cards[0].word));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod clue;
mod deal;
mod english;
mod file;
mod guess;
mod key;
mod meanings;
mod spelling;
mod team;
#[cfg(test)]
mod tests;
mod turn;
mod vectors;

pub use clue::Clues;
pub use deal::{TooFewCards, cards, deal};
pub use guess::{Guess, Pick};
pub use key::{Key, Table, Team};
pub use meanings::{Meanings, UnknownWord};
pub use turn::Clue;
