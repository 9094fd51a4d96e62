//! A node's blocked cells, in as few words as the board needs.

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

    /// The high bits are the best mixed.
    #[inline(always)]
    pub fn hashed_with(self, key: u32) -> u64 {
        const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
        let mix = |hash: u64, word: &u64| (hash ^ word ^ word >> 29).wrapping_mul(GOLDEN_RATIO);
        self.0.iter().fold(u64::from(key).wrapping_mul(GOLDEN_RATIO), mix)
    }

    /// As seen from 1 to 63 cells further on.
    #[inline(always)]
    pub fn advanced(self, cells: u32) -> Self {
        debug_assert!((1..64).contains(&cells));
        Self(from_fn(|word| self.0[word] >> cells | self.0.get(word + 1).map_or(0, |next| next << (64 - cells))))
    }
}
