//! Why a board is winnable, or is not.

use std::fmt;

use fearless_simd::Level;
use serde::Serialize;

use super::cells::Cells;
use super::{Answer, Board, FLEET_CELLS, MOST_LAYOUTS, Shots, USUAL_WORK, layouts, most_distinguishable, solve};
use crate::search::{self, Game, Outcome, Strategy};
use crate::ships::Cell;
use crate::{Budget, Exhausted};

/// Where shooting every cell is good enough, more layouts than this are not worth telling apart.
const MOST_SHOWN: usize = 30;
/// In characters, for layouts drawn side by side.
const PAGE_WIDTH: usize = 80;

/// An answer with its proof. Displays as `ships solve --explain`, and serialises as `--json`.
#[derive(Clone, Debug, Serialize)]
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
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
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
    let strategy = |layouts: &[Cells]| {
        search::win_all(&Shots::new(layouts), misses.saturating_add(1), budget).map_err(|_| Exhausted)
    };

    let mut shots = None;
    if shoots_everything && layouts.len() > MOST_SHOWN {
        layouts.truncate(1);
    } else if answer.winnable {
        shots = strategy(&layouts)?
            .map(|strategy| shot(&Shots::new(&layouts), Some(&strategy), (0..layouts.len()).collect()));
    } else if answer.fleet_fits && !answer.winnable {
        // Fewer layouts are never harder, so one pass that ends with single layouts leaves a minimal set.
        for size in (0..=layouts.len().ilog2()).rev().map(|power| 1 << power) {
            for start in (0..layouts.len()).step_by(size).rev() {
                let fewer = [&layouts[..start], &layouts[layouts.len().min(start + size)..]].concat();
                meter.spend(100 * fewer.len())?;
                if fewer.len() > 1 && strategy(&fewer)?.is_none() {
                    layouts = fewer;
                }
            }
        }
    }
    let unshot_cells = |&layout: &Cells| (layout & board.unshot).iter().map(|(row, col)| Cell { row, col }).collect();
    Ok(Evidence { answer, layouts: layouts.iter().map(unshot_cells).collect(), shots, board: board.clone() })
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
        let (width, height) = self.board.size;
        let numbered: Vec<_> = (1..).zip(&self.layouts).collect();
        for layouts in numbered.chunks(PAGE_WIDTH / (width + 6)) {
            let mut line = |part: &dyn Fn(usize, &[Cell]) -> String| {
                let parts: String =
                    layouts.iter().map(|(number, cells)| format!("{:<1$}", part(*number, cells), width + 6)).collect();
                writeln!(f, "{}", parts.trim_end())
            };
            line(&|_, _| String::new())?;
            line(&|number, _| format!("({number})"))?;
            line(&|_, _| format!("   {}", ('A'..).take(width).collect::<String>()))?;
            for row in 0..height {
                let symbol = |col, cells: &[Cell]| match (
                    self.board.hits.contains((row, col)),
                    self.board.unshot.contains((row, col)),
                ) {
                    _ if cells.contains(&Cell { row, col }) => '#',
                    (true, _) => 'x',
                    (_, true) => '.',
                    _ => 'o',
                };
                line(&|_, cells| {
                    format!("{:>2} {}", row + 1, (0..width).map(|col| symbol(col, cells)).collect::<String>())
                })?;
            }
        }
        self.shots.iter().filter(|_| count > 1).try_for_each(|shots| writeln!(f).and_then(|()| steps(shots, 0, f)))
    }
}

/// Goes down the hits, and indents what follows a miss.
fn steps(mut shot: &Shot, depth: usize, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let indent = "    ".repeat(depth);
    loop {
        match shot {
            Shot::Known { layout } => return writeln!(f, "{indent}Otherwise it is layout {}.", layout + 1),
            Shot::Try { cell, hit, miss } => {
                match **miss {
                    Shot::Known { layout } => {
                        writeln!(f, "{indent}Shoot {cell}. If that misses, it is layout {}.", layout + 1)?
                    }
                    _ => {
                        writeln!(f, "{indent}Shoot {cell}. If that misses:").and_then(|()| steps(miss, depth + 1, f))?
                    }
                }
                shot = hit;
            }
        }
    }
}
