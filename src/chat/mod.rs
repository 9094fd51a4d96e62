//! Chat: who sent each message? (Codeforces 754C)
//!
//! Neighbouring messages have different senders, and nobody mentions their own name. A mention is the exact name
//! with no letter or digit directly before or after it.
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

mod evidence;
mod format;
mod generate;
mod judge;
mod mentions;
mod options;
mod solver;
#[cfg(test)]
mod tests;

pub use evidence::{Evidence, Reason, explain};
pub use format::read;
pub(crate) use judge::Judge;
pub use solver::{Conflict, Filling, solve};

/// A user's index in the chat's list.
type User = u32;

/// Stands for no user in the arrays that have an entry for every message, where an `Option` would double the size.
const NOBODY: User = User::MAX;

/// One chat, borrowed from the text that it was read from.
///
/// The methods that take a message's index panic if there is no such message.
#[derive(Clone, Debug)]
pub struct Chat<'a> {
    users: Vec<&'a str>,
    /// The input from the first message on.
    source: &'a str,
    messages: Vec<Message>,
}

#[derive(Clone, Copy, Debug)]
struct Message {
    sender: User,
    /// Where the text is in the chat's source.
    start: u32,
    end: u32,
}

impl<'a> Chat<'a> {
    /// The users' names, as listed.
    pub fn users(&self) -> &[&'a str] {
        &self.users
    }

    /// The number of messages.
    pub fn message_count(&self) -> usize {
        self.messages.len()
    }

    /// A message's text, exactly as written after the colon.
    #[inline]
    pub fn text(&self, message: usize) -> &'a str {
        &self.source[self.messages[message].start as usize..self.messages[message].end as usize]
    }

    /// Who sent a message, unless it is marked `?`.
    pub fn known_sender(&self, message: usize) -> Option<&'a str> {
        self.users.get(self.messages[message].sender as usize).copied()
    }
}
