//! Grows a tracer's tables by what its rows so far foretell, since each move to more room copies a whole table.

use crate::memory::{Claim, OutOfMemory};

/// The rest of a picture may be a little busier.
const MARGIN: f64 = 1.1;
/// Or it may be blank. So a table grows at most so many times over, and by a forecast only to so many bytes.
const MOST_FACTOR: f64 = 8.0;
const MOST_BYTES: usize = 24 << 20;

#[derive(Clone, Copy)]
pub(super) struct Growth {
    pub rows_so_far: u32,
    /// As many as are known of.
    pub rows: usize,
}

impl Growth {
    /// Like [`Claim::reserve`].
    #[inline]
    pub fn reserve<T>(self, claim: &mut Claim, items: &mut Vec<T>, length: usize) -> Result<(), OutOfMemory> {
        if length <= items.capacity() {
            return Ok(());
        }
        let factor = (MARGIN * self.rows as f64 / f64::from(self.rows_so_far)).min(MOST_FACTOR);
        let forecast = ((length as f64 * factor) as usize).min(MOST_BYTES / size_of::<T>());
        claim.reserve(items, length.max(forecast)).or_else(|_| claim.reserve(items, length))
    }
}
