//! Random legal boards.

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::cells::SIDE;
use super::options::FLEET_CELLS;
use crate::contest::{Kind, Size};
use crate::ships::shape::Shape;

pub(super) const KINDS: &[Kind] = &[
    ("late", "a few ship cells hidden, among a few unshot neighbours"),
    ("packed", "ships that touch, so that many tilings give one layout"),
    ("narrow", "boards much wider than high, or the reverse"),
    ("early", "many cells hidden in open water, where listing every layout is too slow"),
];

/// How often a ship is dropped at random before the whole fleet is begun again.
const TRIES: usize = 100;

pub(super) fn board(kind: &str, size: Size, rng: &mut ChaCha8Rng) -> Vec<String> {
    let mut width = size.pick(7..=9, SIDE, rng);
    let mut height = size.pick(7..=9, SIDE, rng);
    if kind == "narrow" {
        (width, height) =
            *[(SIDE, rng.random_range(3..=4)), (rng.random_range(3..=4), SIDE)].choose(rng).expect("there are two");
    }
    let (rows, cols) = if kind == "packed" { (6, 7) } else { (height, width) };
    let top = rng.random_range(0..=height - rows);
    let left = rng.random_range(0..=width - cols);
    let mut ships: Vec<(usize, usize)> =
        std::iter::repeat_with(|| fleet(rows, cols, rng)).flatten().next().expect("retrying never ends");
    for (row, col) in &mut ships {
        *row += top;
        *col += left;
    }
    ships.shuffle(rng);

    let is_early = kind == "early";
    let mut grid = vec![vec!['o'; width]; height];
    if is_early {
        for cell in grid.iter_mut().flatten() {
            *cell = if rng.random_bool(0.8) { '.' } else { 'o' };
        }
    }
    let hidden = rng.random_range(if is_early { 8..=FLEET_CELLS } else { 0..=7 });
    // Unshot cells beside the ships are what let other layouts fit.
    for _ in 0..rng.random_range(0..30) {
        let (row, col) = ships[rng.random_range(0..ships.len())];
        let row = (row + rng.random_range(0..3)).clamp(1, height) - 1;
        let col = (col + rng.random_range(0..3)).clamp(1, width) - 1;
        grid[row][col] = '.';
    }
    for (index, &(row, col)) in ships.iter().enumerate() {
        grid[row][col] = if index < hidden { '.' } else { 'x' };
    }
    grid.into_iter().map(String::from_iter).collect()
}

/// The cells of a fleet in an area of this size, unless the first ships leave no room for a later one.
fn fleet(height: usize, width: usize, rng: &mut ChaCha8Rng) -> Option<Vec<(usize, usize)>> {
    let mut taken = Vec::new();
    for rotations in Shape::tetrominoes().map(|shape| shape.rotations()) {
        let ship = (0..TRIES).find_map(|_| {
            let (top, left) = (rng.random_range(0..height), rng.random_range(0..width));
            let cells: Vec<_> =
                rotations.choose(rng)?.cells().iter().map(|(row, col)| (top + row, left + col)).collect();
            let fits = cells.iter().all(|&(row, col)| row < height && col < width && !taken.contains(&(row, col)));
            fits.then_some(cells)
        });
        taken.extend(ship?);
    }
    Some(taken)
}
