//! Grows the graph, cell by cell.

use std::hash::BuildHasher;

use fearless_simd::Level;
use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::blocked::Blocked;
use super::digits::{Digit, Digits, Lanes};
use super::graph::{Edge, Graph, Limits, MOST_NODES, Segment, Step};
use super::layout::Layout;
use crate::Exhausted;
use crate::budget::Meter;
use crate::simd::dispatch;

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

/// A node at the end of a segment that may yet lead to an arrangement.
#[derive(Clone, Copy)]
pub(super) struct Exit {
    pub node: u32,
    /// How many of the open cells ahead the ships of the key leave over.
    pub spare_cells: usize,
    /// Where it waits in its layer.
    index: usize,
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

/// A node whose edges are still to be made.
#[derive(Clone, Copy)]
struct Waiting<const W: usize> {
    blocked: Blocked<W>,
    key: u32,
    node: u32,
    /// The lanes that some path reaches.
    lanes: Lanes,
    keyed_cells: u16,
}

/// The nodes at one cell.
#[derive(Default)]
struct Layer<const W: usize> {
    waiting: Vec<Waiting<W>>,
    /// Finds their indices by their blocked cells and key.
    table: HashTable<u32>,
}

impl<const W: usize> Layer<W> {
    /// The number of the node that `new` is, or is merged into.
    #[inline(always)]
    fn merge(&mut self, new: Waiting<W>) -> u32 {
        let hash = |node: &Waiting<W>| FxBuildHasher.hash_one((node.blocked, node.key));
        let waiting = &mut self.waiting;
        let is_same = |node: &Waiting<W>| (node.blocked == new.blocked) & (node.key == new.key);
        let hashed = hash(&new);
        if let Some(&at) = self.table.find(hashed, |&at| is_same(&waiting[at as usize])) {
            let known = &mut waiting[at as usize];
            known.lanes |= new.lanes;
            return known.node;
        }
        self.table.insert_unique(hashed, waiting.len() as u32, |&at| hash(&waiting[at as usize]));
        waiting.push(new);
        new.node
    }

    fn clear(&mut self) {
        self.waiting.clear();
        self.table.clear();
    }
}

/// One way to leave a cell: laying a ship that starts there, or none.
#[derive(Clone, Copy)]
struct Move<const W: usize> {
    /// The cells that must be free.
    needs: Blocked<W>,
    /// The cells that other ships must then keep off.
    blocks: Blocked<W>,
    digit: Digit,
}

impl<const W: usize> Move<W> {
    /// Whether a node has the ship left in one of its `live` lanes, and room for it. It takes no branch.
    #[inline(always)]
    fn is_open(&self, from: &Waiting<W>, live: Lanes) -> bool {
        let has_ship = (live & self.digit.lanes != 0) & (from.key & self.digit.field >= self.digit.unit);
        has_ship & !from.blocked.meets(self.needs)
    }

    /// Where it leads: how many cells on, to the first of `stops` that is free, and the state there as `node`.
    #[inline(always)]
    fn follow(&self, from: &Waiting<W>, live: Lanes, stops: Stops, node: u32) -> (usize, Waiting<W>) {
        let blocked = from.blocked.or(self.blocks);
        let distance = (stops.choices & !blocked.nearest() | stops.segment_end).trailing_zeros();
        let to = Waiting {
            blocked: blocked.advanced(distance),
            key: from.key - self.digit.unit,
            node,
            lanes: (live & self.digit.lanes) << self.digit.shift,
            keyed_cells: from.keyed_cells - self.digit.keyed_cells,
        };
        (distance as usize, to)
    }
}

/// Where the edges from a cell may end. Bit n stands for the cell n further on.
#[derive(Clone, Copy)]
struct Stops {
    /// The cells that need a ship, or where one can start.
    choices: u64,
    segment_end: u64,
}

/// What the ships that are left at a cell can and must cover.
struct Room<const W: usize> {
    usable: usize,
    required: usize,
    required_nearby: Blocked<W>,
}

struct Grower<'l, 'a, const W: usize> {
    layout: &'l Layout<'a>,
    limits: Limits,
    /// One for each cell of a segment, and one for its exits.
    layers: Vec<Layer<W>>,
}

impl<'l, 'a, const W: usize> Grower<'l, 'a, W> {
    fn new(layout: &'l Layout<'a>, limits: Limits) -> Self {
        let mut layers: Vec<Layer<W>> = (0..=layout.segment_cells).map(|_| Layer::default()).collect();
        let Digits { first_key: key, keyed_cells, .. } = layout.digits;
        layers[0].waiting.push(Waiting { blocked: Blocked::NONE, key, node: 0, lanes: 1, keyed_cells });
        Self { layout, limits, layers }
    }

    fn grow(mut self, meter: &mut Meter, review: Review<'_, 'a>) -> Result<Vec<Segment<'a>>, Exhausted> {
        let area = self.layout.order.len();
        let mut segments: Vec<Segment> = Vec::new();
        // The edges and the steps before each cell.
        let mut progress = vec![(0, 0)];
        let all_steps = self.layout.steps();
        let mut end = 0;
        while end < area {
            let entries = self.layers[0].waiting.len();
            let most_cells = if entries > MOST_ENTRIES_IF_LONG { CELLS_IF_WIDE } else { self.layout.segment_cells };
            let start = end;
            end = area.min(start + most_cells.min(self.layout.segment_cells));
            let mut segment = Segment { entries, nodes: entries, ..Segment::default() };
            segment.edges.reserve(segments.last().map_or(0, |last| last.edges.len() * 5 / 4));
            for cell in start..end {
                dispatch!(Level::new(), _ => self.leave(cell, start, end, &mut segment, meter))?;
                progress.push((progress[start].0 + segment.edges.len(), progress[start].1 + segment.steps.len()));
                let widening = if cell < self.layout.widens_until { LEAST_WIDENING } else { 1.0 };
                if least_edges(&progress, all_steps, widening) > self.limits.edges as f64 {
                    return Err(Exhausted);
                }
            }
            segment.edges.shrink_to_fit();
            let mut exits = self.exits(end, end - start);
            review(&segment, &mut exits);
            segment.exits = exits.iter().map(|exit| exit.node).collect();
            self.enter(&exits, end - start);
            segments.push(segment);
        }
        Ok(segments)
    }

    /// Makes the edges from the nodes at `cell`, in the segment of the cells `start..end`.
    #[inline(always)]
    fn leave(
        &mut self,
        cell: usize,
        start: usize,
        end: usize,
        segment: &mut Segment<'a>,
        meter: &mut Meter,
    ) -> Result<(), Exhausted> {
        let layout = self.layout;
        let first_step = segment.steps.len();
        let moves = self.add_steps(cell, segment);
        let stops = self.stops(cell, end);
        let room = self.room(cell);

        let (layer, later) = self.layers[cell - start..].split_first_mut().expect("a layer for each cell");
        let edge_work = layout.work_per_edge() * if layer.waiting.len() > WIDEST_CACHED { UNCACHED_FACTOR } else { 1 };
        let mut open = vec![0; moves.len()];
        for from in &layer.waiting {
            let live = from.lanes & room.lanes_that_fit(from, &layout.digits);
            // A hit that no ship covers yet rules out the first move, which lays none.
            let must_lay = layout.is_required[cell] && from.blocked.nearest() & 1 == 0;
            // The open moves are listed first, without a branch that could not be predicted.
            let mut count = 0;
            for (step, candidate) in moves.iter().enumerate().skip(must_lay.into()) {
                open[count] = step;
                count += usize::from(candidate.is_open(from, live));
            }
            for &step in &open[..count] {
                let new = segment.nodes as u32;
                let (distance, state) = moves[step].follow(from, live, stops, new);
                let to = later[distance - 1].merge(state);
                segment.nodes += usize::from(to == new);
                segment.edges.push(Edge::new(from.node, to, first_step + step));
            }
            meter.spend(moves.len() / 4 + count * edge_work)?;
            if segment.nodes > self.limits.nodes_in_a_segment.min(MOST_NODES / 2) {
                return Err(Exhausted);
            }
        }
        layer.clear();
        Ok(())
    }

    /// Adds a step for laying no ship at `cell` and one for each ship that starts there, and returns their moves.
    #[inline(always)]
    fn add_steps(&self, cell: usize, segment: &mut Segment<'a>) -> Vec<Move<W>> {
        let layout = self.layout;
        let mut moves = Vec::new();
        for ship in [None].into_iter().chain(layout.starting[cell].iter().copied().map(Some)) {
            let needs = layout.ahead(cell, ship.iter().flat_map(|ship| &ship.cells).map(|&spot| spot.into()));
            let blocks = layout.ahead(cell, ship.iter().flat_map(|ship| ship.footprint()));
            let digit = layout.digits.of(ship.map(|ship| ship.kind));
            moves.push(Move { needs, blocks, digit });
            segment.steps.push(Step { cell, ship, digit });
        }
        moves
    }

    #[inline(always)]
    fn stops(&self, cell: usize, end: usize) -> Stops {
        let has_choice = |&at: &usize| self.layout.is_required[at] || !self.layout.starting[at].is_empty();
        let choices = (cell + 1..end).filter(has_choice).map(|at| 1 << (at - cell)).sum();
        Stops { choices, segment_end: 1 << (end - cell) }
    }

    fn room(&self, cell: usize) -> Room<W> {
        let count = |flags: &[bool]| flags[cell..].iter().filter(|&&flag| flag).count();
        let nearby = self.layout.is_required[cell..].iter().take(64 * W).enumerate().filter(|(_, flag)| **flag);
        Room {
            usable: count(&self.layout.is_usable),
            required: count(&self.layout.is_required),
            required_nearby: nearby.fold(Blocked::NONE, |cells, (bit, _)| cells.with(bit)),
        }
    }

    fn exits(&self, cell: usize, layer: usize) -> Vec<Exit> {
        let room = self.room(cell);
        let mut exits = Vec::new();
        for (index, waiting) in self.layers[layer].waiting.iter().enumerate() {
            if waiting.lanes & room.lanes_that_fit(waiting, &self.layout.digits) != 0 {
                let spare_cells = room.usable - waiting.blocked.count() - usize::from(waiting.keyed_cells);
                exits.push(Exit { node: waiting.node, spare_cells, index });
            }
        }
        exits
    }

    /// Starts the next segment from the exits in `layer`.
    fn enter(&mut self, exits: &[Exit], layer: usize) {
        let [first, last] = self.layers.get_disjoint_mut([0, layer]).expect("a segment has a cell");
        first.waiting.extend((0..).zip(exits).map(|(node, exit)| Waiting { node, ..last.waiting[exit.index] }));
        last.clear();
    }
}

impl<const W: usize> Room<W> {
    /// The lanes whose ships have cells enough for the hits ahead, and not too many for the open cells.
    #[inline(always)]
    fn lanes_that_fit(&self, node: &Waiting<W>, digits: &Digits) -> Lanes {
        let bare_hits = self.required - node.blocked.count_among(self.required_nearby);
        digits.lanes_with_cells(bare_hits, self.usable - node.blocked.count(), node.keyed_cells)
    }
}

/// A low guess at the whole graph's edges, from the edges and the steps before each cell so far.
fn least_edges(progress: &[(usize, usize)], all_steps: usize, widening: f64) -> f64 {
    let (edges, steps) = progress[progress.len() - 1];
    let (earlier_edges, earlier_steps) = progress[(progress.len() - 1).saturating_sub(LAST_FEW_CELLS)];
    let rate = (edges - earlier_edges) as f64 / (steps - earlier_steps) as f64;
    edges as f64 + LEAST_SHARE_AHEAD * widening * rate * (all_steps - steps) as f64
}
