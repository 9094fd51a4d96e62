//! Reads and writes the contest format.

use std::borrow::Cow;
use std::fmt::Arguments;
use std::io::{self, Write};

use fearless_simd::{Level, Simd, prelude::*, u8x16, u8x64};
use rustc_hash::FxHashMap;

use super::log::{Chat, Message, NOBODY, User};
use super::spelling::{check_name, composed};
use crate::simd::dispatch;
use crate::text::{Cases, InputError, Lines, Text, counted, is_blank, quoted};

/// What may stand before a colon, in [`composed`] form.
type Senders<'a> = FxHashMap<Cow<'a, str>, User>;

/// A name shorter than this is looked up as one number.
const PACKED_BYTES: usize = 16;

/// Reads the contest format: the number of chats, then for each the number of users, a line of their names, the
/// number of messages, and a line `name:text` or `?:text` for each. Stops after the first error.
pub fn read(text: &Text) -> impl Iterator<Item = Result<Chat<'_>, InputError>> {
    let mut lines = text.lines();
    let mut declared = 0;
    let mut done = 0;
    Cases::new(move || {
        if done == 0 {
            declared = lines.count("the number of chats")?;
        }
        if done == declared {
            return lines.finish(format_args!("the {} declared", counted(declared, "chat"))).map(|()| None);
        }
        done += 1;
        read_chat(&mut lines).map(Some)
    })
}

fn read_chat<'a>(lines: &mut Lines<'a>) -> Result<Chat<'a>, InputError> {
    let (users, index) = read_users(lines)?;
    let count = lines.count("the number of messages")?;
    let pack = |name: &str| packed(padded(name), name.len());
    let short_names =
        index.iter().filter(|(name, _)| name.len() < PACKED_BYTES).map(|(name, &user)| (pack(name), user)).collect();
    let mut chat = Chat { users, source: lines.rest(), messages: Vec::new() };
    for number in 1..=count {
        let rest = lines.rest();
        let (sender, text) = match dispatch!(Level::baseline(), simd => clean_message(simd, rest.as_bytes(), &short_names))
        {
            Some((sender, colon, end)) => {
                lines.skip(1, end + 1);
                (sender, &rest[colon + 1..end])
            }
            None => read_message(lines, &index, format_args!("message {number} of {count}"))?,
        };
        let start = text.as_ptr().addr() - chat.source.as_ptr().addr();
        let end =
            u32::try_from(start + text.len()).map_err(|_| lines.error_here("a chat of over 4 GiB", "a shorter one"))?;
        chat.messages.push(Message { sender, start: start as u32, end });
    }
    Ok(chat)
}

/// The start of `name`, filled up with zeros.
fn padded(name: &str) -> [u8; PACKED_BYTES] {
    std::array::from_fn(|at| name.as_bytes().get(at).copied().unwrap_or(0))
}

/// A name of up to 15 bytes as a number, from the 16 bytes that start with it. No text holds a zero byte.
#[inline(always)]
fn packed(bytes: [u8; PACKED_BYTES], length: usize) -> u128 {
    debug_assert!(length < PACKED_BYTES);
    u128::from_le_bytes(bytes) & ((1 << (8 * length)) - 1)
}

/// The sender of the message that starts `rest`, and where its colon and its end are, if it starts with a short name.
#[inline(always)]
fn clean_message<S: Simd>(simd: S, rest: &[u8], senders: &FxHashMap<u128, User>) -> Option<(User, usize, usize)> {
    let block = rest.first_chunk::<64>()?;
    let start = rest.first_chunk::<PACKED_BYTES>()?;
    let colon = u8x16::from_slice(simd, start).simd_eq(b':').to_bitmask().trailing_zeros() as usize;
    let end = match u8x64::from_slice(simd, block).simd_eq(b'\n').to_bitmask() {
        0 => 64 + memchr::memchr(b'\n', &rest[64..])?,
        ends => ends.trailing_zeros() as usize,
    };
    if colon >= PACKED_BYTES {
        return None;
    }
    let sender = *senders.get(&packed(*start, colon))?;
    Some((sender, colon, end))
}

fn read_message<'a>(lines: &mut Lines<'a>, index: &Senders, what: Arguments) -> Result<(User, &'a str), InputError> {
    let line = lines.require(|| what)?;
    let Some((name, text)) = line.text.split_once(':') else {
        return Err(line.unexpected(line.trimmed(), format_args!("{what}, as `name:text` or `?:text`")));
    };
    let name = name.trim_matches(is_blank);
    match index.get(&*composed(name)) {
        Some(&sender) => Ok((sender, text)),
        None if name.is_empty() => {
            Err(line.error(name, "no sender before the colon", "`?` or one of the listed users"))
        }
        None => Err(line.unexpected(name, "`?` or one of the listed users (case counts)")),
    }
}

fn read_users<'a>(lines: &mut Lines<'a>) -> Result<(Vec<&'a str>, Senders<'a>), InputError> {
    const COUNT: &str = "the number of users, at least 1";
    let line = lines.require(|| COUNT)?;
    let [count] = line.numbers(COUNT)?;
    if count == 0 {
        return Err(line.unexpected(line.trimmed(), COUNT));
    }
    let line = lines.require(|| counted(count, "name"))?;
    let mut users = Vec::new();
    let mut index = Senders::default();
    for name in line.tokens() {
        if users.len() == count {
            return Err(line.unexpected(name, format_args!("only the {} declared", counted(count, "name"))));
        }
        check_name(name).map_err(|expected| line.unexpected(name, expected))?;
        if index.insert(composed(name), users.len() as User).is_some() {
            return Err(line.error(name, format_args!("{} a second time", quoted(name)), "distinct names"));
        }
        users.push(name);
    }
    if users.len() < count {
        return Err(line.error(line.end(), counted(users.len(), "name"), format_args!("the {count} declared")));
    }
    index.insert("?".into(), NOBODY);
    Ok((users, index))
}

/// Writes a line for each message. Short names and texts are copied with what follows them, to be written over, since
/// a copy of a fixed length takes no call and no branch.
pub(super) fn write_messages(chat: &Chat, senders: &[User], out: &mut impl Write) -> io::Result<()> {
    const TEXT_BYTES: usize = 96;
    const FULL: usize = 1 << 13;
    let names: Vec<_> = chat.users.iter().map(|name| (padded(name), name.len())).collect();
    let mut buffer = [0; FULL + PACKED_BYTES + TEXT_BYTES + 1];
    let mut filled = 0;
    for (message, &sender) in chat.messages.iter().zip(senders) {
        let (name, name_length) = &names[sender as usize];
        // The colon is the byte before the text.
        let rest = &chat.source.as_bytes()[message.start as usize - 1..];
        let text_length = (message.end - message.start) as usize + 1;
        match rest.first_chunk::<TEXT_BYTES>().filter(|_| *name_length <= PACKED_BYTES && text_length <= TEXT_BYTES) {
            Some(text) => {
                buffer[filled..][..PACKED_BYTES].copy_from_slice(name);
                buffer[filled + name_length..][..TEXT_BYTES].copy_from_slice(text);
                filled += name_length + text_length;
            }
            None => {
                out.write_all(&buffer[..std::mem::take(&mut filled)])?;
                out.write_all(chat.users[sender as usize].as_bytes())?;
                out.write_all(&rest[..text_length])?;
            }
        }
        buffer[filled] = b'\n';
        filled += 1;
        if filled >= FULL {
            out.write_all(&buffer[..std::mem::take(&mut filled)])?;
        }
    }
    out.write_all(&buffer[..filled])
}
