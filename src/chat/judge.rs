//! Chat as a contest: its promises and its checker.

use std::io::{self, Write};

use rand_chacha::ChaCha8Rng;
use rustc_hash::FxHashMap;

use super::generate::{self, LONGEST_NAME, MOST, MOST_CHATS};
use super::mentions::mentions_from;
use super::spelling::composed;
use super::{Chat, Filling, explain, extremes, read, solve};
use crate::contest::{Case, Extremes, IN_MEMORY, Kind, Output, Puzzle, Size, Stop, Strict};
use crate::text::{InputError, Text, is_blank, quoted};

pub(crate) struct Judge;

impl Judge {
    /// Writes the answer for a chat, which has no filling if it is impossible.
    pub(crate) fn write_answer(out: &mut impl Write, filling: Option<&Filling>) -> io::Result<()> {
        match filling {
            Some(filling) => filling.write(out),
            None => out.write_all(b"Impossible\n"),
        }
    }
}

impl Puzzle for Judge {
    fn kinds(&self) -> &'static [Kind] {
        generate::KINDS
    }

    fn generate(&self, kind: &str, size: Size, rng: &mut ChaCha8Rng) -> Vec<Case> {
        (0..size.pick(1..=3, MOST_CHATS, rng)).map(|_| generate::chat(kind, size, rng)).collect()
    }

    fn extremes(&self) -> Extremes {
        extremes::EXTREMES
    }

    fn write(&self, cases: &[Case]) -> String {
        let chat = |case: &Case| {
            format!("{}\n{}\n{}\n{}\n", case[0].len(), case[0].join(" "), case[1].len(), case[1].join("\n"))
        };
        format!("{}\n{}", cases.len(), cases.iter().map(chat).collect::<String>())
    }

    fn validate(&self, input: &mut Strict) -> Result<Vec<Case>, InputError> {
        let [chats] = input.numbers([("the number of chats", 1..=MOST_CHATS)])?;
        let cases = (0..chats).map(|_| validate_chat(input)).collect::<Result<_, _>>()?;
        input.end()?;
        for chat in read(input.text) {
            chat?;
        }
        Ok(cases)
    }

    fn is_grid(&self) -> bool {
        false
    }

    fn simpler(&self, _: usize, _: char) -> String {
        String::new()
    }

    fn answer(&self, input: &Text, out: &mut Vec<u8>) -> Result<(), InputError> {
        for chat in read(input) {
            Self::write_answer(out, solve(chat?).ok().as_ref()).expect(IN_MEMORY);
        }
        Ok(())
    }

    fn check(&self, input: &Text, output: &mut Output) -> Result<(), Stop> {
        for chat in read(input).collect::<Result<Vec<_>, _>>()? {
            output.case += 1;
            check_chat(&chat, output)?;
        }
        Ok(())
    }

    fn explain(&self, input: &Text, case: usize) -> Option<String> {
        Some(explain(read(input).nth(case - 1)?.ok()?).to_string())
    }
}

fn check_chat(chat: &Chat, output: &mut Output) -> Result<(), Stop> {
    const FORM: &str = "a message as `name:text`";
    let is_possible = solve(chat.clone()).is_ok();
    let as_listed: FxHashMap<_, _> = chat.users().iter().map(|&name| (composed(name), name)).collect();
    let mut previous = None;
    for (message, (known, wanted)) in chat.messages().enumerate() {
        let line = output.line(FORM)?;
        if message == 0 && line.trimmed() == "Impossible" {
            if is_possible {
                return Err(Stop::Wrong(line.unexpected(line.trimmed(), "a valid filling")));
            }
            return Ok(());
        }
        let Some((name, text)) = line.text.split_once(':') else {
            return Err(Stop::Malformed(line.unexpected(line.trimmed(), FORM)));
        };
        let name = composed(name.trim_matches(is_blank));
        let sender = as_listed.get(&name).copied();
        let expected = match known {
            _ if !is_possible => "`Impossible`".to_owned(),
            Some(known) if sender != Some(known) => format!("the known sender, {}", quoted(known)),
            _ if sender.is_none() => "one of the listed users".to_owned(),
            _ if sender == previous => "a sender other than that of the message before".to_owned(),
            _ if mentions_from(&composed(wanted), 0, &name) => "a sender whom the message does not mention".to_owned(),
            _ if text.trim_end_matches(is_blank) != wanted.trim_end_matches(is_blank) => {
                format!("the text unchanged, {}", quoted(wanted))
            }
            _ => {
                previous = sender;
                continue;
            }
        };
        return Err(Stop::Wrong(line.unexpected(line.text, expected)));
    }
    Ok(())
}

fn validate_chat(input: &mut Strict) -> Result<Case, InputError> {
    const NAME: &str = "a name of letters and digits, not starting with a digit";
    input.numbers([("the number of users", 1..=MOST)])?;
    let names = input.line("the names")?;
    for name in names.text.split(' ') {
        Strict::part(&names, name, NAME, 1..=LONGEST_NAME, |c| c.is_ascii_alphanumeric())?;
        if name.starts_with(|c: char| c.is_ascii_digit()) {
            return Err(names.unexpected(name, NAME));
        }
    }
    let [count] = input.numbers([("the number of messages", 1..=MOST)])?;
    let mut messages = Vec::new();
    let mut previous = "?";
    for _ in 0..count {
        let line = input.line("a message")?;
        let (name, text) =
            line.text.split_once(':').ok_or_else(|| line.unexpected(line.text, "`name:text` or `?:text`"))?;
        Strict::part(&line, name, "a name or `?`", 1..=LONGEST_NAME, |c| c.is_ascii_alphanumeric() || c == '?')?;
        Strict::part(&line, text, "a text of letters, digits, spaces and `.,!?`", 1..=MOST, |c| {
            c.is_ascii_alphanumeric() || " .,!?".contains(c)
        })?;
        if name != "?" && (name == previous || mentions_from(text, 0, name)) {
            let deed = if name == previous { "also sent the message before" } else { "mentions their own name" };
            return Err(line.error(
                name,
                format_args!("a known sender who {deed}"),
                "known senders who obey the rules",
            ));
        }
        previous = name;
        messages.push(line.text.to_owned());
    }
    Ok(vec![names.text.split(' ').map(str::to_owned).collect(), messages])
}
