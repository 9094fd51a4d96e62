//! Some ships laid so far, and what is to be done next.

use super::pairs::Pairs;
use super::{Problem, lines};
use crate::ships::sea::{Placement, Sea};

#[derive(Clone)]
pub(in crate::ships) struct Laid<'a> {
    pub ships: Vec<&'a Placement>,
    /// For each kind, how many are still to be laid.
    pub left: Vec<u8>,
    /// For each cell, how many of the ships keep others off it. An allowed placement never borders on a required
    /// cell, so a required cell is covered just if it is blocked.
    blocked: Vec<u8>,
}

/// How far the order of laying has come: the hits in turn, and then each kind in open water.
#[derive(Clone, Copy, Default)]
pub(super) struct Cursor {
    /// The required cells before this one are covered.
    hit: usize,
    /// Equal ships are laid in the order of their places, so that each set is met once. So the ships of this kind
    /// that are left keep to the places from `place` on.
    kind: usize,
    place: usize,
}

/// What a walk does next.
pub(super) enum Next<'a, 'p> {
    Finish,
    /// Lays each of these that fits.
    Lay(Choices<'a, 'p>),
    /// Counts the rest by [`lines`].
    Formula,
    /// Counts the rest by [`Pairs`], from this place on.
    Pair([usize; 2], usize),
}

pub(super) struct Choices<'a, 'p> {
    pub placements: &'p [&'a Placement],
    /// Where the first of them leads.
    first: Cursor,
    pub in_open_water: bool,
}

impl Choices<'_, '_> {
    pub fn cursor_after(&self, index: usize) -> Cursor {
        Cursor { place: self.first.place + if self.in_open_water { index } else { 0 }, ..self.first }
    }
}

/// The shortcuts that a walk may take.
#[derive(Clone, Copy)]
pub(super) struct Shortcuts {
    most_in_formula: usize,
    pairs: bool,
}

impl Shortcuts {
    pub const NONE: Self = Self { most_in_formula: 0, pairs: false };

    pub fn of(problem: &Problem) -> Self {
        Self { most_in_formula: lines::most_ships(problem.sea), pairs: Pairs::suits(problem) }
    }
}

impl<'a> Laid<'a> {
    pub fn new(sea: &Sea) -> Self {
        Self { ships: Vec::new(), left: sea.copies(), blocked: vec![0; sea.area()] }
    }

    #[inline]
    pub fn fits(&self, placement: &Placement) -> bool {
        self.left[placement.kind] > 0
            && placement.cells.iter().fold(0, |any, &spot| any | self.blocked[usize::from(spot)]) == 0
    }

    pub fn push(&mut self, placement: &'a Placement) {
        placement.footprint().for_each(|spot| self.blocked[spot] += 1);
        self.left[placement.kind] -= 1;
        self.ships.push(placement);
    }

    pub fn pop(&mut self) -> Option<&'a Placement> {
        let placement = self.ships.pop()?;
        placement.footprint().for_each(|spot| self.blocked[spot] -= 1);
        self.left[placement.kind] += 1;
        Some(placement)
    }

    pub fn is_blocked(&self, spot: u16) -> bool {
        self.blocked[usize::from(spot)] > 0
    }

    pub(super) fn ships_left(&self) -> usize {
        self.left.iter().map(|&left| usize::from(left)).sum()
    }

    /// The kind of each ship that is left.
    pub(super) fn kinds_left(&self) -> impl Iterator<Item = usize> {
        self.left.iter().enumerate().flat_map(|(kind, &left)| std::iter::repeat_n(kind, left.into()))
    }

    pub(super) fn next<'p>(&self, problem: &'p Problem<'a>, cursor: Cursor, shortcuts: Shortcuts) -> Next<'a, 'p> {
        let required = &problem.required;
        if let Some(hit) = (cursor.hit..required.len()).find(|&hit| !self.is_blocked(required[hit].0)) {
            let first = Cursor { hit: hit + 1, ..cursor };
            return Next::Lay(Choices { placements: &required[hit].1, first, in_open_water: false });
        }
        let mut kinds = self.kinds_left();
        let Some(kind) = kinds.next() else { return Next::Finish };
        let place = if kind == cursor.kind { cursor.place } else { 0 };
        let ships = self.ships_left();
        // The formula takes all the open water, so it cannot go on with a kind that is partly laid there.
        if place == 0 && (2..=shortcuts.most_in_formula).contains(&ships) {
            return Next::Formula;
        }
        if let Some(other) = kinds.next().filter(|_| ships == 2 && shortcuts.pairs) {
            return Next::Pair([kind, other], place);
        }
        let first = Cursor { hit: required.len(), kind, place: place + 1 };
        Next::Lay(Choices { placements: &problem.free[kind][place..], first, in_open_water: true })
    }
}
