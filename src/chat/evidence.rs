//! Why each sender is forced, or why none can be found.

use std::fmt;

use serde::Serialize;

use super::mentions::Directory;
use super::{Chat, Conflict, Filling, solve};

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
    let (directory, mut left) = (Directory::new(&chat.users), None);
    let reason = |message| {
        let (text, known, previous) = (chat.text(message), chat.known_sender(message), left);
        let mentioned = directory.mentioned(text);
        let is_free = |&(user, name): &(u32, &&str)| {
            known.is_none_or(|known| known == *name)
                && Some(*name) != previous
                && mentioned.binary_search(&user).is_err()
        };
        left = (0..).zip(&chat.users).find(is_free).map(|(_, name)| *name);
        Reason {
            message,
            text,
            known,
            mentioned: mentioned.iter().map(|&user| chat.users[user as usize]).collect(),
            previous,
            left,
        }
    };
    Evidence {
        possible: false,
        messages: None,
        reasons: (conflict.first..=conflict.last).map(reason).collect(),
        conflict: Some(conflict),
    }
}

impl fmt::Display for Evidence<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(Conflict { first, last }) = self.conflict {
            match last - first {
                0 => writeln!(f, "Nobody can have sent message {}.", first + 1)?,
                _ => writeln!(f, "Messages {} to {} conflict.", first + 1, last + 1)?,
            }
        }
        for Reason { message, text, known, mentioned, previous, left } in &self.reasons {
            writeln!(f, "{:>3}. {}:{text}", message + 1, known.unwrap_or("?"))?;
            if !mentioned.is_empty() {
                writeln!(f, "     not {}: mentioned in it", mentioned.join(", "))?;
            }
            previous.iter().try_for_each(|name| writeln!(f, "     not {name}: sent the message before"))?;
            known.iter().try_for_each(|name| writeln!(f, "     nobody but {name}: the sender is given"))?;
            writeln!(f, "     that leaves {}", left.unwrap_or("nobody"))?;
        }
        let Some(filling) = &self.messages else { return Ok(()) };
        for message in 0..filling.chat().message_count() {
            writeln!(f, "{:>3}. {}:{}", message + 1, filling.sender(message), filling.chat().text(message))?;
            let Some(excluded) = filling.excluded(message) else { continue };
            let excluded: rustc_hash::FxHashSet<&str> = excluded.into_iter().chain([filling.sender(message)]).collect();
            let others: Vec<&str> = filling
                .chat()
                .users
                .iter()
                .copied()
                .filter(|user| !excluded.contains(user))
                .take(SHOWN_USERS)
                .collect();
            match filling.chat().users.len() - excluded.len() {
                0 => writeln!(f, "     forced")?,
                count if count > SHOWN_USERS => {
                    writeln!(f, "     or {}, or {} more", others.join(", "), count - SHOWN_USERS)?
                }
                _ => writeln!(f, "     or {}", others.join(", "))?,
            }
        }
        Ok(())
    }
}

const SHOWN_USERS: usize = 10;
