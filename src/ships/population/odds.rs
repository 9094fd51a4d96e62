//! A weight for each place of one ship, in vectors.
//!
//! Every sum runs lane by lane in a fixed order, so the result is the same whatever instructions the machine has.

use std::array::from_fn;

use rand::{Rng, RngExt};

const LANES: usize = 8;
type Lanes = [f32; LANES];

/// The weights of the 64 places that one word of a set stands for: bit 8a + b is at `[a][b]`.
pub(super) type Block = [Lanes; 8];
pub(super) const NO_WEIGHT: Block = [[0.0; LANES]; 8];

/// Each byte's bits as 0.0 and 1.0.
static BITS: [Lanes; 256] = {
    let mut table = [[0.0; LANES]; 256];
    let mut at = 0;
    while at < 256 * LANES {
        table[at / LANES][at % LANES] = ((at / LANES) >> (at % LANES) & 1) as f32;
        at += 1;
    }
    table
};

#[derive(Clone, Debug, Default)]
pub(super) struct Odds {
    blocks: Vec<Block>,
    lane_sums: Lanes,
}

impl Odds {
    /// Gives each member of `set` the weight 1, and the other places none.
    #[inline(always)]
    pub fn fill(&mut self, set: &[u64]) {
        self.blocks.resize(set.len(), NO_WEIGHT);
        for (block, word) in self.blocks.iter_mut().zip(set) {
            *block = word.to_le_bytes().map(|byte| BITS[usize::from(byte)]);
        }
    }

    /// Adds the weights up. That must come before [`draw`](Self::draw).
    #[inline(always)]
    pub fn sum(&mut self) -> f32 {
        let mut sums = [0.0; LANES];
        for [a, b, c, d, e, f, g, h] in &self.blocks {
            sums = from_fn(|at| sums[at] + (((a[at] + b[at]) + (c[at] + d[at])) + ((e[at] + f[at]) + (g[at] + h[at]))));
        }
        self.lane_sums = sums;
        sums.iter().sum()
    }

    /// A place at random, by its weight. `total` is the [`sum`](Self::sum), and is not 0.
    #[inline(always)]
    pub fn draw(&self, total: f32, rng: &mut impl Rng) -> usize {
        debug_assert!(total > 0.0);
        let (lane, rest) = reach(self.lane_sums.into_iter(), rng.random::<f32>() * total);
        let (vector, _) = reach(self.blocks.as_flattened().iter().map(|lanes| lanes[lane % LANES]), rest);
        vector * LANES + lane
    }

    #[inline(always)]
    pub fn add_to(&self, sums: &mut [Block], factor: f32) {
        for (sums, weights) in sums.as_flattened_mut().iter_mut().zip(self.blocks.as_flattened()) {
            *sums = from_fn(|at| sums[at] + factor * weights[at]);
        }
    }
}

/// With the weights laid end to end, the one in which `distance` ends, and how far into it. Rounding cannot make that
/// a weight of 0.
#[inline(always)]
fn reach(weights: impl Iterator<Item = f32>, distance: f32) -> (usize, f32) {
    let mut left = distance;
    let mut found = (0, 0.0f32.to_bits());
    for (index, weight) in weights.enumerate() {
        let is_reached = (weight > 0.0) & (left >= 0.0);
        found.0 = std::hint::select_unpredictable(is_reached, index, found.0);
        found.1 = std::hint::select_unpredictable(is_reached, left.to_bits(), found.1);
        left -= weight;
    }
    (found.0, f32::from_bits(found.1))
}
