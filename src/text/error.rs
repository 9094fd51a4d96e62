use std::fmt::{self, Display, Write};

/// A place in an input, shown as `FILE:LINE:COLUMN`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Place {
    /// The input's name.
    pub file: String,
    /// The line, from 1.
    pub line: usize,
    /// The character within the line, from 1.
    pub column: usize,
}

impl Place {
    /// The start of a line.
    pub(crate) fn line(file: &str, line: usize) -> Self {
        Self { file: file.to_owned(), line, column: 1 }
    }
}

impl Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", self.file, self.line, self.column)
    }
}

/// Bad input: where it is, what was found there, and what was expected.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}: {}", .0.place, .0.message)]
pub struct InputError(Box<Details>);

/// Boxed, so that a reader's `Result` stays small.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    kind: InputErrorKind,
    place: Place,
    message: String,
}

/// What sort of fault an [`InputError`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum InputErrorKind {
    /// The text breaks its format, or passes a limit.
    Format,
    /// The bytes are not text in the encoding that they were read as.
    Encoding,
    /// The text is well formed, but no game could have given it.
    Contradiction,
}

impl InputError {
    #[cold]
    pub(crate) fn new(place: Place, found: impl Display, expected: impl Display) -> Self {
        Self::saying(place, format_args!("found {found}, expected {expected}"))
    }

    pub(crate) fn saying(place: Place, message: impl Display) -> Self {
        Self(Box::new(Details { kind: InputErrorKind::Format, place, message: message.to_string() }))
    }

    pub(crate) fn of_kind(mut self, kind: InputErrorKind) -> Self {
        self.0.kind = kind;
        self
    }

    /// What sort of fault it is.
    pub fn kind(&self) -> InputErrorKind {
        self.0.kind
    }

    /// Where the fault is.
    pub fn place(&self) -> &Place {
        &self.0.place
    }

    /// The cause, without the place.
    pub fn message(&self) -> &str {
        &self.0.message
    }
}

/// Quotes a user's text for a message: cut short, and with nothing that a terminal would obey or hide.
pub(crate) fn quoted(text: &str) -> String {
    const SHOWN: usize = 40;
    let mut out = String::from("`");
    for (index, c) in text.chars().enumerate() {
        if index == SHOWN {
            out.push('…');
            break;
        }
        if matches!(c, '\'' | '"' | '\\') {
            out.push(c);
        } else {
            let _ = write!(out, "{}", c.escape_debug());
        }
    }
    out + "`"
}

/// `1 row`, `2 rows`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
