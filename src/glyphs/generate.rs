//! Random legal pictures.

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use crate::contest::Size;

pub(super) fn picture(kind: &str, size: Size, case: usize, rng: &mut ChaCha8Rng) -> Vec<String> {
    let (width, height) = (4 * size.pick(4..=7, 50, rng), size.pick(9..=16, 200, rng));
    let margin = usize::from(kind == "plain");
    let most = match kind {
        "huge" => 1,
        "many" => width / 6,
        _ => 3,
    };
    let (columns, rows) = (rng.random_range(1..=most).min(width / 5), rng.random_range(1..=most).min(height / 5));
    let mut pixels = vec![vec![false; width]; height];
    // Signs keep to boxes that lie a pixel apart.
    let span = |index: usize, count: usize, length: usize| {
        let edge = |index| margin + index * (length + 1 - 2 * margin) / count;
        edge(index)..edge(index + 1) - 1
    };
    for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column))) {
        let (ys, xs) = (span(row, rows, height), span(column, columns, width));
        let holes = if size == Size::Max && kind == "huge" { case % 6 } else { rng.random_range(0..=5) };
        for (y, line) in ys.clone().zip(sign(xs.len(), ys.len(), holes, rng)) {
            pixels[y][xs.clone()].copy_from_slice(&line);
        }
    }
    let digit = |pixels: &[bool]| {
        char::from(b"0123456789abcdef"[pixels.iter().fold(0, |digit, &black| 2 * digit + usize::from(black))])
    };
    pixels.iter().map(|row| row.chunks(4).map(digit).collect()).collect()
}

/// A black box with up to `holes` pinholes, worn by flipping random pixels that do not change its topology.
fn sign(width: usize, height: usize, holes: usize, rng: &mut ChaCha8Rng) -> Vec<Vec<bool>> {
    const RING: [(isize, isize); 8] = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];
    let mut pixels = vec![vec![true; width]; height];
    let mut spots: Vec<_> =
        (1..height - 1).step_by(2).flat_map(|y| (1..width - 1).step_by(2).map(move |x| (x, y))).collect();
    spots.shuffle(rng);
    spots.iter().take(holes).for_each(|&(x, y)| pixels[y][x] = false);
    let mut area = width * height - holes.min(spots.len());
    for _ in 0..rng.random_range(0..8 * width * height) {
        let (x, y) = (rng.random_range(0..width), rng.random_range(0..height));
        let ring = RING.map(|(dx, dy)| {
            pixels.get(y.wrapping_add_signed(dy)).and_then(|row| row.get(x.wrapping_add_signed(dx))) == Some(&true)
        });
        let (changes, black_sides) = (
            (0..8).filter(|&at| ring[at] != ring[(at + 1) % 8]).count(),
            ring.iter().step_by(2).filter(|&&black| black).count(),
        );
        if changes == 2 && (1..=3).contains(&black_sides) && (area > 2 || !pixels[y][x]) {
            area = if pixels[y][x] { area - 1 } else { area + 1 };
            pixels[y][x] ^= true;
        }
    }
    pixels
}
