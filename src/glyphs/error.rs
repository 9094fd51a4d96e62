/// The most pixels that a picture may have.
pub const MAX_PIXELS: usize = 1 << 31;

/// Why pixels cannot be scanned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The width is 0, or there are more than [`MAX_PIXELS`].
    #[error("a picture must be at least 1 pixel wide, and have at most 2^31 pixels")]
    Size,
    /// The stride or the buffer is too short for the rows.
    #[error("the stride or the buffer is too short for the rows")]
    ShortBuffer,
    /// The rows are not as wide as the [`Scanner`](super::Scanner).
    #[error("the rows are not as wide as the scanner")]
    Width,
    /// A [`Scanner`](super::Scanner) was given options or ink that only [`scan`](super::scan) takes.
    #[error("measuring, splitting and labels need the whole picture at once")]
    NeedsWhole,
    /// The crop is empty, or not inside the picture.
    #[error("the crop is empty, or not inside the picture of {width}x{height}")]
    #[non_exhaustive]
    Crop {
        /// The picture's width.
        width: usize,
        /// The picture's height.
        height: usize,
    },
}

pub(super) fn check_size(width: usize, height: usize) -> Result<(), Error> {
    if width > 0 && width.saturating_mul(height.max(1)) <= MAX_PIXELS { Ok(()) } else { Err(Error::Size) }
}
