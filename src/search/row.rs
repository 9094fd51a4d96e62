//! A candidate's outcomes and sets of probes, in whole vectors.

use std::hash::Hash;
use std::ops::{AddAssign, BitOrAssign, BitXor};

use fearless_simd::{Simd, prelude::*, u16x32, u32x16};

/// Probes come in groups of this many, so that a group's outcomes fill whole vectors.
pub(super) const GROUP: usize = 32;

/// Numbers an outcome among those of its probe, with 0 for the miss. Also counts candidates.
pub(super) trait Class:
    Copy + Default + Eq + Hash + Send + Sync + From<bool> + Into<u32> + AddAssign + BitOrAssign + BitXor<Output = Self>
{
    fn new(number: usize) -> Self;

    /// A bit for each probe of a group at which the two differ.
    fn differing<S: Simd>(simd: S, one: &[Self; GROUP], other: &[Self; GROUP]) -> u32;
}

impl Class for u16 {
    fn new(number: usize) -> Self {
        number as Self
    }

    #[inline(always)]
    fn differing<S: Simd>(simd: S, one: &[Self; GROUP], other: &[Self; GROUP]) -> u32 {
        u16x32::from_slice(simd, one).simd_ne(u16x32::from_slice(simd, other)).to_bitmask() as u32
    }
}

impl Class for u32 {
    fn new(number: usize) -> Self {
        number as Self
    }

    #[inline(always)]
    fn differing<S: Simd>(simd: S, one: &[Self; GROUP], other: &[Self; GROUP]) -> u32 {
        let low = u32x16::from_slice(simd, &one[..16]).simd_ne(u32x16::from_slice(simd, &other[..16]));
        let high = u32x16::from_slice(simd, &one[16..]).simd_ne(u32x16::from_slice(simd, &other[16..]));
        (low.to_bitmask() | high.to_bitmask() << 16) as u32
    }
}

/// A set of probes. Probe `p` is bit `p % 32` of group `p / 32`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Probes<const G: usize> {
    pub groups: [u32; G],
}

impl<const G: usize> Probes<G> {
    pub const NONE: Self = Self { groups: [0; G] };
    pub const ALL: Self = Self { groups: [!0; G] };

    #[inline(always)]
    pub fn insert(&mut self, probe: u8) {
        debug_assert!(usize::from(probe) < G * GROUP);
        self.groups[usize::from(probe) / GROUP % G] |= 1 << (usize::from(probe) % GROUP);
    }

    #[inline(always)]
    pub fn contains(&self, probe: u8) -> bool {
        self.groups[usize::from(probe) / GROUP % G] >> (usize::from(probe) % GROUP) & 1 != 0
    }

    #[inline(always)]
    pub fn or(self, other: Self) -> Self {
        Self { groups: std::array::from_fn(|group| self.groups[group] | other.groups[group]) }
    }

    #[inline(always)]
    pub fn and(self, other: Self) -> Self {
        Self { groups: std::array::from_fn(|group| self.groups[group] & other.groups[group]) }
    }

    #[inline(always)]
    pub fn for_each(self, mut visit: impl FnMut(usize)) {
        for (group, mut bits) in self.groups.into_iter().enumerate() {
            while bits != 0 {
                visit(group * GROUP + bits.trailing_zeros() as usize % GROUP);
                bits &= bits - 1;
            }
        }
    }
}

/// One candidate's outcome for every probe.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(align(64))]
pub(super) struct Row<C, const G: usize> {
    pub classes: [[C; GROUP]; G],
}

impl<C: Class, const G: usize> Row<C, G> {
    #[inline(always)]
    pub fn zeros() -> Self {
        Self { classes: [[C::default(); GROUP]; G] }
    }

    #[inline(always)]
    pub fn class(&self, probe: u8) -> usize {
        self.classes[usize::from(probe) / GROUP % G][usize::from(probe) % GROUP].into() as usize
    }

    /// The probes that tell the two apart.
    #[inline(always)]
    pub fn differing<S: Simd>(&self, simd: S, other: &Self) -> Probes<G> {
        let mut probes = Probes::NONE;
        for group in 0..G {
            probes.groups[group] = C::differing(simd, &self.classes[group], &other.classes[group]);
        }
        probes
    }
}
