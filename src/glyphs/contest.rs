//! The contest's hex pictures and its six signs.

use std::collections::BTreeMap;

use fearless_simd::Level;

use super::label::{Census, Labeller, Tracer, row_words};
use super::{Connectivity, MAX_PIXELS, Shape};
use crate::text::{Cases, InputError, Line, Lines, Text, counted};

/// Each sign's code, by its number of holes.
pub(super) const CODES: [char; 6] = ['W', 'A', 'K', 'J', 'S', 'D'];

/// One case of the contest format.
#[derive(Clone, Debug)]
pub struct Picture<'a> {
    width: usize,
    bits: Vec<u64>,
    rows: Vec<Line<'a>>,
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

    fn label<L: Labeller>(&self, mut labeller: L) -> L {
        self.bits.chunks(row_words(self.width)).for_each(|row| labeller.push(row));
        labeller
    }
}

/// The codes of a picture's signs, sorted, with repeats kept.
///
/// # Errors
/// If a shape has more than five holes, and so is no sign.
pub fn solve(picture: &Picture) -> Result<String, InputError> {
    let histogram = picture.label(Census::new(Level::new(), picture.width, Connectivity::Eight)).finish();
    codes(&histogram).ok_or_else(|| {
        let shape = picture.shapes().into_iter().find(|shape| shape.holes >= CODES.len()).expect("the census saw one");
        let (x, y) = (shape.first_x as usize, shape.bounds[1] as usize);
        let found = format_args!("a shape with {} holes that starts at pixel x={x}, y={y}", shape.holes);
        picture.error(x, y, found, "a sign, which has at most 5")
    })
}

pub(super) fn codes(histogram: &BTreeMap<usize, u64>) -> Option<String> {
    let mut signs: Vec<_> =
        histogram.iter().map(|(&holes, &count)| Some((*CODES.get(holes)?, count))).collect::<Option<_>>()?;
    signs.sort_unstable();
    Some(signs.into_iter().flat_map(|(code, count)| std::iter::repeat_n(code, count as usize)).collect())
}

/// Reads the contest format: for each case a line `H W` and H rows of W hex digits, then `0 0`. Stops after the
/// first error.
pub fn read(text: &Text) -> impl Iterator<Item = Result<Picture<'_>, InputError>> {
    let mut lines = text.lines();
    Cases::new(move || read_picture(&mut lines))
}

fn read_picture<'a>(lines: &mut Lines<'a>) -> Result<Option<Picture<'a>>, InputError> {
    const SIZE: &str = "a picture's height, and its width in hex digits";
    let Some((size_line, [height, digits])) = lines.size(SIZE)? else { return Ok(None) };
    if !(1..=MAX_PIXELS / 4).contains(&height.saturating_mul(digits)) {
        return Err(size_line.unexpected(size_line.trimmed(), "a size of at least 1 by 1, and at most 2^31 pixels"));
    }
    let mut picture = Picture { width: 4 * digits, bits: Vec::new(), rows: Vec::new() };
    for row in 1..=height {
        let line = lines.require(|| format!("row {row} of {height}"))?;
        let clean = line.trimmed().as_bytes();
        if clean.len() == digits && clean.iter().fold(true, |all, byte| all & byte.is_ascii_hexdigit()) {
            pack(clean, &mut picture.bits);
        } else {
            pack(&spaced_digits(&line, digits)?, &mut picture.bits);
        }
        picture.rows.push(line);
    }
    Ok(Some(picture))
}

fn spaced_digits(line: &Line, expected: usize) -> Result<Vec<u8>, InputError> {
    let digit = |(c, at): (char, &str)| {
        if c.is_ascii_hexdigit() { Ok(c as u8) } else { Err(line.unexpected(at, "a hex digit")) }
    };
    let digits: Vec<u8> = line.cells().map(digit).collect::<Result<_, _>>()?;
    if digits.len() != expected {
        let at = line.cells().nth(expected).map_or(line.end(), |(_, at)| at);
        return Err(line.error(at, format_args!("a row of {}", counted(digits.len(), "hex digit")), expected));
    }
    Ok(digits)
}

/// Appends one row, leftmost pixel in the lowest bit.
fn pack(digits: &[u8], bits: &mut Vec<u64>) {
    let (whole, rest) = digits.as_chunks::<16>();
    let mut last = [b'0'; 16];
    last[..rest.len()].copy_from_slice(rest);
    bits.extend(whole.iter().chain([&last]).map(|digits| {
        let digits = u128::from_be_bytes(*digits);
        (eight_digits((digits >> 64) as u64) << 32 | eight_digits(digits as u64)).reverse_bits()
    }));
}

/// The value of eight hex digits, one a byte.
fn eight_digits(ascii: u64) -> u64 {
    // Letters of either case have bit 6 set, and a low nibble 9 short of their value.
    let nibbles = (ascii & 0x0f0f_0f0f_0f0f_0f0f) + 9 * (ascii >> 6 & 0x0101_0101_0101_0101);
    let bytes = (nibbles | nibbles >> 4) & 0x00ff_00ff_00ff_00ff;
    let halves = (bytes | bytes >> 8) & 0x0000_ffff_0000_ffff;
    (halves | halves >> 16) & 0xffff_ffff
}
