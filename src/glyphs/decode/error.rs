use crate::memory::OutOfMemory;

pub(super) type Decoded<T> = Result<T, Error>;

/// Why an image file cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// It is in none of the formats.
    #[error("found something else, expected a PNG, JPEG, TIFF, BMP, GIF, WebP, PBM, PGM or PPM image")]
    NotAnImage,
    /// A page is empty, or past [`Limits::most_pixels`](super::Limits::most_pixels).
    #[error("found a size of {width}x{height}, expected 1 pixel to {} million", most / 1_000_000)]
    #[non_exhaustive]
    Size {
        /// The page's width.
        width: u32,
        /// The page's height.
        height: u32,
        /// The limit.
        most: u64,
    },
    /// A page does not fit in [`Limits::memory`](super::Limits::memory).
    #[error(transparent)]
    OutOfMemory(#[from] OutOfMemory),
    /// [`Channel::Alpha`](super::Channel::Alpha) was asked of an opaque picture.
    #[error("found no transparency, expected some to tell the ink by")]
    Opaque,
    /// It is damaged, or uses a feature that cannot be read, as this says.
    #[error("{0}")]
    Unreadable(String),
}

impl Error {
    pub(super) fn unreadable(cause: impl ToString) -> Self {
        Self::Unreadable(cause.to_string())
    }

    /// The file itself failed, whatever it holds.
    pub(super) fn unread(error: std::io::Error) -> Self {
        Self::Unreadable(format!("cannot read it: {error}"))
    }

    pub(super) fn unsupported(found: impl std::fmt::Display, expected: &str) -> Self {
        Self::Unreadable(format!("found {found}, expected {expected}"))
    }
}

/// The decoders' own errors stay out of the public interface.
pub(super) trait OrUnreadable<T> {
    fn or_unreadable(self) -> Decoded<T>;
}

impl<T, E: std::error::Error> OrUnreadable<T> for Result<T, E> {
    fn or_unreadable(self) -> Decoded<T> {
        self.map_err(Error::unreadable)
    }
}
