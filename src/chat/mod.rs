//! Chat: who sent each message? (Codeforces 754C)
//!
//! Neighbouring messages have different senders, and nobody mentions their own name. A mention is the exact name
//! with no letter or digit directly before or after it. A combining mark belongs to its letter, and both spellings of
//! `é` are the same.
//!
//! A [`Chat`] comes from [`read`], or from plain values through [`ChatBuf`].
//!
//! ```
//! use ruleout::{chat, text::Text};
//!
//! let text = Text::new("log", "1\n2\nann bob\n2\n?:hi ann\n?:hello\n");
//! let chat = chat::read(&text).next().unwrap()?;
//! let filling = chat::solve(chat).expect("the rules can be met");
//! assert_eq!([filling.sender(0), filling.sender(1)], ["bob", "ann"]);
//! assert!(filling.is_forced(1));
//! # Ok::<(), ruleout::text::InputError>(())
//! ```

mod buf;
mod error;
mod evidence;
mod extremes;
mod format;
mod generate;
mod judge;
mod log;
mod mentions;
mod options;
mod solver;
mod spelling;
#[cfg(test)]
mod tests;

pub use buf::ChatBuf;
pub use error::Error;
pub use evidence::{Evidence, Reason, explain};
pub use format::read;
pub(crate) use judge::Judge;
pub use log::Chat;
pub use solver::{Conflict, Filling, solve};
