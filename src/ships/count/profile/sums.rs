//! Sends counts along the graph's edges.
//!
//! Forward, a node's counts are the ways to reach it; backward, the ways to finish from it. Their product along an
//! edge is the arrangements that use that edge. The two directions start at once and meet in the middle, and then
//! each goes on through the other's half. Where a half's counts are too many to keep, it works them out again from
//! those between the segments.

use std::array::from_fn;
use std::sync::{Mutex, PoisonError};

use fearless_simd::{Level, dispatch};

use super::graph::{Edge, Graph, Segment};
use crate::Exhausted;
use crate::budget::Meter;
use crate::ships::count::tally::Tally;

/// A second thread saves nothing on a smaller graph.
const FEWEST_EDGES_TO_SHARE: usize = 100_000;
/// How many bytes of counts each half may keep whole.
const MOST_KEPT: usize = 48 << 20;
/// A node may be several vectors of up to this length. A longer vector is a whole node, which makes the loop faster.
pub(super) const SHORT_VECTOR: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Direction {
    Forward,
    Backward,
}

/// What a direction leaves of a segment for the other one.
enum Trace<T: Tally> {
    Counts(T::Buffer),
    Inflow(Vec<T>),
}

/// The counts that pass from one segment to the next.
enum Cut<'c, T> {
    /// Node after node.
    Packed(&'c [T]),
    /// At these among a segment's nodes.
    Exits(&'c [T], &'c [u32]),
}

impl<'c, T: Clone> Cut<'c, T> {
    fn nodes(&self, stride: usize) -> impl Iterator<Item = &'c [T]> {
        let (counts, exits, nodes) = match *self {
            Self::Packed(counts) => (counts, None, counts.len() / stride),
            Self::Exits(counts, exits) => (counts, Some(exits), exits.len()),
        };
        (0..nodes).map(move |at| &counts[exits.map_or(at, |exits| exits[at] as usize) * stride..][..stride])
    }

    fn packed(&self, stride: usize) -> Vec<T> {
        self.nodes(stride).collect::<Vec<_>>().concat()
    }
}

/// Counts in `T`, with each node's lanes padded to whole vectors of `N`.
pub(super) struct Sums<'g, 'a, T: Tally, const N: usize> {
    graph: &'g Graph<'a>,
    stride: usize,
    /// Buffers are reused, since fresh memory costs more than the sums that fill it.
    spare: Mutex<Vec<T::Buffer>>,
}

impl<'g, 'a, T: Tally, const N: usize> Sums<'g, 'a, T, N> {
    pub fn new(graph: &'g Graph<'a>) -> Self {
        Self { graph, stride: graph.lanes.next_multiple_of(N), spare: Mutex::default() }
    }

    pub fn work_per_edge(lanes: usize) -> usize {
        3 + lanes.next_multiple_of(N) * T::WORK * 3 / 8
    }

    /// The number of arrangements, and of those through each cell.
    pub fn heat(&self, meter: &Meter) -> Result<(T, Vec<T>), Exhausted> {
        let segments = &self.graph.segments;
        let mut start = vec![T::default(); self.stride];
        start[0] = 1.into();
        let mut end = vec![T::default(); segments[segments.len() - 1].exits.len() * self.stride];
        if let Some(every_ship_laid) = end.get_mut(self.graph.lanes - 1) {
            *every_ship_laid = 1.into();
        }
        let (upper, lower) = self.halves();
        let (ways, endings) = self.both(
            || self.approach(Direction::Forward, &upper, start, meter),
            || self.approach(Direction::Backward, &lower, end, meter),
        );
        let (middle_ways, ways) = ways?;
        let (middle_endings, endings) = endings?;
        let mut total = T::default();
        for (ways, endings) in middle_ways.iter().zip(&middle_endings) {
            total.add(&ways.times(endings));
        }
        let (heat, lower_heat) = self.both(
            || self.cross(Direction::Backward, &upper, middle_endings, ways, meter),
            || self.cross(Direction::Forward, &lower, middle_ways, endings, meter),
        );
        let mut heat = heat?;
        for (sum, count) in heat.iter_mut().zip(lower_heat?) {
            sum.add(&count);
        }
        Ok((total, heat))
    }

    /// The segments on each side of the middle, from the outside in.
    fn halves(&self) -> (Vec<&'g Segment<'a>>, Vec<&'g Segment<'a>>) {
        let mut halves = (Vec::new(), Vec::new());
        let mut edges_before = 0;
        for segment in &self.graph.segments {
            if 2 * edges_before + segment.edges.len() < self.graph.edges() {
                halves.0.push(segment);
            } else {
                halves.1.insert(0, segment);
            }
            edges_before += segment.edges.len();
        }
        halves
    }

    fn both<R: Send>(&self, one: impl FnOnce() -> R + Send, other: impl FnOnce() -> R + Send) -> (R, R) {
        if self.graph.edges() < FEWEST_EDGES_TO_SHARE { (one(), other()) } else { rayon::join(one, other) }
    }

    /// Goes from an end to the middle. Returns the counts there, and a trace of each segment.
    fn approach(
        &self,
        direction: Direction,
        segments: &[&Segment],
        first: Vec<T>,
        meter: &Meter,
    ) -> Result<(Vec<T>, Vec<Trace<T>>), Exhausted> {
        let mut traces: Vec<Trace<T>> = Vec::new();
        let mut bytes = 0;
        let mut packed = first;
        for (index, segment) in segments.iter().enumerate() {
            meter.check()?;
            let inflow = match traces.last() {
                Some(Trace::Counts(counts)) => self.outflow(direction, segments[index - 1], counts),
                _ => Cut::Packed(&packed),
            };
            let counts = self.flow(direction, segment, &inflow, None);
            bytes += size_of_val(&*counts);
            let is_kept = bytes <= MOST_KEPT;
            let inflow = (!is_kept).then(|| inflow.packed(self.stride));
            if !is_kept || index + 1 == segments.len() {
                packed = self.outflow(direction, segment, &counts).packed(self.stride);
            }
            traces.push(match inflow {
                Some(inflow) => {
                    self.recycle(counts);
                    Trace::Inflow(inflow)
                }
                None => Trace::Counts(counts),
            });
        }
        Ok((packed, traces))
    }

    /// Goes from the middle through the half that the other direction left `traces` of, and returns its heat.
    fn cross(
        &self,
        direction: Direction,
        segments: &[&Segment],
        middle: Vec<T>,
        traces: Vec<Trace<T>>,
        meter: &Meter,
    ) -> Result<Vec<T>, Exhausted> {
        let against = if direction == Direction::Forward { Direction::Backward } else { Direction::Forward };
        let mut heat = vec![T::default(); self.graph.area];
        let mut last: Option<(&Segment, T::Buffer)> = None;
        for (&segment, trace) in segments.iter().zip(traces).rev() {
            meter.check()?;
            let others = match trace {
                Trace::Counts(counts) => counts,
                Trace::Inflow(inflow) => self.flow(against, segment, &Cut::Packed(&inflow), None),
            };
            let inflow = match &last {
                Some((segment, counts)) => self.outflow(direction, segment, counts),
                None => Cut::Packed(&middle),
            };
            let counts = self.flow(direction, segment, &inflow, Some((&others, &mut heat)));
            self.recycle(others);
            if let Some((_, counts)) = last.replace((segment, counts)) {
                self.recycle(counts);
            }
        }
        Ok(heat)
    }

    /// The counts at a segment's nodes, with a blank node before and after them for shifted reads to run into. Given
    /// the other direction's counts, it also adds the arrangements that use each ship to its cells' heat.
    fn flow(
        &self,
        direction: Direction,
        segment: &Segment,
        inflow: &Cut<T>,
        meeting: Option<(&[T], &mut [T])>,
    ) -> T::Buffer {
        let stride = self.stride;
        let mut counts = self.zeros((segment.nodes + 2) * stride);
        let nodes = &mut counts[stride..];
        for (at, lanes) in inflow.nodes(stride).enumerate() {
            let node = if direction == Direction::Forward { at } else { segment.exits[at] as usize };
            nodes[node * stride..][..stride].clone_from_slice(lanes);
        }

        let mut masks = Vec::new();
        let mut starts = Vec::new();
        for digit in segment.steps.iter().map(|step| step.digit) {
            let (lanes, start) = match direction {
                Direction::Forward => (digit.lanes << digit.shift, stride - digit.shift),
                Direction::Backward => (digit.lanes, stride + digit.shift),
            };
            masks.extend((0..stride).map(|lane| T::mask(lanes >> lane & 1 != 0)));
            starts.push(start);
        }
        let mut uses = vec![from_fn(|_| T::default()); segment.steps.len()];
        let others = meeting.as_ref().map(|(others, _)| *others);
        let mut kernel =
            Kernel::<T, N> { stride, counts: &mut counts, masks: &masks, starts: &starts, uses: &mut uses };
        dispatch!(Level::new(), _ => match (direction, others) {
            (Direction::Forward, None) => kernel.send::<true>(&segment.edges, None),
            (Direction::Forward, Some(others)) => kernel.send::<true>(&segment.edges, Some(others)),
            (Direction::Backward, None) => kernel.send::<false>(&segment.edges, None),
            (Direction::Backward, Some(others)) => kernel.send::<false>(&segment.edges, Some(others)),
        });

        if let Some((_, heat)) = meeting {
            for (step, uses) in segment.steps.iter().zip(&uses) {
                for &spot in step.ship.iter().flat_map(|ship| &ship.cells) {
                    uses.iter().for_each(|count| heat[usize::from(spot)].add(count));
                }
            }
        }
        counts
    }

    /// What a segment's `counts` hand on to the next.
    fn outflow<'c>(&self, direction: Direction, segment: &'c Segment, counts: &'c [T]) -> Cut<'c, T> {
        let nodes = &counts[self.stride..];
        match direction {
            Direction::Forward => Cut::Exits(nodes, &segment.exits),
            Direction::Backward => Cut::Packed(&nodes[..segment.entries * self.stride]),
        }
    }

    /// A buffer that starts with `length` zeros.
    fn zeros(&self, length: usize) -> T::Buffer {
        let mut spare = self.spare.lock().unwrap_or_else(PoisonError::into_inner);
        let Some(index) = spare.iter().rposition(|buffer| buffer.len() >= length) else {
            // A smaller one makes way, so that the spare ones do not pile up.
            spare.pop();
            return T::zeros(length);
        };
        let mut buffer = spare.remove(index);
        drop(spare);
        buffer[..length].fill(T::default());
        buffer
    }

    fn recycle(&self, counts: T::Buffer) {
        self.spare.lock().unwrap_or_else(PoisonError::into_inner).push(counts);
    }
}

/// The innermost loop, and what it needs for each step of a segment.
struct Kernel<'k, T, const N: usize> {
    stride: usize,
    counts: &'k mut [T],
    /// The lanes that receive anything.
    masks: &'k [T],
    /// Where the lanes that go to lane 0 on are read, past the start of the node before.
    starts: &'k [usize],
    uses: &'k mut [[T; N]],
}

impl<T: Tally, const N: usize> Kernel<'_, T, N> {
    #[inline(always)]
    fn send<const FORWARD: bool>(&mut self, edges: &[Edge], others: Option<&[T]>) {
        let stride = if N > SHORT_VECTOR { N } else { self.stride };
        for index in 0..edges.len() {
            let edge = edges[if FORWARD { index } else { edges.len() - 1 - index }];
            let (source, target) = if FORWARD { (edge.from(), edge.to()) } else { (edge.to(), edge.from()) };
            let source = source * stride + self.starts[edge.step()];
            let target = (target + 1) * stride;
            for lane in (0..stride / N).map(|vector| vector * N) {
                let mask = &self.masks[edge.step() * stride + lane..][..N];
                let mut moved = self.counts[source + lane..].first_chunk::<N>().expect("a blank node").clone();
                for at in 0..N {
                    moved[at] = moved[at].masked(&mask[at]);
                }
                let sums = &mut self.counts[target + lane..][..N];
                for at in 0..N {
                    sums[at].add(&moved[at]);
                }
                if let Some(others) = others {
                    let others = &others[target + lane..][..N];
                    for at in 0..N {
                        moved[at] = moved[at].times(&others[at]);
                    }
                    let uses = &mut self.uses[edge.step()];
                    for at in 0..N {
                        uses[at].add(&moved[at]);
                    }
                }
            }
        }
    }
}
