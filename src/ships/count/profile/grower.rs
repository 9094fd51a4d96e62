//! Grows the graph, cell by cell.

use super::blocked::Blocked;
use super::digits::Digits;
use super::graph::{Bundle, Graph, Limits, MOST_NODES, Segment};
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
pub(super) type Review<'r> = &'r mut dyn FnMut(&Segment, &mut Vec<Exit>);

/// Fails as soon as the graph is on course to pass `limits`, or the work that `meter` has left.
pub(super) fn grow<'a>(
    layout: Layout<'a>,
    limits: Limits,
    meter: &mut Meter,
    review: Option<Review>,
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

    fn grow(mut self, meter: &mut Meter, mut review: Option<Review>) -> Result<Vec<Segment<'a>>, Exhausted> {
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
            self.shards.iter_mut().for_each(|shard| shard.start_segment(end - start));
            for cell in start..end {
                let moves = Moves::new(self.layout, cell, end, &mut segment.steps);
                let edges = self.leave(&moves, meter)?;
                progress.push((progress[cell].0 + edges, progress[cell].1 + moves.len()));
                let widening = if cell < self.layout.widens_until { LEAST_WIDENING } else { 1.0 };
                if !self.can_afford(progress[cell + 1].0, least_edges_ahead(&progress, all_steps, widening), meter) {
                    return Err(Exhausted);
                }
                self.arrive(&mut segment)?;
            }
            let room = Room::new(self.layout, end);
            segment.exits = self.in_each_shard(&|shard| shard.keep_live(&room)).concat();
            if let Some(review) = &mut review {
                self.review_exits(&room, &mut segment, review);
            }
            segments.push(segment);
        }
        Ok(segments)
    }

    fn can_afford(&self, edges: usize, ahead: f64, meter: &Meter) -> bool {
        let all = edges as f64 + ahead;
        let work = ahead * self.layout.work_per_edge() as f64 + all * self.limits.later_work as f64;
        all <= self.limits.edges as f64 && work <= meter.left() as f64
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

    fn in_each_shard<T: Default + Send>(&mut self, work: &(dyn Fn(&mut Shard<W>) -> T + Sync)) -> Vec<T> {
        let is_shared = self.shards.len() > 1 && self.width() >= FEWEST_NODES_TO_SHARE;
        let mut results: Vec<T> = self.shards.iter().map(|_| T::default()).collect();
        let shards = self.shards.iter_mut().zip(&mut results);
        run_all(shards.map(|(shard, result)| Box::new(|| *result = work(shard)) as Task).collect(), is_shared);
        results
    }

    /// Follows the edges from the current cell, and returns their number.
    fn leave(&mut self, moves: &Moves<W>, meter: &mut Meter) -> Result<usize, Exhausted> {
        let edges: usize = self.in_each_shard(&|shard| shard.leave(moves)).iter().sum();
        let edge_work = self.layout.work_per_edge() * if self.width() > WIDEST_CACHED { UNCACHED_FACTOR } else { 1 };
        meter.spend(self.width() * (moves.len() / 4) + edges * edge_work)?;
        Ok(edges)
    }

    /// Goes on to the next cell, and makes its nodes and the edges into them.
    fn arrive(&mut self, segment: &mut Segment) -> Result<(), Exhausted> {
        Shard::deliver(&mut self.shards);
        let edges = self.in_each_shard(&Shard::gather);
        segment.nodes = self.number_from(segment.nodes);
        let bundles = edges.into_iter().zip(&self.shards);
        segment.bundles.extend(bundles.map(|(edges, shard)| Bundle { edges, first_target: shard.first_node }));
        if segment.nodes > self.limits.nodes_in_a_segment.min(MOST_NODES) { Err(Exhausted) } else { Ok(()) }
    }

    /// Only the exits that `review` leaves become the first nodes of the next segment.
    fn review_exits(&mut self, room: &Room<W>, segment: &mut Segment, review: Review) {
        let states: Vec<State<W>> = self.shards.iter_mut().flat_map(|shard| shard.nodes.drain(..)).collect();
        let exit = |(&node, state): (&u32, &State<W>)| Exit {
            node,
            spare_cells: room.open_cells(state) - usize::from(state.keyed_cells),
        };
        let mut exits: Vec<Exit> = segment.exits.iter().zip(&states).map(exit).collect();
        review(segment, &mut exits);
        let state = |exit: &Exit| states[segment.exits.partition_point(|&node| node < exit.node)];
        self.shards[0].nodes.extend(exits.iter().map(state));
        segment.exits = exits.iter().map(|exit| exit.node).collect();
    }
}

/// A low guess at the edges that are still to come, from the edges and the steps before each cell so far.
fn least_edges_ahead(progress: &[(usize, usize)], all_steps: usize, widening: f64) -> f64 {
    let (edges, steps) = progress[progress.len() - 1];
    let (earlier_edges, earlier_steps) = progress[(progress.len() - 1).saturating_sub(LAST_FEW_CELLS)];
    let rate = (edges - earlier_edges) as f64 / (steps - earlier_steps) as f64;
    LEAST_SHARE_AHEAD * widening * rate * (all_steps - steps) as f64
}
