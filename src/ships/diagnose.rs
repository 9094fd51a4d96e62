//! Points at the likely mistake in a position that no arrangement fits.

use super::count::{self, Problem};
use super::position::Seen;
use super::{Cell, Error, Position, Report};
use crate::Budget;
use crate::text::{InputError, InputErrorKind};

/// The work of looking for one arrangement after one change to a picture.
const TRIAL_WORK: u64 = 400_000;

pub(super) fn diagnose(position: &Position, budget: &Budget) -> Error {
    if count::is_impossible(&Problem::new(&position.cleared()), budget) {
        return position.sea.does_not_fit().into();
    }
    let located = |spot, found: String, expected: String| match position.places.iter().find(|place| place.0 == spot) {
        Some((_, place)) => {
            InputError::new(place.clone(), found, expected).of_kind(InputErrorKind::Contradiction).into()
        }
        None => Error::Invalid(format!("found {found}, expected {expected}")),
    };

    if let Some((cell, report)) = first_impossible_shot(position, budget) {
        let spot = position.sea.spot(cell).expect("it was shot");
        let found = format!("`{cell} {report}`, which no arrangement of the fleet gives after the shots before it");
        return located(spot, found, "another report here, or a correction further up".to_owned());
    }

    let (miss, hit) = (Seen::Shot(Report::Miss, 0), Seen::Shot(Report::Hit, 0));
    let mut picture = after(position, 0);
    // The likelier slips first: a sinking marked wrongly, a stray hit, a stray miss, and last a shot left out.
    let changes =
        [(hit, Seen::Wreck, '#'), (Seen::Wreck, hit, 'x'), (hit, Seen::Unshot, '.'), (Seen::Wreck, Seen::Unshot, '.')];
    let more =
        [(miss, Seen::Unshot, '.'), (miss, hit, 'x'), (Seen::Unshot, Seen::Wreck, '#'), (miss, Seen::Wreck, '#')];
    let mut meter = budget.meter(500 * TRIAL_WORK);
    for (old, new, symbol) in
        changes.into_iter().chain(more).filter(|change| change.1 != Seen::Wreck || position.sea.rules.announced)
    {
        for spot in (0..position.seen.len()).filter(|&spot| position.seen[spot] == old) {
            picture.seen[spot] = new;
            if meter.lend(TRIAL_WORK, |meter| count::has_arrangement(&Problem::new(&picture), meter)) == Ok(true) {
                let expected = format!("a change: `{symbol}` at {} would mend it", position.sea.cell(spot as u16));
                return located(spot as u16, "a picture that no arrangement of the fleet fits".to_owned(), expected);
            }
            picture.seen[spot] = old;
        }
    }
    let expected = "another fleet or other rules, since no change of one cell was found to mend it";
    located(0, "a picture that no arrangement of the fleet fits".to_owned(), expected.to_owned())
}

/// The shot of the log after which no arrangement fits, if one fitted before it.
pub(crate) fn first_impossible_shot(position: &Position, budget: &Budget) -> Option<(Cell, Report)> {
    let is_possible = |&shots: &usize| !count::is_impossible(&Problem::new(&after(position, shots)), budget);
    let possible = (0..=position.log.len()).collect::<Vec<_>>().partition_point(is_possible);
    position.shots().nth(possible.checked_sub(1)?)
}

fn after(position: &Position, shots: usize) -> Position {
    let mut earlier = position.clone();
    while earlier.log.len() > shots {
        earlier.pop();
    }
    earlier
}
