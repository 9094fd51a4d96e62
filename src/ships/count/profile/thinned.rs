//! An unbiased estimate for a fleet so crowded that ships laid at random never all fit: stratified sampling of a
//! search, after Chen (1992).
//!
//! It grows the graph, but keeps only some exits of each short segment, chosen at random. An exit that is kept with
//! chance p counts 1/p times. Those that have wasted few cells so far are rare, yet only they will finish. So the exits
//! are grouped by the cells that they have to spare, and each group keeps as many.

use std::collections::BTreeMap;

use rand::{Rng, RngExt};

use super::graph::{Limits, Segment};
use super::grower::{self, Exit};
use super::layout::Layout;
use crate::Exhausted;
use crate::budget::Meter;
use crate::ships::count::Problem;
use crate::ships::order;

const SEGMENT_CELLS: usize = 2;
const FEWEST_KEPT: usize = 8;
/// Bounds memory, whatever the budget.
const MOST_KEPT_IN_ALL: usize = 1_000_000;

/// The estimated number of arrangements, and of those through each cell. It takes about `work`.
pub(in crate::ships::count) fn estimate(
    problem: &Problem,
    work: u64,
    rng: &mut impl Rng,
) -> Result<(f64, Vec<f64>), Exhausted> {
    let layout = Layout::new(problem, 1, SEGMENT_CELLS)?;
    let area = problem.sea.area();
    let affordable = work / (layout.steps() * layout.work_per_edge() / 2) as u64;
    let width = affordable.clamp(FEWEST_KEPT as u64, (MOST_KEPT_IN_ALL / area) as u64) as usize;

    // For each segment: the ways to reach its nodes, and how many times each exit counts.
    let mut passed: Vec<(Vec<f64>, Vec<f64>)> = Vec::new();
    let mut inflow = vec![1.0];
    let mut review = |segment: &Segment, exits: &mut Vec<Exit>| {
        let ways = ways_through(segment, &inflow);
        let factors = thin(exits, &ways, width, rng);
        inflow = exits.iter().zip(&factors).map(|(exit, factor)| ways[exit.node as usize] * factor).collect();
        passed.push((ways, factors));
    };
    let graph = grower::grow(layout, Limits::NONE, &mut Meter::unlimited(), Some(&mut review))?;

    let mut heat = vec![0.0; area];
    let mut endings_after = vec![1.0];
    for (segment, (ways, factors)) in graph.segments.iter().zip(passed).rev() {
        let mut endings = vec![0.0; segment.nodes];
        for ((&exit, factor), after) in segment.exits.iter().zip(factors).zip(endings_after) {
            endings[exit as usize] = factor * after;
        }
        let mut uses = vec![0.0; segment.steps.len()];
        for edge in segment.edges().rev() {
            endings[edge.from()] += endings[edge.to()];
            uses[edge.step()] += ways[edge.from()] * endings[edge.to()];
        }
        for (step, uses) in segment.steps.iter().zip(uses) {
            for &spot in step.ship.iter().flat_map(|ship| &ship.cells) {
                heat[usize::from(spot)] += uses;
            }
        }
        endings_after = endings;
    }
    Ok((endings_after[0], heat))
}

fn ways_through(segment: &Segment, inflow: &[f64]) -> Vec<f64> {
    let mut ways = inflow.to_vec();
    ways.resize(segment.nodes, 0.0);
    for edge in segment.edges() {
        ways[edge.to()] += ways[edge.from()];
    }
    ways
}

/// Keeps about `width` exits, and returns how many times each of them counts.
fn thin(exits: &mut Vec<Exit>, ways: &[f64], width: usize, rng: &mut impl Rng) -> Vec<f64> {
    let mut groups = BTreeMap::<usize, Vec<Exit>>::new();
    for exit in exits.drain(..) {
        groups.entry(exit.spare_cells).or_default().push(exit);
    }
    let mut groups: Vec<Vec<Exit>> = groups.into_values().collect();
    // A small group leaves what it does not need to the larger ones.
    order::sort_by_key(&mut groups, Vec::len);
    let mut factors = Vec::new();
    for (index, group) in groups.iter().enumerate() {
        let quota = (width.saturating_sub(exits.len()) / (groups.len() - index)).max(1);
        // The ways so far say little of the ways to finish, so the chances follow only their root.
        let weight = |exit: &Exit| ways[exit.node as usize].sqrt();
        let sure_weight = group.iter().map(weight).sum::<f64>() / quota as f64;
        let mut credit = rng.random::<f64>();
        for exit in group {
            let chance = if group.len() <= quota { 1.0 } else { (weight(exit) / sure_weight).min(1.0) };
            credit += chance;
            if credit >= 1.0 {
                credit -= 1.0;
                exits.push(*exit);
                factors.push(1.0 / chance);
            }
        }
    }
    factors
}
