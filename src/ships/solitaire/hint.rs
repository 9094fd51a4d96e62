//! The next step in a half-solved puzzle, or the mark that is wrong.

use serde::Serialize;

use super::explain::first_steps;
use super::solve::{USUAL_WORK, solutions};
use super::{Grid, Mark, Marked, Puzzle, Step, Verdict};
use crate::budget::Meter;
use crate::{Budget, Exhausted};

/// What to do next. It does not give the solution away.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Hint {
    /// How many solutions have every mark so far.
    pub verdict: Verdict,
    /// The easiest step. There is none if a mark is wrong, all is known, or only a guess would tell solutions apart.
    pub step: Option<Step>,
    /// If there is no solution, the mark to blame, unless the puzzle has none without the marks either.
    pub wrong: Option<Wrong>,
}

/// A mark that stands in the way of every solution.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Wrong {
    /// The cell, as it is marked.
    #[serde(flatten)]
    pub marked: Marked,
    /// What was proven of it.
    pub because: String,
}

/// `given` has the cells that were printed, which are never blamed. Without it, the ends, middles and ships of one cell
/// are taken for those, unless no solution has them all.
///
/// # Errors
/// If the budget ends first.
///
/// # Panics
/// If `given` is of another size.
pub fn hint(puzzle: &Puzzle, given: Option<&Grid>, budget: &Budget) -> Result<Hint, Exhausted> {
    let meter = &mut budget.meter(USUAL_WORK);
    let found = solutions(puzzle, 2, meter)?;
    let verdict = Verdict::of(&found);
    if verdict != Verdict::None {
        return Ok(Hint { verdict, step: first_steps(puzzle, &found, 1, meter)?.steps.pop(), wrong: None });
    }
    let only = |keeps: fn(Mark) -> bool| {
        let marks = puzzle.grid.cells().map(|(_, mark)| if keeps(mark) { mark } else { Mark::Unknown });
        Grid::new(puzzle.grid.size().0, marks.collect())
    };
    for trusted in given.map_or_else(|| vec![only(Mark::is_shape), only(|_| false)], |given| vec![given.clone()]) {
        let trusted = puzzle.showing(trusted);
        if !solutions(&trusted, 1, meter)?.is_empty() {
            return Ok(Hint { verdict, step: None, wrong: blame(puzzle, &trusted, meter)? });
        }
    }
    Ok(Hint { verdict, step: None, wrong: None })
}

/// `trusted` has a solution, and `puzzle` has none.
fn blame(puzzle: &Puzzle, trusted: &Puzzle, meter: &mut Meter) -> Result<Option<Wrong>, Exhausted> {
    let is_suspect = |marked: &Marked| ![Mark::Unknown, trusted.grid.mark(marked.cell)].contains(&marked.mark);
    let suspects: Vec<Marked> =
        puzzle.grid.cells().map(|(cell, mark)| Marked { cell, mark }).filter(is_suspect).collect();
    let mut solutions_with = |marks: &mut dyn Iterator<Item = &Marked>| {
        let mut marked = trusted.clone();
        marks.for_each(|each| marked.grid.set(each.cell, each.mark));
        solutions(&marked, 2, meter).map(|found| found.len())
    };
    let is_unique = solutions_with(&mut [].iter())? == 1;

    let mut culprits = Vec::new();
    for &suspect in suspects.iter().filter(|_| !is_unique) {
        match solutions_with(&mut suspects.iter().filter(|&&other| other != suspect))? {
            0 => {}
            count => culprits.push((count, suspect)),
        }
    }
    // A printed puzzle has one solution, so a mark whose loss leaves just one is the likelier slip.
    culprits.sort_by_key(|&(count, _)| count);
    if let Some(((_, marked), others)) = culprits.split_first() {
        let mut because = "No solution has all the marks, but without this one there is one.".to_owned();
        if !others.is_empty() {
            let others: Vec<String> = others.iter().map(|(_, other)| other.cell.to_string()).collect();
            because += &format!(" The same is true of {}, so the slip may be there.", others.join(", "));
        }
        return Ok(Some(Wrong { marked: *marked, because }));
    }

    for (index, &marked) in suspects.iter().enumerate() {
        if solutions_with(&mut suspects[..=index].iter())? == 0 {
            let because = match is_unique {
                true => "It is the first mark that the solution does not have.",
                false => "No solution has this mark together with those before it, in reading order.",
            };
            return Ok(Some(Wrong { marked, because: because.to_owned() }));
        }
    }
    Ok(None)
}
