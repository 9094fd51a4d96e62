//! A chat as it is typed, or a contest's input.

use serde::Serialize;

use super::contest::{EXPLAINED_CASES, written};
use super::view::show;
use crate::api::chat::Solve;
use crate::api::exchange::Exchange;
use crate::api::{Batch, Error, ErrorKind};
use crate::chat::{self, Chat, ChatBuf};
use crate::text::{InputError, Line, Text, is_blank, quoted};

/// A name that is further than this from every listed one is no slip of the finger.
const MOST_SLIPS: usize = 2;

#[derive(Default, Serialize)]
struct Chats {
    is_contest: bool,
    count: usize,
    /// The numbers from 1 of the chats that cannot be.
    impossible: Vec<usize>,
    /// For a contest's input, in its format.
    output: String,
    /// The first few.
    chats: Vec<Explained>,
    stranger: Option<Stranger>,
}

#[derive(Serialize)]
struct Explained {
    users: Vec<String>,
    written: Vec<Written>,
    /// As `chat solve --json` gives it.
    evidence: serde_json::Value,
}

#[derive(Serialize)]
struct Written {
    line: usize,
    sender: Option<String>,
    text: String,
}

/// A sender who is not listed.
#[derive(Serialize)]
struct Stranger {
    name: String,
    near: Option<String>,
}

/// The input is a message a line, and the part `users` lists the names. A contest's input lists its own.
pub(in crate::api) fn chats(exchange: &mut Exchange) -> Result<(), Error> {
    show(exchange, |exchange, shown: &mut Chats| {
        let users = exchange.part("users").unwrap_or_else(|| Text::new("users", ""));
        let input = exchange.input()?;
        let mut lines = Vec::new();
        let mut unread = input.lines();
        while let Some(line) = unread.next()? {
            lines.push(line);
        }
        let Some(first) = lines.first() else { return Ok(()) };
        shown.is_contest = first.trimmed().parse::<usize>().is_ok();
        // Only a message has a colon.
        let mut numbers = lines.iter().filter(|line| line.text.contains(':')).map(|line| line.number);
        if shown.is_contest {
            for chat in chat::read(&input) {
                shown.add(chat?, &mut numbers);
            }
            for case in Solve::default().answers(&input) {
                let case = case?.answer;
                shown.impossible.extend(case.answer.is_err().then_some(case.case));
                shown.output += &written::<Solve>(&case);
            }
        } else {
            let typed = shown.read(users.to_str()?, &lines)?;
            shown.add(typed.as_chat(), &mut numbers);
        }
        Ok(())
    })
}

/// Between commas, a name may be several words. They are several names if one of them sends a message by itself.
fn names<'a>(listed: &'a str, senders: &[&str]) -> Vec<&'a str> {
    const SEPARATORS: [char; 3] = [',', ';', '\n'];
    let has_commas = listed.trim().contains(SEPARATORS);
    let names_in = |piece: &'a str| {
        let words: Vec<&str> = piece.split(is_blank).filter(|word| !word.is_empty()).collect();
        let is_own_name =
            |word: &&str| senders.contains(word) && !listed.split(SEPARATORS).any(|other| other.trim() == *word);
        let is_one = senders.contains(&piece) || has_commas && words.len() > 1 && !words.iter().any(is_own_name);
        if is_one { vec![piece] } else { words }
    };
    listed.split(SEPARATORS).map(|piece| piece.trim_matches(is_blank)).flat_map(names_in).collect()
}

impl Chats {
    fn read(&mut self, users: &str, lines: &[Line]) -> Result<ChatBuf, Error> {
        let mut messages = Vec::new();
        for line in lines {
            let parts = line.text.split_once(':').map(|(sender, text)| (sender.trim_matches(is_blank), text));
            let (sender, text) = parts.filter(|(sender, _)| !sender.is_empty()).ok_or_else(|| {
                line.unexpected(line.trimmed(), "`name: text`, or `?: text` if the sender is not known")
            })?;
            messages.push((Some(sender).filter(|&sender| sender != "?"), text));
        }
        let users = names(users, &messages.iter().filter_map(|&(sender, _)| sender).collect::<Vec<_>>());
        let unlisted = match ChatBuf::with_full_names(&users, &messages) {
            Ok(chat) => return Ok(chat),
            Err(chat::Error::UnlistedSender { message }) => message,
            Err(error) => return Err(Error::new(ErrorKind::Input, error)),
        };
        let name = messages[unlisted].0.unwrap_or_default();
        let slips = |user: &&str| strsim::osa_distance(&user.to_lowercase(), &name.to_lowercase());
        let near = users.iter().copied().min_by_key(slips).filter(|user| slips(user) <= MOST_SLIPS);
        self.stranger = Some(Stranger { name: name.to_owned(), near: near.map(str::to_owned) });
        Err(InputError::saying(lines[unlisted].place(name), format_args!("{} is not in the chat", quoted(name))).into())
    }

    fn add(&mut self, chat: Chat, lines: &mut dyn Iterator<Item = usize>) {
        self.count += 1;
        if self.count > EXPLAINED_CASES {
            return;
        }
        let written = chat.messages().zip(lines).map(|((sender, text), line)| Written {
            line,
            sender: sender.map(str::to_owned),
            text: text.to_owned(),
        });
        let (users, written) = (chat.users().iter().map(|&name| name.to_owned()).collect(), written.collect());
        self.chats.push(Explained { users, written, evidence: serde_json::json!(chat::explain(chat)) });
    }
}
