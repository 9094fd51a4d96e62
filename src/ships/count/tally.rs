//! The number types that the profile method counts in.

use num_bigint::BigUint;

/// The fixed-size ones wrap, which is harmless where the final counts are known to fit.
pub(in crate::ships) trait Tally: Clone + Default + From<u8> {
    /// The work of one addition, in eighths of a unit.
    const WORK: usize;

    fn add(&mut self, other: &Self);
    fn times(&self, other: &Self) -> Self;
}

macro_rules! wrapping_tally {
    ($type:ty, $work:literal) => {
        impl Tally for $type {
            const WORK: usize = $work;

            #[inline(always)]
            fn add(&mut self, other: &Self) {
                *self = self.wrapping_add(*other);
            }

            #[inline(always)]
            fn times(&self, other: &Self) -> Self {
                self.wrapping_mul(*other)
            }
        }
    };
}
wrapping_tally!(u64, 1);
wrapping_tally!(u128, 3);

impl Tally for BigUint {
    const WORK: usize = 80;

    fn add(&mut self, other: &Self) {
        *self += other;
    }

    fn times(&self, other: &Self) -> Self {
        self * other
    }
}

impl Tally for f64 {
    const WORK: usize = 1;

    fn add(&mut self, other: &Self) {
        *self += other;
    }

    fn times(&self, other: &Self) -> Self {
        self * other
    }
}
