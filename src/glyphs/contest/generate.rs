//! Random legal pictures.

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::picture::PIXELS_PER_DIGIT;
use crate::contest::{Kind, Size};

pub(super) const KINDS: &[Kind] = &[
    ("plain", "a few signs, clear of the edge"),
    ("edge", "signs that touch the edge, and cut the background into pieces"),
    ("many", "many small signs, with repeats"),
    ("huge", "one ragged sign that fills the picture, too deep for a recursive fill"),
];

/// The contest's limits on a picture.
pub(super) const MOST_ROWS: usize = 200;
pub(super) const MOST_DIGITS: usize = 50;
/// The least side of a sign's box, with the gap beside it.
const LEAST_BOX: usize = 5;
/// That of the sign with the most.
pub(super) const MOST_HOLES: usize = 5;

pub(super) fn picture(kind: &str, size: Size, case: usize, rng: &mut ChaCha8Rng) -> Vec<String> {
    let width = PIXELS_PER_DIGIT * size.pick(4..=7, MOST_DIGITS, rng);
    let height = size.pick(9..=16, MOST_ROWS, rng);
    let margin = usize::from(kind == "plain");
    let most = match kind {
        "huge" => 1,
        "many" => width / 6,
        _ => 3,
    };
    let columns = rng.random_range(1..=most).min(width / LEAST_BOX);
    let rows = rng.random_range(1..=most).min(height / LEAST_BOX);
    let mut pixels = vec![vec![false; width]; height];
    // Signs keep to boxes that lie a pixel apart.
    let span = |index: usize, count: usize, length: usize| {
        let edge = |index| margin + index * (length + 1 - 2 * margin) / count;
        edge(index)..edge(index + 1) - 1
    };
    for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column))) {
        let ys = span(row, rows, height);
        let xs = span(column, columns, width);
        let holes = if size == Size::Max && kind == "huge" {
            case % (MOST_HOLES + 1)
        } else {
            rng.random_range(0..=MOST_HOLES)
        };
        for (y, line) in ys.clone().zip(sign(xs.len(), ys.len(), holes, rng)) {
            pixels[y][xs.clone()].copy_from_slice(&line);
        }
    }
    hex(&pixels)
}

pub(super) fn hex(pixels: &[Vec<bool>]) -> Vec<String> {
    let digit = |pixels: &[bool]| {
        char::from(b"0123456789abcdef"[pixels.iter().fold(0, |digit, &black| 2 * digit + usize::from(black))])
    };
    pixels.iter().map(|row| row.chunks(PIXELS_PER_DIGIT).map(digit).collect()).collect()
}

/// A black box with up to `holes` pinholes, worn by flipping random pixels that do not change its topology.
fn sign(width: usize, height: usize, holes: usize, rng: &mut ChaCha8Rng) -> Vec<Vec<bool>> {
    const RING: [(isize, isize); 8] = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];
    let mut pixels = vec![vec![true; width]; height];
    let mut spots: Vec<_> =
        (1..height - 1).step_by(2).flat_map(|y| (1..width - 1).step_by(2).map(move |x| (x, y))).collect();
    spots.shuffle(rng);
    for &(x, y) in spots.iter().take(holes) {
        pixels[y][x] = false;
    }
    let mut area = width * height - holes.min(spots.len());
    for _ in 0..rng.random_range(0..8 * width * height) {
        let (x, y) = (rng.random_range(0..width), rng.random_range(0..height));
        let ring = RING.map(|(dx, dy)| {
            pixels.get(y.wrapping_add_signed(dy)).and_then(|row| row.get(x.wrapping_add_signed(dx))) == Some(&true)
        });
        let changes = (0..RING.len()).filter(|&at| ring[at] != ring[(at + 1) % RING.len()]).count();
        let black_sides = ring.iter().step_by(2).filter(|&&black| black).count();
        // With one black arc and one white arc around it, the pixel joins or parts nothing.
        if changes == 2 && (1..=3).contains(&black_sides) && (area > 2 || !pixels[y][x]) {
            area = if pixels[y][x] { area - 1 } else { area + 1 };
            pixels[y][x] ^= true;
        }
    }
    pixels
}
