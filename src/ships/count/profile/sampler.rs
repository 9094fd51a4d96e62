use rand::{Rng, RngExt};

use super::graph::{Edge, Graph, Segment};
use super::layout::Layout;
use super::{SEGMENT_CELLS, whole_graph};
use crate::Exhausted;
use crate::budget::Meter;
use crate::ships::count::Problem;
use crate::ships::sea::Placement;

/// Draws arrangements uniformly, by walking the graph with each edge weighted by the ways to finish after it.
pub(in crate::ships) struct Sampler<'a> {
    graph: Graph<'a>,
    guides: Vec<Guide>,
}

/// What a walk needs to know of each node of a segment.
struct Guide {
    /// Each node's together, in the order of their steps.
    edges: Vec<Edge>,
    endings: Vec<f64>,
    ways_on: Vec<WayOn>,
}

#[derive(Clone, Copy)]
enum WayOn {
    /// By the edges from this one on.
    Edges(u32),
    /// As this node of the next segment.
    Exit(u32),
}

impl Guide {
    /// It takes the segment's edges.
    fn new(segment: &mut Segment, endings_after: &[f64]) -> Self {
        let by_step = sorted(segment.edges(), segment.steps.len(), Edge::step);
        segment.bundles.clear();
        let mut guide = Self {
            edges: sorted(by_step.iter().copied(), segment.nodes, Edge::from),
            endings: vec![0.0; segment.nodes],
            ways_on: vec![WayOn::Exit(0); segment.nodes],
        };
        for ((entry, &exit), &endings) in (0..).zip(&segment.exits).zip(endings_after) {
            guide.endings[exit as usize] = endings;
            guide.ways_on[exit as usize] = WayOn::Exit(entry);
        }
        for (index, edge) in guide.edges.iter().enumerate().rev() {
            guide.endings[edge.from()] += guide.endings[edge.to()];
            guide.ways_on[edge.from()] = WayOn::Edges(index as u32);
        }
        guide
    }
}

/// A counting sort, which is stable, by a `key` below `keys`.
fn sorted(edges: impl Iterator<Item = Edge> + Clone, keys: usize, key: fn(Edge) -> usize) -> Vec<Edge> {
    let mut starts = vec![0; keys + 1];
    edges.clone().for_each(|edge| starts[key(edge) + 1] += 1);
    for key in 1..=keys {
        starts[key] += starts[key - 1];
    }
    let mut sorted = vec![Edge::default(); starts[keys]];
    for edge in edges {
        sorted[starts[key(edge)]] = edge;
        starts[key(edge)] += 1;
    }
    sorted
}

impl<'a> Sampler<'a> {
    /// `None` if there is no arrangement.
    pub fn new(problem: &Problem<'a>, meter: &mut Meter) -> Result<Option<Self>, Exhausted> {
        let mut graph = whole_graph(Layout::new(problem, 1, SEGMENT_CELLS)?, 1, size_of::<f64>(), meter)?;
        let mut guides: Vec<Guide> = Vec::new();
        for segment in graph.segments.iter_mut().rev() {
            guides.push(Guide::new(segment, guides.last().map_or(&[1.0], |next| &next.endings)));
        }
        guides.reverse();
        Ok((guides[0].endings[0] > 0.0).then_some(Self { graph, guides }))
    }

    pub fn draw(&self, rng: &mut impl Rng) -> Vec<&'a Placement> {
        // One for each cell, so that a seed's fleets do not depend on which cells have nodes.
        let fractions: Vec<f64> = (0..self.graph.area).map(|_| rng.random()).collect();
        let mut ships = Vec::new();
        let mut node = 0;
        for (segment, guide) in self.graph.segments.iter().zip(&self.guides) {
            node = loop {
                let edges = match guide.ways_on[node] {
                    WayOn::Edges(first) => &guide.edges[first as usize..],
                    WayOn::Exit(entry) => break entry as usize,
                };
                let mut chosen = edges[0];
                let mut left = fractions[segment.steps[chosen.step()].cell] * guide.endings[node];
                for &edge in edges.iter().take_while(|edge| edge.from() == node) {
                    if guide.endings[edge.to()] > 0.0 && left >= 0.0 {
                        chosen = edge;
                        left -= guide.endings[edge.to()];
                    }
                }
                ships.extend(segment.steps[chosen.step()].ship);
                node = chosen.to();
            };
        }
        ships
    }
}
