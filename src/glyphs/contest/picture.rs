//! One picture of the contest format.

use std::fmt::Display;

use fearless_simd::Level;

use crate::glyphs::label::{Labeller, Tracer, row_words};
use crate::glyphs::{Bitmap, Options, Shape};
use crate::text::{InputError, Line, Place};

pub(super) const PIXELS_PER_DIGIT: usize = 4;

/// One case of the contest format, or a copy of a [`Bitmap`]. Pictures with the same pixels are equal.
#[derive(Clone, Debug)]
pub struct Picture<'a> {
    pub(super) width: usize,
    pub(super) height: usize,
    /// [`row_words`] for each row, with its leftmost pixel in the lowest bit, and zeros after its last.
    pub(super) bits: Vec<u64>,
    /// Where each row was read, for errors. Empty if the picture borrows no text.
    pub(super) lines: Vec<Line<'a>>,
}

/// Copies the ink as black. An error about such a picture is placed at `picture:ROW:COLUMN`, in pixels from 1.
///
/// ```
/// use ruleout::glyphs::{self, Bitmap, Picture};
///
/// let ring = [0, 0, 0, 0, 255, 0, 0, 0, 0];
/// let picture = Picture::from(&Bitmap::grey(&ring, 3, 3, 3)?);
/// assert_eq!(glyphs::solve(&picture)?, "A");
/// assert_eq!([picture.pixel(0, 1), picture.pixel(1, 1), picture.pixel(3, 1)], [Some(true), Some(false), None]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
impl From<&Bitmap<'_>> for Picture<'_> {
    fn from(bitmap: &Bitmap<'_>) -> Self {
        let (width, height) = bitmap.size();
        let mut bits = vec![0; height * row_words(width)];
        for (y, row) in bits.chunks_mut(row_words(width)).enumerate() {
            bitmap.pack(Level::new(), y, row);
        }
        Self { width, height, bits, lines: Vec::new() }
    }
}

impl PartialEq for Picture<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.width == other.width && self.bits == other.bits
    }
}

impl Eq for Picture<'_> {}

impl Picture<'_> {
    /// Whether a pixel is black. `None` if it is outside the picture.
    pub fn pixel(&self, x: usize, y: usize) -> Option<bool> {
        (x < self.width && y < self.height).then(|| self.is_black(x, y))
    }

    /// Every shape, in reading order of its first pixel.
    pub fn shapes(&self) -> Vec<Shape> {
        let (shapes, _) = self.label(self.tracer()).finish();
        shapes
    }

    /// The width and the height, in pixels.
    pub fn size(&self) -> (usize, usize) {
        (self.width, self.height)
    }

    /// For each pixel, 0 or 1 more than its shape's index.
    pub(super) fn labels(&self) -> Vec<u32> {
        let (_, runs) = self.label(self.tracer().keeping_runs()).finish();
        runs.paint()
    }

    fn tracer(&self) -> Tracer {
        Tracer::new(Level::new(), self.width, Options::default())
    }

    pub(super) fn is_black(&self, x: usize, y: usize) -> bool {
        debug_assert!(x < self.width && y < self.height);
        self.bits[y * row_words(self.width) + x / 64] >> (x % 64) & 1 != 0
    }

    /// An error at the digit that holds a pixel.
    pub(super) fn error(&self, x: usize, y: usize, found: impl Display, expected: &str) -> InputError {
        let Some(line) = self.lines.get(y) else {
            let place = Place { file: "picture".to_owned(), line: y + 1, column: x + 1 };
            return InputError::new(place, found, expected);
        };
        line.error(line.cells().nth(x / PIXELS_PER_DIGIT).map_or(line.end(), |(_, at)| at), found, expected)
    }

    pub(super) fn label<L: Labeller>(&self, mut labeller: L) -> L {
        for row in self.bits.chunks(row_words(self.width)) {
            labeller.push(row);
        }
        labeller
    }
}
