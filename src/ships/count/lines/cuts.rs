//! Each line in every state that the laid crossing ships leave it in. Boards far outnumber those states, so they are
//! summed by state, and spread over the cells only at the end.

use crate::bits::members;
use crate::ships::line_tables::{Poly, Table, add, sub};
use crate::simd::from_fn;

/// How many neighbouring cells share a vector.
pub(super) const GROUP: usize = 4;
pub(super) type Lanes = [f64; GROUP];

/// One state of a line.
pub(super) struct Line<const N: usize> {
    row: usize,
    water: u32,
    pub log: Poly<N>,
    /// The sum of the polynomials of the boards that have it, before their last crossing ship.
    pub boards: Poly<N>,
}

/// What follows if the last crossing ship covers a cell, and so cuts its stretch in two. Each lane is a cell.
#[derive(Clone, Copy)]
pub(super) struct Group<const N: usize> {
    /// The change in the board's logarithm.
    pub log_changes: [Lanes; N],
    /// The sum of the polynomials of the boards that are cut here.
    pub boards: [Lanes; N],
}

pub(super) struct Cuts<'a, const N: usize> {
    length: usize,
    logs: &'a [Poly<N>],
    covers: &'a [Poly<N>],
    /// The board's own lines come first.
    pub lines: Vec<Line<N>>,
    /// Those of one line after another. Empty if no ship crosses.
    pub groups: Vec<Group<N>>,
    groups_in_a_line: usize,
    /// By line and cell: what [`toggled`](Self::toggled) gave before.
    toggles: Vec<Option<u32>>,
    /// By row, start and end: the sum of the polynomials of the boards that have this stretch. Empty with fewer than
    /// two crossing ships, where each row has only one state.
    stretches: Vec<Poly<N>>,
}

impl<'a, const N: usize> Cuts<'a, N> {
    pub fn new(table: &'a Table, water: &[u32], length: usize, crossing_ships: usize) -> Self {
        let groups_in_a_line = if crossing_ships > 0 { length.div_ceil(GROUP) } else { 0 };
        let (lines, stretches) = if crossing_ships >= 2 { (length + 1, (length + 1) * (length + 1)) } else { (1, 0) };
        let mut cuts = Self {
            length,
            logs: table.logs.as_chunks().0,
            covers: table.covers.as_chunks().0,
            lines: Vec::with_capacity(water.len() * lines),
            groups: Vec::with_capacity(water.len() * lines * groups_in_a_line),
            groups_in_a_line,
            toggles: Vec::new(),
            stretches: vec![[0.0; N]; water.len() * stretches],
        };
        for (row, &water) in water.iter().enumerate() {
            cuts.add_line(row, water);
        }
        cuts
    }

    /// The same line with one cell opened or closed.
    #[inline(always)]
    pub fn toggled(&mut self, line: usize, at: usize) -> usize {
        if let Some(known) = self.toggles[line * self.length + at] {
            return known as usize;
        }
        let toggled = self.add_line(self.lines[line].row, self.lines[line].water ^ 1 << at);
        self.toggles[line * self.length + at] = Some(toggled as u32);
        self.toggles[toggled * self.length + at] = Some(line as u32);
        toggled
    }

    /// Returns its number.
    fn add_line(&mut self, row: usize, water: u32) -> usize {
        let number = self.lines.len();
        let blank = [[0.0; GROUP]; N];
        self.groups.resize((number + 1) * self.groups_in_a_line, Group { log_changes: blank, boards: blank });
        self.toggles.resize((number + 1) * self.length, None);
        let groups = &mut self.groups[number * self.groups_in_a_line..];
        let mut log = [0.0; N];
        for (start, end) in stretches(water) {
            let whole = self.logs[end - start];
            log = add(log, whole);
            for at in (start..end).filter(|_| self.groups_in_a_line > 0) {
                let change = sub(add(self.logs[at - start], self.logs[end - at - 1]), whole);
                for (lanes, change) in groups[at / GROUP].log_changes.iter_mut().zip(change) {
                    lanes[at % GROUP] = change;
                }
            }
        }
        self.lines.push(Line { row, water, log, boards: [0.0; N] });
        number
    }

    /// Adds to each cell the arrangements in which a lying ship or the last crossing one covers it.
    #[inline(always)]
    pub fn spread_over(&mut self, heat: &mut [f64]) {
        for number in 0..self.lines.len() {
            let Line { row, water, boards, .. } = self.lines[number];
            // Each stretch gets the boards that leave it whole, and the pieces beside a cut those that cut it there.
            for (start, end) in stretches(water) {
                let mut uncut = boards;
                for at in start..if self.groups_in_a_line > 0 { end } else { start } {
                    let group = &self.groups[number * self.groups_in_a_line + at / GROUP];
                    let cut: Poly<N> = from_fn(|set| group.boards[set][at % GROUP]);
                    heat[row * self.length + at] += cut[N - 1];
                    uncut = sub(uncut, cut);
                    self.weigh(row, start, at, cut, heat);
                    self.weigh(row, at + 1, end, cut, heat);
                }
                self.weigh(row, start, end, uncut, heat);
            }
        }
        let ends = self.length + 1;
        for (row, weights) in self.stretches.chunks(ends * ends).enumerate() {
            for (start, weights) in weights.chunks(ends).enumerate() {
                for (end, &weight) in weights.iter().enumerate().skip(start + 1) {
                    self.spread(row, start, end, weight, heat);
                }
            }
        }
    }

    /// Notes that the boards whose polynomials add up to `weight` have this stretch.
    #[inline(always)]
    fn weigh(&mut self, row: usize, start: usize, end: usize, weight: Poly<N>, heat: &mut [f64]) {
        match self.stretches.get_mut((row * (self.length + 1) + start) * (self.length + 1) + end) {
            Some(sum) => *sum = add(*sum, weight),
            None => self.spread(row, start, end, weight, heat),
        }
    }

    /// Adds to each cell of a stretch the arrangements in which a lying ship covers it.
    #[inline(always)]
    fn spread(&self, row: usize, start: usize, end: usize, weight: Poly<N>, heat: &mut [f64]) {
        // The empty set's coefficient is the number of boards.
        if weight[0] == 0.0 {
            return;
        }
        let covers = &self.covers[(end - start) * (end - start).saturating_sub(1) / 2..];
        for (heat, cover) in heat[row * self.length..][start..end].iter_mut().zip(covers) {
            let mut sums = [0.0; GROUP];
            for set in 0..N {
                sums[set % GROUP] += weight[set] * cover[set];
            }
            *heat += (sums[0] + sums[1]) + (sums[2] + sums[3]);
        }
    }
}

/// The start and the end of each run of set bits.
#[inline(always)]
fn stretches(water: u32) -> impl Iterator<Item = (usize, usize)> {
    members(water & !(water << 1)).zip(members(!water & water << 1))
}
