//! What the two sides say to each other.

use std::fmt;
use std::str::FromStr;

use serde::ser::{Serialize, SerializeStruct, Serializer};

use super::{Error, Mistake};

/// The longest side of a board, since a column is named by a letter.
pub(crate) const LONGEST_SIDE: usize = 26;

/// A cell, counted from 0. Its name is its column's letter and its row from 1: `B7` is row 6, column 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// From the top.
    pub row: usize,
    /// From the left.
    pub col: usize,
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", ('A'..='Z').nth(self.col).unwrap_or('?'), self.row.saturating_add(1))
    }
}

impl FromStr for Cell {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let cell = name.split_at_checked(1).and_then(|(letter, number)| {
            let col = usize::from(letter.to_ascii_uppercase().as_bytes()[0].wrapping_sub(b'A'));
            let row = number.parse::<usize>().ok().filter(|_| !number.starts_with('+'))?.checked_sub(1)?;
            (col < LONGEST_SIDE).then_some(Self { row, col })
        });
        cell.ok_or_else(|| Mistake::NotACell(name.to_owned()).into())
    }
}

impl Serialize for Cell {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut cell = serializer.serialize_struct("Cell", 3)?;
        cell.serialize_field("row", &self.row)?;
        cell.serialize_field("col", &self.col)?;
        cell.serialize_field("name", &self.to_string())?;
        cell.end()
    }
}

/// The answer to a shot: `miss`, `hit`, `sunk` or `sunk LENGTH`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Report {
    /// Water.
    Miss,
    /// A ship, which is not announced as sunk.
    Hit,
    /// A ship's last cell, with the ship's number of cells if that is told.
    Sunk(Option<u16>),
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Miss => f.write_str("miss"),
            Self::Hit => f.write_str("hit"),
            Self::Sunk(None) => f.write_str("sunk"),
            Self::Sunk(Some(length)) => write!(f, "sunk {length}"),
        }
    }
}

impl FromStr for Report {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let folded = text.to_ascii_lowercase();
        let report = match folded.split(is_spacing).filter(|word| !word.is_empty()).collect::<Vec<_>>()[..] {
            ["miss"] => Some(Self::Miss),
            ["hit"] => Some(Self::Hit),
            ["sunk"] => Some(Self::Sunk(None)),
            ["sunk", length] => length.parse().ok().map(|length| Self::Sunk(Some(length))),
            _ => None,
        };
        report.ok_or_else(|| Mistake::NotAReport(text.to_owned()).into())
    }
}

/// What may stand between the parts of a log line, a spreadsheet's delimiters included.
pub(super) fn is_spacing(c: char) -> bool {
    crate::text::is_blank(c) || ",;:\"".contains(c)
}
