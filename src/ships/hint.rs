use serde::Serialize;

use super::count::{self, Heat, Problem};
use super::diagnose::diagnose;
use super::opponent::{Belief, Style};
use super::particle_filter::ParticleFilter;
use super::policy::{self, Aim};
use super::{Cell, Count, Error, Policy, Position, Tactics};
use crate::Budget;

/// With no earlier shot's particles to start from, a hint needs this many times as many as a player.
pub(super) const PARTICLES_FACTOR: u64 = 6;
/// The exact odds' share in a model's, so that no cell that can hold a ship is given no chance.
const EXACT_SHARE: f64 = 0.001;

/// The odds in one position, and the shot to take. Serialises as `ships hint --json`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Hint {
    /// How many arrangements of the fleet fit.
    pub arrangements: Count,
    /// For each row and column, how many of them cover that cell.
    pub counts: Vec<Vec<Count>>,
    /// For each row and column, the chance of a ship. If there are `styles`, it is a model's.
    pub probabilities: Vec<Vec<f64>>,
    /// `None` once every ship cell is hit.
    pub shot: Option<Cell>,
    /// The cells not yet shot that every arrangement covers. Empty in an estimate.
    pub certain: Vec<Cell>,
    /// Whether the counts are exact. If not, they are estimates from random samples.
    pub exact: bool,
    /// The standard error of an estimate of `arrangements`, as a fraction of it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub relative_error: Option<f64>,
    /// The largest standard error among estimated `probabilities`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub probability_error: Option<f64>,
    /// Against a [`Person`](super::Opponent::Person), what the model makes of them, the likeliest style first.
    /// Otherwise empty.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub styles: Vec<Style>,
}

/// Counts the arrangements that fit a position, all taken as equally likely, and picks a shot.
///
/// # Errors
/// If no arrangement fits, with the likely mistake; or if the budget ends before one is found.
pub fn hint(position: &Position, policy: Policy, budget: &Budget) -> Result<Hint, Error> {
    hint_with(position, &policy.into(), budget)
}

/// Like [`hint`], for any [`Tactics`]. The counts are the same whoever the opponent is.
///
/// ```
/// use ruleout::Budget;
/// use ruleout::ships::{self, Opponent, Position, Rules, Tactics};
///
/// let opening = Position::opening(&Rules::default())?;
/// let mut tactics = Tactics::default();
/// let random = ships::hint_with(&opening, &tactics, &Budget::default())?;
/// tactics.opponent = Opponent::Person;
/// let person = ships::hint_with(&opening, &tactics, &Budget::default())?;
/// assert!(person.probabilities[0][0] > 1.3 * random.probabilities[0][0]);
/// # Ok::<(), ships::Error>(())
/// ```
///
/// # Errors
/// As for [`hint`], or if a game of the history cannot have been played.
pub fn hint_with(position: &Position, tactics: &Tactics, budget: &Budget) -> Result<Hint, Error> {
    let aim = Aim { policy: tactics.policy, seed: tactics.seed };
    if !tactics.is_against_person() {
        let problem = Problem::new(position);
        let heat = counted(position, &problem, budget)?;
        let shot = policy::choose(&problem, &heat, aim, budget);
        let chances = heat.chances();
        return Ok(Hint::new(&problem, heat, &chances, shot));
    }
    let mut filter = ParticleFilter::new(position, PARTICLES_FACTOR, budget);
    let belief = tactics.belief(&position.cleared(), &mut filter)?;
    modelled(position, &belief, &mut filter, aim, budget)
}

pub(super) fn modelled(
    position: &Position,
    belief: &Belief,
    filter: &mut ParticleFilter,
    aim: Aim,
    budget: &Budget,
) -> Result<Hint, Error> {
    let problem = Problem::new(position);
    let heat = counted(position, &problem, budget)?;
    let mut chances = heat.chances();
    let filtered =
        |filter: &mut ParticleFilter| filter.update(position, Some(&belief.mixture), None, aim.seed.unwrap_or(0));
    let posterior = belief.weigh_if_few(&problem, filter).or_else(|| Some(filtered(filter)?.1));
    for (chance, modelled) in chances.iter_mut().zip(posterior.iter().flat_map(|posterior| &posterior.chances)) {
        // What is certain stays so, whatever the rounding.
        if *chance < 1.0 {
            *chance = EXACT_SHARE * *chance + (1.0 - EXACT_SHARE) * modelled.min(1.0);
        }
    }
    let shot = policy::choose_by_chances(&problem, &chances, aim);
    let styles = belief.styles(posterior.as_ref().map_or(&belief.mixture.chances, |posterior| &posterior.shares));
    Ok(Hint { styles, ..Hint::new(&problem, heat, &chances, shot) })
}

fn counted(position: &Position, problem: &Problem, budget: &Budget) -> Result<Heat, Error> {
    let heat = count::heat(problem, budget)?;
    if heat.is_empty() { Err(diagnose(position, budget)) } else { Ok(heat) }
}

impl Hint {
    fn new(problem: &Problem, heat: Heat, chances: &[f64], shot: Option<u16>) -> Self {
        let sea = problem.sea;
        let is_certain = |&spot: &usize| heat.error.is_none() && problem.unshot[spot] && heat.cells[spot] == heat.total;
        Self {
            shot: shot.map(|spot| sea.cell(spot)),
            certain: (0..sea.area()).filter(is_certain).map(|spot| sea.cell(spot as u16)).collect(),
            probabilities: chances.chunks(sea.width).map(<[_]>::to_vec).collect(),
            counts: heat.cells.chunks(sea.width).map(<[_]>::to_vec).collect(),
            exact: heat.error.is_none(),
            relative_error: heat.error.map(|error| error.0),
            probability_error: heat.error.map(|error| error.1),
            arrangements: heat.total,
            styles: Vec::new(),
        }
    }
}
