//! Boards at the statement's bounds, and boards that defeat slow searches.

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::cells::SIDE;
use super::generate;
use super::options::FLEET_CELLS;
use crate::contest::{Case, Extremes, Size};
use crate::ships::shape::Shape;

pub(super) const EXTREMES: Extremes = Extremes {
    limits,
    worst,
    about_worst: "hits in open water, which defeat a search that does not start where the choice is least",
};

type Grid = Vec<Vec<char>>;

fn case(grid: Grid) -> Case {
    vec![grid.into_iter().map(String::from_iter).collect()]
}

/// The narrowest boards, the smallest and the largest, each with nothing, a little and everything hidden.
fn limits(_turn: u64, rng: &mut ChaCha8Rng) -> Vec<Case> {
    let mut cases = Vec::new();
    for (width, height) in [(2, SIDE), (SIDE, 2), (5, 6), (6, 5), (SIDE, SIDE)] {
        let ships = packed(width, height, rng);
        for hidden in [0, 1, 4] {
            let mut grid = vec![vec![if hidden == 0 { 'o' } else { '.' }; width]; height];
            for &(row, col) in ships.sample(rng, FLEET_CELLS - hidden) {
                grid[row][col] = 'x';
            }
            cases.push(case(grid));
        }
        cases.push(case(vec![vec!['.'; width]; height]));
    }
    cases
}

/// A fleet's cells in the top left corner of a board, with no more water among them than its narrowest has.
fn packed(width: usize, height: usize, rng: &mut ChaCha8Rng) -> Vec<(usize, usize)> {
    // A strip is searched along its length, which finds dead ends soonest.
    let (across, along) = (width.min(height).min(5), width.max(height));
    let mut ships = Shape::tetrominoes().map(|shape| shape.rotations());
    ships.shuffle(rng);
    let mut taken = Vec::new();
    let water = (across * along - FLEET_CELLS).min(4);
    assert!(
        pack(&ships.iter().collect::<Vec<_>>(), (across, along), 0, water, &mut taken),
        "each of these boards holds a fleet"
    );
    taken.into_iter().map(|(row, col)| if width > height { (col, row) } else { (row, col) }).collect()
}

/// Covers each cell from `at` on with a ship or with `water`, until no ship is left.
///
/// Swapping rows and columns mirrors every ship, but the mirrored fleet is the same fleet.
fn pack(ships: &[&Vec<Shape>], size: (usize, usize), at: usize, water: usize, taken: &mut Vec<(usize, usize)>) -> bool {
    let (width, height) = size;
    let (row, col) = (at / width, at % width);
    if ships.is_empty() {
        return true;
    }
    if taken.contains(&(row, col)) {
        return pack(ships, size, at + 1, water, taken);
    }
    for (index, shape) in
        ships.iter().enumerate().flat_map(|(index, shapes)| shapes.iter().map(move |shape| (index, shape)))
    {
        let Some(left) = shape.cells().iter().min().and_then(|&(_, first)| col.checked_sub(first)) else { continue };
        let cells: Vec<_> = shape.cells().iter().map(|(down, across)| (row + down, left + across)).collect();
        if cells.iter().all(|cell| cell.0 < height && cell.1 < width && !taken.contains(cell)) {
            taken.extend(&cells);
            if pack(&[&ships[..index], &ships[index + 1..]].concat(), size, at + 1, water, taken) {
                return true;
            }
            taken.truncate(taken.len() - cells.len());
        }
    }
    water > 0 && pack(ships, size, at + 1, water - 1, taken)
}

/// Six lone hits in open water could each be any ship. The seventh ship is whole, among misses in a far corner, and a
/// search that comes to it last has usually spent it already.
fn worst(rng: &mut ChaCha8Rng) -> Vec<Case> {
    const CORNER: usize = 5;
    let mut cases = Vec::new();
    for rotations in Shape::tetrominoes().map(|shape| shape.rotations()) {
        for is_upside_down in [false, true] {
            let mut grid = vec![vec!['.'; SIDE]; SIDE];
            for row in &mut grid[SIDE - CORNER..] {
                row[SIDE - CORNER..].fill('o');
            }
            for &(row, col) in rotations.choose(rng).expect("a ship has a rotation").cells() {
                grid[SIDE - CORNER + 1 + row][SIDE - CORNER + 1 + col] = 'x';
            }
            // No ship is long enough to cover two of them.
            for (row, col) in [2, 7].into_iter().flat_map(|row| [2, 7, 12].map(|col| (row, col))) {
                grid[row + rng.random_range(0..2)][col + rng.random_range(0..2)] = 'x';
            }
            if is_upside_down {
                grid.reverse();
                grid.iter_mut().for_each(|row| row.reverse());
            }
            cases.push(case(grid));
            cases.push(vec![generate::board("late", Size::Max, rng)]);
        }
    }
    cases.shuffle(rng);
    cases
}
