//! A chat that owns its names and texts.

use rustc_hash::FxHashMap;

use super::error::Error;
use super::log::{Chat, Message, NOBODY, User};
use super::spelling::{check_name, composed};

/// An owned [`Chat`], as a `PathBuf` is an owned `Path`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ChatBuf {
    users: Vec<String>,
    /// `:text` for each message.
    source: String,
    messages: Vec<Message>,
}

impl ChatBuf {
    /// Makes a chat of the users' names, and of each message's sender, if known, and text.
    ///
    /// ```
    /// use ruleout::chat::{self, ChatBuf};
    ///
    /// let log = ChatBuf::new(["ann", "bob"], [(None, "hi ann"), (Some("ann"), "hello")])?;
    /// let filling = chat::solve(log.as_chat())?;
    /// assert_eq!(filling.sender(0), "bob");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// At the first name or message that the contest format could not hold.
    pub fn new<S: AsRef<str>>(
        users: impl IntoIterator<Item = impl Into<String>>,
        messages: impl IntoIterator<Item = (Option<S>, S)>,
    ) -> Result<Self, Error> {
        Self::with_names(users.into_iter().map(Into::into).collect(), messages, |name| check_name(name).is_ok())
    }

    /// Like [`new`](Self::new), but a name may be several words, which the contest's format could not hold.
    #[cfg(feature = "api")]
    pub(crate) fn with_full_names(users: &[&str], messages: &[(Option<&str>, &str)]) -> Result<Self, Error> {
        let users = users.iter().map(|&name| name.to_owned()).collect();
        Self::with_names(users, messages.iter().copied(), |name| {
            name.split_whitespace().all(|word| check_name(word).is_ok())
        })
    }

    fn with_names<S: AsRef<str>>(
        users: Vec<String>,
        messages: impl IntoIterator<Item = (Option<S>, S)>,
        is_name: fn(&str) -> bool,
    ) -> Result<Self, Error> {
        if users.is_empty() {
            return Err(Error::NoUsers);
        }
        let mut index = FxHashMap::default();
        for (user, name) in users.iter().enumerate() {
            if !is_name(name) {
                return Err(Error::BadName { user });
            }
            if let Some(first) = index.insert(composed(name).into_owned(), user) {
                return Err(Error::DuplicateName { user, first });
            }
        }

        let mut chat = Self { users, source: String::new(), messages: Vec::new() };
        for (message, (sender, text)) in messages.into_iter().enumerate() {
            let sender = match sender {
                Some(name) => *index.get(&*composed(name.as_ref())).ok_or(Error::UnlistedSender { message })? as User,
                None => NOBODY,
            };
            let text = text.as_ref();
            if text.contains(['\n', '\r']) {
                return Err(Error::LineBreak { message });
            }
            if u32::try_from(chat.source.len() + 1 + text.len()).is_err() {
                return Err(Error::TooLong { message });
            }
            chat.push(sender, text);
        }
        Ok(chat)
    }

    /// Lends the chat, to read or to solve. Names and texts are not copied.
    pub fn as_chat(&self) -> Chat<'_> {
        let users = self.users.iter().map(String::as_str).collect();
        Chat { users, source: &self.source, messages: self.messages.clone() }
    }

    fn push(&mut self, sender: User, text: &str) {
        self.source.push(':');
        let start = self.source.len() as u32;
        self.source.push_str(text);
        debug_assert!(u32::try_from(self.source.len()).is_ok());
        self.messages.push(Message { sender, start, end: self.source.len() as u32 });
    }
}

impl From<&Chat<'_>> for ChatBuf {
    fn from(chat: &Chat<'_>) -> Self {
        let users = chat.users.iter().map(|&name| name.to_owned()).collect();
        let mut owned = Self { users, source: String::new(), messages: Vec::new() };
        for (index, message) in chat.messages.iter().enumerate() {
            owned.push(message.sender, chat.text(index));
        }
        owned
    }
}
