//! Why plain values make no chat.

/// Why plain values make no chat. Indices count from 0, and the text of an error counts from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The list of users is empty.
    #[error("a chat needs at least one user")]
    NoUsers,
    /// A name is empty or `?`, holds spacing or a colon, or ends in `,` or `;`.
    #[error("the name of user {} is empty or `?`, holds a space or a colon, or ends in `,` or `;`", user + 1)]
    BadName {
        /// Its index.
        user: usize,
    },
    /// A name is listed twice, perhaps in two spellings.
    #[error("users {} and {} have the same name", first + 1, user + 1)]
    DuplicateName {
        /// The index of the repeat.
        user: usize,
        /// The index of the name that it repeats.
        first: usize,
    },
    /// A message's sender is not listed.
    #[error("the sender of message {} is not one of the users", message + 1)]
    UnlistedSender {
        /// Its index.
        message: usize,
    },
    /// A message's text has more than one line.
    #[error("message {} holds a line break", message + 1)]
    LineBreak {
        /// Its index.
        message: usize,
    },
    /// The texts come to over 4 GiB.
    #[error("message {} takes the chat over 4 GiB", message + 1)]
    TooLong {
        /// The index of the first message that does not fit.
        message: usize,
    },
}
