//! Counts up to six straight ships that may touch, in open water, without laying more than three of them.
//!
//! At most half of the ships lie in the rarer direction. Those *crossing* ships are laid one by one. The others lie
//! along the lines, where each stretch of open water is independent of the rest. A stretch is a polynomial with one
//! term for each subset of the lying ships, and the board is the product of its stretches. Their logarithms add, so
//! a crossing ship only changes a sum, at the few stretches that it cuts.

use std::collections::BTreeMap;

use fearless_simd::Level;

use crate::Exhausted;
use crate::bits::members;
use crate::budget::Meter;
use crate::ships::line_tables::{Poly, add, exp, sub};
use crate::ships::sea::Sea;
use crate::simd::dispatch;

/// Six ships' coefficients could overflow on a larger board.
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

/// One way to tell which lengths cross the lines and which lie along them.
struct Division {
    /// Whether the lines are the columns.
    transposed: bool,
    /// Of three, two equal ones come first.
    crossing: Vec<usize>,
    lying: Vec<usize>,
    /// How many subsets of the ships come to this.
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

/// The work of finishing one board, with polynomials of `terms`.
fn finishing_work(cells: usize, terms: usize) -> usize {
    cells * (2 + terms / 2)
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
    // Equal ships were told apart, and a ship of one cell was counted in both directions.
    let repeats = |(ship, &cells): (usize, &usize)| {
        lengths[..=ship].iter().filter(|&&other| other == cells).count() << usize::from(cells == 1)
    };
    let repeats = lengths.iter().enumerate().map(repeats).product::<usize>() as i64;
    heat.iter_mut().zip(sums).for_each(|(heat, sum)| *heat += (sum / repeats) as u128);
    Ok((total / repeats) as u128)
}

/// A ship across the lines from `top` on.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Crossing {
    top: usize,
    at: usize,
    cells: usize,
}

/// The count of one division.
struct Board<'a, const N: usize> {
    /// The open cells of each line.
    water: Vec<u32>,
    length: usize,
    logs: &'a [Poly<N>],
    covers: &'a [Poly<N>],
    heat: Vec<i64>,
    /// For each cell: how cutting it changes the board's logarithm, and the polynomials of the boards where it was cut.
    cuts: Vec<(Poly<N>, Poly<N>)>,
    /// By line, start and end: the polynomials of the boards that have this stretch. Empty if each is used at once.
    stretches: Vec<Poly<N>>,
}

impl<const N: usize> Board<'_, N> {
    fn run(
        sea: &Sea,
        water: Vec<u32>,
        length: usize,
        crossing: &[usize],
        lying: &[usize],
        meter: &mut Meter,
    ) -> Result<(i64, Vec<i64>), Exhausted> {
        let table = sea.line_tables.get::<N>(lying, sea.width.max(sea.height));
        let (cells, lines) = (water.len() * length, water.len());
        let mut board = Board::<N> {
            water,
            length,
            logs: table.logs.as_chunks().0,
            covers: table.covers.as_chunks().0,
            heat: vec![0; cells],
            cuts: vec![([0; N], [0; N]); cells],
            stretches: vec![[0; N]; if crossing.len() >= 2 { lines * (length + 1) * (length + 1) } else { 0 }],
        };
        meter.spend(cells * (N + length))?;
        let (last, earlier) = crossing.split_last().map_or((None, crossing), |(&last, earlier)| (Some(last), earlier));
        // Two equal ships are laid in one order only.
        let is_halved = matches!(earlier, [first, second] if first == second);
        let mut total = 0;
        dispatch!(Level::new(), _ => {
            for first in board.crossings(earlier.iter().rev().nth(1)) {
                board.toggle(first);
                for second in board.crossings(earlier.last()) {
                    if is_halved && second < first {
                        continue;
                    }
                    meter.spend(finishing_work(cells, N))?;
                    board.toggle(second);
                    let count = board.finish(last);
                    board.toggle(second);
                    for ship in [first, second] {
                        for line in ship.top..ship.top + ship.cells {
                            board.heat[line * length + ship.at] += count;
                        }
                    }
                    total += count;
                }
                board.toggle(first);
            }
            for (index, weight) in std::mem::take(&mut board.stretches).into_iter().enumerate() {
                let line = index / (length + 1) / (length + 1);
                let start = index / (length + 1) % (length + 1);
                let end = index % (length + 1);
                board.spread(line, start, end.max(start), weight);
            }
            Ok(())
        })?;
        let orders = 1 + i64::from(is_halved);
        board.heat.iter_mut().for_each(|count| *count *= orders);
        Ok((total * orders, board.heat))
    }

    /// The places of a crossing ship of so many cells. No ship has one place, which takes no room.
    fn crossings(&self, cells: Option<&usize>) -> Vec<Crossing> {
        let Some(&cells) = cells else { return vec![Crossing { top: 0, at: 0, cells: 0 }] };
        let tops = 0..(self.water.len() + 1).saturating_sub(cells);
        tops.flat_map(|top| members(self.columns(top, cells)).map(move |at| Crossing { top, at, cells })).collect()
    }

    /// Lays a crossing ship, or takes it away again.
    #[inline(always)]
    fn toggle(&mut self, ship: Crossing) {
        for line in &mut self.water[ship.top..ship.top + ship.cells] {
            *line ^= 1 << ship.at;
        }
    }

    /// Where a crossing ship fits, from line `top` down.
    #[inline(always)]
    fn columns(&self, top: usize, cells: usize) -> u32 {
        self.water[top..top + cells].iter().fold(!0, |open, line| open & line)
    }

    /// Counts the ways to lay one more crossing ship, if there is one, and then all the lying ones.
    #[inline(always)]
    fn finish(&mut self, crossing: Option<usize>) -> i64 {
        let (length, mut log) = (self.length, [0; N]);
        for (&water, cuts) in self.water.iter().zip(self.cuts.chunks_mut(length)) {
            for (start, end) in stretches(water) {
                let whole = self.logs[end - start];
                log = add(log, whole);
                for (offset, cut) in cuts[start..end].iter_mut().enumerate() {
                    *cut = (sub(add(self.logs[offset], self.logs[end - start - 1 - offset]), whole), [0; N]);
                }
            }
        }
        let mut all = if crossing.is_none() { exp(log) } else { [0; N] };
        let cells = crossing.unwrap_or(usize::MAX);
        for top in 0..(self.water.len() + 1).saturating_sub(cells) {
            for at in members(self.columns(top, cells)) {
                let mut cut_log = log;
                for line in top..top + cells {
                    cut_log = add(cut_log, self.cuts[line * length + at].0);
                }
                let poly = exp(cut_log);
                all = add(all, poly);
                for line in top..top + cells {
                    let cut = &mut self.cuts[line * length + at].1;
                    *cut = add(*cut, poly);
                }
            }
        }
        for line in 0..self.water.len() {
            for (start, end) in stretches(self.water[line]) {
                let mut uncut = all;
                for at in (start..end).filter(|_| crossing.is_some()) {
                    let cut = self.cuts[line * length + at].1;
                    self.heat[line * length + at] += cut[N - 1];
                    uncut = sub(uncut, cut);
                    self.weigh(line, start, at, cut);
                    self.weigh(line, at + 1, end, cut);
                }
                self.weigh(line, start, end, uncut);
            }
        }
        all[N - 1]
    }

    #[inline(always)]
    fn weigh(&mut self, line: usize, start: usize, end: usize, weight: Poly<N>) {
        match self.stretches.get_mut((line * (self.length + 1) + start) * (self.length + 1) + end) {
            Some(sum) => *sum = add(*sum, weight),
            None => self.spread(line, start, end, weight),
        }
    }

    /// Adds the lying ships' share of each cell of a stretch.
    #[inline(always)]
    fn spread(&mut self, line: usize, start: usize, end: usize, weight: Poly<N>) {
        if weight[0] == 0 {
            return;
        }
        let covers = &self.covers[(end - start) * (end - start).saturating_sub(1) / 2..];
        for (heat, cover) in self.heat[line * self.length..][start..end].iter_mut().zip(covers) {
            for set in 0..N {
                *heat += weight[set] * cover[set];
            }
        }
    }
}

/// The start and the end of each run of set bits.
#[inline(always)]
fn stretches(water: u32) -> impl Iterator<Item = (usize, usize)> {
    members(water & !(water << 1)).zip(members(!water & water << 1))
}
