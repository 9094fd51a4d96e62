//! Counts up to six straight ships that may touch, in open water, without laying more than three of them.
//!
//! At most half of the ships lie in the rarer direction. Those *crossing* ships are laid one by one. The *lying* ships
//! run along the lines, where each *stretch* of open water is independent of the rest.
//!
//! A stretch has a generating function: a polynomial whose coefficient for each subset of the lying ships counts the
//! ways to lay that subset there. The board's is the product of its stretches', which is a subset convolution
//! (Björklund, Husfeldt, Kaski and Koivisto, 2007). We add logarithms instead of multiplying, so that a crossing ship
//! changes only the terms of the few stretches that it cuts.

mod board;
mod cuts;

use std::collections::BTreeMap;

use board::{Board, finishing_work};

use crate::Exhausted;
use crate::bits::members;
use crate::budget::Meter;
use crate::ships::sea::Sea;

/// Six ships' coefficients could be rounded on a larger board.
const LARGEST_AREA_FOR_SIX: usize = 256;
/// A count of less work is not worth a second thread.
const SHORT_WORK: f64 = 5e6;

/// How many ships the formula can count under these rules: none unless they are straight and may touch.
pub(super) fn most_ships(sea: &Sea) -> usize {
    if !sea.rules.touching || sea.rules.fleet.kinds.iter().any(|(shape, _)| !shape.is_straight()) {
        0
    } else if sea.area() <= LARGEST_AREA_FOR_SIX {
        6
    } else {
        5
    }
}

/// One way to divide the ships into those that cross the lines and those that lie along them.
struct Division {
    /// Whether the lines are the columns.
    transposed: bool,
    /// The crossing ships' lengths. If two of three are equal they come first, where [`Board`] skips their swaps.
    crossing: Vec<usize>,
    lying: Vec<usize>,
    /// How many subsets of the ships give these same lengths.
    ways: i64,
}

fn divisions(lengths: &[usize]) -> Vec<Division> {
    let mut ways = BTreeMap::new();
    for transposed in [false, true] {
        let is_rarer = |set: &u32| 2 * set.count_ones() as usize + usize::from(transposed) <= lengths.len();
        for set in (0..1u32 << lengths.len()).filter(is_rarer) {
            let side = |set: u32| members(set).map_while(|ship| lengths.get(ship).copied()).collect::<Vec<_>>();
            let mut crossing = side(set);
            if matches!(crossing[..], [_, second, third] if second == third) {
                crossing.rotate_left(1);
            }
            *ways.entry((transposed, crossing, side(!set))).or_default() += 1;
        }
    }
    let division = |((transposed, crossing, lying), ways)| Division { transposed, crossing, lying, ways };
    ways.into_iter().map(division).collect()
}

/// About how much work [`count`] takes for these ships, each as its length and its number of places.
pub(super) fn work(sea: &Sea, ships: &[(usize, usize)]) -> f64 {
    let lengths: Vec<usize> = ships.iter().map(|&(length, _)| length).collect();
    let crossing_places = |length: &usize| ships.iter().find(|ship| ship.0 == *length).map_or(0, |ship| ship.1 / 2);
    let mut work = 0.0;
    for Division { crossing, lying, .. } in divisions(&lengths) {
        let terms = 1 << lying.len();
        let mut boards: f64 = crossing.iter().rev().skip(1).map(|length| crossing_places(length) as f64).product();
        if matches!(crossing[..], [first, second, _] if first == second) {
            boards /= 2.0;
        }
        work += (sea.area() * (terms + sea.width)) as f64 + boards * finishing_work(sea.area(), terms) as f64;
    }
    work
}

/// Returns the number of arrangements of `lengths`, which are sorted, and adds those through each cell to `heat`.
pub(super) fn count(
    sea: &Sea,
    open: &[bool],
    lengths: &[usize],
    heat: &mut [u128],
    meter: &mut Meter,
) -> Result<u128, Exhausted> {
    let frame = |transposed: bool| {
        if transposed { (sea.width, sea.height, (1, sea.width)) } else { (sea.height, sea.width, (sea.width, 1)) }
    };
    let waters = [false, true].map(|transposed| {
        let (lines, length, (line_step, step)) = frame(transposed);
        let water = |line| (0..length).fold(0, |bits, at| bits | u32::from(open[line * line_step + at * step]) << at);
        (0..lines).map(water).collect::<Vec<u32>>()
    });
    let divisions = divisions(lengths);
    let count_division = |index: usize, meter: &mut Meter| {
        let Division { transposed, crossing, lying, .. } = &divisions[index];
        let runs =
            [Board::<2>::run, Board::<4>::run, Board::<8>::run, Board::<16>::run, Board::<32>::run, Board::<64>::run];
        runs[lying.len() - 1](
            sea,
            waters[usize::from(*transposed)].clone(),
            frame(*transposed).1,
            crossing,
            lying,
            meter,
        )
    };
    let leaves = (open.len() as f64).powi(lengths.len() as i32 / 2);
    let counts: Vec<_> = if leaves * (divisions.len() as f64) < SHORT_WORK {
        (0..divisions.len()).map(|index| count_division(index, meter)).collect::<Result<_, _>>()?
    } else {
        meter.spread(divisions.len(), &count_division)?
    };

    let mut total = 0;
    let mut sums = vec![0; open.len()];
    for (division, (count, cells)) in divisions.iter().zip(counts) {
        let (_, length, (line_step, step)) = frame(division.transposed);
        total += division.ways * count;
        for (line, cells) in cells.chunks(length).enumerate() {
            for (at, count) in cells.iter().enumerate() {
                sums[line * line_step + at * step] += division.ways * count;
            }
        }
    }
    // Each arrangement was counted once for every order of its equal ships, and twice for every ship of one cell.
    let repeats = |(ship, &cells): (usize, &usize)| {
        lengths[..=ship].iter().filter(|&&other| other == cells).count() << usize::from(cells == 1)
    };
    let repeats = lengths.iter().enumerate().map(repeats).product::<usize>() as i64;
    heat.iter_mut().zip(sums).for_each(|(heat, sum)| *heat += (sum / repeats) as u128);
    Ok((total / repeats) as u128)
}
