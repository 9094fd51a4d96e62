//! Estimates each placement's chance of being in a solution, to guide the search.
//!
//! This is iterative proportional fitting. A placement's weight is a product of factors: one for each cell's row and column,
//! and one for each corner of the grid's lines that it holds. The factors are scaled until the weights meet the counts on
//! average, and no corner is held more than once; two ships touch just if they hold the same corner. Only multiplication,
//! division and square roots are used, so every platform gets the same weights.

use super::Puzzle;
use super::cells::{Axis, ByLine, Line, Placement};
use super::node::{Margins, Node};

const CORNERS: usize = 28;
/// Factors stay within this many times of 1, so that no product of them overflows.
const FARTHEST: f64 = 100.0;

/// A kind's index, a placement and its weight.
type Weighed = (usize, Placement, f64);
type ByCorner = [[f64; CORNERS]; CORNERS];

/// The factors, which are kept from one node of the search to the next since they change little.
pub(super) struct Marginals {
    lines: ByLine<f64>,
    corners: ByCorner,
}

/// The row and column of the corner at `at` on the near side of a line, or on its far side.
fn corner(line: Line, side: usize, at: usize) -> (usize, usize) {
    if line.axis == Axis::Across { (line.index + side, at) } else { (at, line.index + side) }
}

/// A placement is in many constraints, which are all rescaled at once. So each goes only an eighth of the way.
fn rescale(factor: &mut f64, wanted: f64, got: f64, most: f64) {
    let ratio = ((wanted + 1e-9) / (got + 1e-9)).clamp(0.01, 100.0);
    *factor = (*factor * ratio.sqrt().sqrt().sqrt()).clamp(1.0 / FARTHEST, most);
}

impl Marginals {
    pub fn new() -> Self {
        Self { lines: ByLine::filled(1.0), corners: [[1.0; CORNERS]; CORNERS] }
    }

    /// Each placement of a node, with its kind and its weight after some rounds of scaling.
    pub fn fit(&mut self, puzzle: &Puzzle, node: &Node, margins: &Margins, rounds: usize) -> Vec<Weighed> {
        let lines: Vec<Line> = puzzle.lines().collect();
        let kinds = node.wanted.iter().enumerate();
        let mut ships: Vec<Weighed> =
            kinds.flat_map(|(kind, wanted)| wanted.placements(&lines).map(move |ship| (kind, ship, 0.0))).collect();
        for _ in 0..rounds {
            self.weigh(puzzle, node, &mut ships);
            self.scale(puzzle, node, margins, &ships);
        }
        ships
    }

    fn weigh(&self, puzzle: &Puzzle, node: &Node, ships: &mut [Weighed]) {
        // The products of the factors from a line's start: up to a pair of corners, and with that pair.
        let mut products = ByLine::filled([[1.0; 2]; CORNERS]);
        for line in puzzle.lines() {
            let mut product = 1.0;
            for at in 0..=length_of(line, puzzle.grid.size()) {
                let [near, far] = [0, 1].map(|side| corner(line, side, at)).map(|(row, col)| self.corners[row][col]);
                products[line][at] = [product, product * near * far];
                product *= near * far * self.lines[line] * self.lines[Line { axis: line.axis.other(), index: at }];
            }
        }
        for (ships, wanted) in ships.chunk_by_mut(|a, b| a.0 == b.0).zip(&node.wanted) {
            for (_, ship, weight) in &mut *ships {
                *weight = products[ship.line][ship.start + ship.length][1] / products[ship.line][ship.start][0];
            }
            let scale = wanted.copies as f64 / ships.iter().map(|(.., weight)| weight).sum::<f64>();
            ships.iter_mut().for_each(|(.., weight)| *weight *= scale);
        }
    }

    fn scale(&mut self, puzzle: &Puzzle, node: &Node, margins: &Margins, ships: &[Weighed]) {
        // The weight of the ships that start at each place of a line, and of those that end before it.
        let mut ends = ByLine::filled([[0.0; 2]; CORNERS]);
        for (_, ship, weight) in ships {
            ends[ship.line][ship.start][0] += weight;
            ends[ship.line][ship.start + ship.length][1] += weight;
        }
        let (mut cells, mut held) = (ByLine::filled(0.0), [[0.0; CORNERS]; CORNERS]);
        for line in puzzle.lines() {
            let mut weight = 0.0;
            for at in 0..=length_of(line, puzzle.grid.size()) {
                let [starting, ended] = ends[line][at];
                weight += starting;
                [0, 1].map(|side| corner(line, side, at)).into_iter().for_each(|(row, col)| held[row][col] += weight);
                weight = f64::max(weight - ended, 0.0);
                cells[line] += weight;
                cells[Line { axis: line.axis.other(), index: at }] += weight;
            }
        }
        for line in puzzle.lines() {
            if let Some(wanted) = node.need(line, margins) {
                rescale(&mut self.lines[line], wanted.into(), cells[line], FARTHEST);
            }
        }
        let (width, height) = puzzle.grid.size();
        for index in 0..=height {
            let row = Line { axis: Axis::Across, index };
            let loose = node.loose.of(row) | node.loose.of(row.neighbours()[0]);
            for (col, (factor, &held)) in self.corners[index][..=width].iter_mut().zip(&held[index]).enumerate() {
                let must_be_held = (loose | loose << 1) >> col & 1 == 1;
                rescale(factor, 1.0, held, if must_be_held { FARTHEST } else { 1.0 });
            }
        }
    }
}

fn length_of(line: Line, (width, height): (usize, usize)) -> usize {
    if line.axis == Axis::Across { width } else { height }
}
