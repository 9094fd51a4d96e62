use rand::prelude::*;

use super::features::{cells_where, cover};
use super::*;
use crate::Budget;
use crate::ships::policy::hunt;
use crate::ships::{Cell, Position, Report, Rules, count};
use crate::testing::for_seeds;
use crate::text::Text;

fn classic(log: &str) -> Position {
    Position::read(&Text::new("log", log), &Rules::new("classic".parse().unwrap())).unwrap()
}

/// A log in which ships of these lengths are sunk, one under the other in the top left corner.
fn sunk(lengths: &[usize]) -> String {
    let ship = |(row, &length): (usize, &usize)| {
        let report = move |col| if col + 1 == length { Report::Sunk(Some(length as u16)) } else { Report::Hit };
        (0..length).map(move |col| format!("{} {}\n", Cell { row, col }, report(col)))
    };
    lengths.iter().enumerate().flat_map(ship).collect()
}

#[test]
fn the_weights_fill_the_network() {
    assert_eq!(WEIGHTS.len(), (FEATURES + 1) * HIDDEN);
}

#[test]
fn the_cover_on_bits_is_the_general_one() {
    let opening = classic("");
    for_seeds(200, |rng| {
        let share = rng.random_range(0.3..1.0);
        let is_open: Vec<bool> = (0..SIDE * SIDE).map(|_| rng.random_bool(share)).collect();
        let places = opening
            .sea
            .placements
            .iter()
            .filter(|ship| ship.cells.len() == 2 && ship.cells.iter().all(|&spot| is_open[usize::from(spot)]));
        let expected = hunt::in_a_smallest_cover(&places.collect::<Vec<_>>(), SIDE * SIDE, SIDE);
        assert_eq!(
            cover(cells_where(|row, col| is_open[row * SIDE + col])).0,
            cells_where(|row, col| expected[row * SIDE + col])
        );
    });
}

#[test]
fn ships_that_sink_side_by_side_are_all_counted() {
    let afloat = Afloat::new(&Problem::new(&classic(&(sunk(&[5, 4, 3]) + "J10 hit"))));
    assert_eq!((afloat.ships, afloat.live_hits), (vec![0, 0, 1, 1], 1));
}

#[test]
fn the_network_finds_the_last_ship_sooner_than_greed() {
    let mean_misses = |mut position: Position, is_greedy: bool| {
        let (mut unfound, mut misses) = (1.0, 0.0);
        while unfound > 0.0 {
            let problem = Problem::new(&position);
            let chances = count::heat(&problem, &Budget::default()).unwrap().chances();
            let merits =
                if is_greedy { chances.clone() } else { merits(&problem, &Afloat::new(&problem), &chances, 0) };
            let unshot = (0..SIDE * SIDE).filter(|&spot| problem.unshot[spot]);
            let spot = unshot.max_by(|&a, &b| merits[a].total_cmp(&merits[b])).unwrap();
            unfound *= 1.0 - chances[spot];
            misses += unfound;
            position.push(spot as u16, Report::Miss);
        }
        misses
    };
    let mut saved = 0.0;
    for_seeds(40, |rng| {
        let mut position = classic(&sunk(&[5, 4, 3, 3]));
        (40..100).filter(|_| rng.random_bool(0.2)).for_each(|spot| position.push(spot, Report::Miss));
        saved += mean_misses(position.clone(), true) - mean_misses(position, false);
    });
    assert!(saved / 40.0 > 0.02, "{saved}");
}
