//! Reads the contest format.

use super::board::Board;
use super::cells::{Cells, SIDE};
use crate::text::{Cases, InputError, Lines, Text, counted};

/// Reads the contest format: for each game a line `w h` (or `h w`) and the rows of `x`, `o` and `.`, then `0 0`.
/// Stops after the first error.
pub fn read(text: &Text) -> impl Iterator<Item = Result<Board, InputError>> {
    let mut lines = text.lines();
    Cases::new(move || read_board(&mut lines))
}

fn read_board(lines: &mut Lines) -> Result<Option<Board>, InputError> {
    let Some((size_line, size)) = lines.size("a board's width and height")? else { return Ok(None) };
    if let Some((token, _)) = size_line.tokens().zip(size).find(|(_, side)| !(1..=SIDE).contains(side)) {
        return Err(size_line.unexpected(token, "a side of 1 to 16 cells"));
    }
    let mut hits = Cells::NONE;
    let mut unshot = Cells::NONE;
    let [mut width, mut height] = size;
    let mut row = 0;
    while row < height {
        let what = || format!("row {} of {height}", row + 1);
        let line = lines.require(what)?;
        let mut length = 0;
        for (cell, at) in line.cells() {
            match cell {
                'x' | 'X' if length < SIDE => hits.insert((row, length)),
                '.' if length < SIDE => unshot.insert((row, length)),
                'x' | 'X' | '.' | 'o' | 'O' => {}
                _ => return Err(line.unexpected(at, format_args!("`x`, `o` or `.` in {}", what()))),
            }
            length += 1;
        }
        // The size may come either way round, and the first row tells which.
        if row == 0 && length == height {
            (width, height) = (height, width);
        }
        if length != width {
            let at = line.cells().nth(width).map_or(line.end(), |(_, at)| at);
            let expected = if row == 0 && width != height { format!("{width} or {height}") } else { width.to_string() };
            return Err(line.error(at, format_args!("a row of {}", counted(length, "cell")), expected));
        }
        row += 1;
    }
    Ok(Some(Board { hits, unshot, width, height, place: size_line.place(size_line.trimmed()) }))
}
