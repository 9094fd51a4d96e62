//! A solitaire puzzle, with the player's marks.

use serde::Serialize;

use super::grid::Grid;
use super::view::show;
use crate::api::exchange::Exchange;
use crate::api::ships::Solitaire;
use crate::api::{Error, ErrorKind};
use crate::ships::Cell;
use crate::ships::solitaire::{self, Hint, Mark, Verdict};

#[derive(Default, Serialize)]
struct Sheet {
    /// The given cells, and the player's marks elsewhere.
    #[serde(flatten)]
    grid: Grid,
    /// In reading order.
    is_given: Vec<bool>,
    rows: Vec<Count>,
    columns: Vec<Count>,
    fleet: Vec<usize>,
    /// Of the puzzle without the marks.
    verdict: Option<Verdict>,
    /// Water need not be marked for that.
    is_solved: bool,
    hint: Option<Hint>,
}

#[derive(Serialize)]
struct Count {
    given: Option<u8>,
    marked: usize,
}

#[derive(Clone, clap::Args)]
struct Marked {
    /// `.`, `o` or `x` for each cell, in reading order.
    #[arg(long, default_value = "")]
    marks: String,
}

/// The input is one puzzle.
pub(in crate::api) fn sheet(exchange: &mut Exchange) -> Result<(), Error> {
    show(exchange, |exchange, sheet: &mut Sheet| {
        let Solitaire { hint: wants_hint, budget, .. } = exchange.call.take_request()?;
        let Marked { marks } = exchange.call.take()?;
        let input = exchange.input()?;
        let puzzles: Vec<_> = solitaire::read(&input).take(2).collect::<Result<_, _>>()?;
        let [(_, given)] = &puzzles[..] else {
            return Err(Error::new(ErrorKind::Input, "found several puzzles, expected one"));
        };
        let (width, height) = given.grid().size();
        let with_marks = |unmarked: Mark| {
            given.showing(given.grid().filled(|cell| match marks.as_bytes().get(cell.row * width + cell.col) {
                Some(b'o') => Mark::Water,
                Some(b'x') => Mark::Ship,
                _ => unmarked,
            }))
        };
        let (puzzle, flooded) = (with_marks(Mark::Unknown), with_marks(Mark::Water));
        let gave_up = |end| Error::new(ErrorKind::Exhausted, end);
        let finished = solitaire::solve(&flooded, &budget).map_err(gave_up)?.grid;
        let shown: Vec<&[Mark]> = finished.as_ref().unwrap_or(puzzle.grid()).rows().collect();
        let count = |is_in_line: &dyn Fn(Cell) -> bool, given| Count {
            given,
            marked: puzzle.grid().cells().filter(|&(cell, mark)| is_in_line(cell) && mark.is_ship()).count(),
        };
        *sheet = Sheet {
            grid: Grid::new((width, height), |cell| shown[cell.row][cell.col].symbol()),
            is_given: given.grid().cells().map(|(_, mark)| mark != Mark::Unknown).collect(),
            rows: (0..).zip(given.row_counts()).map(|(row, given)| count(&|cell| cell.row == row, given)).collect(),
            columns: (0..)
                .zip(given.column_counts())
                .map(|(col, given)| count(&|cell| cell.col == col, given))
                .collect(),
            fleet: given.fleet(),
            verdict: Some(solitaire::solve(given, &budget).map_err(gave_up)?.verdict),
            is_solved: finished.is_some(),
            hint: wants_hint
                .then(|| solitaire::hint(&puzzle, Some(given.grid()), &budget))
                .transpose()
                .map_err(gave_up)?,
        };
        Ok(())
    })
}
