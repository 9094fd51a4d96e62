//! A node's blocked cells, in as few words as the board needs.

use std::hash::{Hash, Hasher};

use crate::simd::from_fn;

/// The blocked cells ahead, from the current one in bit 0.
///
/// On a board four cells wide, where ships may not touch, `x` is a ship and `@` the current cell:
///
/// ```text
/// x . @ .     bit . . 0 1
/// x . . .         2 3 4 5     0b1100_1100
/// . . . .         6 7 8 9
/// ```
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Blocked<const W: usize>([u64; W]);

impl<const W: usize> Blocked<W> {
    pub const NONE: Self = Self([0; W]);

    pub fn with(mut self, bit: usize) -> Self {
        self.0[bit / 64] |= 1 << (bit % 64);
        self
    }

    #[inline(always)]
    pub fn or(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] | other.0[word]))
    }

    #[inline(always)]
    pub fn meets(self, other: Self) -> bool {
        (0..W).any(|word| self.0[word] & other.0[word] != 0)
    }

    #[inline(always)]
    pub fn nearest(self) -> u64 {
        self.0[0]
    }

    #[inline(always)]
    pub fn count(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline(always)]
    pub fn count_among(self, other: Self) -> usize {
        Self(from_fn(|word| self.0[word] & other.0[word])).count()
    }

    /// As seen from 1 to 63 cells further on.
    #[inline(always)]
    pub fn advanced(self, cells: u32) -> Self {
        debug_assert!((1..64).contains(&cells));
        Self(from_fn(|word| self.0[word] >> cells | self.0.get(word + 1).map_or(0, |next| next << (64 - cells))))
    }
}

impl<const W: usize> Hash for Blocked<W> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        for word in self.0 {
            state.write_u64(word ^ word >> 29);
        }
    }
}
