//! The party game: clues that point at cards by their meaning.
//!
//! Nothing here is exact. The chances are those of a model of a team, which picks each card with a weight that grows
//! with how like the clue it is, and how well the two go together.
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

mod board;
mod clue;
mod deal;
mod english;
mod file;
mod game;
mod guess;
mod key;
mod lexicon;
mod links;
mod meanings;
mod near;
mod offensive;
mod score;
mod spelling;
mod taboo;
mod team;
#[cfg(test)]
mod tests;
mod turn;
mod vectors;

pub use clue::{Clue, Clues};
pub use deal::{Duet, TooFewCards, cards, deal, deal_duet};
pub use game::{Game, Illegal};
pub use guess::{Guess, Pick};
pub use key::{Key, Table, Team};
pub use meanings::{Meanings, UnknownWord};
