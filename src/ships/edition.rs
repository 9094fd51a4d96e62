//! Tells which edition of the boxed game is being played, since the two give the destroyer different lengths.

use super::count::{self, Problem};
use super::diagnose::first_impossible_shot;
use super::sea::Spot;
use super::told::{Edition, Told};
use super::{Mistake, Position};
use crate::Budget;

/// The edition by which `shots` are to be read after those of `before`: the one that a name tells, or else the only one
/// under which some arrangement fits. If none does, it is the one that holds out longer, so that the slip can be found.
///
/// # Errors
/// If a destroyer is named, and both editions fit.
pub(super) fn edition(before: &Position, shots: &[(Spot, Told)], budget: &Budget) -> Result<Edition, Mistake> {
    if let Some(told) = Edition::told_by(shots.iter().map(|&(_, told)| told)) {
        return Ok(told);
    }
    if !shots.iter().any(|(_, told)| told.is_destroyer()) {
        return Ok(Edition::Older);
    }
    let [older, newer] = [Edition::Older, Edition::Newer].map(|edition| {
        let mut position = before.clone();
        shots.iter().for_each(|&(spot, told)| position.push(spot, told.report(edition)));
        position
    });
    let fits = |position| !count::is_impossible(&Problem::new(position), budget);
    let good_shots = |position: &Position| {
        let impossible = first_impossible_shot(position, budget).map(|(cell, _)| cell);
        position.shots().position(|(cell, _)| Some(cell) == impossible)
    };
    match (fits(&older), fits(&newer)) {
        (true, true) => Err(Mistake::UnknownEdition),
        (false, true) => Ok(Edition::Newer),
        (false, false) if good_shots(&newer) > good_shots(&older) => Ok(Edition::Newer),
        (_, false) => Ok(Edition::Older),
    }
}
