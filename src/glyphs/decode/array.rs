//! Pixels that are already in memory.

use image::metadata::Orientation;

use super::assemble::{Claimed, Wanted};
use super::error::{Decoded, Error};
use super::raster::{Alpha, Colours, Pixels, Raster};
use super::{Channel, ChannelChoice, Limits};
use crate::glyphs::Sample;
use crate::glyphs::grid::Format;
use crate::glyphs::sample::Kind;

/// A view of rows of pixels with no gap between them: grey, RGB, RGBA, or any other number of channels. Grey ones are
/// never copied. Needs the feature `api` too.
#[derive(Clone, Copy, Debug)]
pub struct Array<'a> {
    bytes: &'a [u8],
    kind: Kind,
    range: [f64; 2],
    shape: [usize; 3],
    may_be_colours: bool,
}

impl<'a> Array<'a> {
    /// `shape` is the number of rows, columns and channels. Black and white are as for
    /// [`Bitmap::samples`](crate::glyphs::Bitmap::samples).
    pub fn new<T: Sample>(samples: &'a [T], shape: [usize; 3]) -> Self {
        Self {
            bytes: bytemuck::cast_slice(samples),
            kind: T::KIND,
            range: T::KIND.full_range(),
            shape,
            may_be_colours: true,
        }
    }

    /// Bytes in which 0 is black and 1 is white.
    pub fn of_truths(bytes: &'a [u8], shape: [usize; 3]) -> Self {
        Self { range: [0.0, 1.0], ..Self::new(bytes, shape) }
    }

    /// Says that three or four channels are not red, green, blue and opacity.
    #[must_use]
    pub fn without_colours(self) -> Self {
        Self { may_be_colours: false, ..self }
    }

    /// The slices of a volume that is stored as this one picture, each below the last.
    pub fn slices(self, depth: usize) -> Vec<Self> {
        let [rows, columns, channels] = self.shape;
        let (shape, bytes) = ([rows / depth.max(1), columns, channels], self.bytes.len() / depth.max(1));
        (0..depth).map(|z| Self { bytes: &self.bytes[z * bytes..][..bytes], shape, ..self }).collect()
    }

    /// The arguments are those of a [`Reading`](super::Reading).
    pub(crate) fn page(
        &self,
        channel: Channel,
        choice: Option<&ChannelChoice>,
        with_channels: bool,
        limits: &Limits,
    ) -> Decoded<Claimed<'a>> {
        let [rows, columns, channels] = self.shape;
        let (colours, extras, alpha) = match channels {
            0 => return Err(Error::unsupported("0 channels", "at least 1 on the last axis")),
            3 if self.may_be_colours => (Colours::Rgb, 0, Alpha::Opaque),
            4 if self.may_be_colours => (Colours::Rgb, 0, Alpha::Straight),
            _ => (Colours::BlackIsZero, channels - 1, Alpha::Opaque),
        };
        let count = self.bytes.len() / self.kind.bytes();
        if count != rows.saturating_mul(columns).saturating_mul(channels) {
            return Err(Error::unsupported(format_args!("{count} samples"), &format!("{rows}x{columns}x{channels}")));
        }
        let side = |length: usize| u32::try_from(length).unwrap_or(u32::MAX);
        let pixels = Pixels {
            size: (side(columns), side(rows)),
            format: Format::Samples(self.kind),
            range: self.range,
            colours,
            extras,
            alpha,
            has_black_ink: false,
            orientation: Orientation::NoTransforms,
        };
        let claim = limits.admit(pixels.size, pixels.peak_bytes() - (channels * self.kind.bytes()) as u64)?;
        let wanted = Wanted { channel, choice, with_channels, with_preview: false };
        wanted.of_raster(Raster { pixels, data: self.bytes.into(), claim })
    }
}
