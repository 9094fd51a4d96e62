//! The plain, slow solver that the tests compare with.

#[cfg(feature = "api")]
mod casualties;
mod counting;
mod hosting;
mod opponents;
mod playing;
mod reading;

use std::collections::BTreeSet;

use rand::prelude::*;

use super::*;
use crate::Budget;
use crate::text::Text;

type Ship = BTreeSet<Cell>;

fn rules(fleet: &str, size: Option<(usize, usize)>, touching: bool) -> Rules {
    let fleet =
        if fleet.contains('x') { Fleet::read(&Text::new("fleet", fleet)).unwrap() } else { fleet.parse().unwrap() };
    Rules { size, touching, ..Rules::new(fleet) }
}

fn hinted(rules: &Rules, input: &str) -> Result<Hint, Error> {
    hint(&Position::read(&Text::new("f", input), rules)?, Policy::Best, &Budget::default())
}

/// Every arrangement on an empty board.
fn plain_arrangements(rules: &Rules) -> BTreeSet<BTreeSet<Ship>> {
    let (width, height) = rules.size.unwrap();
    let gap = usize::from(!rules.touching);
    let clash = |a: &Ship, b: &Ship| {
        a.iter().any(|a| b.iter().any(|b| a.row.abs_diff(b.row).max(a.col.abs_diff(b.col)) <= gap))
    };
    let shapes = rules.fleet.kinds.iter().flat_map(|(shape, copies)| std::iter::repeat_n(shape, usize::from(*copies)));
    shapes.fold(BTreeSet::from([BTreeSet::new()]), |partial, shape| {
        let mut longer = BTreeSet::new();
        for (turned, at) in shape.rotations().iter().flat_map(|turned| (0..width * height).map(move |at| (turned, at)))
        {
            let ship: Ship =
                turned.cells().iter().map(|(row, col)| Cell { row: row + at / width, col: col + at % width }).collect();
            if ship.iter().all(|cell| cell.row < height && cell.col < width) {
                let fitting = partial.iter().filter(|laid| !laid.iter().any(|other| clash(&ship, other)));
                longer.extend(fitting.map(|laid| laid.iter().chain([&ship]).cloned().collect()));
            }
        }
        longer
    })
}

fn plain_report(fleet: &BTreeSet<Ship>, shots: &[Cell], announced: bool) -> Report {
    match fleet.iter().find(|ship| ship.contains(&shots[shots.len() - 1])) {
        None => Report::Miss,
        Some(ship) if announced && ship.iter().all(|cell| shots.contains(cell)) => {
            Report::Sunk(Some(ship.len() as u16))
        }
        Some(_) => Report::Hit,
    }
}

/// The position after `shots` as a picture, or as a log that leaves out the lengths at the `vague` cells.
fn plain_text(rules: &Rules, fleet: &BTreeSet<Ship>, shots: &[Cell], vague: Option<&[Cell]>) -> String {
    if let Some(vague) = vague {
        let line = |count: usize| match plain_report(fleet, &shots[..count], rules.announced) {
            Report::Sunk(_) if vague.contains(&shots[count - 1]) => format!("{} sunk\n", shots[count - 1]),
            Report::Hit if rules.named && !vague.contains(&shots[count - 1]) => {
                let ship = fleet.iter().find(|ship| ship.contains(&shots[count - 1])).unwrap();
                format!("{} hit {}\n", shots[count - 1], ship.len())
            }
            report => format!("{} {report}\n", shots[count - 1]),
        };
        return (1..=shots.len()).map(line).collect();
    }
    let symbol = |cell: Cell| match plain_report(fleet, &[shots, &[cell]].concat(), rules.announced) {
        _ if !shots.contains(&cell) => '.',
        Report::Miss => 'o',
        Report::Hit | Report::NamedHit(_) => 'x',
        Report::Sunk(_) => '#',
    };
    let (width, height) = rules.size.unwrap();
    (0..height).flat_map(|row| (0..width).map(move |col| symbol(Cell { row, col })).chain(['\n'])).collect()
}

fn random_rules(rng: &mut impl Rng) -> Rules {
    let fleets = [
        "3,2",
        "2,2,1",
        "3,1,1",
        "4,2,2",
        "2,2,2,1",
        "3,2,2,1,1",
        "2,2,1,1,1,1",
        "2",
        "xx.x\nx..x",
        "xx.\n.xx\n\nxxx.x",
    ];
    let size = *[(4, 3), (3, 4), (4, 4), (7, 1), (2, 5)].choose(rng).unwrap();
    let fleet = fleets.choose(rng).unwrap();
    Rules {
        announced: rng.random_bool(0.7),
        named: rng.random_bool(0.3),
        ..rules(fleet, Some(if fleet.len() > 8 && size == (4, 4) { (3, 4) } else { size }), rng.random_bool(0.7))
    }
}

fn largest_gap(chances: &[f64], others: &[f64]) -> f64 {
    chances.iter().zip(others).map(|(one, other)| (one - other).abs()).fold(0.0, f64::max)
}
