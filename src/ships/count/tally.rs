//! The number types that the profile method counts in.

use std::ops::DerefMut;

use num_bigint::BigUint;

use crate::zeroed::Zeroed;

/// The fixed-size ones wrap, which is harmless where the final counts are known to fit.
pub(in crate::ships) trait Tally: Clone + Default + From<u8> + Send + Sync {
    /// The work of one addition, in eighths of a unit.
    const WORK: usize;
    type Buffer: DerefMut<Target = [Self]> + Send + Sync;

    fn zeros(length: usize) -> Self::Buffer;
    fn add(&mut self, other: &Self);
    fn times(&self, other: &Self) -> Self;
    /// What [`masked`](Self::masked) takes, to keep a number or to make it 0.
    fn mask(keeps: bool) -> Self;
    fn masked(&self, mask: &Self) -> Self;
}

macro_rules! wrapping_tally {
    ($type:ty, $work:literal) => {
        impl Tally for $type {
            const WORK: usize = $work;
            type Buffer = Zeroed<Self>;

            fn zeros(length: usize) -> Self::Buffer {
                Zeroed::new(length)
            }

            #[inline(always)]
            fn add(&mut self, other: &Self) {
                *self = self.wrapping_add(*other);
            }

            #[inline(always)]
            fn times(&self, other: &Self) -> Self {
                self.wrapping_mul(*other)
            }

            fn mask(keeps: bool) -> Self {
                if keeps { Self::MAX } else { 0 }
            }

            #[inline(always)]
            fn masked(&self, mask: &Self) -> Self {
                self & mask
            }
        }
    };
}
wrapping_tally!(u64, 1);
wrapping_tally!(u128, 3);

impl Tally for BigUint {
    const WORK: usize = 80;
    type Buffer = Vec<Self>;

    fn zeros(length: usize) -> Self::Buffer {
        vec![Self::ZERO; length]
    }

    fn add(&mut self, other: &Self) {
        *self += other;
    }

    fn times(&self, other: &Self) -> Self {
        self * other
    }

    fn mask(keeps: bool) -> Self {
        u8::from(keeps).into()
    }

    fn masked(&self, mask: &Self) -> Self {
        if *mask == Self::ZERO { Self::ZERO } else { self.clone() }
    }
}
