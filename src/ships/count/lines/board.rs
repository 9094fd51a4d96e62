//! Counts one division of the ships, by laying all but the last of its crossing ships.

use fearless_simd::prelude::*;
use fearless_simd::{Level, f64x4};

use super::cuts::{Cuts, GROUP, Lanes};
use crate::Exhausted;
use crate::bits::members;
use crate::budget::Meter;
use crate::ships::line_tables::{Poly, add, exp};
use crate::ships::sea::Sea;
use crate::simd::{bits_as_floats, dispatch, from_fn};

/// The work of finishing one board, with polynomials of `terms`.
pub(super) fn finishing_work(cells: usize, terms: usize) -> usize {
    cells * (2 + terms / 2)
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

pub(super) struct Board<'a, const N: usize> {
    /// The open cells of each line.
    water: Vec<u32>,
    length: usize,
    /// Each line as it now is, by its number in `cuts`.
    lines: Vec<usize>,
    cuts: Cuts<'a, N>,
    heat: Vec<f64>,
}

impl<const N: usize> Board<'_, N> {
    /// Returns the number of the division's arrangements, and of those through each cell.
    pub fn run(
        sea: &Sea,
        water: Vec<u32>,
        length: usize,
        crossing: &[usize],
        lying: &[usize],
        meter: &mut Meter,
    ) -> Result<(i64, Vec<i64>), Exhausted> {
        let table = sea.line_tables.get::<N>(lying, sea.width.max(sea.height));
        let cuts = Cuts::<N>::new(&table, &water, length, crossing.len());
        let mut board = Board { lines: (0..water.len()).collect(), heat: vec![0.0; sea.area()], water, length, cuts };
        meter.spend(sea.area() * (N + length))?;
        // The first two crossing ships are laid on the board. `finish` counts the last one without laying it.
        let (laid, last) = match *crossing {
            [] => ([None, None], None),
            [last] => ([None, None], Some(last)),
            [second, last] => ([None, Some(second)], Some(last)),
            [first, second, last, ..] => ([Some(first), Some(second)], Some(last)),
        };
        // Two equal ships are laid in one order only, which then counts twice.
        let are_equal = laid[0].is_some() && laid[0] == laid[1];
        let total = dispatch!(Level::new(), simd => {
            let total = board.lay_two(simd, laid, are_equal, last, meter)?;
            board.cuts.spread_over(&mut board.heat);
            Ok(total)
        })?;
        let in_all_orders = |count: f64| count as i64 * (1 + i64::from(are_equal));
        Ok((in_all_orders(total), board.heat.into_iter().map(in_all_orders).collect()))
    }

    /// Lays two crossing ships of these `lengths` in every way, and finishes each board.
    #[inline(always)]
    fn lay_two(
        &mut self,
        simd: impl Simd,
        lengths: [Option<usize>; 2],
        in_one_order: bool,
        last: Option<usize>,
        meter: &mut Meter,
    ) -> Result<f64, Exhausted> {
        let work = finishing_work(self.heat.len(), N);
        let mut total = 0.0;
        for first in self.crossings(lengths[0]) {
            self.toggle(first);
            for second in self.crossings(lengths[1]) {
                if in_one_order && second < first {
                    continue;
                }
                meter.spend(work)?;
                self.toggle(second);
                let count = self.finish(simd, last);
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
        for line in ship.top..ship.top + ship.cells {
            self.water[line] ^= 1 << ship.at;
            self.lines[line] = self.cuts.toggled(self.lines[line], ship.at);
        }
    }

    /// Where a crossing ship fits, from line `top` down.
    #[inline(always)]
    fn columns(&self, top: usize, cells: usize) -> u32 {
        self.water[top..top + cells].iter().fold(!0, |open, line| open & line)
    }

    /// Counts the ways to lay the `last` crossing ship, if there is one, and then all the lying ones.
    #[inline(always)]
    fn finish(&mut self, simd: impl Simd, last: Option<usize>) -> f64 {
        let mut log = [0.0; N];
        for &line in &self.lines {
            log = add(log, self.cuts.lines[line].log);
        }
        let boards = match last {
            // Where all six ships lie along the lines none crosses, and saying so spares much code.
            Some(cells) if N < 64 => self.cut_everywhere(simd, cells, log),
            _ => exp(log, 1.0),
        };
        for &line in &self.lines {
            let line = &mut self.cuts.lines[line];
            line.boards = add(line.boards, boards);
        }
        // The coefficient of the set of all the lying ships.
        boards[N - 1]
    }

    /// Tries a crossing ship wherever it fits, and returns the sum of the polynomials of the boards that it leaves.
    #[inline(always)]
    fn cut_everywhere<S: Simd>(&mut self, simd: S, cells: usize, uncut_log: Poly<N>) -> Poly<N> {
        let vector = |lanes: Lanes| -> f64x4<S> { lanes.simd_into(simd) };
        let groups = self.length.div_ceil(GROUP);
        let mut boards = [vector([0.0; GROUP]); N];
        let mut uncut = boards;
        for set in 0..N {
            uncut[set] = vector([uncut_log[set]; GROUP]);
        }
        for (top, lines) in self.lines.windows(cells).enumerate() {
            let columns = self.columns(top, cells);
            for group in 0..groups {
                let mut log = uncut;
                for line in lines {
                    let changes = &self.cuts.groups[line * groups + group].log_changes;
                    for set in 1..N {
                        log[set] += vector(changes[set]);
                    }
                }
                let board = exp(log, vector(FITS[(columns >> (group * GROUP)) as usize % FITS.len()]));
                boards = add(boards, board);
                for line in lines {
                    let sums = &mut self.cuts.groups[line * groups + group].boards;
                    for set in 0..N {
                        sums[set] = (vector(sums[set]) + board[set]).into();
                    }
                }
            }
        }
        from_fn(|set| Lanes::from(boards[set]).iter().sum())
    }
}

static FITS: [Lanes; 1 << GROUP] = bits_as_floats!(GROUP);
