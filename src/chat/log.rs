//! One chat: its users and its messages.

/// A user's index in the chat's list.
pub(super) type User = u32;

/// Stands for no user in the arrays that have an entry for every message, where an `Option` would double the size.
pub(super) const NOBODY: User = User::MAX;

/// One chat, borrowed from the text that it was read from or from a [`ChatBuf`](super::ChatBuf).
///
/// The methods that take a message's index panic if there is no such message.
#[derive(Clone, Debug)]
pub struct Chat<'a> {
    pub(super) users: Vec<&'a str>,
    /// Holds every text, each directly after a colon. It may go on past the last.
    pub(super) source: &'a str,
    pub(super) messages: Vec<Message>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Message {
    pub sender: User,
    /// Where the text is in the chat's source.
    pub start: u32,
    pub end: u32,
}

impl<'a> Chat<'a> {
    /// The users' names, as listed.
    pub(crate) fn users(&self) -> &[&'a str] {
        &self.users
    }

    /// The number of messages.
    pub(crate) fn message_count(&self) -> usize {
        self.messages.len()
    }

    /// A message's text, exactly as written after the colon.
    #[inline]
    pub(crate) fn text(&self, message: usize) -> &'a str {
        let Message { start, end, .. } = self.messages[message];
        &self.source[start as usize..end as usize]
    }

    /// Who sent a message, unless it is marked `?`.
    pub(crate) fn known_sender(&self, message: usize) -> Option<&'a str> {
        self.users.get(self.messages[message].sender as usize).copied()
    }

    /// Each message's known sender, if any, and its text.
    pub(crate) fn messages(&self) -> impl ExactSizeIterator<Item = (Option<&'a str>, &'a str)> {
        (0..self.message_count()).map(|message| (self.known_sender(message), self.text(message)))
    }
}

/// Chats are equal if their users and messages are, wherever they came from.
impl PartialEq for Chat<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.users == other.users && self.messages().eq(other.messages())
    }
}

impl Eq for Chat<'_> {}
