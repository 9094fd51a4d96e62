//! Reads input that must be laid out exactly as the statement says.

use std::ops::RangeInclusive;

use crate::text::{InputError, Line, Lines, Place, Text};

/// Contest input is lines of printable ASCII, each ended by LF, with no space at the end.
pub(crate) fn check_bytes(name: &str, bytes: &[u8]) -> Result<(), InputError> {
    for (line, text) in (1..).zip(bytes.split_inclusive(|&byte| byte == b'\n')) {
        let body = text.strip_suffix(b"\n").unwrap_or(text);
        let (at, found, expected) = match body.iter().position(|byte| !(b' '..=b'~').contains(byte)) {
            Some(at) if body[at] == b'\r' => (at, "a carriage return".to_owned(), "LF line ends"),
            Some(at) => (at, format!("the byte 0x{:02x}", body[at]), "printable ASCII, with no byte-order mark or tab"),
            None if body.ends_with(b" ") => (body.len() - 1, "a space".to_owned(), "the end of the line"),
            None if body.len() == text.len() => (body.len(), "the end of the input".to_owned(), "a line end"),
            None => continue,
        };
        return Err(InputError::new(Place { file: name.to_owned(), line, column: at + 1 }, found, expected));
    }
    Ok(())
}

/// The input with LF for each CRLF, where every line must end in one.
pub(crate) fn without_returns(name: &str, bytes: &[u8]) -> Result<Vec<u8>, InputError> {
    let mut kept = Vec::with_capacity(bytes.len());
    for (line, text) in (1..).zip(bytes.split_inclusive(|&byte| byte == b'\n')) {
        match text {
            [body @ .., b'\r', b'\n'] => kept.extend(body.iter().chain(b"\n")),
            [body @ .., b'\n'] => {
                let place = Place { file: name.to_owned(), line, column: body.len() + 1 };
                return Err(InputError::new(place, "a line feed alone", "CRLF line ends"));
            }
            _ => kept.extend(text),
        }
    }
    Ok(kept)
}

/// A reader that forgives no spacing.
pub(crate) struct Strict<'a> {
    /// For the checks of meaning, which use the tolerant readers.
    pub text: &'a Text,
    lines: Lines<'a>,
}

impl<'a> Strict<'a> {
    pub fn new(text: &'a Text) -> Self {
        Self { text, lines: text.lines() }
    }

    pub fn line(&mut self, what: &str) -> Result<Line<'a>, InputError> {
        if self.lines.rest().starts_with('\n') {
            return Err(self.lines.error_here("a blank line", what));
        }
        self.lines.require(|| what)
    }

    /// Passes over one blank line, and returns whether there was one.
    pub fn blank(&mut self) -> bool {
        let is_blank = self.lines.rest().starts_with('\n');
        if is_blank {
            self.lines.skip(1, 1);
        }
        is_blank
    }

    /// Passes over the closing `0 0`, and returns whether it was there.
    pub fn closes(&mut self) -> bool {
        const CLOSING: &str = "0 0\n";
        let closes = self.lines.rest().starts_with(CLOSING);
        if closes {
            self.lines.skip(1, CLOSING.len());
        }
        closes
    }

    pub fn error(&self, found: &str, expected: &str) -> InputError {
        self.lines.error_here(found, expected)
    }

    /// A line of numbers, each with its name and its range.
    pub fn numbers<const N: usize>(
        &mut self,
        wanted: [(&str, RangeInclusive<usize>); N],
    ) -> Result<[usize; N], InputError> {
        let (first_name, _) = wanted[0];
        let line = self.line(first_name)?;
        let mut tokens = line.text.splitn(N, ' ');
        let mut numbers = [0; N];
        for (number, (name, range)) in numbers.iter_mut().zip(wanted) {
            let token = tokens.next().unwrap_or(line.end());
            match token.parse::<usize>() {
                Ok(value) if range.contains(&value) && value.to_string() == token => *number = value,
                _ => {
                    let (least, most) = range.into_inner();
                    let expected = format_args!("{name}: {least} to {most}, with no sign, leading zero or extra space");
                    return Err(line.unexpected(token, expected));
                }
            }
        }
        Ok(numbers)
    }

    /// A line of allowed characters, of a length in `lengths`.
    pub fn word(
        &mut self,
        what: &str,
        lengths: RangeInclusive<usize>,
        allowed: impl Fn(char) -> bool,
    ) -> Result<Line<'a>, InputError> {
        let line = self.line(what)?;
        Self::part(&line, line.text, what, lengths, allowed).map(|()| line)
    }

    /// `count` lines, each a [`word`](Self::word).
    pub fn words(
        &mut self,
        count: usize,
        what: &str,
        lengths: RangeInclusive<usize>,
        allowed: fn(char) -> bool,
    ) -> Result<Vec<String>, InputError> {
        (0..count).map(|_| Ok(self.word(what, lengths.clone(), allowed)?.text.to_owned())).collect()
    }

    /// Like [`word`](Self::word), for a slice of a line.
    pub fn part(
        line: &Line,
        part: &str,
        what: &str,
        lengths: RangeInclusive<usize>,
        allowed: impl Fn(char) -> bool,
    ) -> Result<(), InputError> {
        if let Some((_, other)) = part.match_indices(|c| !allowed(c)).next() {
            return Err(line.unexpected(other, what));
        }
        if !lengths.contains(&part.len()) {
            let wanted = if lengths.start() == lengths.end() {
                lengths.start().to_string()
            } else {
                format!("{} to {}", lengths.start(), lengths.end())
            };
            return Err(line.error(
                part,
                format_args!("a length of {}", part.len()),
                format_args!("{wanted} for {what}"),
            ));
        }
        Ok(())
    }

    pub fn end(&self) -> Result<(), InputError> {
        if self.lines.rest().is_empty() { Ok(()) } else { Err(self.error("another line", "the end of the input")) }
    }
}
