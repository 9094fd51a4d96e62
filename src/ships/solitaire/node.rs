//! One node of the search, and the constraint propagation that shrinks it.

use super::Puzzle;
use super::board::Board;
use super::cells::{Axis, ByLine, Cells, Line, Placement, covered, runs, starts_over};
use super::fillings::narrow;
use crate::bits::members;

/// What a line with no count lacks, and can spare.
pub(super) const ANY: i32 = i32::MAX;
/// With more ship cells than this, the costlier checks pay for themselves.
const SMALL_FLEET: usize = 24;

/// The ships of one length that are still to be laid.
#[derive(Clone, Copy)]
pub(super) struct Wanted {
    pub length: usize,
    pub copies: usize,
    /// Of the placements that are not ruled out.
    pub starts: ByLine<u32>,
}

impl Wanted {
    pub fn placements(&self, lines: &[Line]) -> impl Iterator<Item = Placement> {
        let length = self.length;
        lines
            .iter()
            .flat_map(move |&line| members(self.starts[line]).map(move |start| Placement { line, start, length }))
    }
}

#[derive(Clone)]
pub(super) struct Node {
    pub board: Board,
    /// The ship cells that no laid ship covers.
    pub loose: Cells,
    /// The longest first.
    pub wanted: Vec<Wanted>,
}

/// How each line stands with its count.
#[derive(Default)]
pub(super) struct Margins {
    /// How many more ship cells it needs.
    pub lacking: ByLine<i32>,
    /// How many more of its unknown cells may turn out to be water.
    pub spare: ByLine<i32>,
}

pub(super) struct DeadEnd;

impl Node {
    pub fn root(puzzle: &Puzzle) -> Self {
        let board = Board::given(puzzle);
        let kinds = puzzle.kinds.iter().zip(puzzle.shapely_starts());
        let wanted = kinds.map(|(kind, starts)| Wanted { length: kind.length, copies: kind.copies, starts }).collect();
        Self { board, loose: board.ships, wanted }
    }

    pub fn with(&self, kind: usize, ship: Placement) -> Self {
        let mut next = self.clone();
        next.board.lay(ship);
        next.loose.remove(ship.line, ship.bits());
        next.wanted[kind].copies -= 1;
        next.wanted.retain(|wanted| wanted.copies > 0);
        next
    }

    pub fn wanted_cells(&self) -> usize {
        self.wanted.iter().map(|wanted| wanted.length * wanted.copies).sum()
    }

    /// How many cells of a line the ships that are still wanted must cover, if it has a count.
    pub fn need(&self, line: Line, margins: &Margins) -> Option<u32> {
        let lacking = margins.lacking[line];
        (lacking != ANY).then(|| lacking as u32 + self.loose.of(line).count_ones())
    }

    /// Draws every conclusion that is cheap to draw, and leaves the result's `margins`.
    pub fn propagate(&mut self, puzzle: &Puzzle, lines: &[Line], margins: &mut Margins) -> Result<(), DeadEnd> {
        loop {
            while self.fill_lines(puzzle, lines, margins)? {}
            let reached = self.strike_out(lines, margins)?;
            if self.flood(puzzle, &reached)? {
                continue;
            }
            if puzzle.ship_cells() <= SMALL_FLEET {
                return Ok(());
            }
            self.check_room(lines, margins)?;
            if !self.add_up(lines, margins, &reached)? {
                return Ok(());
            }
        }
    }

    /// Marks ship cells, and the water at their corners.
    fn mark_loose(&mut self, line: Line, bits: u32) {
        self.board.mark(line, bits, true);
        self.loose.add(line, bits);
        line.neighbours().into_iter().for_each(|beside| self.board.mark(beside, bits << 1 | bits >> 1, false));
    }

    /// Fills each line whose count leaves no choice, and returns whether there was one.
    fn fill_lines(&mut self, puzzle: &Puzzle, lines: &[Line], margins: &mut Margins) -> Result<bool, DeadEnd> {
        let mut has_changed = false;
        for &line in lines {
            let Some(count) = puzzle.counts[line] else {
                (margins.lacking[line], margins.spare[line]) = (ANY, ANY);
                continue;
            };
            let unknown = self.board.unknown.of(line);
            let lacking = self.board.lacking(line, count);
            let spare = unknown.count_ones() as i32 - lacking;
            if lacking < 0 || spare < 0 {
                return Err(DeadEnd);
            }
            (margins.lacking[line], margins.spare[line]) = (lacking, spare);
            if unknown != 0 && (lacking == 0 || spare == 0) {
                has_changed = true;
                if spare == 0 { self.mark_loose(line, unknown) } else { self.board.mark(line, unknown, false) }
            }
        }
        Ok(has_changed)
    }

    /// Strikes out the placements that no longer fit, and returns the cells that those along each line still reach.
    fn strike_out(&mut self, lines: &[Line], margins: &Margins) -> Result<ByLine<u32>, DeadEnd> {
        let Self { board, loose, wanted } = self;
        let mut reached = ByLine::<u32>::default();
        for wanted in wanted {
            let (length, mut places) = (wanted.length, 0);
            for &line in lines {
                let starts = &mut wanted.starts[line];
                if *starts == 0 {
                    continue;
                }
                let usable = board.unknown.of(line) | loose.of(line);
                *starts = board.fitting(line, *starts, length, usable, margins.lacking[line]);
                // The water around a ship must leave the lines beside it enough cells.
                for beside in line.neighbours() {
                    let (unknown, spare) = (board.unknown.of(beside), margins.spare[beside]);
                    if unknown != 0 && spare < length as i32 + 2 {
                        for start in members(*starts) {
                            let flooded = (Placement { line, start, length }.reach() & unknown).count_ones();
                            *starts &= !(u32::from(flooded as i32 > spare) << start);
                        }
                    }
                }
                places += starts.count_ones() as usize;
                reached[line] |= covered(*starts, length);
            }
            if places < wanted.copies {
                return Err(DeadEnd);
            }
        }
        Ok(reached)
    }

    /// Makes water of the cells that no placement reaches, and returns whether there was one.
    fn flood(&mut self, puzzle: &Puzzle, reached: &ByLine<u32>) -> Result<bool, DeadEnd> {
        let mut has_changed = false;
        for row in puzzle.lines_along(Axis::Across) {
            let open = (self.board.unknown.of(row) | self.loose.of(row)) & !reached[row];
            let is_reached = |&index: &usize| reached[Line { axis: Axis::Down, index }] >> row.index & 1 == 1;
            let dry = members(open).filter(is_reached).fold(open, |dry, col| dry ^ 1 << col);
            if dry & self.loose.of(row) != 0 {
                return Err(DeadEnd);
            }
            self.board.mark(row, dry, false);
            has_changed |= dry != 0;
        }
        Ok(has_changed)
    }

    /// For each length, the lines must have room for all the ships that are at least so long.
    fn check_room(&self, lines: &[Line], margins: &Margins) -> Result<(), DeadEnd> {
        let (mut ships, mut cells) = (0, 0);
        let mut reached = ByLine::<u32>::default();
        for &Wanted { length, copies, ref starts } in self.wanted.iter().filter(|wanted| wanted.length > 1) {
            ships += copies;
            cells += copies * length;
            let (mut ship_room, mut cell_room) = (0, 0);
            for &line in lines {
                reached[line] |= covered(starts[line], length);
                let need = self.need(line, margins).unwrap_or(u32::MAX).min(reached[line].count_ones()) as usize;
                let mut starts = runs(reached[line], length);
                let mut fitting = 0;
                while starts != 0 && (fitting + 1) * length <= need {
                    fitting += 1;
                    starts &= (u64::MAX << (starts.trailing_zeros() as usize + length + 1)) as u32;
                }
                ship_room += fitting;
                cell_room += need.min(fitting * self.wanted[0].length);
            }
            if ship_room < ships || cell_room < cells {
                return Err(DeadEnd);
            }
        }
        Ok(())
    }

    /// Keeps only what is part of some way to fill each crowded line, and returns whether anything changed.
    fn add_up(&mut self, lines: &[Line], margins: &Margins, reached: &ByLine<u32>) -> Result<bool, DeadEnd> {
        let mut has_changed = false;
        for &line in lines {
            let (lacking, spare) = (margins.lacking[line], margins.spare[line]);
            let Some(need) = self.need(line, margins).filter(|_| lacking > 0 && 2 * spare <= 3 * lacking) else {
                continue;
            };
            let (loose, unknown) = (self.loose.of(line), self.board.unknown.of(line));
            let crossing = |at: usize| Line { axis: line.axis.other(), index: at };
            let alone = members((loose | unknown) & !(loose << 1) & !(loose >> 1));
            let crossed = alone.fold(0, |crossed, at| crossed | (reached[crossing(at)] >> line.index & 1) << at);
            let mut pieces: Vec<(usize, u32)> =
                self.wanted.iter().map(|wanted| (wanted.length, wanted.starts[line])).collect();
            pieces.push((1, crossed));

            let may_be_water = narrow(&mut pieces, loose, loose | unknown, need).ok_or(DeadEnd)?;
            let uncrossed = crossed & !pieces[self.wanted.len()].1;
            for (wanted, &(_, starts)) in self.wanted.iter_mut().zip(&pieces) {
                has_changed |= wanted.starts[line] != starts || uncrossed != 0;
                wanted.starts[line] = starts;
                members(uncrossed)
                    .for_each(|at| wanted.starts[crossing(at)] &= !starts_over(line.index, wanted.length));
            }
            if unknown & !may_be_water != 0 {
                // That outdates the margins.
                self.mark_loose(line, unknown & !may_be_water);
                return Ok(true);
            }
        }
        Ok(has_changed)
    }
}
