//! Goes through a game, and compares each shot with the hint for its position.

use serde::Serialize;

use super::count::{self, Problem};
use super::diagnose::diagnose;
use super::order;
use super::{Cell, Error, Mistake, Position, Report, Tactics, hint_with};
use crate::Budget;
use crate::text::InputError;

const MOST_COSTLIEST: usize = 3;
/// A shot that gives up less of a hit than this is as good as the best.
const LEAST_COST: f64 = 0.01;

/// How a game was played. Serialises as `ships review --json`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Review {
    /// In the order shot.
    pub shots: Vec<Reviewed>,
    /// The numbers from 1 of up to three shots, whose chances fell furthest short of the best shots'.
    pub costliest: Vec<usize>,
    /// How many shots were at cells where no ship could be.
    pub impossible: usize,
    /// The hits that came.
    pub hits: usize,
    /// The hits that the chances promised: their sum. What `hits` has beyond it is luck.
    pub expected_hits: f64,
    /// The same for the best shots. What it has beyond `expected_hits` was given away.
    pub best_expected_hits: f64,
    /// Whether every chance is exact.
    pub exact: bool,
}

/// One shot of a [`Review`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Reviewed {
    /// Where it went.
    #[serde(flatten)]
    pub cell: Cell,
    /// What it was told.
    pub report: Report,
    /// Of a hit, before it.
    pub chance: f64,
    /// The hint's shot, which is not always the likeliest hit. In JSON it is its name.
    #[serde(serialize_with = "as_name")]
    pub best: Cell,
    /// That shot's chance of a hit.
    pub best_chance: f64,
    /// Whether it is proven that no ship could be there.
    pub impossible: bool,
    /// Whether the two chances are exact, and neither an estimate nor a model's.
    pub exact: bool,
}

fn as_name<S: serde::Serializer>(cell: &Cell, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(cell)
}

impl Reviewed {
    /// How much of a hit it gave away.
    pub fn cost(&self) -> f64 {
        self.best_chance - self.chance
    }
}

/// Reviews the shots of `game` whose order is known. It need not be over. `budget` applies to each shot.
///
/// # Errors
/// If no arrangement fits, with the likely mistake; if a shot follows the last ship; or if the budget ends.
pub fn review(game: &Position, tactics: &Tactics, budget: &Budget) -> Result<Review, Error> {
    if count::is_impossible(&Problem::new(game), budget) {
        return Err(diagnose(game, budget));
    }
    let mut position = game.clone();
    while position.pop().is_some() {}
    let mut shots = Vec::new();
    for &(spot, report) in &game.log {
        let (cell, hint) = (game.sea.cell(spot), hint_with(&position, tactics, budget)?);
        let Some(best) = hint.shot else {
            let mistake = Mistake::GameOver(cell.to_string());
            let place = game.places.iter().find(|(own, _)| *own == spot);
            return Err(
                place.map_or(mistake.clone().into(), |(_, place)| InputError::saying(place.clone(), mistake).into())
            );
        };
        let chance_of = |cell: Cell| hint.probabilities[cell.row][cell.col];
        // An estimate of nothing proves nothing.
        let is_out_of_reach = || !Problem::new(&position).placements().any(|ship| ship.cells.contains(&spot));
        shots.push(Reviewed {
            cell,
            report,
            chance: chance_of(cell),
            best,
            best_chance: chance_of(best),
            impossible: chance_of(cell) == 0.0 && (hint.exact || is_out_of_reach()),
            exact: hint.exact && hint.styles.is_empty(),
        });
        position.push(spot, report);
    }
    Ok(Review::of(shots))
}

impl Review {
    fn of(shots: Vec<Reviewed>) -> Self {
        let mut costliest: Vec<usize> =
            (1..=shots.len()).filter(|number| shots[number - 1].cost() >= LEAST_COST).collect();
        order::sort_by(&mut costliest, |a, b| shots[b - 1].cost().total_cmp(&shots[a - 1].cost()));
        costliest.truncate(MOST_COSTLIEST);
        Self {
            costliest,
            impossible: shots.iter().filter(|shot| shot.impossible).count(),
            hits: shots.iter().filter(|shot| shot.report != Report::Miss).count(),
            expected_hits: shots.iter().map(|shot| shot.chance).sum(),
            best_expected_hits: shots.iter().map(|shot| shot.best_chance).sum(),
            exact: shots.iter().all(|shot| shot.exact),
            shots,
        }
    }
}
