//! For the classic game, a small network says what a shot is worth beyond its chance of a hit. It learned that by
//! playing: `tools/train` makes `weights.txt`.

mod features;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use features::{CELLS, FEATURES, Features, HIDDEN, SCALE, SIDE, STRIDE, View, candidates};

use super::afloat::Afloat;
use crate::ships::count::Problem;
use crate::ships::sea::Sea;

/// A row into the hidden layer for each feature, and then the row out of it.
static WEIGHTS: LazyLock<Vec<f32>> = LazyLock::new(|| {
    include_str!("weights.txt").split_whitespace().map(|weight| weight.parse().expect("a number")).collect()
});

/// Whether these are the rules that it was trained for.
pub(super) fn suits(sea: &Sea) -> bool {
    let rules = &sea.rules;
    (sea.width, sea.height) == (SIDE, SIDE) && rules.touching && rules.announced && rules.fleet.is_classic()
}

/// Where a cell is in the network's view. The bits of `symmetry` flip the rows, flip the columns and swap the two.
fn seen_at(spot: usize, symmetry: u8) -> usize {
    let flipped = |index: usize, bit: u8| if symmetry & bit == 0 { index } else { SIDE - 1 - index };
    let (row, col) = (flipped(spot / SIDE, 1), flipped(spot % SIDE, 2));
    if symmetry & 4 == 0 { row * STRIDE + col } else { col * STRIDE + row }
}

/// Each cell's chance, raised or lowered by the network. Of equally likely cells it looks at the first few, so
/// another `symmetry` of the board gives other shots that are just as good.
pub(super) fn merits(problem: &Problem, afloat: &Afloat, chances: &[f64], symmetry: u8) -> Vec<f64> {
    let sea = problem.sea;
    debug_assert!(suits(sea));
    let mut view = View { chances: [0.0; CELLS], afloat: [0; 6], live_hits: afloat.live_hits };
    afloat.ships.iter().enumerate().for_each(|(kind, &ships)| view.afloat[sea.size(kind)] = ships);
    let mut spots = [0; CELLS];
    for spot in (0..chances.len()).filter(|&spot| problem.unshot[spot]) {
        spots[seen_at(spot, symmetry)] = spot;
        view.chances[seen_at(spot, symmetry)] = chances[spot] as f32;
    }
    // The other cells keep their order, behind every candidate.
    let mut merits: Vec<f64> = chances.iter().map(|chance| chance - 1.0).collect();
    for (cell, features) in candidates(&view) {
        let spot = spots[cell];
        merits[spot] = chances[spot] * f64::from(SCALE * rating(&features)).exp();
    }
    merits
}

fn rating(features: &Features) -> f32 {
    let rows = WEIGHTS.as_chunks::<HIDDEN>().0;
    let unit = |unit: usize| features.iter().zip(rows).map(|(feature, row)| feature * row[unit]).sum::<f32>().max(0.0);
    (0..HIDDEN).map(|at| unit(at) * rows[FEATURES][at]).sum()
}
