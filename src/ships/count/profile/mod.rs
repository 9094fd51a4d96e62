//! Broken-profile dynamic programming, also known as the transfer-matrix method, over the cells in order.
//!
//! A node of the [`graph`] is a cell where a ship could start, the cells ahead that are blocked, and the large ships
//! left. Each arrangement is one path through it. How many of the *small* ships are used is not part of a node: it
//! holds a vector with one lane for each such choice. So the nodes are hashed once, and the counts then flow through
//! them as plain vector [`sums`].

mod blocked;
mod digits;
mod flow;
mod graph;
mod grower;
mod layout;
mod moves;
mod sampler;
mod shard;
mod sums;
pub(super) mod thinned;

use digits::MOST_LANES;
use flow::SHORT_VECTOR;
use graph::{Graph, Limits};
use layout::Layout;
use num_bigint::BigUint;
pub(in crate::ships) use sampler::Sampler;

use super::symmetry::Folded;
use super::tally::Tally;
use super::{Heat, Problem};
use crate::Exhausted;
use crate::budget::Meter;

/// The most cells in a segment. Each end of one costs nodes and copying.
const SEGMENT_CELLS: usize = 25;
const MOST_SHARDS: usize = 4;
/// Bound memory, whatever the budget.
const MOST_EDGES: usize = 20_000_000;
const MOST_BYTES_IN_A_SEGMENT: usize = 256 << 20;

/// Fails early if the graph is on course to need more work than `meter` has.
pub(in crate::ships) fn heat(problem: &Problem, meter: &mut Meter) -> Result<Heat, Exhausted> {
    let folded = Folded::new(problem);
    heat_as_it_is(&folded.problem, meter).map(|heat| folded.unfold(heat))
}

fn heat_as_it_is(problem: &Problem, meter: &mut Meter) -> Result<Heat, Exhausted> {
    let shards = 1 << rayon::current_num_threads().min(MOST_SHARDS).ilog2();
    let layout = Layout { shards, ..Layout::new(problem, MOST_LANES, SEGMENT_CELLS)? };
    match most_arrangements(problem).log2() {
        ..63.99 => match layout.digits.lanes {
            ..=12 => heat_in::<u32, u64, SHORT_VECTOR>(layout, meter),
            13..=20 => heat_in::<u32, u64, 20>(layout, meter),
            _ => heat_in::<u32, u64, MOST_LANES>(layout, meter),
        },
        63.99..127.99 => heat_in::<u128, u128, 1>(layout, meter),
        _ => heat_in::<BigUint, BigUint, 1>(layout, meter),
    }
}

/// As many as there would be if ships never clashed.
fn most_arrangements(problem: &Problem) -> f64 {
    let mut places = vec![0.0f64; problem.free.len()];
    for placement in problem.placements() {
        places[placement.kind] += 1.0;
    }
    let mut most = 1.0;
    for (places, copies) in places.into_iter().zip(problem.sea.copies()) {
        for ship in (0..copies).map(f64::from) {
            most *= (places - ship).max(0.0) / (ship + 1.0);
        }
    }
    most
}

fn heat_in<A, T, const N: usize>(layout: Layout, meter: &mut Meter) -> Result<Heat, Exhausted>
where
    A: Tally + TryFrom<T>,
    T: Tally + From<A> + Into<BigUint>,
{
    let sum_work = sums::work_per_edge::<T, N>(layout.digits.lanes);
    let graph = whole_graph(layout, sum_work, size_of::<T>(), meter)?;
    meter.spend(graph.edge_count() * sum_work)?;
    let (total, cells) = sums::heat::<A, T, N>(&graph, meter)?;
    Ok(Heat::exact(total, cells))
}

/// Grows the graph, unless it would be too large to grow and then spend `later_work` on each edge.
fn whole_graph<'a>(
    layout: Layout<'a>,
    later_work: usize,
    lane_bytes: usize,
    meter: &mut Meter,
) -> Result<Graph<'a>, Exhausted> {
    let limits = Limits {
        edges: MOST_EDGES,
        later_work,
        nodes_in_a_segment: MOST_BYTES_IN_A_SEGMENT / lane_bytes / layout.digits.lanes,
    };
    grower::grow(layout, limits, meter, None)
}
