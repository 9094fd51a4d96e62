//! Pixels that are already in memory.

use image::metadata::Orientation;

use super::error::{Decoded, Error};
use super::raster::{Alpha, Colours, Pixels};
use super::{Channel, Limits};
use crate::glyphs::grid::Format;
use crate::glyphs::sample::Kind;
use crate::glyphs::{Bitmap, Sample};
use crate::memory::Claim;

/// A view of rows of pixels with no gap between them: grey, RGB or RGBA. Grey ones are never copied. Needs the feature
/// `api` too.
#[derive(Clone, Copy, Debug)]
pub struct Array<'a> {
    bytes: &'a [u8],
    kind: Kind,
    range: [f64; 2],
    shape: [usize; 3],
}

impl<'a> Array<'a> {
    /// `shape` is the number of rows, columns and channels. Black and white are as for [`Bitmap::samples`].
    pub fn new<T: Sample>(samples: &'a [T], shape: [usize; 3]) -> Self {
        Self { bytes: bytemuck::cast_slice(samples), kind: T::KIND, range: T::KIND.full_range(), shape }
    }

    /// Bytes in which 0 is black and 1 is white.
    pub fn of_truths(bytes: &'a [u8], shape: [usize; 3]) -> Self {
        Self { range: [0.0, 1.0], ..Self::new(bytes, shape) }
    }

    pub(crate) fn bitmap(&self, channel: Channel, limits: &Limits) -> Decoded<(Bitmap<'a>, Claim)> {
        let [rows, columns, channels] = self.shape;
        let (colours, alpha) = match channels {
            1 => (Colours::BlackIsZero, Alpha::Opaque),
            3 => (Colours::Rgb, Alpha::Opaque),
            4 => (Colours::Rgb, Alpha::Straight),
            _ => return Err(Error::unsupported(format_args!("{channels} channels"), "1, 3 or 4 on the last axis")),
        };
        let side = |length: usize| u32::try_from(length).unwrap_or(u32::MAX);
        let (size, format) = ((side(columns), side(rows)), Format::Samples(self.kind));
        let pixels = Pixels { size, format, range: self.range, colours, alpha, orientation: Orientation::NoTransforms };
        let pixel_bytes = (channels * self.kind.bytes()) as u64;
        let claim = limits.admit(size, pixels.peak_bytes() - pixel_bytes)?;
        if self.bytes.len() as u64 != rows as u64 * columns as u64 * pixel_bytes {
            let count = self.bytes.len() / self.kind.bytes();
            return Err(Error::unsupported(format_args!("{count} samples"), &format!("{rows}x{columns}x{channels}")));
        }
        Ok((Bitmap::of(pixels.flattened(self.bytes.into(), channel)?), claim))
    }
}
