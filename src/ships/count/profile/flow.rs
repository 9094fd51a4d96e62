//! Sends counts along the edges of one segment.
//!
//! A segment's counts are its nodes' lanes in a row, with a blank node before and after for shifted reads to run into.

use std::array::from_fn;
use std::sync::{Mutex, PoisonError};

use fearless_simd::Level;

use super::graph::{Bundle, Edge, Graph, Segment};
use crate::ships::count::tally::Tally;
use crate::simd::{dispatch, prefetch};

/// A node may be several vectors of up to this length. A longer vector is a whole node, which makes the loop faster.
pub(super) const SHORT_VECTOR: usize = 4;

/// How many edges ahead the counts are fetched.
const LOOK_AHEAD: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Direction {
    Forward,
    Backward,
}

impl Direction {
    pub fn opposite(self) -> Self {
        if self == Self::Forward { Self::Backward } else { Self::Forward }
    }
}

/// Counts in `T`, with each node's lanes padded to whole vectors of `N`.
pub(super) struct Flow<T: Tally, const N: usize> {
    pub stride: usize,
    pub all_nodes: usize,
    most_nodes: usize,
    /// Buffers are reused, since fresh memory costs more than the sums that fill it.
    spares: Mutex<Vec<T::Buffer>>,
}

impl<T: Tally, const N: usize> Flow<T, N> {
    pub fn new(graph: &Graph) -> Self {
        let most_nodes = graph.segments.iter().map(|segment| segment.nodes).max().unwrap_or(0);
        let all_nodes = graph.segments.iter().map(|segment| segment.nodes).sum();
        Self { stride: graph.lanes.next_multiple_of(N), all_nodes, most_nodes, spares: Mutex::default() }
    }

    /// How many numbers a segment's counts are.
    pub fn length(&self, segment: &Segment) -> usize {
        (segment.nodes + 2) * self.stride
    }

    /// A buffer that starts with `length` zeros.
    pub fn spare(&self, length: usize) -> T::Buffer {
        let mut spares = self.spares.lock().unwrap_or_else(PoisonError::into_inner);
        let Some(index) = spares.iter().rposition(|buffer| buffer.len() >= length) else {
            return T::zeros((self.most_nodes + 2) * self.stride);
        };
        let mut buffer = spares.remove(index);
        drop(spares);
        buffer[..length].fill(T::default());
        buffer
    }

    pub fn recycle(&self, buffer: T::Buffer) {
        self.spares.lock().unwrap_or_else(PoisonError::into_inner).push(buffer);
    }

    /// Fills blank `counts` from those that come into the segment. Given the other direction's counts, it also adds
    /// the arrangements that use each ship to the heat of its cells.
    pub fn send<A: Tally + Into<T>>(
        &self,
        direction: Direction,
        segment: &Segment,
        inflow: &[T],
        counts: &mut [T],
        meeting: Option<(&[A], &mut [T])>,
    ) {
        let mut kernel = Kernel::<T, N>::new(self.stride, direction, segment, inflow, counts);
        let others = meeting.as_ref().map(|(others, _)| *others);
        let send = |bundle: &Bundle| kernel.send(bundle, others.map(|counts| Others { counts, skipped: 0 }));
        match direction {
            Direction::Forward => segment.bundles.iter().for_each(send),
            Direction::Backward => segment.bundles.iter().rev().for_each(send),
        }
        if let Some((_, heat)) = meeting {
            kernel.add_uses(segment, heat);
        }
    }

    /// Like [`send`](Self::send) forward, where `counts` are the backward ones to meet. Only the edges into a node need
    /// those, so each node's are set aside just before, and the forward ones take their memory.
    pub fn send_over(&self, segment: &Segment, inflow: &[T], counts: &mut [T], heat: &mut [T]) {
        let mut kernel = Kernel::<T, N>::new(self.stride, Direction::Forward, segment, inflow, counts);
        let mut aside = Vec::new();
        let ends = segment.bundles.iter().skip(1).map(|next| next.first_target).chain([segment.nodes]);
        for (bundle, end) in segment.bundles.iter().zip(ends) {
            let skipped = (bundle.first_target + 1) * self.stride;
            aside.clear();
            aside.extend(kernel.counts[skipped..(end + 1) * self.stride].iter_mut().map(std::mem::take));
            kernel.send(bundle, Some(Others { counts: &aside, skipped }));
        }
        kernel.add_uses(segment, heat);
    }

    /// What a segment's `counts` hand on to the next.
    pub fn hand_on(&self, direction: Direction, segment: &Segment, counts: &[T]) -> T::Buffer {
        let is_forward = direction == Direction::Forward;
        let mut outflow = T::zeros(self.stride * if is_forward { segment.exits.len() } else { segment.entries });
        for (at, lanes) in outflow.chunks_mut(self.stride).enumerate() {
            let node = if is_forward { segment.exits[at] as usize } else { at };
            lanes.clone_from_slice(&counts[(node + 1) * self.stride..][..self.stride]);
        }
        outflow
    }
}

/// The other direction's counts, but for so many at their start.
struct Others<'o, A> {
    counts: &'o [A],
    skipped: usize,
}

/// The innermost loop, and what it needs for each step of a segment.
struct Kernel<'k, T, const N: usize> {
    stride: usize,
    is_forward: bool,
    counts: &'k mut [T],
    /// The lanes that receive anything.
    masks: Vec<T>,
    /// Where the lanes that go to lane 0 on are read, past the start of the node before.
    starts: Vec<usize>,
    uses: Vec<[T; N]>,
}

impl<'k, T: Tally, const N: usize> Kernel<'k, T, N> {
    /// Writes the `inflow` into `counts`.
    fn new(stride: usize, direction: Direction, segment: &Segment, inflow: &[T], counts: &'k mut [T]) -> Self {
        let is_forward = direction == Direction::Forward;
        for (at, lanes) in inflow.chunks(stride).enumerate() {
            let node = if is_forward { at } else { segment.exits[at] as usize };
            counts[(node + 1) * stride..][..stride].clone_from_slice(lanes);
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
        let uses = vec![from_fn(|_| T::default()); segment.steps.len()];
        Self { stride, is_forward, counts, masks, starts, uses }
    }

    fn add_uses(&self, segment: &Segment, heat: &mut [T]) {
        for (step, uses) in segment.steps.iter().zip(&self.uses) {
            for &spot in step.ship.iter().flat_map(|ship| &ship.cells) {
                uses.iter().for_each(|count| heat[usize::from(spot)].add(count));
            }
        }
    }

    /// No edge of a bundle leads to another, so their order does not matter.
    #[inline(never)]
    fn send<A: Tally + Into<T>>(&mut self, bundle: &Bundle, others: Option<Others<A>>) {
        let (counts, masks, starts, uses) = (&mut *self.counts, &self.masks[..], &self.starts[..], &mut self.uses[..]);
        let (is_forward, any_stride, count) = (self.is_forward, self.stride, bundle.edges.len());
        dispatch!(Level::new(), _ => for index in 0..count {
            let stride = if N > SHORT_VECTOR { N } else { any_stride };
            let ends = |edge: Edge| if is_forward { (edge.from(), edge.to()) } else { (edge.to(), edge.from()) };
            let (later_source, later_target) = ends(bundle.edge((index + LOOK_AHEAD).min(count - 1)));
            for node in [later_source, later_target] {
                prefetch(&counts[(node + 1) * stride..][..stride]);
            }
            if let Some(others) = &others {
                prefetch(&others.counts[(later_target + 1) * stride - others.skipped..][..stride]);
            }
            let edge = bundle.edge(index);
            let (source, target) = ends(edge);
            let source = source * stride + starts[edge.step()];
            let target = (target + 1) * stride;
            for lane in (0..stride / N).map(|vector| vector * N) {
                let mask = vector::<T, N>(masks, edge.step() * stride + lane);
                let mut moved = vector::<T, N>(counts, source + lane).clone();
                combine(&mut moved, mask, |count, mask| *count = count.masked(mask));
                let sums = counts[target + lane..].first_chunk_mut::<N>().expect("a whole node");
                combine(sums, &moved, T::add);
                if let Some(others) = &others {
                    let others = vector::<A, N>(others.counts, target + lane - others.skipped);
                    combine(&mut moved, others, |count, other| *count = count.times(&other.clone().into()));
                    combine(&mut uses[edge.step()], &moved, T::add);
                }
            }
        });
    }
}

#[inline(always)]
fn vector<T, const N: usize>(numbers: &[T], start: usize) -> &[T; N] {
    numbers[start..].first_chunk().expect("a whole node")
}

#[inline(always)]
fn combine<T, U, const N: usize>(lanes: &mut [T; N], others: &[U; N], change: impl Fn(&mut T, &U)) {
    for lane in 0..N {
        change(&mut lanes[lane], &others[lane]);
    }
}
