//! Makes puzzles: hides a fleet, gives cells until the rules of a level solve it, and takes back those that are not needed.

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::board::Board;
use super::cells::{ByLine, Cells};
use super::search::{Order, Search};
use super::solve::USUAL_WORK;
use super::trial::supposing;
use super::view::Sheet;
use super::{Grid, Level, Mark, Puzzle};
use crate::budget::Meter;
use crate::ships::cell::LONGEST_SIDE;
use crate::ships::{Cell, Fleet, Mistake};
use crate::{Budget, Exhausted};

/// One try at hiding a crowded fleet may take this much work, times the number of the try.
const HIDING_WORK: u64 = 1_000_000;

/// Why no puzzle was made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ComposeError {
    /// The size cannot be, or the fleet does not fit it.
    #[error(transparent)]
    Mistake(#[from] Mistake),
    /// A ship is not straight.
    #[error("found a ship that is not straight, expected lengths such as `4,3,2`")]
    BentShip,
    /// The budget ended first. A small board may have no puzzle of the level.
    #[error(transparent)]
    Exhausted(#[from] Exhausted),
}

/// A puzzle that has one solution.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Composed {
    /// What is printed.
    pub puzzle: Puzzle,
    /// Its solution.
    pub solution: Grid,
}

/// The fleet that magazines use on a board of about this size: one longest ship, two of the next length, and so on.
pub fn usual_fleet((width, height): (usize, usize)) -> Fleet {
    /// For each longest ship from 2, the fewest cells that its fleet is given.
    const AREAS: [usize; 5] = [16, 36, 64, 169, 324];
    let longest = (1 + AREAS.iter().filter(|&&area| area <= width * height).count()).min(width.max(height)).max(1);
    let lengths = (1..=longest).flat_map(|length| std::iter::repeat_n(length, longest + 1 - length));
    Fleet::straight(lengths).expect("it is within the limits")
}

/// The puzzle of this `index` in the endless series of a `seed`, which is the same on every platform.
///
/// # Errors
/// If the fleet does not fit the board, or the budget ends first.
pub fn compose(
    size: (usize, usize),
    fleet: &Fleet,
    level: Level,
    (seed, index): (u64, u64),
    budget: &Budget,
) -> Result<Composed, ComposeError> {
    let (width, height) = size;
    if ![width, height].iter().all(|side| (1..=LONGEST_SIDE).contains(side)) {
        return Err(Mistake::Size(width, height).into());
    }
    let lengths = fleet.lengths().ok_or(ComposeError::BentShip)?;
    let does_not_fit = Mistake::DoesNotFit { width, height, touching: false };
    // Each ship holds the corners of its cells, and no two hold the same.
    if lengths.iter().map(|length| 2 * (length + 1)).sum::<usize>() > (width + 1) * (height + 1) {
        return Err(does_not_fit.into());
    }
    let blank = Puzzle::new(&lengths, ByLine::default(), Grid::new(width, vec![Mark::Unknown; width * height]));
    let (mut rng, meter) = (ChaCha8Rng::seed_from_u64(seed), &mut budget.meter(USUAL_WORK));
    rng.set_stream(index);
    let mut attempt = 0;
    loop {
        attempt += 1;
        meter.check()?;
        let mut hiding = Search::new(&blank, Order::Shuffled(ChaCha8Rng::from_rng(&mut rng)));
        let Ok(hidden) = meter.lend(HIDING_WORK * attempt, |meter| hiding.next(meter)) else { continue };
        let ships = hidden.ok_or_else(|| does_not_fit.clone())?;
        let mut draft = Draft { puzzle: blank.clone(), ships, solution: Grid::solved(size, &ships) };
        blank.lines().for_each(|line| draft.puzzle.counts[line] = Some(ships.of(line).count_ones() as u8));
        if draft.reaches(level, &mut rng, meter)? {
            return Ok(Composed { puzzle: draft.puzzle, solution: draft.solution });
        }
    }
}

struct Draft {
    puzzle: Puzzle,
    ships: Cells,
    solution: Grid,
}

impl Draft {
    /// Chooses the given cells, and returns whether the puzzle then needs a rule of `level`.
    fn reaches(&mut self, level: Level, rng: &mut ChaCha8Rng, meter: &mut Meter) -> Result<bool, Exhausted> {
        let mut givens = Vec::new();
        while let Some(&cell) = self.unsolved(level.min(Level::Hard), meter)?.choose(rng) {
            self.puzzle.grid.set(cell, self.solution.mark(cell));
            givens.push(cell);
        }
        // Water goes first, since people would rather be given ships.
        givens.shuffle(rng);
        givens.sort_by_key(|&cell| self.ships.has(cell));
        for cell in givens {
            self.puzzle.grid.set(cell, Mark::Unknown);
            if !self.unsolved(level, meter)?.is_empty() {
                self.puzzle.grid.set(cell, self.solution.mark(cell));
            }
        }
        let easier = [Level::Hard, Level::Medium, Level::Easy].into_iter().find(|&easier| easier < level);
        easier.map_or(Ok(true), |easier| Ok(!self.unsolved(easier, meter)?.is_empty()))
    }

    /// The cells that the rules of up to `level` leave unknown. A trial counts only if it needs no cases.
    fn unsolved(&self, level: Level, meter: &mut Meter) -> Result<Vec<Cell>, Exhausted> {
        let sheet = Sheet::new(&self.puzzle);
        let mut board = sheet.follow(Board::given(&self.puzzle), level, meter)?.board;
        let mut is_stuck = level < Level::Expert;
        while !std::mem::replace(&mut is_stuck, true) {
            for cell in board.unknown.iter().collect::<Vec<_>>() {
                let is_ship = self.ships.has(cell);
                if board.unknown.has(cell)
                    && sheet.follow(supposing(board, cell, !is_ship), level, meter)?.fault.is_some()
                {
                    board = sheet.follow(supposing(board, cell, is_ship), level, meter)?.board;
                    is_stuck = false;
                }
            }
        }
        Ok(board.unknown.iter().collect())
    }
}
