//! Halves a count for each symmetry of its position.
//!
//! Take a reflection or a half turn that maps the position onto itself, and a ship of which there is only one. If it
//! moves every place of that ship, the arrangements come in mirrored pairs. So only one place of each pair is kept, and
//! the counts are added to their mirror image afterwards.

use super::{Count, Heat, Problem};
use crate::ships::sea::{Placement, Sea, Spot};

/// Where each spot goes.
type Mirror = Vec<Spot>;

/// A position with some of its mirror images left out.
pub(super) struct Folded<'a> {
    pub problem: Problem<'a>,
    mirrors: Vec<Mirror>,
}

impl<'a> Folded<'a> {
    pub fn new(problem: &Problem<'a>) -> Self {
        let mut folded = Self { problem: problem.clone(), mirrors: Vec::new() };
        for mirror in mirrors(problem.sea) {
            if folded.fold(&mirror).is_some() {
                folded.mirrors.push(mirror);
            }
        }
        folded
    }

    /// `None` if the mirror is no symmetry, or no ship suits it.
    fn fold(&mut self, mirror: &Mirror) -> Option<()> {
        let problem = &mut self.problem;
        let is_required = |spot: Spot| problem.required.iter().any(|(other, _)| *other == spot);
        let is_alike = |spot: Spot| {
            let image = mirror[usize::from(spot)];
            problem.unshot[usize::from(spot)] == problem.unshot[usize::from(image)]
                && is_required(spot) == is_required(image)
        };
        if !(0..mirror.len() as Spot).all(is_alike) {
            return None;
        }
        let placements: Vec<&Placement> = problem.placements().collect();
        let mut starting = vec![Vec::new(); mirror.len()];
        placements.iter().for_each(|&ship| starting[usize::from(ship.cells[0])].push(ship));
        let mut images = vec![usize::MAX; problem.sea.placements.len()];
        for ship in &placements {
            let cells = ship.cells.iter().map(|&spot| mirror[usize::from(spot)]);
            let is_image =
                |other: &&&Placement| other.kind == ship.kind && cells.clone().all(|spot| other.cells.contains(&spot));
            images[ship.index] = starting[usize::from(cells.clone().min()?)].iter().find(is_image)?.index;
        }

        // The largest ship, which comes first, widens the graph most.
        let is_moved = |kind| placements.iter().all(|ship| ship.kind != kind || images[ship.index] != ship.index);
        let copies = problem.sea.copies();
        let kind = (0..copies.len()).find(|&kind| copies[kind] == 1 && is_moved(kind))?;
        let rank = |ship: &Placement| (ship.cells[ship.cells.len() - 1] - ship.cells[0], ship.index);
        let sea = problem.sea;
        let is_kept = |ship: &&Placement| ship.kind != kind || rank(ship) < rank(&sea.placements[images[ship.index]]);
        problem.free[kind].retain(is_kept);
        problem.required.iter_mut().for_each(|(_, through)| through.retain(is_kept));
        Some(())
    }

    /// The counts of the whole position, from exact ones of the folded one.
    pub fn unfold(&self, heat: Heat) -> Heat {
        self.mirrors.iter().rev().fold(heat, |heat, mirror| {
            let with_image = |(count, &image): (&Count, &Spot)| &count.0 + &heat.cells[usize::from(image)].0;
            Heat::exact(&heat.total.0 * 2u8, heat.cells.iter().zip(mirror).map(with_image).collect())
        })
    }
}

/// The diagonals come first, since they spare the graph the ships that lie across its rows.
fn mirrors(sea: &Sea) -> Vec<Mirror> {
    // Whether it swaps rows with columns, reverses the rows, and reverses the columns.
    let kinds =
        [[true, false, false], [true, true, true], [false, true, false], [false, false, true], [false, true, true]];
    let mirror = |[swaps, reverses_rows, reverses_columns]: [bool; 3]| {
        let image = |spot: usize| {
            let (row, column) = (spot / sea.width, spot % sea.width);
            let row = if reverses_rows { sea.height - 1 - row } else { row };
            let column = if reverses_columns { sea.width - 1 - column } else { column };
            (if swaps { column * sea.width + row } else { row * sea.width + column }) as Spot
        };
        (0..sea.area()).map(image).collect()
    };
    kinds.into_iter().filter(|[swaps, ..]| !swaps || sea.width == sea.height).map(mirror).collect()
}
