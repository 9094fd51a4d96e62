//! The game of telling layouts apart.

use super::cells::Cells;
use crate::search::{self, Game, Outcome, Strategy};
use crate::{Budget, Exhausted};

/// Telling layouts apart, as a miss-budget game.
pub(super) struct Shots<'a> {
    layouts: &'a [Cells],
    /// The cells that some layouts cover and others do not.
    pub cells: Vec<(usize, usize)>,
}

impl<'a> Shots<'a> {
    pub fn new(layouts: &'a [Cells]) -> Self {
        let differing = layouts.iter().fold(Cells::NONE, |cells, &layout| cells | (layout ^ layouts[0]));
        Self { layouts, cells: differing.iter().collect() }
    }

    /// A strategy that tells every layout apart with at most this many misses, if there is one.
    pub fn win_all(&self, misses: u8, budget: &Budget) -> Result<Option<Strategy>, Exhausted> {
        let lives = misses.saturating_add(1);
        search::win_all(self, lives, budget).map_err(|_| Exhausted)
    }
}

impl Game for Shots<'_> {
    fn candidates(&self) -> usize {
        self.layouts.len()
    }

    fn probes(&self) -> usize {
        self.cells.len()
    }

    /// Every layout has as many cells, so none lies within another.
    fn hits_identify(&self) -> bool {
        true
    }

    fn outcome(&self, layout: usize, shot: usize) -> Outcome {
        if self.layouts[layout].contains(self.cells[shot]) { Outcome::Hit(0) } else { Outcome::Miss }
    }
}
