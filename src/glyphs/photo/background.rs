//! The light that a photo would have without its objects.

use crate::glyphs::plane::{Plane, quantile};

/// The background is worked out on about this many cells a side.
const CELLS: usize = 256;
/// An opening has taken the objects away once it has no more than this share of the picture's edges.
const EDGES_LEFT: f32 = 0.03;

/// Objects lie on the side of the longer tail.
pub(super) fn are_objects_high(plane: &Plane) -> bool {
    skew(plane) >= 0.0
}

/// The third moment about the local median.
pub(super) fn skew(plane: &Plane) -> f64 {
    const TILES: usize = 32;
    const REACH: usize = 5;
    let mut residue = plane.binned((plane.width.max(plane.height) / (2 * CELLS)).max(1));
    let side = residue.width.max(residue.height).div_ceil(TILES);
    let tiles = residue.binned(side);
    let mut near = Vec::new();
    let medians = Plane::from_fn(tiles.width, tiles.height, |x, y| {
        // A window that stays centred follows a slope right up to the edge.
        let span = |at: usize, length: usize| {
            let reach = REACH.min(at).min(length - 1 - at);
            at - reach..=at + reach
        };
        near.clear();
        span(y, tiles.height).for_each(|y| near.extend_from_slice(&tiles.row(y)[span(x, tiles.width)]));
        quantile(&mut near, 0.5)
    });
    residue.subtract(&medians, side, 1.0);
    residue.values.iter().map(|&value| f64::from(value).powi(3)).sum()
}

/// Leaves how far each pixel stands out towards the objects (a top-hat), and says whether they have the higher values.
pub(super) fn subtract(plane: &mut Plane, is_high: Option<bool>, noise: f32) -> bool {
    let side = ((plane.width * plane.height).isqrt() / CELLS).max(2);
    let mut cells = plane.binned(side);
    let is_high = is_high.unwrap_or_else(|| are_objects_high(if side > 2 { &cells } else { plane }));
    let sign = if is_high { 1.0 } else { -1.0 };
    cells.values.iter_mut().for_each(|value| *value *= sign);

    // Light changes gently, so the objects are whatever has edges. That tells their size.
    let least_edge = 7.0 * noise / side as f32;
    let allowed = EDGES_LEFT * edges(&cells, least_edge);
    let mut reach = 2;
    while reach < cells.width.max(cells.height) / 4 && edges(&cells.opened(reach, 0), least_edge) > allowed {
        reach += reach.div_ceil(2);
    }
    // Twice as wide spares clumps.
    let mut background = opened_to_the_edge(&cells, 2 * reach);
    background.values.iter_mut().for_each(|value| *value *= sign);
    plane.subtract(&background, side, sign);
    is_high
}

/// An opening whose square hangs over the picture's edge follows a slope all the way, but also takes an object in a corner
/// for light. So it may rise above one that hangs over by half only as far as the usual slope explains.
fn opened_to_the_edge(cells: &Plane, reach: usize) -> Plane {
    const SPAN: usize = 4;
    let mut opened = cells.opened(reach, reach);
    let steep_slope = |step: usize| {
        let pairs = opened.values.iter().zip(opened.values.iter().skip(SPAN * step));
        quantile(&mut pairs.map(|(a, b)| (a - b).abs()).collect::<Vec<_>>(), 0.9) / SPAN as f32
    };
    let rise = (steep_slope(1) + steep_slope(cells.width)) * reach as f32 / 2.0;
    for (value, cautious) in opened.values.iter_mut().zip(cells.opened(reach, reach / 2).values.iter()) {
        *value = value.min(cautious + rise);
    }
    opened
}

/// The sum of the cubes of the second differences, by as much as each passes `least`.
fn edges(cells: &Plane, least: f32) -> f32 {
    const GAP: usize = 2;
    let along = |values: &[f32], step: usize| -> f32 {
        let from = |start: usize| values.get(start..).unwrap_or_default();
        let triples = values.iter().zip(from(step)).zip(from(2 * step));
        triples.map(|((before, at), after)| ((before + after - 2.0 * at).abs() - least).max(0.0).powi(3)).sum()
    };
    cells.values.chunks(cells.width).map(|row| along(row, GAP)).sum::<f32>() + along(&cells.values, GAP * cells.width)
}

/// The median and the standard deviation of the background's pixels, by sigma clipping from below. Only their lower half
/// gives the deviation, since objects add to the upper.
pub(super) fn level_and_spread(samples: &mut [f32]) -> (f32, f32) {
    const ROUNDS: usize = 20;
    /// The share of a normal distribution that is over one deviation below its mean.
    const TAIL: f32 = 0.16;
    samples.sort_unstable_by(f32::total_cmp);
    let mut kept = &samples[..(2 * samples.len()).div_ceil(5)];
    let (mut level, mut spread) = (0.0, 0.0);
    for _ in 0..ROUNDS.min(kept.len()) {
        level = kept[kept.len() / 2];
        spread = level - kept[(TAIL * kept.len() as f32) as usize];
        kept = &samples[..samples.partition_point(|&value| value <= level + 3.0 * spread)];
    }
    (level, spread)
}
