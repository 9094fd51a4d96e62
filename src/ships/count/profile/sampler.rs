use rand::{Rng, RngExt};

use super::Graph;
use crate::Exhausted;
use crate::budget::Meter;
use crate::ships::count::Problem;
use crate::ships::sea::Placement;

/// Draws arrangements uniformly, by walking the graph with each edge weighted by the ways to finish after it.
pub(in crate::ships) struct Sampler<'a> {
    graph: Graph<'a>,
    endings: Vec<Vec<f64>>,
}

impl<'a> Sampler<'a> {
    /// `None` if there is no arrangement.
    pub fn new(problem: &Problem<'a>, meter: &mut Meter) -> Result<Option<Self>, Exhausted> {
        let graph = Graph::new(problem, 1, meter)?;
        let mut endings = vec![graph.last_endings()];
        for cell in (0..graph.layers.len()).rev() {
            endings.push(graph.backward(cell, &endings[endings.len() - 1], Vec::new(), None, &mut []));
        }
        endings.reverse();
        Ok((endings[0][0] > 0.0).then_some(Self { graph, endings }))
    }

    pub fn draw(&self, rng: &mut impl Rng) -> Vec<&'a Placement> {
        let (mut ships, mut state) = (Vec::new(), 0);
        for (cell, layer) in self.graph.layers.iter().enumerate() {
            let mut left = rng.random::<f64>() * self.endings[cell][state as usize];
            let (mut ship, from) = (None, state);
            for edges in layer {
                let Ok(at) = edges.pairs.binary_search_by_key(&from, |pair| pair.0) else { continue };
                let weight = self.endings[cell + 1][edges.pairs[at].1 as usize];
                if weight > 0.0 && left >= 0.0 {
                    (ship, state) = (edges.ship, edges.pairs[at].1);
                    left -= weight;
                }
            }
            ships.extend(ship);
        }
        ships
    }
}
