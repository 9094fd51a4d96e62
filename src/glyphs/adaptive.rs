//! Tells ink from paper in an unevenly lit picture.

use fearless_simd::Level;
use rayon::prelude::*;

use crate::simd::dispatch;

/// The paper's brightness is judged on a grid of about this many tiles a side.
const TILES: usize = 32;
/// In pixels a side. A smaller tile would too often hold no paper.
const SMALLEST_TILE: usize = 4;
/// How many tiles away paper is looked for. Solid ink up to twice as wide stays solid.
const REACH: usize = 4;
/// Ink is darker than this share of the paper's brightness.
const INK_SHARE: f32 = 0.65;
/// Paper is never taken to be darker than this share of the brightest.
const DARKEST_PAPER: f32 = 0.15;

/// Packed bits, 1 for ink. Comparing with the nearby *paper*, and not the nearby mean, opens no holes in solid ink.
pub(super) fn mask(rows: &[&[u8]], ink_is_high: bool) -> Vec<u8> {
    let width = rows.first().map_or(1, |row| row.len());
    debug_assert!(rows.iter().all(|row| row.len() == width), "every row is as wide");
    // Light ink is dark once every level is flipped.
    let flip = if ink_is_high { !0 } else { 0 };
    let side = width.max(rows.len()).div_ceil(TILES).max(SMALLEST_TILE);
    let tiles: Vec<Vec<f32>> = rows.par_chunks(side).map(|band| brightest(band, side, flip)).collect();
    let floor = DARKEST_PAPER * tiles.iter().flatten().copied().fold(0.0, f32::max);

    // For each row of tiles, the level below which each column of pixels is ink.
    let mut cuts: Vec<Vec<f32>> = Vec::new();
    for paper in closed(&tiles) {
        let cut = |x: usize| {
            let Between { before, after, part } = Between::tiles(x, side, paper.len());
            INK_SHARE * blend(paper[before], paper[after], part).max(floor)
        };
        cuts.push((0..width).map(cut).collect());
    }

    let mut bits = vec![0; width.div_ceil(8) * rows.len()];
    bits.par_chunks_mut(width.div_ceil(8)).zip(rows).enumerate().for_each_init(Vec::new, |dark, (y, (bits, row))| {
        let Between { before, after, part } = Between::tiles(y, side, cuts.len());
        let pixels = row.iter().zip(cuts[before].iter().zip(&cuts[after]));
        dark.resize(8 * bits.len(), 0u8);
        dispatch!(Level::new(), _ => for (dark, (level, (&above, &below))) in dark.iter_mut().zip(pixels) {
            *dark = u8::from(f32::from(level ^ flip) < blend(above, below, part));
        });
        let (eights, _) = dark.as_chunks();
        for (byte, &eight) in bits.iter_mut().zip(eights) {
            *byte = packed(eight);
        }
    });
    bits
}

/// The brightest level of each tile in a band of rows.
fn brightest(band: &[&[u8]], side: usize, flip: u8) -> Vec<f32> {
    let width = band[0].len();
    let tile = |left: usize| {
        let levels = band.iter().flat_map(|row| &row[left..width.min(left + side)]);
        levels.fold(0, |most, level| (level ^ flip).max(most))
    };
    (0..width).step_by(side).map(|left| f32::from(tile(left))).collect()
}

/// Where a pixel lies between the centres of two tiles.
struct Between {
    before: usize,
    after: usize,
    /// From 0 at `before` to 1 at `after`.
    part: f32,
}

impl Between {
    #[inline]
    fn tiles(pixel: usize, side: usize, tiles: usize) -> Self {
        let place = ((pixel as f32 + 0.5) / side as f32 - 0.5).clamp(0.0, tiles as f32 - 1.0);
        Self { before: place as usize, after: (place as usize + 1).min(tiles - 1), part: place.fract() }
    }
}

#[inline(always)]
fn blend(before: f32, after: f32, part: f32) -> f32 {
    before * (1.0 - part) + after * part
}

/// Packs eight pixels of 0 or 1 into a byte, the first highest.
///
/// Pixel i is bit 8i of the word, and the multiplier has every ninth bit set. Its bit 63 - 9i moves pixel i to bit
/// 63 - i. No other pair lands in the top byte, and no two on one bit, so nothing carries.
///
/// ```text
/// pixel        0   1   2   3   4   5   6   7
/// from bit     0   8  16  24  32  40  48  56
/// moved by    63  54  45  36  27  18   9   0
/// to bit      63  62  61  60  59  58  57  56
/// ```
#[inline(always)]
fn packed(pixels: [u8; 8]) -> u8 {
    const EVERY_NINTH_BIT: u64 = 0x8040_2010_0804_0201;
    debug_assert!(pixels.iter().all(|&pixel| pixel <= 1));
    (u64::from_le_bytes(pixels).wrapping_mul(EVERY_NINTH_BIT) >> 56) as u8
}

/// A morphological closing: it fills the tiles that ink covers, but follows a slope or a shadow's edge.
fn closed(tiles: &[Vec<f32>]) -> Vec<Vec<f32>> {
    let widened: Vec<Vec<f32>> = tiles.iter().map(|row| extended(row)).collect();
    let dilated = filtered(&extended(&widened), f32::max);
    filtered(&dilated, f32::min)
}

/// Repeats both ends, as far as two filters look, so that a slope holds right up to the edge.
fn extended<T: Clone>(items: &[T]) -> Vec<T> {
    (0..items.len() + 4 * REACH)
        .filter_map(|at| items.get(at.saturating_sub(2 * REACH)).or(items.last()).cloned())
        .collect()
}

/// The pick of each square of tiles, which leaves out [`REACH`] on every side.
fn filtered(tiles: &[Vec<f32>], pick: fn(f32, f32) -> f32) -> Vec<Vec<f32>> {
    let tile = |rows: &[Vec<f32>], x: usize| {
        rows.iter().flat_map(|row| &row[x..=x + 2 * REACH]).copied().fold(rows[0][x], pick)
    };
    tiles.windows(2 * REACH + 1).map(|rows| (0..rows[0].len() - 2 * REACH).map(|x| tile(rows, x)).collect()).collect()
}
