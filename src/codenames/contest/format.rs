//! Reads the contest format.

use std::str::FromStr;

use fearless_simd::{Level, Simd, prelude::*, u8x32};

use super::words::Words;
use crate::codenames::board::{Board, Cell};
use crate::codenames::letters::{Letters, SIDE};
use crate::simd::dispatch;
use crate::text::{InputError, Lines, Text, counted};

/// Setting this bit puts an ASCII letter in lower case.
const LOWER_CASE: u8 = 0x20;

/// Reads the contest format: the number of words, the words, the number of boards, and five rows of `r`, `b`, `n`
/// and `x` for each, in upper case where revealed. The boards stop after the first error.
///
/// # Errors
/// If the words or the number of boards cannot be read.
pub fn read(text: &Text) -> Result<(Words<'_>, impl Iterator<Item = Result<Board, InputError>>), InputError> {
    let Input { words, boards, error } = Input::read(text)?;
    Ok((words, boards.into_iter().map(Ok).chain(error.map(Err))))
}

/// A contest's input, as far as it could be read.
pub(crate) struct Input<'a> {
    pub words: Words<'a>,
    pub boards: Vec<Board>,
    /// What is wrong after the last of the boards.
    pub error: Option<InputError>,
}

impl<'a> Input<'a> {
    pub fn read(text: &'a Text) -> Result<Self, InputError> {
        let mut lines = text.lines();
        let words = read_words(&mut lines)?;
        let count =
            lines.count(&format!("the number of boards after the {} declared", counted(words.list.len(), "word")))?;
        let mut boards = Vec::new();
        let error = read_boards(&mut lines, count, &mut boards).err();
        Ok(Self { words, boards, error })
    }
}

impl Board {
    /// Reads one board of five rows.
    ///
    /// # Errors
    /// If there is anything else, or it does not have 1 to 9 covered red cells.
    pub fn read(text: &Text) -> Result<Self, InputError> {
        let mut lines = text.lines();
        let board = read_board(&mut lines, 1)?;
        lines.finish("one board").map(|()| board)
    }
}

impl FromStr for Board {
    type Err = InputError;

    fn from_str(rows: &str) -> Result<Self, InputError> {
        Self::read(&Text::new("board", rows))
    }
}

fn read_words<'a>(lines: &mut Lines<'a>) -> Result<Words<'a>, InputError> {
    let count = lines.count("the number of words")?;
    let mut words = Vec::new();
    while words.len() < count {
        if let Some(length) = dispatch!(Level::baseline(), simd => clean_word(simd, lines.rest().as_bytes())) {
            words.push(&lines.rest()[..length]);
            lines.skip(1, length + 1);
            continue;
        }
        let line = lines.require(|| format!("word {} of {count}", words.len() + 1))?;
        for word in line.tokens() {
            if words.len() == count {
                return Err(line.unexpected(word, format_args!("only the {} declared", counted(count, "word"))));
            }
            if let Some((_, other)) = word.match_indices(|c: char| !c.is_ascii_alphabetic()).next() {
                let expected = format_args!("only letters a to z in word {} of {count}", words.len() + 1);
                return Err(line.unexpected(other, expected));
            }
            words.push(word);
        }
    }
    Ok(Words { list: words })
}

/// The length of the word that starts `rest`, if it is short and alone on its line.
#[inline(always)]
fn clean_word<S: Simd>(simd: S, rest: &[u8]) -> Option<usize> {
    let bytes = u8x32::from_slice(simd, rest.get(..32)?);
    let length = (bytes - b'a').simd_lt(26).to_bitmask().trailing_ones() as usize;
    (length > 0 && rest.get(length) == Some(&b'\n')).then_some(length)
}

/// The board that starts `rest`, if it is legal and written with no spacing.
///
/// A comparison gives a bit for each byte. Moving row `n` down by `n` bits closes the gaps that the line ends leave:
///
/// ```text
/// bytes     abcde/fghij/klmno/pqrst/uvwxy/
/// letters   abcdefghijklmnopqrstuvwxy
/// ```
#[inline(always)]
fn clean_board<S: Simd>(simd: S, rest: &[u8]) -> Option<Board> {
    const LINE_ENDS: u64 = 0b100000_100000_100000_100000_100000;
    const CELLS: u64 = (1 << (SIDE * (SIDE + 1))) - 1 - LINE_ENDS;
    let bytes = u8x32::from_slice(simd, rest.get(..32)?);
    let folded = bytes | LOWER_CASE;
    let colours = folded.simd_eq(b'r') | folded.simd_eq(b'b') | folded.simd_eq(b'n') | folded.simd_eq(b'x');
    if colours.to_bitmask() & CELLS != CELLS || bytes.simd_eq(b'\n').to_bitmask() & LINE_ENDS != LINE_ENDS {
        return None;
    }
    let pack = |bits: u64| (0..SIDE).fold(0, |cells, row| cells | (bits >> row & 0b11111 << (SIDE * row))) as Letters;
    let revealed = pack(bytes.simd_ne(folded).to_bitmask());
    let red_or_blue = pack((folded.simd_eq(b'r') | folded.simd_eq(b'b')).to_bitmask());
    let red_or_assassin = pack((folded.simd_eq(b'r') | folded.simd_eq(b'x')).to_bitmask());
    let board = Board { red: red_or_blue & red_or_assassin & !revealed, revealed, red_or_blue, red_or_assassin };
    board.is_legal().then_some(board)
}

fn read_boards(lines: &mut Lines, count: usize, boards: &mut Vec<Board>) -> Result<(), InputError> {
    for number in 1..=count {
        if let Some(board) = dispatch!(Level::baseline(), simd => clean_board(simd, lines.rest().as_bytes())) {
            lines.skip(SIDE, SIDE * (SIDE + 1));
            boards.push(board);
        } else {
            boards.push(read_board(lines, number)?);
        }
    }
    lines.finish(format_args!("the {} declared", counted(count, "board")))
}

fn read_board(lines: &mut Lines, number: usize) -> Result<Board, InputError> {
    let mut board = Board::NEUTRAL;
    let first = lines.require(|| format!("board {number}"))?;
    for row in 0..SIDE {
        let line = if row == 0 { first } else { lines.require(|| format!("row {} of board {number}", row + 1))? };
        let mut cells = line.cells();
        for column in 0..SIDE {
            let Some((symbol, at)) = cells.next() else {
                return Err(line.error(line.end(), counted(column, "cell"), "5 in a row"));
            };
            let Some(cell) = Cell::from_symbol(symbol) else {
                return Err(line.unexpected(at, "a cell: r, b, n or x, in upper case if revealed"));
            };
            board.put(SIDE * row + column, cell);
        }
        if let Some((_, extra)) = cells.next() {
            return Err(line.unexpected(extra, "the end of the row after 5 cells"));
        }
    }
    if !board.is_legal() {
        let found = format!("a board with {} covered red cells", board.guesses());
        return Err(first.error(first.trimmed(), found, "1 to 9 of them (lower-case `r`)"));
    }
    Ok(board)
}
