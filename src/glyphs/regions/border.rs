//! The perimeter of Benkrid and Crookes, which is that of a line through the centres of the border's pixels.

use std::f64::consts::SQRT_2;

use crate::glyphs::runs::Run;
use crate::memory::{Claim, Memory, OutOfMemory};

/// A bit for each pixel of a region's box, with a margin of one, and buffers that are kept from region to region.
pub(super) struct Border {
    inside: Vec<u64>,
    border: Vec<u64>,
    claim: Claim,
}

impl Border {
    pub fn new(memory: &Memory) -> Self {
        Self { inside: Vec::new(), border: Vec::new(), claim: memory.open_claim() }
    }

    /// The box is as top, left, bottom and right.
    pub fn length(&mut self, runs: &[Run], [top, left, bottom, right]: [u32; 4]) -> Result<f64, OutOfMemory> {
        let stride = ((right - left) as usize + 2).div_ceil(64);
        let words = stride * ((bottom - top) as usize + 2);
        for bits in [&mut self.inside, &mut self.border] {
            bits.clear();
            self.claim.reserve(bits, words)?;
            bits.resize(words, 0);
        }
        let Self { inside, border, .. } = self;
        for run in runs {
            let row = &mut inside[((run.y - top) as usize + 1) * stride..];
            set(row, (run.start - left) as usize + 1, (run.end - left) as usize + 1);
        }
        // A pixel is of the border if one of the four beside it is not of the region.
        for at in stride..words - stride {
            let before = inside[at] << 1 | inside[at - 1] >> 63;
            let after = inside[at] >> 1 | inside[at + 1] << 63;
            border[at] = inside[at] & !(before & after & inside[at - stride] & inside[at + stride]);
        }

        let is_border = |bit: usize| border[bit / 64] >> (bit % 64) & 1;
        let mut length = 0.0;
        for (at, mut word) in border.iter().copied().enumerate() {
            while word != 0 {
                let bit = 64 * at + word.trailing_zeros() as usize;
                let (above, below) = (bit - 64 * stride, bit + 64 * stride);
                let beside = [bit - 1, bit + 1, above, below].map(is_border).iter().sum();
                let diagonal = [above - 1, above + 1, below - 1, below + 1].map(is_border).iter().sum();
                length += step(beside, diagonal);
                word &= word - 1;
            }
        }
        Ok(length)
    }
}

/// What a pixel of the border adds, by the number of others that are beside it and diagonal to it.
fn step(beside: u64, diagonal: u64) -> f64 {
    match (beside, diagonal) {
        (2 | 3, 0..=2) => 1.0,
        (0, 2) | (1, 3) => SQRT_2,
        (1, 1 | 2) => (1.0 + SQRT_2) / 2.0,
        _ => 0.0,
    }
}

fn set(words: &mut [u64], mut start: usize, end: usize) {
    while start < end {
        let count = (end - start).min(64 - start % 64);
        words[start / 64] |= u64::MAX >> (64 - count) << (start % 64);
        start += count;
    }
}
