//! The last resort: suppose that a cell holds the wrong thing, and follow the rules until that fails.

use super::board::Board;
use super::cells::{Cells, Placement};
use super::rules::{Focus, Level};
use super::view::{Sheet, View};
use crate::Exhausted;
use crate::budget::Meter;
use crate::ships::Cell;

/// What a proof goes through the places of, where rules alone lead to no fault.
#[derive(Clone, Copy, Debug)]
pub(super) enum Split {
    /// One of the ships of the kind with this index.
    Kind(usize),
    /// The ship on this cell.
    Over(Cell),
}

/// Why a board has no solution: after some rules it has a fault, or else has one in each of some cases.
#[derive(Clone, Debug)]
pub(super) struct Proof {
    pub foci: Vec<Focus>,
    pub cases: Option<(Split, Vec<(Placement, Proof)>)>,
}

impl Proof {
    fn length(&self) -> usize {
        let cases = self.cases.iter().flat_map(|(_, cases)| cases);
        1 + self.foci.len() + cases.map(|(_, proof)| proof.length()).sum::<usize>()
    }
}

/// A cell, whether it is a ship's, and why the opposite fails.
pub(super) struct Trial {
    pub cell: Cell,
    pub is_ship: bool,
    pub proof: Proof,
}

pub(super) fn supposing(mut board: Board, cell: Cell, is_ship: bool) -> Board {
    board.mark_cell(cell, is_ship);
    board
}

pub(super) fn with_ship(mut board: Board, ship: Placement) -> Board {
    board.lay(ship);
    board
}

impl View<'_> {
    pub fn cases(&self, split: Split) -> Vec<Placement> {
        match split {
            Split::Kind(kind) => self.places()[kind].clone(),
            Split::Over(cell) => self.places_over(cell),
        }
    }

    fn may_split(&self, split: Split) -> bool {
        match split {
            Split::Kind(kind) => self.runs().left[kind] > 0,
            Split::Over(cell) => self.runs().loose.has(cell),
        }
    }

    fn fewest_cases(&self) -> Option<Split> {
        let splits = (0..self.places().len()).map(Split::Kind).chain(self.runs().loose.iter().map(Split::Over));
        splits.filter(|&split| self.may_split(split)).min_by_key(|&split| self.cases(split).len())
    }
}

impl Sheet<'_> {
    /// The shortest failure of all. `solution` is the only one, so the opposite of each of its cells fails.
    ///
    /// Cases are gone through only if no failure needs none, and then as few as will do.
    pub fn shortest_trial(&self, board: Board, solution: &Cells, meter: &mut Meter) -> Result<Trial, Exhausted> {
        let mut most_cases = 0;
        loop {
            let mut shortest: Option<Trial> = None;
            for cell in board.unknown.iter() {
                let is_ship = solution.has(cell);
                let wrong = supposing(board, cell, !is_ship);
                let Some(mut proof) = self.refute(wrong, &mut most_cases.clone(), meter)? else { continue };
                self.shorten(wrong, &mut proof, meter)?;
                if shortest.as_ref().is_none_or(|trial| proof.length() < trial.proof.length()) {
                    shortest = Some(Trial { cell, is_ship, proof });
                }
            }
            match shortest {
                Some(trial) => return Ok(trial),
                None => most_cases = 2 * most_cases + 2,
            }
        }
    }

    /// `None` if it would take more than `cases_left`.
    fn refute(&self, board: Board, cases_left: &mut usize, meter: &mut Meter) -> Result<Option<Proof>, Exhausted> {
        let trail = self.follow(board, Level::Hard, meter)?;
        if trail.fault.is_some() {
            return Ok(Some(Proof { foci: trail.foci, cases: None }));
        }
        let view = View::new(self, trail.board);
        let Some(split) = (*cases_left > 0).then(|| view.fewest_cases()).flatten() else { return Ok(None) };
        let ships = view.cases(split);
        let Some(left) = cases_left.checked_sub(ships.len()) else { return Ok(None) };
        *cases_left = left;
        let mut cases = Vec::new();
        for ship in ships {
            let Some(proof) = self.refute(with_ship(trail.board, ship), cases_left, meter)? else { return Ok(None) };
            cases.push((ship, proof));
        }
        Ok(Some(Proof { foci: trail.foci, cases: Some((split, cases)) }))
    }

    /// Drops each step that the proof holds without, from the last.
    fn shorten(&self, board: Board, proof: &mut Proof, meter: &mut Meter) -> Result<(), Exhausted> {
        for index in (0..proof.foci.len()).rev() {
            meter.spend(self.glance() * proof.length() / 4)?;
            let focus = proof.foci.remove(index);
            if !self.holds(board, proof) {
                proof.foci.insert(index, focus);
            }
        }
        let board = self.replay(board, &proof.foci);
        for (ship, case) in proof.cases.iter_mut().flat_map(|(_, cases)| cases) {
            self.shorten(with_ship(board, *ship), case, meter)?;
        }
        Ok(())
    }

    fn replay(&self, board: Board, foci: &[Focus]) -> Board {
        foci.iter().fold(board, |board, &focus| View::new(self, board).after(focus).unwrap_or(board))
    }

    fn holds(&self, board: Board, proof: &Proof) -> bool {
        let view = View::new(self, self.replay(board, &proof.foci));
        let Some((split, cases)) = &proof.cases else { return view.fault().is_some() };
        view.may_split(*split)
            && view.cases(*split).iter().eq(cases.iter().map(|(ship, _)| ship))
            && cases.iter().all(|(ship, case)| self.holds(with_ship(view.board, *ship), case))
    }
}
