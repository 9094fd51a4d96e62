//! Reads a fleet from a drawing of its ships.

use std::collections::{BTreeMap, BTreeSet};

use super::Fleet;
use super::cell::LONGEST_SIDE;
use super::fleet::{MOST_SHIPS, fits_a_board, take_ship};
use super::shape::Shape;
use crate::text::{InputError, Line, Text, is_blank};

const WATER: [char; 3] = ['.', 'o', 'O'];
/// Games have shaped ships up to the hexominoes.
const LARGEST_USUAL_SHAPE: usize = 6;
const ONE_OR_SEVERAL: &str = "rows that could be one ship or several";
const WAY_OUT: &str = "a blank line between ships, or a `.` for water beside a shape";

/// Rows with no blank line between them.
#[derive(Default)]
struct Block<'a> {
    /// Those that hold a ship's cell, each with its cells' columns and characters.
    rows: Vec<(Line<'a>, Vec<(usize, &'a str)>)>,
    /// Whether `.` or `o` marks its water.
    has_dots: bool,
    /// Whether two marks stand side by side.
    has_neighbours: bool,
}

/// What a block's spaces and line ends mean.
#[derive(Clone, Copy, PartialEq)]
enum Reading {
    /// A space is water.
    Drawn,
    /// One space only sets cells apart.
    Spaced,
    /// Each row is a ship of its own.
    Listed,
}

impl Fleet {
    /// Reads drawn ships: `x` or `#` is a cell, and `.`, `o` or a space is water. Cells that share a side are one
    /// ship, so ships may stand side by side or between blank lines. Cells may be spaced out throughout, and a fleet of
    /// straight ships may be listed with one on each line.
    ///
    /// # Errors
    /// If there is anything else, no ship, more than 64, or one that is longer than 26 cells; or if rows could be
    /// either one ship or several.
    pub fn read(text: &Text) -> Result<Self, InputError> {
        let first = text.lines().require(|| "ships drawn with `x`")?;
        let mut blocks = blocks(text)?;
        let has_dots = blocks.iter().any(|block| block.has_dots);
        blocks.retain(|block| !block.rows.is_empty());
        let mut shapes = Vec::new();
        for block in &blocks {
            let drawn = block.cells(block.reading(&blocks, has_dots)?);
            let mut left: BTreeSet<_> = drawn.keys().copied().collect();
            while let Some(cells) = take_ship(&mut left) {
                let (line, part) = drawn[&cells[0]];
                let shape = Shape::new(cells);
                if !fits_a_board(&shape) {
                    return Err(line.error(part, "a ship that no board can hold", "one within 26×26 cells"));
                }
                if !has_dots && !shape.is_straight() && shape.cells().len() > LARGEST_USUAL_SHAPE {
                    return Err(line.error(part, ONE_OR_SEVERAL, WAY_OUT));
                }
                if shapes.len() == MOST_SHIPS {
                    return Err(line.error(part, "a 65th ship", "at most 64"));
                }
                shapes.push(shape);
            }
        }
        if shapes.is_empty() {
            return Err(first.error(first.trimmed(), "only water", "ships drawn with `x`"));
        }
        Ok(Self::new(shapes))
    }
}

fn blocks(text: &Text) -> Result<Vec<Block<'_>>, InputError> {
    let (mut lines, mut blocks, mut block) = (text.lines(), Vec::new(), Block::default());
    let (mut next_number, mut total) = (1, 0);
    while let Some(line) = lines.next()? {
        if line.number != next_number {
            blocks.push(std::mem::take(&mut block));
        }
        next_number = line.number + 1;
        block.has_dots |= line.text.contains(WATER);
        block.has_neighbours |= line.tokens().any(|token| token.chars().count() > 1);
        let mut cells = Vec::new();
        // A byte-order mark takes no room.
        for (col, (at, c)) in line.text.char_indices().filter(|&(_, c)| c != '\u{feff}').enumerate() {
            let part = &line.text[at..at + c.len_utf8()];
            match c {
                'x' | 'X' | '#' if total + cells.len() < LONGEST_SIDE * LONGEST_SIDE => cells.push((col, part)),
                'x' | 'X' | '#' => return Err(line.error(part, "a 677th cell", "a fleet that fits 26×26 cells")),
                _ if WATER.contains(&c) || is_blank(c) => {}
                _ => return Err(line.unexpected(part, "`x` for a ship's cell, or `.` for water")),
            }
        }
        total += cells.len();
        if !cells.is_empty() {
            block.rows.push((line, cells));
        }
    }
    blocks.push(block);
    Ok(blocks)
}

impl<'a> Block<'a> {
    /// `all` are the blocks that hold ships. Dots anywhere in the file show a drawing, which settles a doubt.
    fn reading(&self, all: &[Self], file_has_dots: bool) -> Result<Reading, InputError> {
        let doubt = |found: &str, expected: &str| {
            let (line, cells) = &self.rows[0];
            if file_has_dots { Ok(Reading::Drawn) } else { Err(line.error(cells[0].1, found, expected)) }
        };
        if self.has_dots {
            return Ok(if self.has_neighbours { Reading::Drawn } else { Reading::Spaced });
        }
        if all.iter().all(|block| !block.has_neighbours) {
            let is_listed = all.iter().all(|block| block.rows.len() == 1) && (all.len() > 1 || self.has_wide_gap());
            return match self.rows.iter().all(|(_, cells)| cells.len() == 1) && self.is_stack() {
                true => Ok(Reading::Drawn),
                false if is_listed || all.iter().any(|block| block.has_dots) => Ok(Reading::Spaced),
                false => doubt(
                    "spaces that could be water or only set the cells apart",
                    "each ship's cells with no space between them, and `.` for water",
                ),
            };
        }
        if self.rows.len() == 1 || !all.iter().all(Self::is_stack) {
            return Ok(Reading::Drawn);
        }
        let lengths = || self.rows.iter().map(|(_, cells)| cells.len());
        let is_no_usual_shape = lengths().sum::<usize>() > LARGEST_USUAL_SHAPE && lengths().min() != lengths().max();
        if all.len() == 1 && is_no_usual_shape {
            return Ok(Reading::Listed);
        }
        doubt(ONE_OR_SEVERAL, WAY_OUT)
    }

    /// Whether its rows are unbroken and start in one column, as those of a list would.
    fn is_stack(&self) -> bool {
        let start = self.rows[0].1[0].0;
        self.rows.iter().all(|(_, cells)| cells.iter().zip(start..).all(|(&(col, _), expected)| col == expected))
    }

    fn has_wide_gap(&self) -> bool {
        self.rows.iter().any(|(_, cells)| cells.windows(2).any(|pair| pair[1].0 - pair[0].0 > 2))
    }

    /// Each ship cell by its row and column, with where it was read.
    fn cells(&self, reading: Reading) -> BTreeMap<(usize, usize), (Line<'a>, &'a str)> {
        let used: BTreeSet<usize> = self.rows.iter().flat_map(|(_, cells)| cells).map(|&(col, _)| col).collect();
        let mut drawn = BTreeMap::new();
        for &(line, ref cells) in &self.rows {
            let row = if reading == Reading::Listed { 2 * line.number } else { line.number };
            for &(col, part) in cells {
                let col = match reading {
                    Reading::Spaced if self.has_dots => {
                        line.cells().take_while(|cell| !std::ptr::eq(cell.1, part)).count()
                    }
                    // Single spaces are closed up, and wider gaps stay water.
                    Reading::Spaced => {
                        col - used
                            .range(..col)
                            .filter(|&left| used.contains(&(left + 2)) && !used.contains(&(left + 1)))
                            .count()
                    }
                    Reading::Drawn | Reading::Listed => col,
                };
                drawn.insert((row, col), (line, part));
            }
        }
        drawn
    }
}
