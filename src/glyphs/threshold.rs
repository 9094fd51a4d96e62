//! Finds where ink ends and paper begins.

use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

use super::Ink;

/// The first light level, by Otsu's method. Where a gap in the histogram makes several equally good, its middle.
pub(super) fn otsu<'a>(rows: impl Iterator<Item = &'a [u8]>) -> u8 {
    // Four histograms, so that a run of one level does not wait on its own count.
    let mut counts = [[0u32; 256]; 4];
    rows.for_each(|row| row.iter().enumerate().for_each(|(x, &level)| counts[x % 4][usize::from(level)] += 1));
    let count = |level: usize| counts.iter().map(|counts| f64::from(counts[level])).sum::<f64>();
    let (total, sum) =
        (0..256).fold((0.0, 0.0), |(total, sum), level| (total + count(level), sum + level as f64 * count(level)));
    let (mut dark, mut dark_sum, mut best) = (0.0, 0.0, (0.0, 128, 128));
    for cut in 1..256 {
        dark += count(cut - 1);
        dark_sum += (cut - 1) as f64 * count(cut - 1);
        let spread = dark * (total - dark) * (dark_sum / dark - (sum - dark_sum) / (total - dark)).powi(2);
        if spread > best.0 {
            best = (spread, cut, cut);
        } else if spread == best.0 {
            best.2 = cut;
        }
    }
    (best.1 + best.2).div_ceil(2) as u8
}

/// The paper's brightness is judged on a grid of about this many tiles a side.
const TILES: usize = 32;
/// How many tiles away paper is looked for. Solid ink up to twice as wide stays solid.
const REACH: usize = 4;
/// Ink is darker than this share of the paper's brightness.
const INK_SHARE: f32 = 0.65;
/// Paper is never taken to be darker than this share of the brightest.
const DARKEST_PAPER: f32 = 0.15;

/// Packed bits, 1 for ink. Comparing with the nearby *paper*, and not the nearby mean, opens no holes in solid ink.
pub(super) fn adaptive(rows: &[&[u8]], ink: Ink) -> Vec<u8> {
    let (width, flip) = (rows.first().map_or(1, |row| row.len()), if ink == Ink::Light { !0 } else { 0 });
    let side = width.max(rows.len()).div_ceil(TILES).max(4);
    let brightest = |band: &[&[u8]]| -> Vec<f32> {
        let tile = |left: usize| {
            band.iter()
                .flat_map(|row| &row[left..width.min(left + side)])
                .fold(0, |most, level| (level ^ flip).max(most))
        };
        (0..width).step_by(side).map(|left| f32::from(tile(left))).collect()
    };
    let tiles: Vec<Vec<f32>> = rows.par_chunks(side).map(brightest).collect();
    let floor = DARKEST_PAPER * tiles.iter().flatten().copied().fold(0.0, f32::max);
    // A closing: it fills the tiles that ink covers, but follows a slope or a shadow's edge.
    let paper =
        filtered(&filtered(&extended(&tiles.iter().map(|row| extended(row)).collect::<Vec<_>>()), f32::max), f32::min);

    let between = |at: usize, tiles: usize| {
        let place = ((at as f32 + 0.5) / side as f32 - 0.5).clamp(0.0, tiles as f32 - 1.0);
        (place as usize, (place as usize + 1).min(tiles - 1), place.fract())
    };
    let stretch = |tiles: &Vec<f32>| -> Vec<f32> {
        let cut = |(left, right, part): (usize, usize, f32)| {
            INK_SHARE * (tiles[left] * (1.0 - part) + tiles[right] * part).max(floor)
        };
        (0..width).map(|x| cut(between(x, tiles.len()))).collect()
    };
    let cuts: Vec<Vec<f32>> = paper.iter().map(stretch).collect();
    let mut bits = vec![0; width.div_ceil(8) * rows.len()];
    bits.par_chunks_mut(width.div_ceil(8)).zip(rows).enumerate().for_each_init(Vec::new, |dark, (y, (bits, row))| {
        let (above, below, part) = between(y, cuts.len());
        let pixels = row.iter().zip(cuts[above].iter().zip(&cuts[below]));
        dark.resize(8 * bits.len(), 0u8);
        dispatch!(Level::new(), _ => for (dark, (level, (above, below))) in dark.iter_mut().zip(pixels) {
            *dark = u8::from(f32::from(level ^ flip) < above * (1.0 - part) + below * part);
        });
        // The product gathers each byte's low bit into the top byte, first pixel highest.
        let gather = |dark: &[u8; 8]| (u64::from_le_bytes(*dark).wrapping_mul(0x8040_2010_0804_0201) >> 56) as u8;
        bits.iter_mut().zip(dark.as_chunks().0).for_each(|(byte, dark)| *byte = gather(dark));
    });
    bits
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
