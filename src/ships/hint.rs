use serde::Serialize;

use super::count::{self, Problem};
use super::diagnose::diagnose;
use super::{Cell, Count, Error, Policy, Position, policy};
use crate::Budget;

/// The odds in one position, and the shot to take. Serialises as `ships hint --json`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Hint {
    /// How many arrangements of the fleet fit.
    pub arrangements: Count,
    /// For each row and column, how many of them cover that cell.
    pub counts: Vec<Vec<Count>>,
    /// For each row and column, the chance of a ship.
    pub probabilities: Vec<Vec<f64>>,
    /// `None` once every ship cell is hit.
    pub shot: Option<Cell>,
    /// The cells not yet shot that every arrangement covers. Empty in an estimate.
    pub certain: Vec<Cell>,
    /// Whether the counts are exact. If not, they are unbiased estimates.
    pub exact: bool,
    /// The standard error of an estimate of `arrangements`, as a fraction of it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub relative_error: Option<f64>,
    /// The largest standard error among estimated `probabilities`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub probability_error: Option<f64>,
}

/// Counts the arrangements that fit a position, all taken as equally likely, and picks a shot.
///
/// # Errors
/// If no arrangement fits, with the likely mistake; or if the budget ends before one is found.
pub fn hint(position: &Position, policy: Policy, budget: &Budget) -> Result<Hint, Error> {
    let (problem, sea) = (Problem::new(position), &position.sea);
    let heat = count::heat(&problem, budget)?;
    if heat.is_empty() {
        return Err(diagnose(position, budget));
    }
    let is_certain = |&spot: &usize| heat.error.is_none() && problem.unshot[spot] && heat.cells[spot] == heat.total;
    Ok(Hint {
        shot: policy::choose(&problem, &heat, policy, budget).map(|spot| sea.cell(spot)),
        certain: (0..sea.area()).filter(is_certain).map(|spot| sea.cell(spot as u16)).collect(),
        probabilities: heat.chances().chunks(sea.width).map(<[_]>::to_vec).collect(),
        counts: heat.cells.chunks(sea.width).map(<[_]>::to_vec).collect(),
        exact: heat.error.is_none(),
        relative_error: heat.error.map(|error| error.0),
        probability_error: heat.error.map(|error| error.1),
        arrangements: heat.total,
    })
}
