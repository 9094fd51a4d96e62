//! Counts up to six straight ships that may touch, in open water, without laying more than three of them.
//!
//! At most half of the ships lie in the rarer direction. Those *crossing* ships are laid one by one. The *lying* ships
//! run along the lines, where each *stretch* of open water is independent of the rest.
//!
//! A stretch has a generating function: a polynomial whose coefficient for each subset of the lying ships counts the
//! ways to lay that subset there. The board's is the product of its stretches', which is a subset convolution
//! (Björklund, Husfeldt, Kaski and Koivisto, 2007). We add logarithms instead of multiplying, so that a crossing ship
//! changes only the terms of the few stretches that it cuts.

use std::collections::BTreeMap;

use fearless_simd::Level;

use crate::Exhausted;
use crate::bits::members;
use crate::budget::Meter;
use crate::ships::line_tables::{Poly, Table, add, exp, sub};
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
    // Each arrangement was counted once for every order of its equal ships, and twice for every ship of one cell.
    let repeats = |(ship, &cells): (usize, &usize)| {
        lengths[..=ship].iter().filter(|&&other| other == cells).count() << usize::from(cells == 1)
    };
    let repeats = lengths.iter().enumerate().map(repeats).product::<usize>() as i64;
    heat.iter_mut().zip(sums).for_each(|(heat, sum)| *heat += (sum / repeats) as u128);
    Ok((total / repeats) as u128)
}

/// A crossing ship: it covers the cell `at` in each of `cells` lines, from line `top` on.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Crossing {
    top: usize,
    at: usize,
    cells: usize,
}

impl Crossing {
    /// Stands in for a ship that the division lacks, so that one pair of loops serves every division.
    const ABSENT: Self = Self { top: 0, at: 0, cells: 0 };
}

/// What follows if the last crossing ship covers one cell, and so cuts its stretch in two.
#[derive(Clone, Copy)]
struct Cut<const N: usize> {
    /// The change in the board's logarithm.
    log_change: Poly<N>,
    /// The sum of the polynomials of the boards that are cut here.
    boards: Poly<N>,
}

/// The count of one division.
struct Board<'a, const N: usize> {
    /// The open cells of each line.
    water: Vec<u32>,
    length: usize,
    logs: &'a [Poly<N>],
    covers: &'a [Poly<N>],
    heat: Vec<i64>,
    /// One for each cell.
    cuts: Vec<Cut<N>>,
    /// By line, start and end: the sum of the polynomials of the boards that have this stretch, so that it is spread
    /// over its cells only once. Empty with fewer than two crossing ships, where there is only one board to finish.
    stretches: Vec<Poly<N>>,
}

impl<'a, const N: usize> Board<'a, N> {
    fn new(table: &'a Table, water: Vec<u32>, length: usize, crossing_ships: usize) -> Self {
        let (cells, lines) = (water.len() * length, water.len());
        Self {
            water,
            length,
            logs: table.logs.as_chunks().0,
            covers: table.covers.as_chunks().0,
            heat: vec![0; cells],
            cuts: vec![Cut { log_change: [0; N], boards: [0; N] }; cells],
            stretches: vec![[0; N]; if crossing_ships >= 2 { lines * (length + 1) * (length + 1) } else { 0 }],
        }
    }

    /// Returns the number of the division's arrangements, and of those through each cell.
    fn run(
        sea: &Sea,
        water: Vec<u32>,
        length: usize,
        crossing: &[usize],
        lying: &[usize],
        meter: &mut Meter,
    ) -> Result<(i64, Vec<i64>), Exhausted> {
        let table = sea.line_tables.get::<N>(lying, sea.width.max(sea.height));
        let mut board = Board::<N>::new(&table, water, length, crossing.len());
        meter.spend(board.heat.len() * (N + length))?;
        // The first two crossing ships are laid on the board. `finish` counts the last one without laying it.
        let (laid, last) = match *crossing {
            [] => ([None, None], None),
            [last] => ([None, None], Some(last)),
            [second, last] => ([None, Some(second)], Some(last)),
            [first, second, last, ..] => ([Some(first), Some(second)], Some(last)),
        };
        // Two equal ships are laid in one order only, which then counts twice.
        let are_equal = laid[0].is_some() && laid[0] == laid[1];
        let total = dispatch!(Level::new(), _ => {
            let total = board.lay_two(laid, are_equal, last, meter)?;
            board.spread_stretches();
            Ok(total)
        })?;
        let orders = 1 + i64::from(are_equal);
        board.heat.iter_mut().for_each(|count| *count *= orders);
        Ok((total * orders, board.heat))
    }

    /// Lays two crossing ships of these `lengths` in every way, and finishes each board.
    #[inline(always)]
    fn lay_two(
        &mut self,
        lengths: [Option<usize>; 2],
        in_one_order: bool,
        last: Option<usize>,
        meter: &mut Meter,
    ) -> Result<i64, Exhausted> {
        let work = finishing_work(self.heat.len(), N);
        let mut total = 0;
        for first in self.crossings(lengths[0]) {
            self.toggle(first);
            for second in self.crossings(lengths[1]) {
                if in_one_order && second < first {
                    continue;
                }
                meter.spend(work)?;
                self.toggle(second);
                let count = self.finish(last);
                self.toggle(second);
                for ship in [first, second] {
                    for line in ship.top..ship.top + ship.cells {
                        self.heat[line * self.length + ship.at] += count;
                    }
                }
                total += count;
            }
            self.toggle(first);
        }
        Ok(total)
    }

    /// Every way to lay a crossing ship of so many cells.
    fn crossings(&self, cells: Option<usize>) -> Vec<Crossing> {
        let Some(cells) = cells else { return vec![Crossing::ABSENT] };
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

    /// Counts the ways to lay the `last` crossing ship, if there is one, and then all the lying ones.
    #[inline(always)]
    fn finish(&mut self, last: Option<usize>) -> i64 {
        let log = self.prepare_cuts();
        let boards = match last {
            Some(cells) => self.cut_everywhere(cells, log),
            None => exp(log),
        };
        self.weigh_stretches(boards, last.is_some());
        // The coefficient of the set of all the lying ships.
        boards[N - 1]
    }

    /// Works out what cutting each open cell would change, and returns the logarithm of the uncut board.
    #[inline(always)]
    fn prepare_cuts(&mut self) -> Poly<N> {
        let mut log = [0; N];
        for (&water, cuts) in self.water.iter().zip(self.cuts.chunks_mut(self.length)) {
            for (start, end) in stretches(water) {
                let whole = self.logs[end - start];
                log = add(log, whole);
                for (offset, cut) in cuts[start..end].iter_mut().enumerate() {
                    let pieces = add(self.logs[offset], self.logs[end - start - 1 - offset]);
                    *cut = Cut { log_change: sub(pieces, whole), boards: [0; N] };
                }
            }
        }
        log
    }

    /// Tries a crossing ship wherever it fits, and returns the sum of the polynomials of the boards that it leaves.
    #[inline(always)]
    fn cut_everywhere(&mut self, cells: usize, uncut_log: Poly<N>) -> Poly<N> {
        let length = self.length;
        let mut boards = [0; N];
        for top in 0..(self.water.len() + 1).saturating_sub(cells) {
            for at in members(self.columns(top, cells)) {
                let mut log = uncut_log;
                for line in top..top + cells {
                    log = add(log, self.cuts[line * length + at].log_change);
                }
                let board = exp(log);
                boards = add(boards, board);
                for line in top..top + cells {
                    let cut = &mut self.cuts[line * length + at];
                    cut.boards = add(cut.boards, board);
                }
            }
        }
        boards
    }

    /// Gives each stretch those of `boards` that leave it whole, and the pieces beside each cut those that cut it
    /// there. The cut cell itself holds the crossing ship.
    #[inline(always)]
    fn weigh_stretches(&mut self, boards: Poly<N>, has_cuts: bool) {
        let length = self.length;
        for line in 0..self.water.len() {
            for (start, end) in stretches(self.water[line]) {
                let mut uncut = boards;
                for at in (start..end).filter(|_| has_cuts) {
                    let cut = self.cuts[line * length + at].boards;
                    self.heat[line * length + at] += cut[N - 1];
                    uncut = sub(uncut, cut);
                    self.weigh(line, start, at, cut);
                    self.weigh(line, at + 1, end, cut);
                }
                self.weigh(line, start, end, uncut);
            }
        }
    }

    /// Notes that the boards whose polynomials add up to `weight` have this stretch.
    #[inline(always)]
    fn weigh(&mut self, line: usize, start: usize, end: usize, weight: Poly<N>) {
        match self.stretches.get_mut((line * (self.length + 1) + start) * (self.length + 1) + end) {
            Some(sum) => *sum = add(*sum, weight),
            None => self.spread(line, start, end, weight),
        }
    }

    /// Spreads all that [`weigh`](Self::weigh) has saved up.
    #[inline(always)]
    fn spread_stretches(&mut self) {
        let ends = self.length + 1;
        for (index, weight) in std::mem::take(&mut self.stretches).into_iter().enumerate() {
            let (line, start, end) = (index / ends / ends, index / ends % ends, index % ends);
            self.spread(line, start, end.max(start), weight);
        }
    }

    /// Adds to each cell of a stretch the arrangements in which a lying ship covers it.
    #[inline(always)]
    fn spread(&mut self, line: usize, start: usize, end: usize, weight: Poly<N>) {
        // The empty set's coefficient is the number of boards.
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
