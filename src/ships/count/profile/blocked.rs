//! A state's blocked cells, in as few words as the board needs.

use std::hash::{Hash, Hasher};

/// The blocked cells ahead, from the current one in bit 0.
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
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }

    #[inline(always)]
    pub fn meets(self, other: Self) -> bool {
        (0..W).any(|word| self.0[word] & other.0[word] != 0)
    }

    #[inline(always)]
    pub fn shifted(self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] >> 1 | self.0.get(word + 1).map_or(0, |next| next << 63)))
    }
}

impl<const W: usize> Hash for Blocked<W> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.iter().for_each(|&word| state.write_u64(word ^ word >> 29));
    }
}
