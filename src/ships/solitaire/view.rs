//! What a person can see on a partly solved board: the ships that are found, and where the others still fit.

use std::cell::OnceCell;

use super::board::Board;
use super::cells::{Axis, ByLine, Cells, Line, Placement, widened};
use super::{Mark, Puzzle};
use crate::bits::members;
use crate::ships::Cell;

/// A puzzle, with what never changes while it is solved.
pub(super) struct Sheet<'a> {
    pub puzzle: &'a Puzzle,
    pub lines: Vec<Line>,
    /// The given cells that tell which part of a ship they are.
    pub shapes: Vec<(Cell, Mark)>,
    starts: Vec<ByLine<u32>>,
}

impl<'a> Sheet<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        let shapes = puzzle.grid.cells().filter(|(_, mark)| mark.is_shape()).collect();
        Self { puzzle, lines: puzzle.lines().collect(), shapes, starts: puzzle.shapely_starts() }
    }
}

/// The stretches of ship cells.
pub(super) struct Runs {
    /// Those that could still grow.
    pub open: Vec<Placement>,
    /// The cells of the open ones.
    pub loose: Cells,
    /// For each kind, the ships that are not among the others.
    pub left: Vec<usize>,
    /// A closed one for which the fleet has no ship.
    pub surplus: Option<Placement>,
}

pub(super) struct View<'a> {
    pub sheet: &'a Sheet<'a>,
    pub board: Board,
    runs: OnceCell<Runs>,
    places: OnceCell<Vec<Vec<Placement>>>,
}

impl<'a> View<'a> {
    pub fn new(sheet: &'a Sheet, board: Board) -> Self {
        Self { sheet, board, runs: OnceCell::new(), places: OnceCell::new() }
    }

    /// How many more ship cells a line needs, and how many of its unknown cells may be water.
    pub fn margin(&self, line: Line) -> Option<(i32, i32)> {
        let lacking = self.board.lacking(line, self.sheet.puzzle.counts[line]?);
        Some((lacking, self.board.unknown.of(line).count_ones() as i32 - lacking))
    }

    pub fn runs(&self) -> &Runs {
        self.runs.get_or_init(|| {
            let Board { ships, unknown } = &self.board;
            let kinds = &self.sheet.puzzle.kinds;
            let left = kinds.iter().map(|kind| kind.copies).collect();
            let mut runs = Runs { open: Vec::new(), loose: Cells::default(), left, surplus: None };
            for &line in &self.sheet.lines {
                for start in members(ships.of(line) & !(ships.of(line) << 1)) {
                    let run = Placement { line, start, length: (ships.of(line) >> start).trailing_ones() as usize };
                    let is_alone = run.length == 1;
                    if is_alone && (line.axis == Axis::Down || ships.beside(line) & run.bits() != 0) {
                        continue;
                    }
                    if unknown.of(line) & widened(run.bits()) != 0 || is_alone && unknown.beside(line) & run.bits() != 0
                    {
                        runs.open.push(run);
                        runs.loose.add(line, run.bits());
                        continue;
                    }
                    match kinds.iter().position(|kind| kind.length == run.length).filter(|&kind| runs.left[kind] > 0) {
                        Some(kind) => runs.left[kind] -= 1,
                        None => runs.surplus = runs.surplus.or(Some(run)),
                    }
                }
            }
            runs
        })
    }

    /// The lengths of the ships that are not yet found, the longest first.
    pub fn lengths_left(&self) -> impl Iterator<Item = usize> {
        let kinds = self.sheet.puzzle.kinds.iter().zip(&self.runs().left);
        kinds.flat_map(|(kind, &left)| std::iter::repeat_n(kind.length, left))
    }

    /// For each kind, where a ship that is not yet found fits: off the water, touching no other, agreeing with the given
    /// shapes, and within its own line's count.
    pub fn places(&self) -> &[Vec<Placement>] {
        self.places.get_or_init(|| {
            let Runs { loose, left, .. } = self.runs();
            let mut places = vec![Vec::new(); left.len()];
            for &line in &self.sheet.lines {
                let usable = self.board.unknown.of(line) | loose.of(line);
                let lacking = self.margin(line).map_or(i32::MAX, |(lacking, _)| lacking);
                for kind in (0..left.len()).filter(|&kind| left[kind] > 0 && usable != 0) {
                    let length = self.sheet.puzzle.kinds[kind].length;
                    let starts = self.board.fitting(line, self.sheet.starts[kind][line], length, usable, lacking);
                    places[kind].extend(members(starts).map(|start| Placement { line, start, length }));
                }
            }
            places
        })
    }

    pub fn places_over(&self, cell: Cell) -> Vec<Placement> {
        self.places().iter().flatten().copied().filter(|ship| ship.covers(cell)).collect()
    }

    /// The cells that some ship fits on.
    pub fn reached(&self) -> Cells {
        let mut reached = Cells::default();
        self.places().iter().flatten().for_each(|ship| reached.add(ship.line, ship.bits()));
        reached
    }

    /// The line that a given shape's ship lies along, with the cells there that must be ships and that must be water. A
    /// middle may not yet tell.
    pub fn shape_of(&self, cell: Cell, mark: Mark) -> Option<(Line, u32, u32)> {
        let axis = match mark {
            Mark::Top | Mark::Bottom => Axis::Down,
            Mark::Middle => self.axis_of_middle(cell)?,
            _ => Axis::Across,
        };
        let (line, at) = Line::through(cell, axis);
        let own = 1u32 << at;
        // Before a line's first cell comes bit 31, which is off the board too.
        let (before, after) = (own.rotate_right(1), own << 1);
        Some(match mark {
            Mark::Left | Mark::Top => (line, own | after, before),
            Mark::Right | Mark::Bottom => (line, own | before, after),
            Mark::Middle => (line, before | own | after, 0),
            _ => (line, own, before | after),
        })
    }

    fn axis_of_middle(&self, cell: Cell) -> Option<Axis> {
        Axis::BOTH.into_iter().find_map(|axis| {
            let (line, at) = Line::through(cell, axis);
            let sides = widened(1 << at) ^ 1 << at;
            let (ships, unknown) = (self.board.ships.of(line) & sides, self.board.unknown.of(line) & sides);
            if (ships | unknown).count_ones() < 2 { Some(axis.other()) } else { (ships != 0).then_some(axis) }
        })
    }
}
