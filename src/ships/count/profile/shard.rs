//! One thread's share of the nodes at the current cell. A state's hash says whose it is.

use std::mem;

use fearless_simd::Level;

use super::graph::Edge;
use super::moves::{Moves, Room, State};
use crate::simd::{dispatch, prefetch};

/// Nodes are left this many at a time, so that their moves stay in the cache.
const BLOCK: usize = 128;
/// Most edges go no further than this.
const USUAL_DISTANCE: usize = 3;
/// How many arrivals ahead a slot is fetched. The node that it names is fetched at half of that.
const LOOK_AHEAD: usize = 16;

#[derive(Clone)]
pub(super) struct Shard<const W: usize> {
    pub nodes: Vec<State<W>>,
    /// The first one's number in its segment.
    pub first_node: usize,
    /// Where the edges from here lead, by their distance from the current cell and then by shard.
    outboxes: Vec<Vec<State<W>>>,
    /// What each shard has sent here for the current cell.
    inboxes: Vec<Vec<State<W>>>,
    /// Open addressing: each slot is 1 + an index in `nodes`, or 0.
    slots: Vec<u32>,
    open_moves: Vec<(u16, u16)>,
}

impl<const W: usize> Shard<W> {
    /// One of so many `shards`, which is a power of two.
    pub fn new(shards: usize, segment_cells: usize) -> Self {
        Self {
            nodes: Vec::new(),
            first_node: 0,
            outboxes: vec![Vec::new(); (segment_cells.max(USUAL_DISTANCE) + 1) * shards],
            inboxes: vec![Vec::new(); shards],
            slots: Vec::new(),
            open_moves: Vec::new(),
        }
    }

    /// Every edge that would pass a segment's end stops there, so that cell gets the largest buffers.
    pub fn start_segment(&mut self, cells: usize) {
        let shards = self.inboxes.len();
        for end in cells * shards..(cells + 1) * shards {
            let others = (0..self.outboxes.len()).filter(|other| !(cells * shards..end).contains(other));
            let largest = others.max_by_key(|&other| self.outboxes[other].capacity()).unwrap_or(end);
            self.outboxes.swap(end, largest);
            for inbox in &mut self.inboxes {
                if inbox.capacity() > self.outboxes[end].capacity() {
                    mem::swap(inbox, &mut self.outboxes[end]);
                }
            }
        }
    }

    /// Follows every edge from its nodes, and returns their number.
    pub fn leave(&mut self, moves: &Moves<W>) -> usize {
        let shards = self.inboxes.len();
        // The large buffers are kept where they are needed, since fresh memory costs more than this copy.
        let (emptied, near) = self.outboxes.split_at_mut(USUAL_DISTANCE * shards);
        for (emptied, near) in emptied[..shards].iter_mut().zip(near) {
            if near.len() <= emptied.capacity() {
                emptied.append(near);
                mem::swap(emptied, near);
            }
        }
        let mut edges = 0;
        let outboxes = &mut self.outboxes[..];
        dispatch!(Level::new(), _ => for (first, block) in (self.first_node..).step_by(BLOCK).zip(self.nodes.chunks_mut(BLOCK)) {
            let open = moves.list_open(block, &mut self.open_moves);
            edges += open.len();
            for &(index, step) in open {
                let (distance, state) = moves.follow(step.into(), &block[usize::from(index)], first + usize::from(index));
                let shard = if shards == 1 { 0 } else { (hash(&state) >> 32) as usize & (shards - 1) };
                outboxes[distance * shards + shard].push(state);
            }
        });
        self.outboxes.rotate_left(shards);
        edges
    }

    /// Hands each shard what arrives at the next cell, in return for its emptied buffers.
    pub fn deliver(shards: &mut [Self]) {
        for sender in 0..shards.len() {
            for receiver in 0..shards.len() {
                let emptied = mem::take(&mut shards[receiver].inboxes[sender]);
                shards[receiver].inboxes[sender] = mem::replace(&mut shards[sender].outboxes[receiver], emptied);
            }
        }
    }

    /// Makes a node for each distinct state that has arrived, and an edge for each arrival. The edges number
    /// the nodes from 0.
    pub fn gather(&mut self) -> Vec<Edge> {
        let (arrivals, others) = self.inboxes.split_first_mut().expect("there is a shard");
        others.iter_mut().for_each(|inbox| arrivals.append(inbox));
        let mut edges = vec![Edge::default(); arrivals.len()];
        let size = (2 * arrivals.len()).next_power_of_two().max(2);
        self.slots.clear();
        self.slots.resize(size, 0);
        let first_slot = |state: &State<W>| (hash(state) >> (64 - size.ilog2())) as usize;
        // The nodes are packed at the front of the arrivals, as those are read.
        let (slots, states) = (&mut self.slots[..size], &mut arrivals[..]);
        let count = dispatch!(Level::new(), _ => {
            let mut count = 0;
            for (index, edge) in edges.iter_mut().enumerate() {
                if let Some(later) = states.get(index + LOOK_AHEAD) {
                    prefetch(&slots[first_slot(later)..][..1]);
                    let sooner = slots[first_slot(&states[index + LOOK_AHEAD / 2])].saturating_sub(1);
                    prefetch(&states[sooner as usize..][..1]);
                }
                // Whether a state is new cannot be predicted. So it is written down either way, and may find itself.
                let new = states[index];
                states[count] = new;
                let mut slot = first_slot(&new);
                let node = loop {
                    let taken = slots[slot] as usize;
                    let node = std::hint::select_unpredictable(taken == 0, count, taken.wrapping_sub(1));
                    if (states[node].blocked == new.blocked) & (states[node].key == new.key) {
                        break node;
                    }
                    slot = (slot + 1) & (size - 1);
                };
                slots[slot] = node as u32 + 1;
                states[node].lanes |= new.lanes;
                count += usize::from(node == count);
                *edge = Edge::new(new.from, node, new.step);
            }
            count
        });
        arrivals.truncate(count);
        mem::swap(&mut self.nodes, arrivals);
        arrivals.clear();
        edges
    }

    /// Keeps the nodes that may yet lead to an arrangement, and returns their numbers.
    pub fn keep_live(&mut self, room: &Room<W>) -> Vec<u32> {
        let mut numbers = vec![0; self.nodes.len()];
        let mut count = 0;
        dispatch!(Level::new(), _ => for index in 0..self.nodes.len() {
            let node = self.nodes[index];
            (self.nodes[count], numbers[count]) = (node, (self.first_node + index) as u32);
            count += usize::from(node.lanes & room.lanes_that_fit(&node) != 0);
        });
        self.nodes.truncate(count);
        numbers.truncate(count);
        numbers
    }
}

#[inline(always)]
fn hash<const W: usize>(state: &State<W>) -> u64 {
    state.blocked.hashed_with(state.key)
}
