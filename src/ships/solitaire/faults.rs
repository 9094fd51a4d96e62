//! How a person sees that a board can have no solution.

use super::cells::{Line, Placement, corners};
use super::view::View;
use crate::ships::Cell;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fault {
    TooManyCells(Line),
    TooFewCells(Line),
    Touching(Cell, Cell),
    /// A given shape's neighbours are not what it says.
    Misshapen(Cell),
    /// A whole ship that the fleet does not have, or has no more of.
    SurplusShip(Placement),
    TooLong(Placement),
    /// The ships of the kind with this index have too few places.
    NoPlace(usize),
    /// No ship fits on this ship cell.
    Stranded(Cell),
}

impl View<'_> {
    /// One that is seen at a glance.
    pub fn plain_fault(&self) -> Option<Fault> {
        let ships = &self.board.ships;
        let miscounted = |&line: &Line| match self.margin(line)? {
            (..0, _) => Some(Fault::TooManyCells(line)),
            (_, ..0) => Some(Fault::TooFewCells(line)),
            _ => None,
        };
        let touching = |row: Line| {
            let cell = row.cells(ships.of(row) & (ships.beside(row) << 1 | ships.beside(row) >> 1)).next()?;
            Some(Fault::Touching(cell, corners(cell).find(|&corner| ships.has(corner))?))
        };
        let misshapen = |&(cell, mark): &(Cell, _)| {
            let (line, part, water) = self.shape_of(cell, mark)?;
            let missing = part & !ships.of(line) & !self.board.unknown.of(line);
            (missing | ships.of(line) & water | ships.beside(line) & part != 0).then_some(Fault::Misshapen(cell))
        };
        (self.sheet.lines.iter().find_map(miscounted))
            .or_else(|| self.rows().find_map(touching))
            .or_else(|| self.sheet.shapes.iter().find_map(misshapen))
    }

    /// One that takes looking at the fleet.
    pub fn fleet_fault(&self) -> Option<Fault> {
        let runs = self.runs();
        let longest = self.lengths_left().next().unwrap_or(0);
        (runs.surplus.map(Fault::SurplusShip))
            .or_else(|| runs.open.iter().copied().find(|run| run.length > longest).map(Fault::TooLong))
            .or_else(|| {
                self.places().iter().zip(&runs.left).position(|(places, &left)| places.len() < left).map(Fault::NoPlace)
            })
            .or_else(|| {
                let reached = self.reached();
                runs.loose.iter().find(|&cell| !reached.has(cell)).map(Fault::Stranded)
            })
    }

    pub fn fault(&self) -> Option<Fault> {
        self.plain_fault().or_else(|| self.fleet_fault())
    }
}
