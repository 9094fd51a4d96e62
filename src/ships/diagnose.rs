//! Points at the likely mistake in a position that no arrangement fits.

use super::count::{self, Problem};
use super::position::Seen;
use super::{Error, Position, Report};
use crate::Budget;
use crate::text::{InputError, InputErrorKind};

/// The work of looking for one arrangement after one change to a picture.
const TRIAL_WORK: u64 = 400_000;

pub(super) fn diagnose(position: &Position, budget: &Budget) -> Error {
    let is_impossible = |position: &Position| count::is_impossible(&Problem::new(position), budget);
    if is_impossible(&position.cleared()) {
        return position.sea.does_not_fit().into();
    }
    let located = |spot, found: String, expected: String| match position.places.iter().find(|place| place.0 == spot) {
        Some((_, place)) => {
            InputError::new(place.clone(), found, expected).of_kind(InputErrorKind::Contradiction).into()
        }
        None => Error::Invalid(format!("found {found}, expected {expected}")),
    };

    let after = |shots: usize| {
        let mut earlier = position.clone();
        while earlier.log.len() > shots {
            earlier.pop();
        }
        earlier
    };
    let possible = (0..=position.log.len()).collect::<Vec<_>>().partition_point(|&shots| !is_impossible(&after(shots)));
    if let Some(&(spot, report)) = possible.checked_sub(1).and_then(|index| position.log.get(index)) {
        let found = format!(
            "`{} {report}`, which no arrangement of the fleet gives after the shots before it",
            position.sea.cell(spot)
        );
        return located(spot, found, "another report here, or a correction further up".to_owned());
    }

    let (miss, hit) = (Seen::Shot(Report::Miss, 0), Seen::Shot(Report::Hit, 0));
    let mut picture = after(0);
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
