//! A position, with its cells in the order in which the graph takes them.

use std::cmp::Ordering;

use super::blocked::Blocked;
use super::digits::Digits;
use crate::Exhausted;
use crate::ships::count::Problem;
use crate::ships::sea::Placement;

pub(super) struct Layout<'a> {
    pub digits: Digits,
    /// Each spot's place in that order.
    pub order: Vec<usize>,
    /// For each cell, the placements whose first cell it is.
    pub starting: Vec<Vec<&'a Placement>>,
    pub is_required: Vec<bool>,
    /// Whether a ship can or must be on the cell.
    pub is_usable: Vec<bool>,
    /// How many words hold every cell that a ship blocks, from its first.
    pub words: usize,
    /// Before this cell, no ship of the longest kind can yet have ended in the next row, so the graph is still widening.
    pub widens_until: usize,
    pub segment_cells: usize,
    /// Into how many parts the nodes are split for threads: a power of two. Their numbering depends on it.
    pub shards: usize,
}

impl<'a> Layout<'a> {
    pub fn new(problem: &Problem<'a>, most_lanes: usize, segment_cells: usize) -> Result<Self, Exhausted> {
        let sea = problem.sea;
        let order = order(problem);
        let mut is_required = vec![false; sea.area()];
        for &(spot, _) in &problem.required {
            is_required[order[usize::from(spot)]] = true;
        }
        let mut is_usable = is_required.clone();
        let mut starting = vec![Vec::new(); sea.area()];
        let mut reach = 0;
        for placement in problem.placements() {
            let mut start = usize::MAX;
            for &spot in &placement.cells {
                start = start.min(order[usize::from(spot)]);
                is_usable[order[usize::from(spot)]] = true;
            }
            reach = placement.footprint().map(|spot| order[spot].saturating_sub(start)).fold(reach, usize::max);
            starting[start].push(placement);
        }
        let digits = Digits::new(sea, most_lanes)?;
        let words = reach / 64 + 1;
        let widens_until = reach.saturating_sub(sea.width.min(sea.height));
        Ok(Self { digits, order, starting, is_required, is_usable, words, widens_until, segment_cells, shards: 1 })
    }

    pub fn steps(&self) -> usize {
        self.starting.iter().map(|ships| 1 + ships.len()).sum()
    }

    pub fn work_per_edge(&self) -> usize {
        4 + 2 * self.words
    }

    /// Those of `spots` that matter, as seen from `cell`.
    pub fn ahead<const W: usize>(&self, cell: usize, spots: impl Iterator<Item = usize>) -> Blocked<W> {
        let usable = spots.map(|spot| self.order[spot]).filter(|&at| at >= cell && self.is_usable[at]);
        usable.fold(Blocked::NONE, |blocked, at| blocked.with(at - cell))
    }
}

/// By rows or by columns, whichever keeps the profile shorter.
fn order(problem: &Problem) -> Vec<usize> {
    let sea = problem.sea;
    let by_rows: Vec<_> = (0..sea.area()).collect();
    let by_columns: Vec<_> = by_rows.iter().map(|spot| spot % sea.width * sea.height + spot / sea.width).collect();
    let is_by_rows = match sea.width.cmp(&sea.height) {
        Ordering::Equal => breadth(problem, &by_rows) <= breadth(problem, &by_columns),
        narrower => narrower.is_lt(),
    };
    if is_by_rows { by_rows } else { by_columns }
}

/// Grows with the graph's size. A node stands for a few ships that lie across its cell, and so this sums a power of
/// how many placements do.
fn breadth(problem: &Problem, order: &[usize]) -> f64 {
    const SHIPS_ACROSS: i32 = 4;
    let mut changes = vec![0; order.len()];
    for ship in problem.placements() {
        let places = ship.cells.iter().map(|&spot| order[usize::from(spot)]);
        changes[places.clone().min().unwrap_or(0)] += 1;
        changes[places.max().unwrap_or(0)] -= 1;
    }
    let across = changes.iter().scan(0, |across, change| {
        *across += change;
        Some(f64::from(*across))
    });
    across.map(|across| across.powi(SHIPS_ACROSS)).sum()
}
