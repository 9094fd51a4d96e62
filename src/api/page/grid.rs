//! A board of cells, with the names that the page gives them.

use serde::Serialize;

use crate::ships::{Cell, Mark, Position};

#[derive(Default, Serialize)]
pub(super) struct Grid {
    /// Rows of marks. There are none if the rules cannot be read.
    marks: Vec<String>,
    /// Each cell's name, by row and column.
    names: Vec<Vec<String>>,
    row_labels: Vec<String>,
    column_labels: Vec<String>,
}

impl Grid {
    pub fn new(size: (usize, usize), mark: impl Fn(Cell) -> char) -> Self {
        let names: Vec<Vec<String>> = rows(size, |cell| cell.to_string());
        Self {
            marks: rows(size, mark),
            row_labels: names.iter().map(|row| row[0].replace(char::is_alphabetic, "")).collect(),
            column_labels: names[0].iter().map(|name| name.replace(char::is_numeric, "")).collect(),
            names,
        }
    }

    pub fn of_shots(position: &Position) -> Self {
        Self::new(position.size(), |cell| match position.mark(cell) {
            Some(Mark::Miss) => 'o',
            Some(Mark::Hit) => 'x',
            Some(Mark::Sunk) => '#',
            _ => '.',
        })
    }
}

pub(super) fn rows<R: FromIterator<T>, T>((width, height): (usize, usize), of_cell: impl Fn(Cell) -> T) -> Vec<R> {
    (0..height).map(|row| (0..width).map(|col| of_cell(Cell { row, col })).collect()).collect()
}
