//! Ships as a contest: its promises and its checker.

use std::io::{self, Write};

use rand_chacha::ChaCha8Rng;

use super::cells::SIDE;
use super::{Answer, Board, explain, extremes, generate, read, solve};
use crate::Budget;
use crate::contest::{Case, Extremes, IN_MEMORY, Kind, Output, Puzzle, Size, Stop, Strict};
use crate::text::{InputError, Text};

/// The misses that the contest allows.
const MISSES: u8 = 1;

pub(crate) struct Judge {
    /// Whether a size is written as `h w`.
    pub is_height_first: bool,
}

fn solved(board: &Board) -> Answer {
    solve(board, MISSES, &Budget::effort(f64::INFINITY)).expect("one miss needs at most 30 layouts")
}

fn verdict(answer: &Answer) -> &'static str {
    if answer.winnable { "yes." } else { "no." }
}

impl Judge {
    /// From the width and the height to their order in the input, or back.
    fn ordered<T>(&self, [width, height]: [T; 2]) -> [T; 2] {
        if self.is_height_first { [height, width] } else { [width, height] }
    }

    /// Writes the answer to a game, counted from 1. A blank line stands between games.
    pub(crate) fn write_answer(out: &mut impl Write, case: usize, answer: &Answer) -> io::Result<()> {
        let gap = if case == 1 { "" } else { "\n" };
        writeln!(out, "{gap}Game #{case}\n{}", verdict(answer))
    }
}

impl Puzzle for Judge {
    fn kinds(&self) -> &'static [Kind] {
        generate::KINDS
    }

    fn generate(&self, kind: &str, size: Size, rng: &mut ChaCha8Rng) -> Vec<Case> {
        (0..size.pick(1..=4, 40, rng))
            .map(|game| vec![generate::board(if kind == "early" && game % 2 == 1 { "late" } else { kind }, size, rng)])
            .collect()
    }

    fn extremes(&self) -> Extremes {
        extremes::EXTREMES
    }

    fn write(&self, cases: &[Case]) -> String {
        let game = |case: &Case| {
            let [first, second] = self.ordered([case[0].first().map_or(0, String::len), case[0].len()]);
            format!("{first} {second}\n{}\n\n", case[0].join("\n"))
        };
        cases.iter().map(game).collect::<String>() + "0 0\n"
    }

    fn validate(&self, input: &mut Strict) -> Result<Vec<Case>, InputError> {
        let mut cases = Vec::new();
        loop {
            let [width, height] =
                self.ordered(input.numbers(self.ordered([("the width", 2..=SIDE), ("the height", 2..=SIDE)]))?);
            cases.push(vec![input.words(height, "a row of `x`, `o` and `.`", width..=width, |c| "xo.".contains(c))?]);
            let has_gap = input.blank();
            if input.closes() {
                break;
            }
            if !has_gap {
                return Err(input.error("no blank line", "one before the next game, or `0 0`"));
            }
        }
        input.end()?;
        match read(input.text).flatten().find(|board| !solved(board).fleet_fits) {
            Some(board) => {
                Err(InputError::new(board.place, "a board that no fleet fits", "one that hides the seven ships"))
            }
            None => Ok(cases),
        }
    }

    fn is_grid(&self) -> bool {
        true
    }

    fn simpler(&self, _: usize, cell: char) -> String {
        if cell == '.' { "ox" } else { "" }.to_owned()
    }

    fn answer(&self, input: &Text, out: &mut Vec<u8>) -> Result<(), InputError> {
        for (case, board) in (1..).zip(read(input)) {
            Self::write_answer(out, case, &solved(&board?)).expect(IN_MEMORY);
        }
        Ok(())
    }

    fn check(&self, input: &Text, output: &mut Output) -> Result<(), Stop> {
        for board in read(input).collect::<Result<Vec<_>, _>>()? {
            output.case += 1;
            let (heading, rest) = output.headed(&format!("Game #{}", output.case))?;
            if let Some(extra) = rest.first() {
                return Err(Stop::Malformed(heading.unexpected(extra, "the answer on a line of its own")));
            }
            let line = output.line("`yes.` or `no.`")?;
            let expected = verdict(&solved(&board));
            match line.trimmed() {
                said if said == expected => {}
                said @ ("yes." | "no.") => {
                    return Err(Stop::Wrong(line.unexpected(said, format_args!("`{expected}`"))));
                }
                said => return Err(Stop::Malformed(line.unexpected(said, "`yes.` or `no.`"))),
            }
        }
        Ok(())
    }

    fn explain(&self, input: &Text, case: usize) -> Option<String> {
        let board = read(input).nth(case - 1)?.ok()?;
        Some(explain(&board, MISSES, &Budget::default()).ok()?.to_string())
    }
}
