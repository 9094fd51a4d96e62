//! Why a board is winnable, or is not.

use std::fmt;

use fearless_simd::Level;
use serde::Serialize;

use super::board::Board;
use super::cells::Cells;
use super::layouts;
use super::options::FLEET_CELLS;
use super::shots::Shots;
use super::solver::{Answer, MOST_LAYOUTS, USUAL_WORK, most_distinguishable, solve};
use crate::budget::Meter;
use crate::search::{Game, Outcome, Strategy};
use crate::ships::Cell;
use crate::{Budget, Exhausted};

/// Where shooting every cell is good enough, more layouts than this are not worth telling apart.
const MOST_SHOWN: usize = 30;
/// In characters, for layouts drawn side by side.
const PAGE_WIDTH: usize = 80;
/// The characters that a drawing takes beyond its cells: three for the row's number, and three of gap.
const MARGINS: usize = 6;
/// What a layout is charged for each game that it is tried in.
const LAYOUT_WORK: usize = 100;

/// An answer with its proof. Displays as `ships solve --explain`, and serialises as `--json`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[non_exhaustive]
pub struct Evidence {
    /// The answer.
    #[serde(flatten)]
    pub answer: Answer,
    /// Each layout's ship cells that are not yet shot. With `shots`, every layout that fits. On a board that is not
    /// winnable, a set that defeats every strategy, and would not without any one of them. On a board where shooting
    /// every cell is good enough and over 30 fit, just one.
    pub layouts: Vec<Vec<Cell>>,
    /// How to tell the layouts apart, if that is needed and possible.
    pub shots: Option<Shot>,
    #[serde(skip)]
    board: Board,
}

/// A step of a winning strategy.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Shot {
    /// Only this layout is left, by its index.
    #[non_exhaustive]
    Known {
        /// Its index in [`Evidence::layouts`].
        layout: usize,
    },
    /// A shot that tells layouts apart.
    #[non_exhaustive]
    Try {
        /// Where to shoot.
        cell: Cell,
        /// What to do after a hit.
        hit: Box<Shot>,
        /// What to do after a miss.
        miss: Box<Shot>,
    },
}

/// Like [`solve`], with the evidence.
///
/// # Errors
/// As for [`solve`].
pub fn explain(board: &Board, misses: u8, budget: &Budget) -> Result<Evidence, Exhausted> {
    let answer = solve(board, misses, budget)?;
    let hidden = FLEET_CELLS.saturating_sub(board.hits.count());
    let shoots_everything = board.unshot.count() <= hidden + usize::from(misses);
    let enough =
        if shoots_everything { MOST_SHOWN + 1 } else { most_distinguishable(hidden, misses).min(MOST_LAYOUTS) + 1 };
    let mut meter = budget.meter(USUAL_WORK);
    let mut layouts =
        if answer.fleet_fits { layouts::find(Level::new(), board, enough, &mut meter)? } else { Vec::new() };

    let mut shots = None;
    if shoots_everything && layouts.len() > MOST_SHOWN {
        layouts.truncate(1);
    } else if answer.winnable {
        let game = Shots::new(&layouts);
        if let Some(strategy) = game.win_all(misses, budget)? {
            shots = Some(shot(&game, Some(&strategy), (0..layouts.len()).collect()));
        }
    } else if answer.fleet_fits {
        drop_needless(&mut layouts, misses, budget, &mut meter)?;
    }
    let unshot_cells = |&layout: &Cells| (layout & board.unshot).iter().map(|(row, col)| Cell { row, col }).collect();
    Ok(Evidence { answer, layouts: layouts.iter().map(unshot_cells).collect(), shots, board: board.clone() })
}

/// Leaves only layouts that are needed to defeat every strategy. Fewer layouts are never harder, so one pass that
/// drops ever shorter runs, and ends with single layouts, leaves a minimal set.
fn drop_needless(layouts: &mut Vec<Cells>, misses: u8, budget: &Budget, meter: &mut Meter) -> Result<(), Exhausted> {
    for size in (0..=layouts.len().ilog2()).rev().map(|power| 1 << power) {
        for start in (0..layouts.len()).step_by(size).rev() {
            let fewer = [&layouts[..start], &layouts[layouts.len().min(start + size)..]].concat();
            meter.spend(LAYOUT_WORK * fewer.len())?;
            if fewer.len() > 1 && Shots::new(&fewer).win_all(misses, budget)?.is_none() {
                *layouts = fewer;
            }
        }
    }
    Ok(())
}

fn shot(game: &Shots, strategy: Option<&Strategy>, layouts: Vec<usize>) -> Shot {
    let Some((strategy, probe)) = strategy.and_then(|strategy| Some((strategy, strategy.probe()?))) else {
        return Shot::Known { layout: layouts[0] };
    };
    let after = |outcome| {
        let left = layouts.iter().copied().filter(|&layout| game.outcome(layout, probe) == outcome).collect();
        Box::new(shot(game, strategy.after(outcome), left))
    };
    let (row, col) = game.cells[probe];
    Shot::Try { cell: Cell { row, col }, hit: after(Outcome::Hit(0)), miss: after(Outcome::Miss) }
}

impl fmt::Display for Evidence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let count = self.layouts.len();
        match (&self.shots, self.answer.winnable) {
            (None, false) if count == 0 => return writeln!(f, "No fleet fits this board."),
            (None, false) => writeln!(
                f,
                "These {count} layouts all fit, and no strategy tells them apart within the misses allowed."
            )?,
            (None, true) => {
                writeln!(f, "Shooting every cell that is left stays within the misses allowed. This layout fits.")?
            }
            (Some(_), _) if count == 1 => writeln!(f, "Only this layout fits.")?,
            (Some(_), _) => writeln!(f, "Exactly {count} layouts fit.")?,
        }
        writeln!(f, "A ship cell that is not yet shot is drawn as `#`.")?;
        let numbered: Vec<_> = (1..).zip(self.layouts.iter().map(Vec::as_slice)).collect();
        for layouts in numbered.chunks(PAGE_WIDTH / (self.board.width + MARGINS)) {
            draw_side_by_side(&self.board, layouts, f)?;
        }
        if let Some(shots) = &self.shots
            && count > 1
        {
            writeln!(f)?;
            steps(shots, 0, f)?;
        }
        Ok(())
    }
}

fn draw_side_by_side(board: &Board, layouts: &[(usize, &[Cell])], f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let drawings: Vec<_> = layouts.iter().map(|&(number, ships)| draw(board, number, ships)).collect();
    let width = board.width + MARGINS;
    writeln!(f)?;
    for line in 0..drawings[0].len() {
        let parts: String = drawings.iter().map(|drawing| format!("{:<width$}", drawing[line])).collect();
        writeln!(f, "{}", parts.trim_end())?;
    }
    Ok(())
}

/// The lines of one layout: its number, the columns' letters, and the rows.
fn draw(board: &Board, number: usize, ships: &[Cell]) -> Vec<String> {
    let letters: String = ('A'..).take(board.width).collect();
    let mut lines = vec![format!("({number})"), format!("   {letters}")];
    for row in 0..board.height {
        let mut line = format!("{:>2} ", row + 1);
        for col in 0..board.width {
            let cell = Cell { row, col };
            line.push(if ships.contains(&cell) { '#' } else { board.symbol(cell) });
        }
        lines.push(line);
    }
    lines
}

/// Goes down the hits, and indents what follows a miss.
fn steps(mut shot: &Shot, depth: usize, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let indent = "    ".repeat(depth);
    loop {
        match shot {
            Shot::Known { layout } => return writeln!(f, "{indent}Otherwise it is layout {}.", layout + 1),
            Shot::Try { cell, hit, miss } => {
                if let Shot::Known { layout } = **miss {
                    writeln!(f, "{indent}Shoot {cell}. If that misses, it is layout {}.", layout + 1)?;
                } else {
                    writeln!(f, "{indent}Shoot {cell}. If that misses:")?;
                    steps(miss, depth + 1, f)?;
                }
                shot = hit;
            }
        }
    }
}
