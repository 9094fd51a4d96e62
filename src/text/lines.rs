//! Lines and tokens that know their place.

use std::fmt::Display;

use super::{InputError, Place, quoted};

/// Spacing, including the invisible kinds that come with text pasted from a page or files joined together.
pub(crate) fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}')
}

/// One line that is not blank, without its line end.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Line<'a> {
    pub text: &'a str,
    pub number: usize,
    file: &'a str,
}

impl<'a> Line<'a> {
    #[inline]
    pub fn trimmed(&self) -> &'a str {
        match self.text.as_bytes() {
            [first, .., last] if first.is_ascii_graphic() && last.is_ascii_graphic() => self.text,
            _ => self.text.trim_matches(is_blank),
        }
    }

    pub fn tokens(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.text.split(is_blank).filter(|token| !token.is_empty())
    }

    /// The characters that are not spacing, each with the slice that holds it.
    pub fn cells(&self) -> impl Iterator<Item = (char, &'a str)> + use<'a> {
        let text = self.text;
        text.char_indices().filter(|&(_, c)| !is_blank(c)).map(move |(at, c)| (c, &text[at..at + c.len_utf8()]))
    }

    /// The empty slice after the last character that is not spacing.
    pub fn end(&self) -> &'a str {
        &self.text[self.text.trim_end_matches(is_blank).len()..][..0]
    }

    /// The place of `part`, which is a slice of this line.
    pub fn place(&self, part: &str) -> Place {
        let offset = part.as_ptr().addr().wrapping_sub(self.text.as_ptr().addr());
        let column = self.text.get(..offset).map_or(0, |before| before.chars().count()) + 1;
        Place { file: self.file.to_owned(), line: self.number, column }
    }

    #[cold]
    pub fn error(&self, part: &str, found: impl Display, expected: impl Display) -> InputError {
        InputError::new(self.place(part), found, expected)
    }

    /// An error that quotes `part` as what was found.
    #[cold]
    pub fn unexpected(&self, part: &str, expected: impl Display) -> InputError {
        let found = if part.is_empty() { "the end of the line".to_owned() } else { quoted(part) };
        self.error(part, found, expected)
    }

    /// Reads a line of exactly `N` whole numbers, which errors call `what`.
    pub fn numbers<const N: usize>(&self, what: impl Display) -> Result<[usize; N], InputError> {
        let mut tokens = self.tokens();
        let mut numbers = [0; N];
        for number in &mut numbers {
            let token = tokens.next().unwrap_or(self.end());
            *number = token.parse().map_err(|_| self.unexpected(token, &what))?;
        }
        match tokens.next() {
            None => Ok(numbers),
            Some(extra) => Err(self.unexpected(extra, format_args!("the end of the line after {what}"))),
        }
    }
}

/// A cursor over the lines of a text that passes over blank ones.
#[derive(Clone, Debug)]
pub(crate) struct Lines<'a> {
    file: &'a str,
    /// What is wrong with the line that follows the last.
    fault: Option<&'a InputError>,
    rest: &'a str,
    consumed: usize,
}

impl<'a> Lines<'a> {
    pub(super) fn new(file: &'a str, body: &'a str, fault: Option<&'a InputError>) -> Self {
        Self { file, fault, rest: body, consumed: 0 }
    }

    #[inline]
    pub fn next(&mut self) -> Result<Option<Line<'a>>, InputError> {
        while !self.rest.is_empty() {
            let length = memchr::memchr(b'\n', self.rest.as_bytes()).unwrap_or(self.rest.len());
            let text = &self.rest[..length];
            self.rest = self.rest.get(length + 1..).unwrap_or("");
            self.consumed += 1;
            if text.as_bytes().first().is_some_and(u8::is_ascii_graphic) || !text.chars().all(is_blank) {
                return Ok(Some(Line { text, number: self.consumed, file: self.file }));
            }
        }
        self.fault.cloned().map_or(Ok(None), Err)
    }

    /// The next line, which must be there. `what` describes it, and runs only for an error.
    #[inline]
    pub fn require<D: Display>(&mut self, what: impl FnOnce() -> D) -> Result<Line<'a>, InputError> {
        self.next()?.ok_or_else(|| self.error_here("the end of the input", what()))
    }

    /// An error at the start of the next line.
    pub fn error_here(&self, found: impl Display, expected: impl Display) -> InputError {
        InputError::new(Place::line(self.file, self.consumed + 1), found, expected)
    }

    /// Reads a line that holds one count.
    pub fn count(&mut self, what: &str) -> Result<usize, InputError> {
        Ok(self.require(|| what)?.numbers::<1>(what)?[0])
    }

    /// Reads the size line that opens a case, or `None` at the closing `0 0`, which may be missing.
    pub fn size(&mut self, what: &str) -> Result<Option<(Line<'a>, [usize; 2])>, InputError> {
        let line = if self.consumed == 0 { Some(self.require(|| what)?) } else { self.next()? };
        let Some(line) = line else { return Ok(None) };
        match line.numbers(what)? {
            [0, 0] => self.finish("`0 0`").map(|()| None),
            size => Ok(Some((line, size))),
        }
    }

    /// Checks that nothing is left, since answering only part of a file would hide a wrong count.
    pub fn finish(&mut self, after: impl Display) -> Result<(), InputError> {
        match self.next()? {
            None => Ok(()),
            Some(line) => Err(line.unexpected(line.trimmed(), format_args!("the end of the input after {after}"))),
        }
    }

    /// The text not yet read, for a fast path that recognises cleanly written lines.
    #[inline]
    pub fn rest(&self) -> &'a str {
        self.rest
    }

    /// Passes over `lines` whole lines that take up `bytes` of [`rest`](Self::rest).
    #[inline]
    pub fn skip(&mut self, lines: usize, bytes: usize) {
        self.rest = &self.rest[bytes..];
        self.consumed += lines;
    }
}

/// Turns a function that reads one case into an iterator that stops after the first error.
pub(crate) struct Cases<F>(Option<F>);

impl<F> Cases<F> {
    pub fn new<T>(read_one: F) -> Self
    where
        F: FnMut() -> Result<Option<T>, InputError>,
    {
        Self(Some(read_one))
    }
}

impl<T, F: FnMut() -> Result<Option<T>, InputError>> Iterator for Cases<F> {
    type Item = Result<T, InputError>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let item = self.0.as_mut()?().transpose();
        if !matches!(item, Some(Ok(_))) {
            self.0 = None;
        }
        item
    }
}
