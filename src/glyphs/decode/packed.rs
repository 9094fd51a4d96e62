//! Samples that do not fill whole bytes.

/// The numbers of `bits` each, 1 to 32, that `row` holds, highest bit first.
pub(super) fn unpack(row: &[u8], bits: u32) -> impl Iterator<Item = u32> {
    let mut bytes = row.iter();
    let mut pending = 0u64;
    let mut pending_bits = 0;
    std::iter::from_fn(move || {
        while pending_bits < bits {
            pending = pending << 8 | u64::from(*bytes.next()?);
            pending_bits += 8;
        }
        pending_bits -= bits;
        Some((pending >> pending_bits & ((1 << bits) - 1)) as u32)
    })
}
