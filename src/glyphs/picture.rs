//! One picture of the contest format.

use fearless_simd::Level;

use super::label::{Labeller, Tracer, row_words};
use super::{Connectivity, Shape};
use crate::text::{InputError, Line};

/// One case of the contest format.
#[derive(Clone, Debug)]
pub struct Picture<'a> {
    pub(super) width: usize,
    pub(super) bits: Vec<u64>,
    pub(super) rows: Vec<Line<'a>>,
}

impl Picture<'_> {
    /// Every shape, in reading order of its first pixel.
    pub fn shapes(&self) -> Vec<Shape> {
        self.label(Tracer::new(Level::new(), self.width, Connectivity::Eight)).finish(0, 0).0
    }

    /// The width and the height, in pixels.
    pub fn size(&self) -> (usize, usize) {
        (self.width, self.rows.len())
    }

    /// For each pixel, 0 or 1 more than its shape's index.
    pub(super) fn labels(&self) -> Vec<u32> {
        self.label(Tracer::new(Level::new(), self.width, Connectivity::Eight).keeping_labels()).finish(0, 0).1
    }

    pub(super) fn is_black(&self, x: usize, y: usize) -> bool {
        self.bits[y * row_words(self.width) + x / 64] >> (x % 64) & 1 != 0
    }

    /// An error at the digit that holds a pixel.
    pub(super) fn error(&self, x: usize, y: usize, found: impl std::fmt::Display, expected: &str) -> InputError {
        let line = &self.rows[y];
        line.error(line.cells().nth(x / 4).map_or(line.end(), |(_, at)| at), found, expected)
    }

    pub(super) fn label<L: Labeller>(&self, mut labeller: L) -> L {
        self.bits.chunks(row_words(self.width)).for_each(|row| labeller.push(row));
        labeller
    }
}
