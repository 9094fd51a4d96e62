//! Solves a puzzle as a person would.

use serde::Serialize;

use super::board::Board;
use super::cells::Cells;
use super::deduce::Next;
use super::rules::Level;
use super::solve::{USUAL_WORK, solutions};
use super::trial::supposing;
use super::view::{Sheet, View};
use super::{Puzzle, Step};
use crate::budget::Meter;
use crate::{Budget, Exhausted};

/// The way to a puzzle's solution.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Explanation {
    /// Each is the easiest that applies. Unless the solution is unique, they go only as far as rules do without a trial.
    pub steps: Vec<Step>,
    /// That of the hardest rule, if the solution is unique.
    pub level: Option<Level>,
    /// What is wrong after the steps, if they show that there is no solution.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fault: Option<String>,
}

/// Takes the easiest step again and again.
///
/// # Errors
/// If the budget ends first.
pub fn explain(puzzle: &Puzzle, budget: &Budget) -> Result<Explanation, Exhausted> {
    let mut meter = budget.meter(USUAL_WORK);
    let found = solutions(puzzle, 2, &mut meter)?;
    first_steps(puzzle, &found, usize::MAX, &mut meter)
}

/// `found` has up to two solutions.
pub(super) fn first_steps(
    puzzle: &Puzzle,
    found: &[Cells],
    most: usize,
    meter: &mut Meter,
) -> Result<Explanation, Exhausted> {
    let sheet = Sheet::new(puzzle);
    let (mut board, mut steps, mut fault) = (Board::given(puzzle), Vec::new(), None);
    while steps.len() < most {
        meter.spend(sheet.glance())?;
        let view = View::new(&sheet, board);
        match (view.next(Level::Hard), found) {
            (Next::Apply(focus, after), _) => {
                steps.push(Step::of_rule(&view, focus, &after));
                board = *after;
            }
            (Next::Stop, [solution]) if !board.unknown.is_empty() => {
                let trial = sheet.shortest_trial(board, solution, meter)?;
                steps.push(Step::of_trial(&sheet, board, &trial));
                board = supposing(board, trial.cell, trial.is_ship);
            }
            (Next::Stop, _) => break,
            (Next::Fail(seen), _) => {
                fault = Some(view.fault_in_words(seen));
                break;
            }
        }
    }
    let hardest = steps.iter().map(|step| step.rule.level()).max().unwrap_or(Level::Easy);
    Ok(Explanation { steps, level: (found.len() == 1).then_some(hardest), fault })
}
