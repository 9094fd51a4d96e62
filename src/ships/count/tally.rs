//! The number types that the profile method counts in.

use std::ops::DerefMut;

use num_bigint::BigUint;

use crate::zeroed::Zeroed;

/// `u64` and `u128` wrap, which is harmless where the final counts are known to fit. `u32` stays at its largest value,
/// and so does every count that such a one is added to.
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

    /// Whether a number that cannot wrap has reached its top `bits`.
    fn any_above(_numbers: &[Self], _bits: u32) -> bool {
        false
    }
}

macro_rules! fixed_tally {
    ($type:ty, $work:literal, $add:ident $(, $more:item)?) => {
        impl Tally for $type {
            const WORK: usize = $work;
            type Buffer = Zeroed<Self>;

            fn zeros(length: usize) -> Self::Buffer {
                Zeroed::roomy(length)
            }

            #[inline(always)]
            fn add(&mut self, other: &Self) {
                *self = self.$add(*other);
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

            $($more)?
        }
    };
}
fixed_tally!(
    u32,
    1,
    saturating_add,
    fn any_above(numbers: &[Self], bits: u32) -> bool {
        numbers.iter().fold(0, |all, number| all | number).leading_zeros() < bits
    }
);
fixed_tally!(u64, 1, wrapping_add);
fixed_tally!(u128, 3, wrapping_add);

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
