use fearless_simd::{Level, Simd, dispatch, prelude::*, u8x32};

use super::{Board, Letters, Words};
use crate::text::{Cases, InputError, Lines, Text, counted};

const SIDE: usize = 5;
const MOST_GUESSES: u32 = 9;

/// Reads the contest format: the number of words, the words, the number of boards, and five rows of `r`, `b`, `n`
/// and `x` for each, in upper case where revealed. The boards stop after the first error.
///
/// # Errors
/// If the words or the number of boards cannot be read.
pub fn read(text: &Text) -> Result<(Words<'_>, impl Iterator<Item = Result<Board, InputError>>), InputError> {
    let mut lines = text.lines();
    let words = read_words(&mut lines)?;
    let declared =
        lines.count(&format!("the number of boards after the {} declared", counted(words.0.len(), "word")))?;
    let mut done = 0;
    let boards = Cases::new(move || {
        if done == declared {
            return lines.finish(format_args!("the {} declared", counted(declared, "board"))).map(|()| None);
        }
        done += 1;
        read_board(&mut lines, done).map(Some)
    });
    Ok((words, boards))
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
    Ok(Words(words))
}

/// The length of the word that starts `rest`, if it is short and alone on its line.
#[inline(always)]
fn clean_word<S: Simd>(simd: S, rest: &[u8]) -> Option<usize> {
    let bytes = u8x32::from_slice(simd, rest.get(..32)?);
    let length = (bytes - b'a').simd_lt(26).to_bitmask().trailing_ones() as usize;
    (length > 0 && rest.get(length) == Some(&b'\n')).then_some(length)
}

/// The board that starts `rest`, if it is legal and written with no spacing.
#[inline(always)]
fn clean_board<S: Simd>(simd: S, rest: &[u8]) -> Option<Board> {
    const LINE_ENDS: u64 = 0b100000_100000_100000_100000_100000;
    const CELLS: u64 = (1 << 30) - 1 - LINE_ENDS;
    let bytes = u8x32::from_slice(simd, rest.get(..32)?);
    let folded = bytes | 0x20;
    let colours = folded.simd_eq(b'r') | folded.simd_eq(b'b') | folded.simd_eq(b'n') | folded.simd_eq(b'x');
    if colours.to_bitmask() & CELLS != CELLS || bytes.simd_eq(b'\n').to_bitmask() & LINE_ENDS != LINE_ENDS {
        return None;
    }
    let pack = |bits: u64| (0..SIDE).fold(0, |cells, row| cells | (bits >> row & 0b11111 << (SIDE * row))) as Letters;
    let board = {
        let revealed = pack(bytes.simd_ne(folded).to_bitmask());
        let colours = [b'b', b'x'].map(
            #[inline(always)]
            |other| pack((folded.simd_eq(b'r') | folded.simd_eq(other)).to_bitmask()),
        );
        Board { red: colours[0] & colours[1] & !revealed, revealed, colours }
    };
    (1..=MOST_GUESSES).contains(&board.red.count_ones()).then_some(board)
}

#[inline]
fn read_board(lines: &mut Lines, number: usize) -> Result<Board, InputError> {
    if let Some(board) = dispatch!(Level::baseline(), simd => clean_board(simd, lines.rest().as_bytes())) {
        lines.skip(SIDE, SIDE * (SIDE + 1));
        return Ok(board);
    }
    let mut board = Board { red: 0, revealed: 0, colours: [0; 2] };
    let first = lines.require(|| format!("board {number}"))?;
    for row in 0..SIDE {
        let line = if row == 0 { first } else { lines.require(|| format!("row {} of board {number}", row + 1))? };
        let mut cells = line.cells();
        for column in 0..SIDE {
            let (cell, at) =
                cells.next().ok_or_else(|| line.error(line.end(), counted(column, "cell"), "5 in a row"))?;
            if !"rbnxRBNX".contains(cell) {
                return Err(line.unexpected(at, "a cell: r, b, n or x, in upper case if revealed"));
            }
            board.red |= Letters::from(cell == 'r') << (SIDE * row + column);
            for (cells, symbols) in board.colours.iter_mut().zip(["rbRB", "rxRX"]) {
                *cells |= Letters::from(symbols.contains(cell)) << (SIDE * row + column);
            }
            board.revealed |= Letters::from(cell.is_ascii_uppercase()) << (SIDE * row + column);
        }
        if let Some((_, extra)) = cells.next() {
            return Err(line.unexpected(extra, "the end of the row after 5 cells"));
        }
    }
    match board.red.count_ones() {
        1..=MOST_GUESSES => Ok(board),
        red => {
            let found = format_args!("a board with {red} covered red cells");
            Err(first.error(first.trimmed(), found, "1 to 9 of them (lower-case `r`)"))
        }
    }
}
