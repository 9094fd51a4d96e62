//! Finds solutions by backtracking over the ships' placements.
//!
//! Each branch is binary: a placement is laid, or it is struck out. So equal ships are never told apart, and each
//! solution is met once.

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::Puzzle;
use super::board::Board;
use super::cells::{Axis, Cells, Line, Placement, starts_over, widened};
use super::marginals::Marginals;
use super::node::{ANY, Margins, Node};
use crate::Exhausted;
use crate::bits::members;
use crate::budget::Meter;

/// A ship cell is branched on only if it has this many times fewer placements than the longest ship, which settles more.
const CELL_HANDICAP: usize = 8;
/// Marginals guide the search until this share of the ship cells is left. They cost too much to go on.
const GUIDED_SHARE: f64 = 0.7;
/// The rounds of fitting them at the root, and at each later node.
const FIRST_ROUNDS: usize = 200;
const LATER_ROUNDS: usize = 30;

/// Which placement is tried first.
pub(super) enum Order {
    /// The one that best suits the counts.
    Likeliest,
    /// A long ship's with a high marginal, give or take some luck.
    Guided(ChaCha8Rng, Box<Marginals>),
    /// Any of the longest ship's.
    Shuffled(ChaCha8Rng),
}

/// A depth-first search that can be paused.
pub(super) struct Search<'a> {
    puzzle: &'a Puzzle,
    lines: Vec<Line>,
    pending: Vec<Node>,
    order: Order,
}

impl<'a> Search<'a> {
    pub fn new(puzzle: &'a Puzzle, order: Order) -> Self {
        Self { puzzle, lines: puzzle.lines().collect(), pending: vec![Node::root(puzzle)], order }
    }

    /// The ship cells of the next solution. After an error it can go on.
    pub fn next(&mut self, meter: &mut Meter) -> Result<Option<Cells>, Exhausted> {
        let Self { puzzle, lines, pending, order } = self;
        let mut margins = Margins::default();
        while let Some(node) = pending.last_mut() {
            meter.spend(100 + 10 * lines.len() * node.wanted.len())?;
            if node.propagate(puzzle, lines, &mut margins).is_err() {
                pending.pop();
                continue;
            }
            if node.wanted.is_empty() {
                return Ok(pending.pop().map(|solved| solved.board.ships));
            }
            let (kind, ship) = match order {
                Order::Guided(rng, marginals)
                    if node.wanted_cells() as f64 > GUIDED_SHARE * puzzle.ship_cells() as f64 =>
                {
                    let rounds = if node.wanted_cells() == puzzle.ship_cells() { FIRST_ROUNDS } else { LATER_ROUNDS };
                    meter.charge((3 * rounds * lines.len().pow(2)) as u64);
                    let weighed = marginals.fit(puzzle, node, &margins, rounds).into_iter();
                    best(weighed.map(|(kind, ship, weight)| {
                        (kind, ship, weight * ship.length.pow(6) as f64 * (1.0 + rng.random::<f64>()))
                    }))
                }
                Order::Shuffled(rng) => best(node.wanted[0].placements(lines).map(|ship| (0, ship, rng.random()))),
                _ => best(
                    fewest_choices(node, lines)
                        .into_iter()
                        .map(|(kind, ship)| (kind, ship, odds(&node.board, ship, &margins).into())),
                ),
            };
            let laid = node.with(kind, ship);
            node.wanted[kind].starts[ship.line] &= !(1 << ship.start);
            pending.push(laid);
        }
        Ok(None)
    }
}

/// Of placements with their kinds and merits.
fn best(choices: impl Iterator<Item = (usize, Placement, f64)>) -> (usize, Placement) {
    let best = choices.reduce(|best, next| if next.2 > best.2 { next } else { best });
    best.map(|(kind, ship, _)| (kind, ship)).expect("propagation leaves each ship and each ship cell a placement")
}

/// The placements of the longest ship, or those over one ship cell, with their kinds.
fn fewest_choices(node: &Node, lines: &[Line]) -> Vec<(usize, Placement)> {
    let over = |cell| {
        node.wanted.iter().enumerate().flat_map(move |(kind, wanted)| {
            Axis::BOTH
                .map(|axis| Line::through(cell, axis))
                .map(|(line, at)| (kind, line, wanted.starts[line] & starts_over(at, wanted.length)))
        })
    };
    let ways = |cell| over(cell).map(|(.., starts)| starts.count_ones() as usize).sum::<usize>();
    let longest = &node.wanted[0];
    let places = lines.iter().map(|&line| longest.starts[line].count_ones() as usize).sum::<usize>();
    let tightest = node.loose.iter().map(|cell| (ways(cell), cell)).min();
    match tightest.filter(|&(ways, _)| ways == 1 || CELL_HANDICAP * ways + longest.copies <= places + 1) {
        Some((_, cell)) => {
            let placed = |(kind, line, starts): (usize, Line, u32)| {
                members(starts).map(move |start| (kind, Placement { line, start, length: node.wanted[kind].length }))
            };
            over(cell).flat_map(placed).collect()
        }
        None => longest.placements(lines).map(|ship| (0, ship)).collect(),
    }
}

/// How well a placement suits the counts, as if each line's unknown cells were filled at random.
fn odds(board: &Board, ship: Placement, margins: &Margins) -> f32 {
    let Placement { line, .. } = ship;
    let mut odds = 1.0;
    let mut weigh = |line: Line, ships: u32, water: u32| {
        let (mut lacking, mut spare) = (margins.lacking[line], margins.spare[line]);
        if lacking == ANY {
            return;
        }
        for _ in 0..ships {
            odds *= lacking as f32 / (lacking + spare) as f32;
            lacking -= 1;
        }
        for _ in 0..water {
            odds *= spare.max(0) as f32 / (lacking + spare).max(1) as f32;
            spare -= 1;
        }
    };
    let unknown = board.unknown.of(line);
    weigh(line, (unknown & ship.bits()).count_ones(), (unknown & ship.reach() & !ship.bits()).count_ones());
    for beside in line.neighbours() {
        weigh(beside, 0, (board.unknown.of(beside) & ship.reach()).count_ones());
    }
    for index in members(ship.reach()) {
        let crossing = Line { axis: line.axis.other(), index };
        let ships = (unknown & ship.bits()) >> index & 1;
        weigh(crossing, ships, (board.unknown.of(crossing) & widened(1 << line.index)).count_ones() - ships);
    }
    odds
}
