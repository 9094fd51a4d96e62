//! Grows the graph, cell by cell.

use super::blocked::Blocked;
use super::digits::Digits;
use super::graph::{Edge, Graph, Limits, MOST_NODES, Segment};
use super::layout::Layout;
use super::moves::{Moves, Room, State};
use super::shard::Shard;
use crate::Exhausted;
use crate::budget::Meter;
use crate::ships::count::tasks::{Task, run_all};

/// The forecast of a graph's size takes the edges per step over the last few cells, and assumes this share of that
/// rate for the rest. The rate falls toward the end, since no ship reaches past the board's edge.
const LEAST_SHARE_AHEAD: f64 = 0.4;
const LAST_FEW_CELLS: usize = 10;
/// A graph that is still widening is taken to get at least this many times as wide.
const LEAST_WIDENING: f64 = 2.0;
/// The tables of a wider layer do not stay in the cache, and an edge then costs this many times the work.
const WIDEST_CACHED: usize = 1 << 16;
const UNCACHED_FACTOR: usize = 4;
/// A segment's counts are all in memory at once, so one with more entries than this is kept to so many cells.
const MOST_ENTRIES_IF_LONG: usize = 40_000;
const CELLS_IF_WIDE: usize = 10;
/// A narrower layer is not worth a second thread.
const FEWEST_NODES_TO_SHARE: usize = 4_000;

/// A node at the end of a segment that may yet lead to an arrangement.
#[derive(Clone, Copy)]
pub(super) struct Exit {
    pub node: u32,
    /// How many of the open cells ahead the ships of the key leave over.
    pub spare_cells: usize,
}

/// Sees each segment when it is grown. It may drop exits.
pub(super) type Review<'r, 'a> = &'r mut dyn FnMut(&Segment<'a>, &mut Vec<Exit>);

/// Fails as soon as the graph is on course to pass `limits`.
pub(super) fn grow<'a>(
    layout: Layout<'a>,
    limits: Limits,
    meter: &mut Meter,
    review: Review<'_, 'a>,
) -> Result<Graph<'a>, Exhausted> {
    let segments = match layout.words {
        1 => Grower::<1>::new(&layout, limits).grow(meter, review)?,
        2..=3 => Grower::<3>::new(&layout, limits).grow(meter, review)?,
        _ => Grower::<11>::new(&layout, limits).grow(meter, review)?,
    };
    Ok(Graph { segments, lanes: layout.digits.lanes, area: layout.order.len() })
}

struct Grower<'l, 'a, const W: usize> {
    layout: &'l Layout<'a>,
    limits: Limits,
    shards: Vec<Shard<W>>,
}

impl<'l, 'a, const W: usize> Grower<'l, 'a, W> {
    fn new(layout: &'l Layout<'a>, limits: Limits) -> Self {
        let mut shards = vec![Shard::new(layout.shards, layout.segment_cells); layout.shards];
        let Digits { first_key: key, keyed_cells, .. } = layout.digits;
        shards[0].nodes.push(State { blocked: Blocked::NONE, key, lanes: 1, keyed_cells, step: 0, from: 0 });
        Self { layout, limits, shards }
    }

    fn grow(mut self, meter: &mut Meter, review: Review<'_, 'a>) -> Result<Vec<Segment<'a>>, Exhausted> {
        let area = self.layout.order.len();
        let mut segments: Vec<Segment> = Vec::new();
        // The edges and the steps before each cell.
        let mut progress = vec![(0, 0)];
        let all_steps = self.layout.steps();
        let mut end = 0;
        while end < area {
            let entries = self.number_from(0);
            let most_cells = if entries > MOST_ENTRIES_IF_LONG { CELLS_IF_WIDE } else { self.layout.segment_cells };
            let start = end;
            end = area.min(start + most_cells.min(self.layout.segment_cells));
            let mut segment = Segment { entries, nodes: entries, ..Segment::default() };
            segment.edges.reserve(entries * (end - start));
            for cell in start..end {
                let moves = Moves::new(self.layout, cell, end, &mut segment.steps);
                let edges = self.leave(&moves, meter)?;
                progress.push((progress[cell].0 + edges, progress[cell].1 + moves.len()));
                let widening = if cell < self.layout.widens_until { LEAST_WIDENING } else { 1.0 };
                if least_edges(&progress, all_steps, widening) > self.limits.edges as f64 {
                    return Err(Exhausted);
                }
                self.arrive(&mut segment)?;
            }
            self.exit(end, &mut segment, review);
            segments.push(segment);
        }
        Ok(segments)
    }

    /// The number of nodes at the current cell.
    fn width(&self) -> usize {
        self.shards.iter().map(|shard| shard.nodes.len()).sum()
    }

    /// Numbers those nodes, and returns the next number.
    fn number_from(&mut self, first: usize) -> usize {
        self.shards.iter_mut().fold(first, |first, shard| {
            shard.first_node = first;
            first + shard.nodes.len()
        })
    }

    fn is_shared(&self) -> bool {
        self.shards.len() > 1 && self.width() >= FEWEST_NODES_TO_SHARE
    }

    /// Follows the edges from the current cell, and returns their number.
    fn leave(&mut self, moves: &Moves<W>, meter: &mut Meter) -> Result<usize, Exhausted> {
        let is_shared = self.is_shared();
        let mut counts = vec![0; self.shards.len()];
        let shards = self.shards.iter_mut().zip(&mut counts);
        run_all(shards.map(|(shard, count)| Box::new(|| *count = shard.leave(moves)) as Task).collect(), is_shared);
        let edges: usize = counts.iter().sum();
        let edge_work = self.layout.work_per_edge() * if self.width() > WIDEST_CACHED { UNCACHED_FACTOR } else { 1 };
        meter.spend(self.width() * (moves.len() / 4) + edges * edge_work)?;
        Ok(edges)
    }

    /// Goes on to the next cell, and makes its nodes and the edges into them.
    fn arrive(&mut self, segment: &mut Segment) -> Result<(), Exhausted> {
        Shard::deliver(&mut self.shards);
        let (is_shared, first_node) = (self.is_shared(), segment.nodes);
        let earlier = segment.edges.len();
        let arrivals: usize = self.shards.iter().map(Shard::arrivals).sum();
        segment.edges.resize(earlier + arrivals, Edge::default());
        let mut edges = &mut segment.edges[earlier..];
        let with_edges = |shard: &Shard<W>| edges.split_off_mut(..shard.arrivals()).expect("an edge for each arrival");
        let mut shares: Vec<&mut [Edge]> = self.shards.iter().map(with_edges).collect();
        let shards = self.shards.iter_mut().zip(&mut shares);
        run_all(shards.map(|(shard, edges)| Box::new(|| shard.gather(edges, first_node)) as Task).collect(), is_shared);
        segment.nodes = self.number_from(first_node);
        for (shard, edges) in self.shards.iter().zip(shares).skip(1) {
            edges.iter_mut().for_each(|edge| edge.move_target(shard.first_node - first_node));
        }
        if segment.nodes > self.limits.nodes_in_a_segment.min(MOST_NODES) { Err(Exhausted) } else { Ok(()) }
    }

    /// Ends a segment at `cell`. Its exits become the first nodes of the next.
    fn exit(&mut self, cell: usize, segment: &mut Segment<'a>, review: Review<'_, 'a>) {
        let room = Room::new(self.layout, cell);
        let first_node = self.shards[0].first_node;
        let states: Vec<State<W>> = self.shards.iter_mut().flat_map(|shard| shard.nodes.drain(..)).collect();
        let live =
            (first_node as u32..).zip(&states).filter(|(_, state)| state.lanes & room.lanes_that_fit(state) != 0);
        let exit = |(node, state): (u32, &State<W>)| Exit {
            node,
            spare_cells: room.open_cells(state) - usize::from(state.keyed_cells),
        };
        let mut exits: Vec<Exit> = live.map(exit).collect();
        review(segment, &mut exits);
        segment.exits = exits.iter().map(|exit| exit.node).collect();
        let share = exits.len().div_ceil(self.shards.len()).max(1);
        for (shard, exits) in self.shards.iter_mut().zip(segment.exits.chunks(share)) {
            shard.nodes.extend(exits.iter().map(|&node| states[node as usize - first_node]));
        }
    }
}

/// A low guess at the whole graph's edges, from the edges and the steps before each cell so far.
fn least_edges(progress: &[(usize, usize)], all_steps: usize, widening: f64) -> f64 {
    let (edges, steps) = progress[progress.len() - 1];
    let (earlier_edges, earlier_steps) = progress[(progress.len() - 1).saturating_sub(LAST_FEW_CELLS)];
    let rate = (edges - earlier_edges) as f64 / (steps - earlier_steps) as f64;
    edges as f64 + LEAST_SHARE_AHEAD * widening * rate * (all_steps - steps) as f64
}
