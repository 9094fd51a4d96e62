//! Why each sender is forced, or why none can be found.

use std::fmt;

use rustc_hash::FxHashSet;
use serde::Serialize;

use super::log::{Chat, User};
use super::mentions::Directory;
use super::solver::{Conflict, Filling, solve};

/// The most other senders that are named for one message.
const SHOWN_USERS: usize = 10;

/// A chat's answer with its proof. Displays as `chat solve --explain`, and serialises as `--json`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Evidence<'a> {
    /// Whether some filling is valid.
    pub possible: bool,
    /// If so, one of them, with what holds in all.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub messages: Option<Filling<'a>>,
    /// If not, the shortest run of messages that conflicts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub conflict: Option<Conflict>,
    /// One for each message of the conflict.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub reasons: Vec<Reason<'a>>,
}

/// Who cannot have sent one message of a conflict, and why.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Reason<'a> {
    /// Its index, from 0.
    pub message: usize,
    /// Its text.
    pub text: &'a str,
    /// Its sender, if that is given, which rules out everyone else.
    pub known: Option<&'a str>,
    /// The users whom it mentions.
    pub mentioned: Vec<&'a str>,
    /// The user who must have sent the message before.
    pub previous: Option<&'a str>,
    /// The one user that leaves. `None` for the conflict's last message.
    pub left: Option<&'a str>,
}

/// Like [`solve`], with the evidence.
pub fn explain(chat: Chat<'_>) -> Evidence<'_> {
    let conflict = match solve(chat.clone()) {
        Ok(filling) => {
            return Evidence { possible: true, messages: Some(filling), conflict: None, reasons: Vec::new() };
        }
        Err(conflict) => conflict,
    };
    let directory = Directory::new(&chat.users);
    let mut reasons = Vec::new();
    let mut previous = None;
    for message in conflict.first..=conflict.last {
        let text = chat.text(message);
        let known = chat.known_sender(message);
        let mentioned = directory.mentioned(text);
        let is_free = |&(user, name): &(u32, &&str)| {
            known.is_none_or(|known| known == *name)
                && Some(*name) != previous
                && mentioned.binary_search(&user).is_err()
        };
        let left = (0..).zip(&chat.users).find(is_free).map(|(_, name)| *name);
        let mentioned = mentioned.iter().map(|&user| chat.users[user as usize]).collect();
        reasons.push(Reason { message, text, known, mentioned, previous, left });
        previous = left;
    }
    Evidence { possible: false, messages: None, conflict: Some(conflict), reasons }
}

impl fmt::Display for Evidence<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(Conflict { first, last }) = self.conflict {
            if first == last {
                writeln!(f, "Nobody can have sent message {}.", first + 1)?;
            } else {
                writeln!(f, "Messages {} to {} conflict.", first + 1, last + 1)?;
            }
        }
        for reason in &self.reasons {
            write_reason(reason, f)?;
        }
        if let Some(filling) = &self.messages {
            for message in 0..filling.chat().message_count() {
                write_message(filling, message, f)?;
            }
        }
        Ok(())
    }
}

fn write_reason(reason: &Reason, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let Reason { message, text, known, mentioned, previous, left } = reason;
    writeln!(f, "{:>3}. {}:{text}", message + 1, known.unwrap_or("?"))?;
    write_mentioned(mentioned, f)?;
    if let Some(name) = previous {
        writeln!(f, "     not {name}: sent the message before")?;
    }
    if let Some(name) = known {
        writeln!(f, "     nobody but {name}: the sender is given")?;
    }
    writeln!(f, "     that leaves {}", left.unwrap_or("nobody"))
}

fn write_mentioned(names: &[&str], f: &mut fmt::Formatter<'_>) -> fmt::Result {
    if names.is_empty() { Ok(()) } else { writeln!(f, "     not {}: mentioned in it", names.join(", ")) }
}

/// A message with its sender and, if that was not given, who cannot have sent it and who else could.
fn write_message(filling: &Filling, message: usize, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let chat = filling.chat();
    let sender = filling.sender(message);
    writeln!(f, "{:>3}. {sender}:{}", message + 1, chat.text(message))?;
    if chat.known_sender(message).is_some() {
        return Ok(());
    }
    let name = |user: &User| chat.users[*user as usize];
    let (mentioned, neighbours) = (filling.mentioned(message), filling.forced_neighbours(message));
    write_mentioned(&Vec::from_iter(mentioned.iter().map(name)), f)?;
    for (neighbour, side) in neighbours.into_iter().zip(["before", "after"]) {
        if let Some(user) = neighbour.filter(|user| !mentioned.contains(user)) {
            writeln!(f, "     not {}: sent the message {side}", name(&user))?;
        }
    }
    let excluded = mentioned.iter().chain(neighbours.iter().flatten()).map(name);
    let passed_over: FxHashSet<&str> = excluded.chain([sender]).collect();
    let others = chat.users.iter().copied().filter(|user| !passed_over.contains(user));
    let shown = others.take(SHOWN_USERS).collect::<Vec<_>>().join(", ");
    match chat.users.len() - passed_over.len() {
        0 => writeln!(f, "     forced"),
        1..=SHOWN_USERS => writeln!(f, "     or {shown}"),
        count => writeln!(f, "     or {shown}, or {} more", count - SHOWN_USERS),
    }
}
