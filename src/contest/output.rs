//! Reads the output being judged.

use crate::text::{InputError, Line, Lines, Text};

/// Why checking stopped.
pub(crate) enum Stop {
    BadInput(InputError),
    Malformed(InputError),
    Wrong(InputError),
}

impl From<InputError> for Stop {
    fn from(error: InputError) -> Self {
        Self::BadInput(error)
    }
}

/// The output being judged.
pub(crate) struct Output<'a> {
    lines: Lines<'a>,
    /// The case being judged, from 1.
    pub case: usize,
}

impl<'a> Output<'a> {
    pub fn new(text: &'a Text) -> Self {
        Self { lines: text.lines(), case: 0 }
    }

    /// Checks that nothing follows the last case.
    pub fn finish(&mut self) -> Result<(), Stop> {
        self.lines.finish("the last case").map_err(Stop::Malformed)
    }

    pub fn line(&mut self, what: &str) -> Result<Line<'a>, Stop> {
        self.lines.require(|| what).map_err(Stop::Malformed)
    }

    /// Reads a line that starts with the tokens of `heading`, and returns it with the tokens after them.
    pub fn headed(&mut self, heading: &str) -> Result<(Line<'a>, Vec<&'a str>), Stop> {
        let line = self.line(&format!("`{heading}`"))?;
        let mut tokens = line.tokens();
        if heading.split(' ').any(|token| tokens.next() != Some(token)) {
            return Err(Stop::Malformed(line.unexpected(line.trimmed(), format_args!("`{heading}`"))));
        }
        Ok((line, tokens.collect()))
    }
}
