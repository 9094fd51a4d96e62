//! Which ships have sunk, as far as the shots tell.

use serde::Serialize;

use super::count::{self, Problem};
use super::order;
use super::position::Seen;
use super::sea::{Placement, Spot};
use super::{Cell, Mark, Position, Report};
use crate::Budget;

/// The work of looking for one arrangement with a sunk ship in one place. If it runs out, that place stays possible.
const TRIAL_WORK: u64 = 100_000;

/// What is known of the sunk ships of a position that some arrangement fits.
#[derive(Debug, Default, Serialize)]
pub(crate) struct Casualties {
    /// For each ship, in the order of [`Fleet::ships`](super::Fleet::ships).
    pub fates: Vec<Fate>,
    /// The cells that surely belong to a sunk ship.
    pub wreckage: Vec<Cell>,
    /// The sinkings whose ship may have had one of several lengths.
    pub doubts: Vec<Doubt>,
    /// The sinkings whose ship may have lain on one of several sets of cells.
    pub choices: Vec<Choice>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Fate {
    Afloat,
    PerhapsSunk,
    Sunk,
}

#[derive(Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Doubt {
    pub cell: Cell,
    pub lengths: Vec<usize>,
}

#[derive(Debug, Serialize)]
pub(crate) struct Choice {
    pub cell: Cell,
    pub ships: Vec<Vec<Cell>>,
}

impl Casualties {
    pub fn of(position: &Position, budget: &Budget) -> Self {
        let sea = &position.sea;
        if position.is_over() {
            let cells = (0..).zip(&position.seen).map(|(spot, _)| sea.cell(spot));
            let wreckage = distinct(cells.filter(|&cell| matches!(position.mark(cell), Some(Mark::Hit | Mark::Sunk))));
            let fates = position.rules().fleet.ships().map(|_| Fate::Sunk).collect();
            return Self { fates, wreckage, ..Self::default() };
        }
        let mut casualties = Self::default();
        let copies = sea.copies();
        let (mut sunk, mut perhaps_sunk) = (vec![0; copies.len()], vec![0; copies.len()]);
        for (spot, &seen) in (0..).zip(&position.seen) {
            let is_sinking = matches!(seen, Seen::Shot(Report::Sunk(_), _));
            if !is_sinking && seen != Seen::Wreck {
                continue;
            }
            let ships = possible_ships(position, spot, budget);
            let shared = ships.iter().take(1).flat_map(|ship| &ship.cells);
            let shared = shared.filter(|cell| ships.iter().all(|ship| ship.cells.contains(cell)));
            casualties.wreckage.extend(shared.map(|&cell| sea.cell(cell)));

            // A picture marks every cell of a wreck, so a ship is counted at its first.
            let counted: Vec<_> = ships.iter().filter(|ship| is_sinking || ship.cells[0] == spot).collect();
            let kinds = distinct(counted.iter().map(|ship| ship.kind));
            match kinds[..] {
                [kind] if counted.len() == ships.len() => sunk[kind] += 1,
                _ => kinds.iter().for_each(|&kind| perhaps_sunk[kind] += 1),
            }
            if is_sinking && ships.len() > 1 {
                let ships = ships.iter().map(|ship| ship.cells.iter().map(|&spot| sea.cell(spot)).collect());
                casualties.choices.push(Choice { cell: sea.cell(spot), ships: ships.collect() });
            }
            let lengths = distinct(ships.iter().map(|ship| ship.cells.len()));
            if is_sinking && lengths.len() > 1 {
                casualties.doubts.push(Doubt { cell: sea.cell(spot), lengths });
            }
        }
        for (kind, &copies) in copies.iter().enumerate() {
            casualties.fates.extend((0..usize::from(copies)).map(|copy| match copy {
                _ if copy < sunk[kind] => Fate::Sunk,
                _ if copy < sunk[kind] + perhaps_sunk[kind] => Fate::PerhapsSunk,
                _ => Fate::Afloat,
            }));
        }
        casualties.wreckage = distinct(casualties.wreckage.into_iter());
        casualties
    }
}

fn distinct<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    std::collections::BTreeSet::from_iter(items).into_iter().collect()
}

/// The placements through a ship's cell that some whole arrangement has.
fn possible_ships<'a>(position: &'a Position, spot: Spot, budget: &Budget) -> Vec<&'a Placement> {
    let through = Problem::new(position).required.into_iter().find(|required| required.0 == spot);
    let mut ships = through.map_or(Vec::new(), |(_, ships)| ships);
    if ships.len() > 1 {
        ships.retain(|ship| {
            let mut problem = Problem::new(position);
            for (_, others) in &mut problem.required {
                others.retain(|other| other.index == ship.index || !other.cells.contains(&spot));
            }
            order::sort_by_key(&mut problem.required, |(_, others)| others.len());
            count::has_arrangement(&problem, &mut budget.meter(TRIAL_WORK)) != Ok(false)
        });
    }
    ships
}
