//! Turns a row of values into the labeller's form, in which pixel x is bit `x % 64` of word `x / 64`.

use fearless_simd::{Level, Simd, prelude::*, u8x64, u16x32};

use super::grid::{Format, Grid};
use super::sample::Kind;
use crate::simd::dispatch;

/// Which values are ink. One that is not a number never is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Test {
    Below(f64),
    AtLeast(f64),
    NonZero,
}

/// A [`Test`] of short integers: `value ^ sign < cut`, as unsigned numbers, and then flipped.
#[derive(Clone, Copy)]
struct ShortTest {
    sign: u16,
    cut: u16,
    flip: u64,
}

impl ShortTest {
    fn new(test: Test, [least, most]: [f64; 2]) -> Self {
        let (level, flip) = match test {
            Test::Below(level) => (level, 0),
            Test::AtLeast(level) => (level, !0),
            Test::NonZero => return Self { sign: 0, cut: 1, flip: !0 },
        };
        if level > most {
            // No cut has every value below it, but one has none.
            return Self { sign: 0, cut: 0, flip: !flip };
        }
        // Flipping the sign bit adds the same to every value.
        Self { sign: -least as u16, cut: (level.ceil() - least) as u16, flip }
    }
}

pub(super) fn row(level: Level, grid: &Grid, y: usize, test: Test, words: &mut [u64]) {
    let row = grid.row(y);
    match grid.format {
        Format::Bits { skipped } => {
            dispatch!(level, _ => bits(row, skipped, ShortTest::new(test, [0.0, 1.0]), words));
        }
        Format::Samples(kind @ (Kind::U8 | Kind::I8)) => {
            dispatch!(level, simd => bytes(simd, row, ShortTest::new(test, kind.full_range()), words));
        }
        Format::Samples(kind @ (Kind::U16 | Kind::I16)) => {
            dispatch!(level, simd => shorts(simd, row, ShortTest::new(test, kind.full_range()), words));
        }
        Format::Samples(kind) => wide(kind, row, test, words),
    }
    words[grid.width / 64] &= (1 << (grid.width % 64)) - 1;
}

#[inline(always)]
fn bits(row: &[u8], skipped: usize, test: ShortTest, words: &mut [u64]) {
    if test.cut == 0 {
        return words.fill(test.flip);
    }
    let (whole, rest) = row.as_chunks::<8>();
    let spell = |bytes: &[u8; 8]| !u64::from_be_bytes(*bytes).reverse_bits() ^ test.flip;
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

#[inline(always)]
fn bytes<S: Simd>(simd: S, row: &[u8], test: ShortTest, words: &mut [u64]) {
    let (whole, rest) = row.as_chunks::<64>();
    let last = padded(rest);
    for (word, pixels) in words.iter_mut().zip(whole.iter().chain([&last])) {
        *word = (u8x64::from_slice(simd, pixels) ^ test.sign as u8).simd_lt(test.cut as u8).to_bitmask() ^ test.flip;
    }
}

#[inline(always)]
fn shorts<S: Simd>(simd: S, row: &[u8], test: ShortTest, words: &mut [u64]) {
    let (whole, rest) = row.as_chunks::<128>();
    let last = padded(rest);
    for (word, pixels) in words.iter_mut().zip(whole.iter().chain([&last])) {
        let left: u16x32<S> = u8x64::from_slice(simd, &pixels[..64]).bitcast();
        let right: u16x32<S> = u8x64::from_slice(simd, &pixels[64..]).bitcast();
        let left = (left ^ test.sign).simd_lt(test.cut).to_bitmask();
        let right = (right ^ test.sign).simd_lt(test.cut).to_bitmask();
        *word = (left | right << 32) ^ test.flip;
    }
}

fn wide(kind: Kind, row: &[u8], test: Test, words: &mut [u64]) {
    fn word(values: &[f64], is_ink: impl Fn(f64) -> bool) -> u64 {
        values.iter().rev().fold(0, |word, &value| word << 1 | u64::from(is_ink(value)))
    }
    // In a picture of `f32`, a pixel of 0.7 is not below a level of 0.7.
    let rounded = |level: f64| if kind.is_float() { kind.nearest(level) } else { level };
    let mut values = Vec::with_capacity(64);
    for (packed, pixels) in words.iter_mut().zip(row.chunks(64 * kind.bytes())) {
        kind.read(pixels, &mut values);
        *packed = match test {
            Test::Below(level) => {
                let level = rounded(level);
                word(&values, |value| value < level)
            }
            Test::AtLeast(level) => {
                let level = rounded(level);
                word(&values, |value| value >= level)
            }
            Test::NonZero => word(&values, |value| value.abs() > 0.0),
        };
    }
}

#[inline(always)]
fn padded<const N: usize>(bytes: &[u8]) -> [u8; N] {
    let mut block = [0; N];
    block[..bytes.len()].copy_from_slice(bytes);
    block
}
