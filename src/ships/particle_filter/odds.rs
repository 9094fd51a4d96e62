//! A weight for each placement of one ship, in vectors.
//!
//! Every sum runs lane by lane in a fixed order, so the result is the same whatever instructions the machine has.

use fearless_simd::f32x8;
use fearless_simd::prelude::*;
use rand::{Rng, RngExt};

use crate::simd::bits_as_floats;

const LANES: usize = 8;
type Lanes = [f32; LANES];

/// The weights of the 64 placements that one word of a set stands for: bit 8a + b is at `[a][b]`.
pub(super) type Block = [Lanes; 8];
pub(super) const NO_WEIGHT: Block = [[0.0; LANES]; 8];

static BITS: [Lanes; 1 << LANES] = bits_as_floats!(LANES);

#[derive(Clone, Debug)]
pub(super) struct Odds<S> {
    simd: S,
    blocks: Vec<Block>,
    lane_sums: Lanes,
}

impl<S: Simd> Odds<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        Self { simd, blocks: Vec::new(), lane_sums: [0.0; LANES] }
    }

    /// Gives each member of `set` the weight 1, and the other placements none.
    #[inline(always)]
    pub fn fill(&mut self, set: &[u64]) {
        self.blocks.resize(set.len(), NO_WEIGHT);
        for (block, word) in self.blocks.iter_mut().zip(set) {
            for (weights, byte) in block.iter_mut().zip(word.to_le_bytes()) {
                *weights = BITS[usize::from(byte)];
            }
        }
    }

    /// Gives the members of `set` their `weights`, and the other placements none.
    #[inline(always)]
    pub fn load(&mut self, weights: &[Block], set: &[u64]) {
        self.blocks.resize(set.len(), NO_WEIGHT);
        for ((block, weights), word) in self.blocks.iter_mut().zip(weights).zip(set) {
            for ((kept, weights), byte) in block.iter_mut().zip(weights).zip(word.to_le_bytes()) {
                *kept = (vector(self.simd, weights) * vector(self.simd, &BITS[usize::from(byte)])).into();
            }
        }
    }

    /// Multiplies the weight of each member of `set`.
    #[inline(always)]
    pub fn scale(&mut self, set: &[u64], factor: f32) {
        for (block, word) in self.blocks.iter_mut().zip(set).filter(|(_, word)| **word != 0) {
            for (weights, byte) in block.iter_mut().zip(word.to_le_bytes()) {
                let factors = vector(self.simd, &BITS[usize::from(byte)]) * (factor - 1.0) + 1.0;
                *weights = (vector(self.simd, weights) * factors).into();
            }
        }
    }

    /// Adds the weights up. That must come before [`draw`](Self::draw).
    #[inline(always)]
    pub fn sum(&mut self) -> f32 {
        let mut sums = f32x8::splat(self.simd, 0.0);
        for block in &self.blocks {
            let mut pairs = [sums; 4];
            for (pair, [one, other]) in pairs.iter_mut().zip(block.as_chunks().0) {
                *pair = vector(self.simd, one) + vector(self.simd, other);
            }
            sums += (pairs[0] + pairs[1]) + (pairs[2] + pairs[3]);
        }
        self.lane_sums = sums.into();
        self.lane_sums.iter().sum()
    }

    /// A placement at random, by its weight. `total` is the [`sum`](Self::sum), and is not 0.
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
            *sums = (vector(self.simd, sums) + vector(self.simd, weights) * factor).into();
        }
    }
}

#[inline(always)]
fn vector<S: Simd>(simd: S, lanes: &Lanes) -> f32x8<S> {
    (*lanes).simd_into(simd)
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
