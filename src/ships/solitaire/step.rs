//! One step of solving by hand, as it is shown.

use std::fmt;

use serde::Serialize;

use super::Mark;
use super::board::Board;
use super::rules::{Focus, Rule};
use super::trial::{Proof, Trial, supposing, with_ship};
use super::view::{Sheet, View};
use super::wording::capitalised;
use crate::ships::Cell;

/// A cell and what it holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Marked {
    /// Where it is.
    #[serde(flatten)]
    pub cell: Cell,
    /// What it holds.
    pub mark: Mark,
}

/// What one rule tells. Displays as its cells and its sentence, with any failure below them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Step {
    /// Which rule.
    pub rule: Rule,
    /// The cells that it settles, as [`Mark::Ship`] or [`Mark::Water`], in reading order.
    pub cells: Vec<Marked>,
    /// A sentence that can be checked on the board as it stood.
    pub because: String,
    /// For a trial, how the opposite fails.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub failure: Option<Failure>,
}

/// How something that is supposed leads to no solution.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Failure {
    /// Such as `C4 is water`.
    pub supposing: String,
    /// What would follow.
    pub steps: Vec<Step>,
    /// What is then wrong, or else what the `cases` are.
    pub then: String,
    /// Each of the ways in which a ship could then lie.
    pub cases: Vec<Failure>,
}

impl Step {
    pub(super) fn of_rule(view: &View, focus: Focus, after: &Board) -> Self {
        let settled = view.board.unknown.iter().filter(|&cell| !after.unknown.has(cell));
        let cells = settled.map(|cell| marked(cell, after.ships.has(cell))).collect();
        Self { rule: focus.rule(), cells, because: view.because(focus, after), failure: None }
    }

    pub(super) fn of_trial(sheet: &Sheet, board: Board, &Trial { cell, is_ship, ref proof }: &Trial) -> Self {
        let wrong = if is_ship { "water" } else { "part of a ship" };
        let failure = Failure::new(sheet, supposing(board, cell, !is_ship), format!("{cell} is {wrong}"), proof);
        let because = match proof.cases {
            None => format!("If {}, then {}.", failure.supposing, failure.then),
            Some(_) => format!("If {}, then {}, and each of those fails.", failure.supposing, failure.then),
        };
        Self { rule: Rule::Trial, cells: vec![marked(cell, is_ship)], because, failure: Some(failure) }
    }

    fn write(&self, f: &mut fmt::Formatter<'_>, depth: usize) -> fmt::Result {
        for (mark, name) in [(Mark::Ship, "Ship"), (Mark::Water, "Water")] {
            let cells: Vec<String> =
                self.cells.iter().filter(|each| each.mark == mark).map(|each| each.cell.to_string()).collect();
            if !cells.is_empty() {
                write!(f, "{name} at {}. ", cells.join(" "))?;
            }
        }
        writeln!(f, "{}", self.because)?;
        self.failure.iter().try_for_each(|failure| failure.write(f, depth + 1))
    }
}

fn marked(cell: Cell, is_ship: bool) -> Marked {
    Marked { cell, mark: if is_ship { Mark::Ship } else { Mark::Water } }
}

impl Failure {
    fn new(sheet: &Sheet, board: Board, supposing: String, proof: &Proof) -> Self {
        let (mut view, mut steps) = (View::new(sheet, board), Vec::new());
        for &focus in &proof.foci {
            if let Some(after) = view.after(focus) {
                steps.push(Step::of_rule(&view, focus, &after));
                view = View::new(sheet, after);
            }
        }
        let Some((split, cases)) = &proof.cases else {
            let then = view.fault_in_words(view.fault().expect("the proof holds"));
            return Self { supposing, steps, then, cases: Vec::new() };
        };
        let cases = cases
            .iter()
            .map(|(ship, case)| Self::new(sheet, with_ship(view.board, *ship), format!("it is {ship}"), case));
        Self { supposing, steps, then: view.split_in_words(*split), cases: cases.collect() }
    }

    fn write(&self, f: &mut fmt::Formatter<'_>, depth: usize) -> fmt::Result {
        let indent = "    ".repeat(depth);
        writeln!(f, "{indent}Suppose that {}.", self.supposing)?;
        for step in &self.steps {
            write!(f, "{indent}  ")?;
            step.write(f, depth)?;
        }
        match &self.cases[..] {
            [] => writeln!(f, "{indent}  But {}.", self.then),
            cases => {
                writeln!(f, "{indent}  {}.", capitalised(&self.then))?;
                cases.iter().try_for_each(|case| case.write(f, depth + 1))
            }
        }
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f, 0)
    }
}
