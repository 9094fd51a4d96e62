//! Counts up to five straight ships that may touch, in open water, without laying more than two of them.
//!
//! At most two of five ships lie in the rarer direction. Those *crossing* ships are laid one by one. The others lie
//! along the lines, where each stretch of open water is independent of the rest. A stretch is a polynomial with one
//! term for each subset of the lying ships, and the board is the product of its stretches. Their logarithms add, so
//! a crossing ship only changes a sum, at the few stretches that it cuts.

use std::collections::BTreeMap;

use fearless_simd::{Level, dispatch};

use crate::Exhausted;
use crate::bits::members;
use crate::budget::Meter;
use crate::ships::line_tables::{Poly, add, exp, sub};
use crate::ships::sea::Sea;

pub(super) const MOST_SHIPS: usize = 5;

pub(super) fn suits(sea: &Sea) -> bool {
    sea.rules.touching && sea.rules.fleet.kinds.iter().all(|(shape, _)| shape.height().min(shape.width()) == 1)
}

/// Returns the number of arrangements of `lengths`, which are sorted, and adds those through each cell to `heat`.
pub(super) fn count(
    sea: &Sea,
    open: &[bool],
    lengths: &[usize],
    heat: &mut [u128],
    meter: &mut Meter,
) -> Result<u128, Exhausted> {
    let (mut total, mut sums) = (0, vec![0; open.len()]);
    for transposed in [false, true] {
        let (lines, length, steps) =
            if transposed { (sea.width, sea.height, (1, sea.width)) } else { (sea.height, sea.width, (sea.width, 1)) };
        let spot = |line: usize, at: usize| line * steps.0 + at * steps.1;
        let water: Vec<u32> = (0..lines)
            .map(|line| (0..length).fold(0, |bits, at| bits | u32::from(open[spot(line, at)]) << at))
            .collect();

        let mut divisions = BTreeMap::<[Vec<usize>; 2], i64>::new();
        for crossing in (0..1u32 << lengths.len())
            .filter(|set| 2 * set.count_ones() as usize + usize::from(transposed) <= lengths.len())
        {
            let side = |is_crossing| {
                (0..)
                    .zip(lengths)
                    .filter(|(ship, _)| crossing >> ship & 1 == is_crossing)
                    .map(|(_, &cells)| cells)
                    .collect()
            };
            *divisions.entry([side(1), side(0)]).or_default() += 1;
        }
        for ([crossing, lying], ways) in divisions {
            let run = [Board::<2>::run, Board::<4>::run, Board::<8>::run, Board::<16>::run, Board::<32>::run]
                [lying.len() - 1];
            let (count, cells) = run(sea, water.clone(), length, &crossing, &lying, meter)?;
            total += ways * count;
            for (line, cells) in cells.chunks(length).enumerate() {
                cells.iter().enumerate().for_each(|(at, count)| sums[spot(line, at)] += ways * count);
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

/// One division of the ships into crossing and lying ones.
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
            stretches: vec![[0; N]; if crossing.len() == 2 { lines * (length + 1) * (length + 1) } else { 0 }],
        };
        meter.spend(cells * (N + length))?;
        dispatch!(Level::new(), _ => {
            let [first, last] = *crossing else { return Ok((board.finish(crossing.first().copied()), board.heat)) };
            let mut total = 0;
            for top in 0..(lines + 1).saturating_sub(first) {
                for at in members(board.columns(top, first)) {
                    meter.spend(cells * (2 + N / 2))?;
                    board.water[top..top + first].iter_mut().for_each(|line| *line ^= 1 << at);
                    let count = board.finish(Some(last));
                    board.water[top..top + first].iter_mut().for_each(|line| *line ^= 1 << at);
                    (top..top + first).for_each(|line| board.heat[line * length + at] += count);
                    total += count;
                }
            }
            for (index, weight) in std::mem::take(&mut board.stretches).into_iter().enumerate() {
                let (line, start, end) = (index / (length + 1) / (length + 1), index / (length + 1) % (length + 1), index % (length + 1));
                board.spread(line, start, end.max(start), weight);
            }
            Ok((total, board.heat))
        })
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
                let spots = (top..top + cells).map(|line| line * length + at);
                let poly = exp(spots.clone().fold(log, |log, spot| add(log, self.cuts[spot].0)));
                all = add(all, poly);
                spots.for_each(|spot| self.cuts[spot].1 = add(self.cuts[spot].1, poly));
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
            *heat += (0..N).map(|set| weight[set] * cover[set]).sum::<i64>();
        }
    }
}

/// The start and the end of each run of set bits.
#[inline(always)]
fn stretches(water: u32) -> impl Iterator<Item = (usize, usize)> {
    members(water & !(water << 1)).zip(members(!water & water << 1))
}
