//! What the two sides say to each other.

use std::fmt;
use std::str::FromStr;

use serde::ser::{Serialize, SerializeStruct, Serializer};

use super::{Error, Mistake};

/// The longest side of a board, since a column is named by a letter.
pub(crate) const LONGEST_SIDE: usize = 26;

/// A cell, counted from 0. Its name is its column's letter and its row from 1: `B7` is row 6, column 1.
/// It also parses from `7B` and `B-7`.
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
        Ok(Self::named(name)?)
    }
}

impl Cell {
    pub(super) fn named(name: &str) -> Result<Self, Mistake> {
        let not_a_cell = || Mistake::NotACell(name.to_owned());
        let mut chars = name.chars();
        let is_row_first = name.starts_with(|c: char| c.is_ascii_digit());
        let letter = if is_row_first { chars.next_back() } else { chars.next() }.ok_or_else(not_a_cell)?;
        let rest = chars.as_str();
        let digits = if is_row_first { rest.strip_suffix('-') } else { rest.strip_prefix('-') }.unwrap_or(rest);
        let number = digits.parse::<usize>().ok().filter(|_| !digits.starts_with('+'));
        let row = number.and_then(|number| number.checked_sub(1)).ok_or_else(not_a_cell)?;
        if letter.is_ascii_alphabetic() {
            Ok(Self { row, col: usize::from(letter.to_ascii_uppercase() as u8 - b'A') })
        } else if letter.is_alphabetic() {
            Err(Mistake::ForeignLetter { name: name.to_owned(), letter })
        } else {
            Err(not_a_cell())
        }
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

/// The answer to a shot: `miss`, `hit`, `hit LENGTH`, `sunk` or `sunk LENGTH`. The name of a ship of the boxed game,
/// such as `cruiser`, may stand for its length. Only a game can tell that of a bare `destroyer`, which the editions
/// differ on: see [`Player::hear`](super::Player::hear).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Report {
    /// Water.
    Miss,
    /// A ship, which is not announced as sunk.
    Hit,
    /// A ship's last cell, with the ship's number of cells if that is told.
    Sunk(Option<u16>),
    /// A [`Hit`](Self::Hit) that tells the ship's number of cells.
    NamedHit(u16),
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Miss => f.write_str("miss"),
            Self::Hit => f.write_str("hit"),
            Self::Sunk(None) => f.write_str("sunk"),
            Self::Sunk(Some(length)) => write!(f, "sunk {length}"),
            Self::NamedHit(length) => write!(f, "hit {length}"),
        }
    }
}

/// As it is written.
impl Serialize for Report {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// What may stand between the parts of a log line, a table's delimiters included.
pub(super) fn is_spacing(c: char) -> bool {
    crate::text::is_blank(c) || ",;:|\"".contains(c)
}
