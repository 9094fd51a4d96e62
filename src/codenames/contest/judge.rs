//! Codenames as a contest: its promises and its checker.

use std::io::{self, Write};

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;
use rustc_hash::FxHashSet;

use super::format::Input;
use super::generate::{self, COLOURS, LONGEST, MOST};
use super::{Clue, Words, explain, extremes, solve};
use crate::codenames::letters::SIDE;
use crate::codenames::{Board, End};
use crate::contest::{Case, Extremes, IN_MEMORY, Kind, Output, Puzzle, Size, Stop, Strict};
use crate::text::{InputError, Text};

/// The two lists of a [`Case`].
const WORDS: usize = 0;
const BOARDS: usize = 1;

pub(crate) struct Judge;

pub(super) fn read_all(text: &Text) -> Result<(Words<'_>, Vec<Board>), InputError> {
    let Input { words, boards, error } = Input::read(text)?;
    error.map_or(Ok((words, boards)), Err)
}

impl Judge {
    /// Writes the answer for a board. Bytes go out directly, since formatting would cost as much as solving.
    #[inline]
    pub(crate) fn write_answer(out: &mut impl Write, clue: Option<Clue>) -> io::Result<()> {
        let Some(clue) = clue else { return out.write_all(b"IMPOSSIBLE\n") };
        out.write_all(clue.word.as_bytes())?;
        out.write_all(&[b' ', b'0' + clue.guesses, b'\n'])
    }
}

impl Puzzle for Judge {
    fn kinds(&self) -> &'static [Kind] {
        generate::KINDS
    }

    fn generate(&self, kind: &str, size: Size, rng: &mut ChaCha8Rng) -> Vec<Case> {
        let boards: Vec<Vec<u8>> = (0..size.pick(1..=6, MOST, rng)).map(|_| generate::board(rng)).collect();
        let words = (0..size.pick(1..=6, MOST, rng))
            .map(|_| generate::word(kind, &boards[rng.random_range(0..boards.len())], rng))
            .collect();
        vec![vec![words, boards.iter().map(|board| String::from_utf8_lossy(board).into_owned()).collect()]]
    }

    fn extremes(&self) -> Extremes {
        extremes::EXTREMES
    }

    fn write(&self, cases: &[Case]) -> String {
        let mut text = String::new();
        for case in cases {
            text += &format!("{}\n{}\n{}\n", case[WORDS].len(), case[WORDS].join("\n"), case[BOARDS].len());
            for board in &case[BOARDS] {
                for (count, cell) in (1..).zip(board.chars()) {
                    text.push(cell);
                    if count % SIDE == 0 {
                        text.push('\n');
                    }
                }
            }
        }
        text
    }

    fn validate(&self, input: &mut Strict) -> Result<Vec<Case>, InputError> {
        let [count] = input.numbers([("the number of words", 1..=MOST)])?;
        let words = input.words(count, "a word of letters a to z", 1..=LONGEST, |c| c.is_ascii_lowercase())?;
        let [count] = input.numbers([("the number of boards", 1..=MOST)])?;
        let mut boards = Vec::new();
        while boards.len() < count {
            if !boards.is_empty() {
                input.blank();
            }
            let rows = (0..SIDE)
                .map(|_| input.word("a row of `r`, `b`, `n` and `x`", SIDE..=SIDE, |c| "rbnxRBNX".contains(c)))
                .collect::<Result<Vec<_>, _>>()?;
            let board: String = rows.iter().map(|row| row.text).collect();
            for (symbol, name, wanted) in COLOURS {
                let cells = board.chars().filter(|cell| cell.eq_ignore_ascii_case(&symbol)).count();
                if cells != wanted {
                    return Err(rows[0].error(rows[0].text, format_args!("a board with {cells} {name} cells"), wanted));
                }
                if symbol != 'n' && !board.contains(symbol) {
                    return Err(rows[0].error(
                        rows[0].text,
                        format_args!("a board with no covered `{symbol}`"),
                        "a game that is not over",
                    ));
                }
            }
            boards.push(board);
        }
        input.end()?;
        Ok(vec![vec![words, boards]])
    }

    fn is_grid(&self) -> bool {
        false
    }

    fn simpler(&self, list: usize, cell: char) -> String {
        let is_covered_cell = list == BOARDS && cell.is_ascii_lowercase();
        if is_covered_cell { cell.to_ascii_uppercase().into() } else { String::new() }
    }

    fn answer(&self, input: &Text, out: &mut Vec<u8>) -> Result<(), InputError> {
        let (words, boards) = read_all(input)?;
        for clue in solve(&words, &boards) {
            Self::write_answer(out, clue).expect(IN_MEMORY);
        }
        Ok(())
    }

    fn check(&self, input: &Text, output: &mut Output) -> Result<(), Stop> {
        const FORM: &str = "a word and 1 to 9 guesses, or `IMPOSSIBLE`";
        let (words, boards) = read_all(input)?;
        let listed: FxHashSet<String> = words.list.iter().map(|word| word.to_ascii_lowercase()).collect();
        for (board, clue) in boards.iter().zip(solve(&words, &boards)) {
            output.case += 1;
            let line = output.line(FORM)?;
            let flaw = match line.tokens().collect::<Vec<_>>()[..] {
                ["IMPOSSIBLE"] => clue.map(|_| ""),
                [word, guesses] if matches!(guesses.as_bytes(), [b'1'..=b'9']) => {
                    match board.walk(word, guesses.as_bytes()[0] - b'0').end {
                        _ if !listed.contains(&word.to_ascii_lowercase()) => Some(", whose word is not listed"),
                        End::Won => None,
                        End::WrongCell => Some(", which reveals a cell that is not red"),
                        End::OutOfGuesses => Some(", which runs out of guesses"),
                        End::WordEnded => Some(", which leaves a red cell covered"),
                    }
                }
                _ => return Err(Stop::Malformed(line.unexpected(line.trimmed(), FORM))),
            };
            if let Some(flaw) = flaw {
                let expected =
                    clue.map_or("`IMPOSSIBLE`".to_owned(), |clue| format!("a winning clue such as `{clue}`"));
                return Err(Stop::Wrong(line.error(
                    line.trimmed(),
                    crate::text::quoted(line.trimmed()) + flaw,
                    expected,
                )));
            }
        }
        Ok(())
    }

    fn explain(&self, input: &Text, case: usize) -> Option<String> {
        let (words, boards) = read_all(input).ok()?;
        Some(explain(&words, boards.get(case - 1..case)?).first()?.to_string())
    }
}
