//! The messages on one side of a point constrain the other side only when their nearest sender is forced. So one
//! pass in each direction settles everything, whatever the number of users. Most chats need only a greedy pass,
//! which is tried first.

use std::fmt;
use std::hint::select_unpredictable;
use std::io::{self, Write};
use std::sync::OnceLock;

use fearless_simd::{Level, Simd};
use serde::{Serialize, Serializer};

use super::format::write_messages;
use super::log::{Chat, NOBODY, User};
use super::options::{Left, Options};
use crate::simd::dispatch;

/// The shortest run of messages that no choice of senders can satisfy; the earliest, if several are as short.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[non_exhaustive]
pub struct Conflict {
    /// The run's first message, from 0.
    pub first: usize,
    /// The run's last message, included.
    pub last: usize,
}

/// Counts messages from 1, as a reader does.
impl fmt::Display for Conflict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.first == self.last {
            write!(f, "nobody can have sent message {}", self.first + 1)
        } else {
            write!(f, "messages {} to {} conflict", self.first + 1, self.last + 1)
        }
    }
}

impl std::error::Error for Conflict {}

/// A valid sender for every message, and what holds in all valid fillings.
///
/// Where there is a choice, each message in turn gets the earliest listed user. The methods that take a message's
/// index panic if there is no such message. Serialises as the `messages` of `chat solve --json`.
#[derive(Clone, Debug)]
pub struct Filling<'a> {
    options: Options<'a>,
    senders: Vec<User>,
    /// Each message's only possible sender, given the messages from it on, and given those up to it.
    from_end: OnceLock<Vec<User>>,
    from_start: OnceLock<Vec<User>>,
}

/// Fills in the unknown senders, in time linear in the chat's size.
///
/// # Errors
/// The conflict, if no filling is valid. That is the answer `Impossible`, not bad input.
pub fn solve(chat: Chat<'_>) -> Result<Filling<'_>, Conflict> {
    solve_with(Level::new(), chat)
}

pub(super) fn solve_with(level: Level, chat: Chat<'_>) -> Result<Filling<'_>, Conflict> {
    let count = chat.messages.len();
    let options = Options::new(chat);
    dispatch!(level, simd => {
        if let Some(senders) = earliest_senders(simd, &options) {
            return Ok(Filling { options, senders, from_end: OnceLock::new(), from_start: OnceLock::new() });
        }
        let Some(from_end) = forced_along(simd, &options, (0..count).rev()) else {
            return Err(shortest_conflict(simd, &options));
        };
        let mut senders = from_end.clone();
        let mut previous = NOBODY;
        for (message, sender) in senders.iter_mut().enumerate() {
            if *sender == NOBODY {
                let next = from_end.get(message + 1).copied().unwrap_or(NOBODY);
                *sender = options.first_free(simd, message, 0, [previous, next]).expect("several users were left");
            }
            previous = *sender;
        }
        Ok(Filling { options, senders, from_end: from_end.into(), from_start: OnceLock::new() })
    })
}

/// Gives each message the earliest user that it and its neighbours allow, looking no further ahead. That can run
/// into a dead end, but with more than a few users it seldom does.
#[inline(always)]
fn earliest_senders<S: Simd>(simd: S, options: &Options) -> Option<Vec<User>> {
    let messages = &options.chat.messages;
    let mut senders = vec![0; messages.len()];
    let mut previous = NOBODY;
    for (message, (sender, known)) in senders.iter_mut().zip(messages.iter().map(|message| message.sender)).enumerate()
    {
        let next = messages.get(message + 1).map_or(NOBODY, |next| next.sender);
        // Which messages have a known sender is hard to predict, so both kinds take the same path.
        let is_taken = |user| (previous == user) | (next == user);
        let earliest = User::from(is_taken(0)) + User::from(is_taken(0) & is_taken(1));
        *sender = select_unpredictable(known == NOBODY, earliest, known);
        if *sender == previous
            || *sender as usize >= options.chat.users.len()
            || options.mentions(simd, message, *sender)
        {
            if known != NOBODY {
                return None;
            }
            *sender = options.first_free(simd, message, earliest + 1, [previous, next])?;
        }
        previous = *sender;
    }
    Some(senders)
}

/// Each message's only possible sender given those before it in `order`, or `None` at a conflict.
#[inline(always)]
fn forced_along<S: Simd>(simd: S, options: &Options, order: impl Iterator<Item = usize>) -> Option<Vec<User>> {
    let mut forced = vec![0; options.chat.messages.len()];
    let mut taken = NOBODY;
    for message in order {
        taken = match options.left(simd, message, taken) {
            Left::Nobody => return None,
            Left::Only(user) => user,
            Left::Several => NOBODY,
        };
        forced[message] = taken;
    }
    Some(forced)
}

/// A conflict is a message that nobody can send, or a chain of forced senders that starts at a message with one
/// possible sender and runs into another. Restarting at each such message finds every minimal one.
#[inline(always)]
fn shortest_conflict<S: Simd>(simd: S, options: &Options) -> Conflict {
    let count = options.chat.messages.len();
    debug_assert!(count > 0, "an empty chat has no conflict");
    let mut shortest = Conflict { first: 0, last: count - 1 };
    let mut first = 0;
    let mut taken = NOBODY;
    for last in 0..count {
        match options.left(simd, last, NOBODY) {
            Left::Nobody => return Conflict { first: last, last },
            Left::Only(user) => {
                if taken == user && last - first < shortest.last - shortest.first {
                    shortest = Conflict { first, last };
                }
                (first, taken) = (last, user);
            }
            Left::Several => taken = if let Left::Only(user) = options.left(simd, last, taken) { user } else { NOBODY },
        }
    }
    shortest
}

impl<'a> Filling<'a> {
    /// The chat that was filled in.
    pub(crate) fn chat(&self) -> &Chat<'a> {
        &self.options.chat
    }

    /// The sender in this filling.
    #[inline]
    pub fn sender(&self, message: usize) -> &'a str {
        self.options.chat.users[self.senders[message] as usize]
    }

    /// Whether the message has the same sender in every valid filling.
    pub fn is_forced(&self, message: usize) -> bool {
        self.forced_from_end()[message] != NOBODY || self.excluded_users(message).len() + 1 == self.chat().users.len()
    }

    /// For a `?` message, the users who send it in no valid filling, in listed order.
    pub(crate) fn excluded(&self, message: usize) -> Option<Vec<&'a str>> {
        let names = || self.excluded_users(message).into_iter().map(|user| self.chat().users[user as usize]).collect();
        self.chat().known_sender(message).is_none().then(names)
    }

    fn forced_along(&self, order: &mut dyn Iterator<Item = usize>) -> Vec<User> {
        dispatch!(Level::new(), simd => forced_along(simd, &self.options, order)).expect("the chat has a filling")
    }

    fn forced_from_end(&self) -> &[User] {
        self.from_end.get_or_init(|| self.forced_along(&mut (0..self.senders.len()).rev()))
    }

    pub(super) fn mentioned(&self, message: usize) -> Vec<User> {
        self.options.directory.mentioned(self.chat().text(message))
    }

    /// The senders of the messages before and after this one, where the messages on their own side force them.
    pub(super) fn forced_neighbours(&self, message: usize) -> [Option<User>; 2] {
        let from_start = self.from_start.get_or_init(|| self.forced_along(&mut (0..self.senders.len())));
        [from_start.get(message.wrapping_sub(1)), self.forced_from_end().get(message + 1)]
            .map(|user| user.copied().filter(|&user| user != NOBODY))
    }

    fn excluded_users(&self, message: usize) -> Vec<User> {
        let mut users = self.mentioned(message);
        users.extend(self.forced_neighbours(message).into_iter().flatten());
        users.sort_unstable();
        users.dedup();
        users
    }

    /// Writes the restored chat in the contest format.
    ///
    /// # Errors
    /// If `out` fails.
    pub(crate) fn write(&self, out: &mut impl Write) -> io::Result<()> {
        write_messages(self.chat(), &self.senders, out)
    }
}

impl Serialize for Filling<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Message<'a> {
            sender: &'a str,
            forced: bool,
            #[serde(skip_serializing_if = "Option::is_none")]
            excluded: Option<Vec<&'a str>>,
        }
        serializer.collect_seq((0..self.senders.len()).map(|message| Message {
            sender: self.sender(message),
            forced: self.is_forced(message),
            excluded: self.excluded(message),
        }))
    }
}
