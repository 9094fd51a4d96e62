//! Pictures at the statement's bounds, and pictures that defeat slow methods.

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::generate::{self, MOST_DIGITS, MOST_HOLES, MOST_ROWS};
use super::picture::PIXELS_PER_DIGIT;
use crate::contest::{Case, Extremes, Size};

pub(super) const EXTREMES: Extremes = Extremes {
    limits,
    worst,
    about_worst: "thousands of signs and long snakes, which defeat a pass for each sign or sweeping until nothing changes",
};

const MOST_COLUMNS: usize = MOST_DIGITS * PIXELS_PER_DIGIT;

fn drawn(width: usize, height: usize, is_black: impl Fn(usize, usize) -> bool) -> Case {
    let pixels: Vec<Vec<bool>> = (0..height).map(|y| (0..width).map(|x| is_black(x, y)).collect()).collect();
    vec![generate::hex(&pixels)]
}

/// Each extreme size, all black and with the smallest sign in its last corner; each sign at its smallest; and the most signs.
fn limits(_turn: u64, rng: &mut ChaCha8Rng) -> Vec<Case> {
    let mut cases = Vec::new();
    for (width, height) in
        [PIXELS_PER_DIGIT, MOST_COLUMNS].into_iter().flat_map(|width| [(width, 1), (width, MOST_ROWS)])
    {
        cases.push(drawn(width, height, |_, _| true));
        cases.push(drawn(width, height, |x, y| x + 2 >= width && y + 1 == height));
    }
    for holes in 0..=MOST_HOLES {
        cases.push(drawn(PIXELS_PER_DIGIT, 2 * holes + 1, |x, y| x < 3 && (x != 1 || y % 2 == 0)));
    }
    cases.push(crowd(0));
    cases.push(vec![generate::picture("many", Size::Max, 0, rng)]);
    cases.shuffle(rng);
    cases
}

fn worst(rng: &mut ChaCha8Rng) -> Vec<Case> {
    const PAIRS: usize = 30;
    (0..PAIRS).flat_map(|_| [crowd(rng.random_range(0..50)), snake(rng)]).collect()
}

/// Signs of two pixels as close as they can lie, below a row of this many rings.
fn crowd(rings: usize) -> Case {
    drawn(MOST_COLUMNS, MOST_ROWS, |x, y| match y {
        0..4 if rings > 0 => x / 4 < rings && x % 4 < 3 && y < 3 && (x % 4, y) != (1, 1),
        _ => y % 2 == 0 && x % 3 < 2,
    })
}

/// One sign that winds to and fro over the whole picture, with its holes at the far end.
fn snake(rng: &mut ChaCha8Rng) -> Case {
    const LAST_LINE: usize = MOST_ROWS - 4;
    let holes = rng.random_range(0..=MOST_HOLES);
    let (is_mirrored, is_on_its_side) = (rng.random(), rng.random());
    drawn(MOST_COLUMNS, MOST_ROWS, |x, y| {
        let (x, y) = if is_on_its_side { (y, x) } else { (x, y) };
        let x = if is_mirrored { MOST_COLUMNS - 1 - x } else { x };
        match y {
            0..=LAST_LINE => y % 2 == 0 || x == if y % 4 == 1 { MOST_COLUMNS - 1 } else { 0 },
            _ => x <= 2 * holes && (y == LAST_LINE + 2 || y == LAST_LINE + 1 && x % 2 == 0),
        }
    })
}
