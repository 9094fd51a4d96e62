use std::fmt::{self, Display, Write};

/// A place in an input, shown as `FILE:LINE:COLUMN`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// The input's name.
    pub file: String,
    /// The line, from 1.
    pub line: usize,
    /// The character within the line, from 1.
    pub column: usize,
}

impl Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", self.file, self.line, self.column)
    }
}

/// Bad input: where it is, what was found there, and what was expected.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}: {}", .0.0, .0.1)]
pub struct InputError(Box<(Place, String)>);

impl InputError {
    #[cold]
    pub(crate) fn new(place: Place, found: impl Display, expected: impl Display) -> Self {
        Self(Box::new((place, format!("found {found}, expected {expected}"))))
    }

    /// Where the fault is.
    pub fn place(&self) -> &Place {
        &self.0.0
    }

    /// The cause, without the place.
    pub fn message(&self) -> &str {
        &self.0.1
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
