use std::collections::{BTreeMap, BTreeSet};
use std::str::FromStr;

use super::Error;
use super::cell::LONGEST_SIDE;
use super::shape::Shape;
use crate::text::{InputError, Line, Text, quoted};

const MOST_SHIPS: usize = 64;

/// The ships to be found. They may be turned but never mirrored, and equal ships are not told apart.
///
/// Parses from `classic` (5,4,3,3,2), `russian` (4,3,3,2,2,2,1,1,1,1), `tetrominoes` or a list of lengths.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fleet {
    /// Each kind of ship and how many there are, largest first.
    pub(super) kinds: Vec<(Shape, u8)>,
    /// The rules that a named fleet is usually played by.
    pub(super) usually_touching: bool,
    pub(super) usually_announced: bool,
}

impl Fleet {
    fn new(shapes: impl IntoIterator<Item = Shape>) -> Self {
        let mut copies = BTreeMap::<Shape, u8>::new();
        shapes.into_iter().for_each(|shape| *copies.entry(shape.rotations().remove(0)).or_default() += 1);
        let mut kinds: Vec<_> = copies.into_iter().collect();
        kinds.sort_by_key(|(shape, _)| std::cmp::Reverse(shape.cells().len()));
        Self { kinds, usually_touching: true, usually_announced: true }
    }

    /// Reads drawn ships: `x` or `#` is a cell, and `.`, `o` or a space is water. Cells that share a side are one
    /// ship, so ships may stand side by side or between blank lines.
    ///
    /// # Errors
    /// If there is anything else, no ship, more than 64, or one that is longer than 26 cells.
    pub fn read(text: &Text) -> Result<Self, InputError> {
        let mut lines = text.lines();
        let first = lines.clone().require(|| "ships drawn with `x`")?;
        let mut drawn = BTreeMap::<(usize, usize), (Line, &str)>::new();
        while let Some(line) = lines.next()? {
            // A space between every two cells of a row is spacing, if the row also has dots for water.
            let is_spaced = line.text.contains(['.', 'o', 'O']) && line.tokens().all(|token| token.len() == 1);
            let cells = line.text.char_indices().filter(|(_, c)| !is_spaced || !c.is_whitespace());
            for (col, (at, c)) in cells.enumerate() {
                let part = &line.text[at..at + c.len_utf8()];
                match c {
                    'x' | 'X' | '#' if drawn.len() < LONGEST_SIDE * LONGEST_SIDE => {
                        _ = drawn.insert((line.number, col), (line, part))
                    }
                    'x' | 'X' | '#' => return Err(line.error(part, "a 677th cell", "a fleet that fits 26×26 cells")),
                    _ if ".oO".contains(c) || crate::text::is_blank(c) => {}
                    _ => return Err(line.unexpected(part, "`x` for a ship's cell, or `.` for water")),
                }
            }
        }
        let (mut shapes, mut left): (Vec<Shape>, BTreeSet<_>) = (Vec::new(), drawn.keys().copied().collect());
        while let Some(start) = left.pop_first() {
            let mut cells = vec![start];
            let mut next = 0;
            while let Some(&(row, col)) = cells.get(next) {
                let beside = [(row + 1, col), (row - 1, col), (row, col + 1), (row, col.wrapping_sub(1))];
                cells.extend(beside.into_iter().filter(|cell| left.remove(cell)));
                next += 1;
            }
            let (shape, (line, part)) = (Shape::new(cells), drawn[&start]);
            if shape.height().max(shape.width()) > LONGEST_SIDE {
                return Err(line.error(part, "a ship that no board can hold", "one within 26×26 cells"));
            }
            if shapes.len() == MOST_SHIPS {
                return Err(line.error(part, "a 65th ship", "at most 64"));
            }
            shapes.push(shape);
        }
        if shapes.is_empty() {
            return Err(first.error(first.trimmed(), "only water", "ships drawn with `x`"));
        }
        Ok(Self::new(shapes))
    }

    pub(super) fn is_classic(&self) -> bool {
        let straight =
            |(shape, copies): &(Shape, u8)| (shape.height().min(shape.width()), shape.cells().len(), *copies);
        self.kinds.iter().map(straight).eq([(1, 5, 1), (1, 4, 1), (1, 3, 2), (1, 2, 1)])
    }

    /// The number of cells in all the ships.
    pub fn cells(&self) -> usize {
        self.kinds.iter().map(|(shape, copies)| shape.cells().len() * usize::from(*copies)).sum()
    }
}

impl FromStr for Fleet {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match &text.trim().to_ascii_lowercase()[..] {
            "classic" => "5,4,3,3,2".parse(),
            "russian" => Ok(Self { usually_touching: false, .."4,3,3,2,2,2,1,1,1,1".parse()? }),
            "tetrominoes" => Ok(Self { usually_announced: false, ..Self::new(Shape::tetrominoes()) }),
            list => {
                let length = |item: &str| item.parse().ok().filter(|length| (1..=LONGEST_SIDE).contains(length));
                let lengths: Option<Vec<usize>> =
                    list.split([',', ' ']).filter(|item| !item.is_empty()).map(length).collect();
                let lengths = lengths.filter(|lengths| (1..=MOST_SHIPS).contains(&lengths.len())).ok_or_else(|| {
                    let expected =
                        "`classic`, `russian`, `tetrominoes`, or up to 64 lengths of 1 to 26 such as `4,3,2`";
                    Error::Invalid(format!("found {}, expected {expected}", quoted(text)))
                })?;
                Ok(Self::new(lengths.into_iter().map(|length| Shape::new((0..length).map(|col| (0, col)).collect()))))
            }
        }
    }
}
