//! Rows of pixel values, before any of them is called ink.

use std::borrow::Cow;
use std::ops::Range;

use super::Error;
use super::error::check_size;
use super::sample::{Kind, Spread};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Format {
    /// Eight pixels a byte, leftmost in the highest bit, after this many bits that are not in view.
    Bits {
        skipped: usize,
    },
    Samples(Kind),
}

impl Format {
    pub const BITS: Self = Self::Bits { skipped: 0 };

    pub fn row_bytes(self, width: usize) -> usize {
        match self {
            Self::Bits { skipped } => (skipped + width).div_ceil(8),
            Self::Samples(kind) => width.saturating_mul(kind.bytes()),
        }
    }

    /// Replaces `out` with the values of a row.
    pub fn read(self, row: &[u8], width: usize, out: &mut Vec<f64>) {
        match self {
            Self::Samples(kind) => kind.read(row, out),
            Self::Bits { skipped } => {
                out.clear();
                out.extend((skipped..skipped + width).map(|x| f64::from(row[x / 8] >> (7 - x % 8) & 1)));
            }
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Grid<'a> {
    data: Cow<'a, [u8]>,
    start: usize,
    /// In bytes.
    stride: usize,
    pub width: usize,
    pub height: usize,
    pub format: Format,
    /// The values of black and of white. Black is the higher one in some files.
    pub shades: [f64; 2],
}

impl<'a> Grid<'a> {
    pub fn new(
        data: Cow<'a, [u8]>,
        (width, height): (usize, usize),
        stride: usize,
        format: Format,
    ) -> Result<Self, Error> {
        check_size(width, height)?;
        let row_bytes = format.row_bytes(width);
        let needed = height.checked_sub(1).map_or(0, |rows| rows.saturating_mul(stride).saturating_add(row_bytes));
        if stride < row_bytes || data.len() < needed {
            return Err(Error::ShortBuffer);
        }
        let shades = match format {
            Format::Bits { .. } => [1.0, 0.0],
            Format::Samples(kind) => kind.full_range(),
        };
        Ok(Self { data, start: 0, stride, width, height, format, shades })
    }

    pub fn cropped(self, [x, y, width, height]: [usize; 4]) -> Result<Self, Error> {
        if width == 0 || height == 0 || x.saturating_add(width) > self.width || y.saturating_add(height) > self.height {
            return Err(Error::Crop { width: self.width, height: self.height });
        }
        let (bytes, format) = match self.format {
            Format::Bits { skipped } => ((skipped + x) / 8, Format::Bits { skipped: (skipped + x) % 8 }),
            Format::Samples(kind) => (x * kind.bytes(), self.format),
        };
        Ok(Self { start: self.start + y * self.stride + bytes, width, height, format, ..self })
    }

    #[inline]
    pub fn row(&self, y: usize) -> &[u8] {
        &self.data[self.start + y * self.stride..][..self.format.row_bytes(self.width)]
    }

    pub fn borrowed(&self) -> Grid<'_> {
        Grid { data: Cow::Borrowed(&self.data), ..*self }
    }

    /// One picture of these, each below the last. They are of one width and format, and there is at least one.
    pub fn stacked<'b>(grids: &[&Grid<'b>]) -> Grid<'static> {
        let Grid { width, format, shades, .. } = *grids[0];
        let data: Vec<u8> = grids.iter().flat_map(|grid| grid.rows()).collect::<Vec<_>>().concat();
        let height = grids.iter().map(|grid| grid.height).sum();
        Grid { data: data.into(), start: 0, stride: format.row_bytes(width), width, height, format, shades }
    }

    pub fn rows(&self) -> impl Iterator<Item = &[u8]> {
        (0..self.height).map(|y| self.row(y))
    }

    /// Its first distinct finite values, up to three, which tells a mask from any other picture. `kind` is its own.
    pub fn first_values(&self, kind: Kind) -> Vec<f64> {
        let other_than = |known| self.rows().find_map(|row| kind.first_other(row, known));
        let Some(first) = other_than([f64::NAN; 2]) else { return Vec::new() };
        let Some(second) = other_than([first; 2]) else { return vec![first] };
        [first, second].into_iter().chain(other_than([first, second])).collect()
    }

    pub fn has_fractions(&self) -> bool {
        matches!(self.format, Format::Samples(kind) if kind.is_float())
    }

    /// Replaces `out` with a row's values.
    pub fn read(&self, y: usize, out: &mut Vec<f64>) {
        self.format.read(self.row(y), self.width, out);
    }

    /// Adds the values of some pixels of a row to `out`.
    #[inline]
    pub fn append(&self, y: usize, columns: Range<usize>, out: &mut Vec<f64>) {
        let row = self.row(y);
        match self.format {
            Format::Samples(kind) => kind.append(&row[columns.start * kind.bytes()..columns.end * kind.bytes()], out),
            Format::Bits { skipped } => {
                out.extend(columns.map(|x| skipped + x).map(|x| f64::from(row[x / 8] >> (7 - x % 8) & 1)));
            }
        }
    }

    /// Of some pixels of a row, of which there is at least one.
    #[inline]
    pub fn spread(&self, y: usize, columns: Range<usize>) -> Spread {
        match self.format {
            Format::Samples(kind) => {
                kind.spread(&self.row(y)[columns.start * kind.bytes()..columns.end * kind.bytes()])
            }
            Format::Bits { skipped } => {
                let count = columns.len() as u64;
                let ones = count_ones(self.row(y), skipped + columns.start..skipped + columns.end);
                Spread { count, sum: ones as f64, least: f64::from(ones == count), most: f64::from(ones > 0) }
            }
        }
    }

    pub fn whole_spread(&self) -> Spread {
        (0..self.height).fold(Spread::NONE, |all, y| all.with(self.spread(y, 0..self.width)))
    }

    /// A byte for each pixel, from 0 at `low` to 255 at `high`.
    pub fn stretched(&self, [low, high]: [f64; 2]) -> Vec<u8> {
        let step = 255.0 / (high - low);
        let mut levels = Vec::with_capacity(self.width * self.height);
        let mut values = Vec::new();
        for y in 0..self.height {
            self.read(y, &mut values);
            levels.extend(values.iter().map(|value| ((value - low) * step + 0.5) as u8));
        }
        levels
    }
}

#[inline]
fn count_ones(row: &[u8], bits: Range<usize>) -> u64 {
    let bytes = &row[bits.start / 8..bits.end.div_ceil(8)];
    let before = bytes[0] & !(u8::MAX >> (bits.start % 8));
    let after = bytes[bytes.len() - 1] & !(u8::MAX << (bits.end.wrapping_neg() % 8));
    let all: u32 = bytes.iter().map(|byte| byte.count_ones()).sum();
    (all - before.count_ones() - after.count_ones()).into()
}
