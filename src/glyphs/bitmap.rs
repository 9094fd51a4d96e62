//! Borrowed pixels, and which of them are ink.

use std::borrow::Cow;

use fearless_simd::{Simd, prelude::*, u8x64};

use super::error::check_size;
use super::ink::MIDDLE_GREY;
use super::{Error, Ink, Threshold, threshold};

#[derive(Clone, Copy, Debug)]
enum Format {
    /// Eight pixels a byte, leftmost in the highest bit, after this many bits that are not in view.
    Bits { skipped: usize },
    /// One byte a pixel, which is dark below this level.
    Grey { cut: u8 },
}

/// A view of rows of pixels, each ink or paper. The pixels are not copied.
#[derive(Clone, Debug)]
pub struct Bitmap<'a> {
    data: Cow<'a, [u8]>,
    start: usize,
    width: usize,
    height: usize,
    stride: usize,
    format: Format,
    ink: Ink,
}

impl<'a> Bitmap<'a> {
    /// Packed bits as in a PBM file: eight pixels a byte, leftmost in the highest bit, and 1 is dark. Each row starts
    /// `stride` bytes after the last.
    ///
    /// # Errors
    /// If `data` or `stride` is too short, or there are more than [`MAX_PIXELS`](super::MAX_PIXELS).
    pub fn bits(data: &'a [u8], width: usize, height: usize, stride: usize) -> Result<Self, Error> {
        Self { data: data.into(), start: 0, width, height, stride, format: Format::Bits { skipped: 0 }, ink: Ink::Dark }
            .checked(width.div_ceil(8))
    }

    /// One byte a pixel, dark below 128. Each row starts `stride` bytes after the last.
    ///
    /// # Errors
    /// If `data` or `stride` is too short, or there are more than [`MAX_PIXELS`](super::MAX_PIXELS).
    pub fn grey(data: &'a [u8], width: usize, height: usize, stride: usize) -> Result<Self, Error> {
        Self {
            data: data.into(),
            start: 0,
            width,
            height,
            stride,
            format: Format::Grey { cut: MIDDLE_GREY },
            ink: Ink::Dark,
        }
        .checked(width)
    }

    fn checked(self, row_bytes: usize) -> Result<Self, Error> {
        check_size(self.width, self.height)?;
        let needed =
            self.height.checked_sub(1).map_or(0, |rows| rows.saturating_mul(self.stride).saturating_add(row_bytes));
        if self.stride < row_bytes || self.data.len() < needed { Err(Error::ShortBuffer) } else { Ok(self) }
    }

    /// The width and the height.
    pub fn size(&self) -> (usize, usize) {
        (self.width, self.height)
    }

    /// The part at x, y, width, height.
    ///
    /// # Errors
    /// If that is empty or not wholly inside.
    pub fn cropped(self, [x, y, width, height]: [usize; 4]) -> Result<Self, Error> {
        if width == 0 || height == 0 || x.saturating_add(width) > self.width || y.saturating_add(height) > self.height {
            return Err(Error::Crop { width: self.width, height: self.height });
        }
        let (bytes, format) = match self.format {
            Format::Bits { skipped } => ((skipped + x) / 8, Format::Bits { skipped: (skipped + x) % 8 }),
            grey => (x, grey),
        };
        Ok(Self { start: self.start + y * self.stride + bytes, width, height, format, ..self })
    }

    /// Says which pixels are ink; by default the dark ones. Crop first, since a threshold looks at the pixels in view.
    /// Bits need no threshold. [`Threshold::Adaptive`] makes a copy of one bit a pixel.
    #[must_use]
    pub fn with_ink(self, ink: Ink, threshold: Threshold) -> Self {
        let rows = || (0..self.height).map(|y| &self.row(y)[..self.width]);
        let format = match (self.format, threshold) {
            (bits @ Format::Bits { .. }, _) => bits,
            (_, Threshold::Fixed(cut)) => Format::Grey { cut },
            (_, Threshold::Otsu) => Format::Grey { cut: threshold::otsu(rows()) },
            (_, Threshold::Adaptive) => {
                let data = threshold::adaptive(&rows().collect::<Vec<_>>(), ink).into();
                return Self {
                    data,
                    start: 0,
                    stride: self.width.div_ceil(8),
                    format: Format::Bits { skipped: 0 },
                    ink: Ink::Dark,
                    ..self
                };
            }
        };
        Self { format, ink, ..self }
    }

    fn row(&self, y: usize) -> &[u8] {
        &self.data[self.start + y * self.stride..]
    }

    /// Writes a row in the labeller's form.
    #[inline(always)]
    pub(super) fn pack<S: Simd>(&self, simd: S, y: usize, words: &mut [u64]) {
        let flip = if self.ink == Ink::Light { !0 } else { 0 };
        match self.format {
            Format::Grey { cut } => {
                let (whole, rest) = self.row(y)[..self.width].as_chunks::<64>();
                let last = padded(rest);
                for (word, pixels) in words.iter_mut().zip(whole.iter().chain([&last])) {
                    *word = u8x64::from_slice(simd, pixels).simd_lt(cut).to_bitmask() ^ flip;
                }
            }
            Format::Bits { skipped } => {
                let row = &self.row(y)[..(skipped + self.width).div_ceil(8)];
                let (whole, rest) = row.as_chunks::<8>();
                let spell = |bytes: &[u8; 8]| u64::from_be_bytes(*bytes).reverse_bits() ^ flip;
                for (word, bytes) in words.iter_mut().zip(whole) {
                    *word = spell(bytes);
                }
                let last = spell(&padded(rest));
                for word in words.iter_mut().skip(whole.len()) {
                    *word = last;
                }
                for at in (0..words.len()).filter(|_| skipped > 0) {
                    words[at] = words[at] >> skipped | words.get(at + 1).unwrap_or(&last) << (64 - skipped);
                }
            }
        }
        words[self.width / 64] &= (1 << (self.width % 64)) - 1;
    }
}

#[inline(always)]
fn padded<const N: usize>(bytes: &[u8]) -> [u8; N] {
    let mut block = [0; N];
    block[..bytes.len()].copy_from_slice(bytes);
    block
}
