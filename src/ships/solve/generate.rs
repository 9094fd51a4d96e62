//! Random legal boards.

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use crate::contest::Size;
use crate::ships::shape::Shape;

pub(super) fn board(kind: &str, size: Size, rng: &mut ChaCha8Rng) -> Vec<String> {
    let (mut width, mut height) = (size.pick(7..=9, 16, rng), size.pick(7..=9, 16, rng));
    if kind == "narrow" {
        (width, height) =
            *[(16, rng.random_range(3..=4)), (rng.random_range(3..=4), 16)].choose(rng).expect("there are two");
    }
    let (rows, cols) = if kind == "packed" { (6, 7) } else { (height, width) };
    let (top, left) = (rng.random_range(0..=height - rows), rng.random_range(0..=width - cols));
    let mut ships: Vec<(usize, usize)> =
        std::iter::repeat_with(|| fleet(rows, cols, rng)).flatten().next().expect("retrying never ends");
    ships.iter_mut().for_each(|cell| *cell = (top + cell.0, left + cell.1));
    ships.shuffle(rng);

    let is_early = kind == "early";
    let mut grid = vec![vec!['o'; width]; height];
    grid.iter_mut()
        .flatten()
        .filter(|_| is_early)
        .for_each(|cell| *cell = if rng.random_bool(0.8) { '.' } else { 'o' });
    let hidden = rng.random_range(if is_early { 8..=28 } else { 0..=7 });
    for _ in 0..rng.random_range(0..30) {
        let (row, col) = ships[rng.random_range(0..ships.len())];
        grid[(row + rng.random_range(0..3)).clamp(1, height) - 1][(col + rng.random_range(0..3)).clamp(1, width) - 1] =
            '.';
    }
    ships.iter().enumerate().for_each(|(index, &(row, col))| grid[row][col] = if index < hidden { '.' } else { 'x' });
    grid.into_iter().map(String::from_iter).collect()
}

/// The cells of a fleet in an area of this size, unless the first ships leave no room for a later one.
fn fleet(height: usize, width: usize, rng: &mut ChaCha8Rng) -> Option<Vec<(usize, usize)>> {
    let mut taken = Vec::new();
    for rotations in Shape::tetrominoes().map(|shape| shape.rotations()) {
        let ship = (0..100).find_map(|_| {
            let (top, left) = (rng.random_range(0..height), rng.random_range(0..width));
            let cells: Vec<_> =
                rotations.choose(rng)?.cells().iter().map(|(row, col)| (top + row, left + col)).collect();
            cells.iter().all(|cell| cell.0 < height && cell.1 < width && !taken.contains(cell)).then_some(cells)
        });
        taken.extend(ship?);
    }
    Some(taken)
}
