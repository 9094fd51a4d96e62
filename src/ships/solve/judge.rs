//! Ships as a contest: its generator, its promises and its checker.

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::{Answer, Board, explain, read, solve};
use crate::Budget;
use crate::judge::{Case, Output, Puzzle, Size, Stop, Strict};
use crate::ships::shape::Shape;
use crate::text::{InputError, Text};

pub(crate) struct Judge;

fn solved(board: &Board) -> Answer {
    solve(board, 1, &Budget::effort(f64::INFINITY)).expect("one miss needs at most 30 layouts")
}

fn verdict(board: &Board) -> &'static str {
    if solved(board).winnable { "yes." } else { "no." }
}

impl Puzzle for Judge {
    fn kinds(&self) -> &'static [(&'static str, &'static str)] {
        &[
            ("late", "a few ship cells hidden, among a few unshot neighbours"),
            ("packed", "ships that touch, so that many tilings give one layout"),
            ("narrow", "boards much wider than high, or the reverse"),
            ("early", "many cells hidden in open water, where listing every layout is too slow"),
        ]
    }

    fn generate(&self, kind: &str, size: Size, rng: &mut ChaCha8Rng) -> Vec<Case> {
        (0..size.pick(1..=4, 40, rng))
            .map(|game| vec![board(if kind == "early" && game % 2 == 1 { "late" } else { kind }, size, rng)])
            .collect()
    }

    fn write(&self, cases: &[Case]) -> String {
        let game = |case: &Case| {
            format!("{} {}\n{}\n\n", case[0].first().map_or(0, String::len), case[0].len(), case[0].join("\n"))
        };
        cases.iter().map(game).collect::<String>() + "0 0\n"
    }

    fn validate(&self, input: &mut Strict) -> Result<Vec<Case>, InputError> {
        let mut cases = Vec::new();
        loop {
            let [width, height] = input.numbers([("the width", 2..=16), ("the height", 2..=16)])?;
            let row =
                |_| Ok(input.word("a row of `x`, `o` and `.`", width..=width, |c| "xo.".contains(c))?.text.to_owned());
            cases.push(vec![(0..height).map(row).collect::<Result<_, InputError>>()?]);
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

    fn answer(&self, input: &Text) -> Result<String, InputError> {
        let games = (1..).zip(read(input)).map(|(game, board)| Ok(format!("Game #{game}\n{}\n", verdict(&board?))));
        Ok(games.collect::<Result<Vec<_>, InputError>>()?.join("\n"))
    }

    fn check(&self, input: &Text, output: &mut Output) -> Result<(), Stop> {
        for board in read(input).collect::<Result<Vec<_>, _>>()? {
            output.case += 1;
            let (heading, rest) = output.headed(&format!("Game #{}", output.case))?;
            rest.first().map_or(Ok(()), |extra| {
                Err(Stop::Malformed(heading.unexpected(extra, "the answer on a line of its own")))
            })?;
            let (line, expected) = (output.line("`yes.` or `no.`")?, verdict(&board));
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
        Some(explain(&read(input).nth(case - 1)?.ok()?, 1, &Budget::default()).ok()?.to_string())
    }
}

fn board(kind: &str, size: Size, rng: &mut ChaCha8Rng) -> Vec<String> {
    let (mut width, mut height) = (size.pick(7..=9, 16, rng), size.pick(7..=9, 16, rng));
    if kind == "narrow" {
        (width, height) =
            *[(16, rng.random_range(3..=4)), (rng.random_range(3..=4), 16)].choose(rng).expect("there are two");
    }
    let (rows, cols) = if kind == "packed" { (6, 7) } else { (height, width) };
    let (top, left) = (rng.random_range(0..=height - rows), rng.random_range(0..=width - cols));
    let mut ships: Vec<(usize, usize)> =
        std::iter::repeat_with(|| fleet(rows, cols, rng)).flatten().next().expect("retrying never ends");
    ships.iter_mut().for_each(|cell| *cell = (top + cell.0, left + cell.1));
    ships.shuffle(rng);

    let is_early = kind == "early";
    let mut grid = vec![vec!['o'; width]; height];
    grid.iter_mut()
        .flatten()
        .filter(|_| is_early)
        .for_each(|cell| *cell = if rng.random_bool(0.8) { '.' } else { 'o' });
    let hidden = rng.random_range(if is_early { 8..=28 } else { 0..=7 });
    for _ in 0..rng.random_range(0..30) {
        let (row, col) = ships[rng.random_range(0..ships.len())];
        grid[(row + rng.random_range(0..3)).clamp(1, height) - 1][(col + rng.random_range(0..3)).clamp(1, width) - 1] =
            '.';
    }
    ships.iter().enumerate().for_each(|(index, &(row, col))| grid[row][col] = if index < hidden { '.' } else { 'x' });
    grid.into_iter().map(String::from_iter).collect()
}

/// The cells of a fleet in an area of this size, unless the first ships leave no room for a later one.
fn fleet(height: usize, width: usize, rng: &mut ChaCha8Rng) -> Option<Vec<(usize, usize)>> {
    let mut taken = Vec::new();
    for rotations in Shape::tetrominoes().map(|shape| shape.rotations()) {
        let ship = (0..100).find_map(|_| {
            let (top, left) = (rng.random_range(0..height), rng.random_range(0..width));
            let cells: Vec<_> =
                rotations.choose(rng)?.cells().iter().map(|(row, col)| (top + row, left + col)).collect();
            cells.iter().all(|cell| cell.0 < height && cell.1 < width && !taken.contains(cell)).then_some(cells)
        });
        taken.extend(ship?);
    }
    Some(taken)
}
