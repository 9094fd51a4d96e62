use super::error::{Decoded, Error};
use crate::Memory;
use crate::memory::Claim;

/// How large a page may be. Both limits are checked before its pixels are read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Limits {
    /// 1,000 million by default.
    pub most_pixels: u64,
    /// No limit by default.
    pub memory: Memory,
}

impl Default for Limits {
    fn default() -> Self {
        Self { most_pixels: 1_000_000_000, memory: Memory::default() }
    }
}

impl Limits {
    /// Checks a page's size, and claims its memory.
    pub(super) fn admit(&self, (width, height): (u32, u32), pixel_bytes: u64) -> Decoded<Claim> {
        let pixels = u64::from(width) * u64::from(height);
        let most = self.most_pixels.min(crate::glyphs::MAX_PIXELS as u64);
        if !(1..=most).contains(&pixels) {
            return Err(Error::Size { width, height, most });
        }
        let mut claim = self.memory.open_claim();
        claim.add(pixels.saturating_mul(pixel_bytes))?;
        Ok(claim)
    }
}
