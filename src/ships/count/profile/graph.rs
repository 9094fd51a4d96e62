//! The graph whose paths are the arrangements.
//!
//! An edge lays a ship at its node's cell, or none, and goes on to the next cell that is not blocked. The graph is cut
//! into segments of a few cells, which no edge crosses: a segment's exits are the next one's first nodes.

use super::digits::Digit;
use crate::ships::sea::Placement;

/// What can be done at a cell: lay one ship there, or none.
#[derive(Clone, Copy)]
pub(super) struct Step<'a> {
    pub cell: usize,
    pub ship: Option<&'a Placement>,
    pub digit: Digit,
}

/// Two nodes and a step, by their numbers in a segment: 24, 24 and 16 bits from the lowest.
#[derive(Clone, Copy, Default)]
pub(super) struct Edge(u64);

pub(super) const MOST_NODES: usize = 1 << 24;

impl Edge {
    #[inline(always)]
    pub fn new(from: u32, to: usize, step: u16) -> Self {
        Self(u64::from(from) | (to as u64) << 24 | u64::from(step) << 48)
    }

    #[inline(always)]
    pub fn from(self) -> usize {
        self.0 as usize % MOST_NODES
    }

    #[inline(always)]
    pub fn to(self) -> usize {
        (self.0 >> 24) as usize % MOST_NODES
    }

    #[inline(always)]
    pub fn step(self) -> usize {
        (self.0 >> 48) as usize
    }
}

/// The edges into one shard's nodes at one cell.
pub(super) struct Bundle {
    /// They number those nodes from 0, since a shard cannot yet know how many the others have.
    pub edges: Vec<Edge>,
    pub first_target: usize,
}

impl Bundle {
    #[inline(always)]
    pub fn edge(&self, index: usize) -> Edge {
        Edge(self.edges[index].0 + ((self.first_target as u64) << 24))
    }
}

#[derive(Default)]
pub(super) struct Segment<'a> {
    pub steps: Vec<Step<'a>>,
    /// By the cell that they lead to. So every edge into a node comes before those out of it.
    pub bundles: Vec<Bundle>,
    pub nodes: usize,
    /// The nodes below this number are the exits of the segment before.
    pub entries: usize,
    /// The last segment has one exit, at which every ship of the key is laid, or none.
    pub exits: Vec<u32>,
}

impl Segment<'_> {
    pub fn edges(&self) -> impl DoubleEndedIterator<Item = Edge> + Clone {
        self.bundles.iter().flat_map(|bundle| (0..bundle.edges.len()).map(|index| bundle.edge(index)))
    }

    pub fn edge_count(&self) -> usize {
        self.bundles.iter().map(|bundle| bundle.edges.len()).sum()
    }
}

pub(super) struct Graph<'a> {
    pub segments: Vec<Segment<'a>>,
    pub lanes: usize,
    pub area: usize,
}

impl Graph<'_> {
    pub fn edge_count(&self) -> usize {
        self.segments.iter().map(Segment::edge_count).sum()
    }
}

/// How large a graph may grow.
#[derive(Clone, Copy)]
pub(super) struct Limits {
    pub edges: usize,
    /// The work that each edge will take once the graph is grown, which must also be affordable.
    pub later_work: usize,
    pub nodes_in_a_segment: usize,
}

impl Limits {
    pub const NONE: Self = Self { edges: usize::MAX, later_work: 0, nodes_in_a_segment: usize::MAX };
}
