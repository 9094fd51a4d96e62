//! What a WebP file and a WebP in a TIFF both need.

/// Whether a WebP is shorter than its header says. The decoder would make up its last bytes.
pub(super) fn is_cut_short(webp: &[u8]) -> bool {
    let [_, _, _, _, a, b, c, d, ref body @ ..] = *webp else { return true };
    (body.len() as u64) < u32::from_le_bytes([a, b, c, d]).into()
}
