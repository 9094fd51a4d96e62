//! Whole numbers as sets.

use num_traits::{PrimInt, WrappingSub};

/// The places of the bits that are set, lowest first.
#[inline(always)]
pub(crate) fn members<T: PrimInt + WrappingSub>(mut set: T) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        // The remainder changes nothing, but spares the bounds check of a table with an entry for each bit.
        let member = (!set.is_zero()).then(|| set.trailing_zeros() as usize % (8 * size_of::<T>()));
        set = set & set.wrapping_sub(&T::one());
        member
    })
}
