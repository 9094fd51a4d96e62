//! The contest question: list the layouts that fit, unless there are too many to tell apart, then play them out.

mod cells;
mod cover;
mod evidence;
mod fleets;
mod format;
mod generate;
mod judge;
mod layouts;
mod options;
#[cfg(test)]
mod tests;

use cells::Cells;
pub use evidence::{Evidence, Shot, explain};
use fearless_simd::Level;
pub use format::read;
pub(crate) use judge::Judge;
use serde::Serialize;

use crate::search::{self, Game, Outcome};
use crate::text::Place;
use crate::{Budget, Exhausted};

const FLEET_CELLS: usize = 28;
/// The work allowed for listing one board's layouts at the default effort: a few seconds.
const USUAL_WORK: u64 = 2_000_000_000;
/// Keeps the layouts of a game with many misses within about 100 MB.
const MOST_LAYOUTS: usize = 1 << 20;

/// A board of at most 16×16 cells, each a hit, a miss or not yet shot.
#[derive(Clone, Debug)]
pub struct Board {
    hits: Cells,
    unshot: Cells,
    /// Width and height.
    size: (usize, usize),
    place: Place,
}

impl Board {
    /// Where the board's size line is.
    pub fn place(&self) -> &Place {
        &self.place
    }
}

/// The answer for one board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Answer {
    /// Whether a player can be sure to uncover every ship cell within the misses allowed.
    pub winnable: bool,
    /// Whether the fleet fits the board at all. If not, the board is not winnable.
    pub fleet_fits: bool,
}

/// Decides whether a player can be sure to uncover all 28 ship cells with at most `misses` more misses.
///
/// # Errors
/// If the budget ends first, or more than a million layouts would have to be compared. That takes a large `misses`.
pub fn solve(board: &Board, misses: u8, budget: &Budget) -> Result<Answer, Exhausted> {
    let Some(hidden) = FLEET_CELLS.checked_sub(board.hits.count()) else {
        return Ok(Answer { winnable: false, fleet_fits: false });
    };
    let mut meter = budget.meter(USUAL_WORK);
    if board.unshot.count() <= hidden + usize::from(misses) {
        // Shooting every cell is good enough.
        let fleet_fits = !layouts::find(Level::new(), board, 1, &mut meter)?.is_empty();
        return Ok(Answer { winnable: fleet_fits, fleet_fits });
    }

    let most = most_distinguishable(hidden, misses);
    let layouts = layouts::find(Level::new(), board, most.min(MOST_LAYOUTS) + 1, &mut meter)?;
    let winnable = match layouts.len() {
        count if count == 0 || count > most => false,
        count if count > MOST_LAYOUTS => return Err(Exhausted),
        count if count <= usize::from(misses) + 1 => true,
        _ => search::win_all(&Shots::new(&layouts), misses.saturating_add(1), budget).map_err(|_| Exhausted)?.is_some(),
    };
    Ok(Answer { winnable, fleet_fits: !layouts.is_empty() })
}

/// Each layout ends the game with its own sequence of `hidden` hits and up to `misses` misses. There are
/// C(hidden + misses, misses) such sequences, which for one miss is 29 less the hits already made.
fn most_distinguishable(hidden: usize, misses: u8) -> usize {
    let choose = (1..=usize::from(misses)).try_fold(1usize, |ways, k| Some(ways.checked_mul(hidden + k)? / k));
    choose.unwrap_or(usize::MAX)
}

/// Telling layouts apart, as a miss-budget game.
struct Shots<'a> {
    layouts: &'a [Cells],
    /// The cells that some layouts cover and others do not.
    cells: Vec<(usize, usize)>,
}

impl<'a> Shots<'a> {
    fn new(layouts: &'a [Cells]) -> Self {
        let differing = layouts.iter().fold(Cells::NONE, |cells, &layout| cells | (layout ^ layouts[0]));
        Self { layouts, cells: differing.iter().collect() }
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
