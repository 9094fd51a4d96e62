//! Tells from its pixels what kind of picture this is, and so how its ink is to be found.

mod rows;

use std::collections::HashSet;

use rows::Rows;

use super::grid::{Format, Grid};
use super::otsu;

/// A picture with a shorter side than this has no background to speak of.
const SMALLEST_PHOTO: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Genre {
    /// Every pixel has this value.
    Blank(f64),
    /// Zeros and ones.
    Mask,
    /// Each value but 0 names an object.
    Labels,
    /// Ink on even paper, with values in between only along the edges. Where the inks differ, this is the faintest.
    Drawing {
        paper: f64,
        ink: f64,
    },
    Photo,
}

impl Genre {
    /// Only stored values `may_be_labels`, and not those that were worked out from colours.
    pub fn of(grid: &Grid, may_be_labels: bool) -> Self {
        let Format::Samples(kind) = grid.format else { return Self::of_two_levels(grid, [0.0, 1.0]) };
        match grid.first_values(kind)[..] {
            [] => return Self::Blank(0.0),
            [only] => return Self::Blank(only),
            [first, second] => {
                let levels = [first.min(second), first.max(second)];
                let is_mask = levels == [0.0, 1.0] && grid.shades[0].max(grid.shades[1]) > 1.0;
                return if is_mask { Self::Mask } else { Self::of_two_levels(grid, levels) };
            }
            _ => {}
        }

        let rows = Rows::of(grid, kind);
        let is_tiny = grid.width.min(grid.height) < SMALLEST_PHOTO;
        if may_be_labels && are_labels(&rows, is_tiny) {
            return Self::Labels;
        }
        match (drawing(&rows, grid.shades), is_tiny.then(|| otsu::level(grid)).flatten()) {
            (Some(drawing), _) => drawing,
            (None, Some(level)) => Self::Drawing { paper: rows.paper, ink: 2.0 * level - rows.paper },
            (None, None) => Self::Photo,
        }
    }

    /// Paper is the level that has more of the border and of the area, taken together. In a tie it is the lighter.
    fn of_two_levels(grid: &Grid, [low, high]: [f64; 2]) -> Self {
        let lead = rows::mean_of_border_and_area(grid) - (low / 2.0 + high / 2.0);
        let is_paper_high = lead > 0.0 || lead == 0.0 && grid.shades[0] < grid.shades[1];
        if is_paper_high { Self::Drawing { paper: high, ink: low } } else { Self::Drawing { paper: low, ink: high } }
    }
}

/// Labels are whole numbers in flat patches, which lie on 0 or else tile the picture.
fn are_labels(rows: &Rows, is_tiny: bool) -> bool {
    /// A tiny array of numbers up to this was typed as labels, and not as levels of grey.
    const MOST_TYPED: f64 = 100.0;
    if !rows.values().all(|value| value >= 0.0 && value.fract() == 0.0) {
        return false;
    }
    if is_tiny && rows.values().any(|value| value == 0.0) && rows.values().all(|value| value < MOST_TYPED) {
        return true;
    }
    let (mut runs, mut lone, mut small_rises, mut small_falls) = (0, 0, 0, 0);
    let mut labels = HashSet::new();
    for [_, row, _] in &rows.with_neighbours {
        let mut before = f64::NAN;
        for run in row.chunk_by(|a, b| a == b) {
            if run[0] != 0.0 {
                runs += 1;
                lone += usize::from(run.len() == 1);
                small_rises += usize::from((1.0..=2.0).contains(&(run[0] - before)));
                small_falls += usize::from((1.0..=2.0).contains(&(before - run[0])));
                labels.insert(run[0].to_bits());
            }
            before = if run[0] == 0.0 { f64::NAN } else { run[0] };
        }
        if lone > 1000 && 2 * lone > runs {
            return false;
        }
    }
    // Smoothed edges leave lone pixels, and gentle shading climbs and falls a level at a time.
    let is_flat = 4 * lone < runs && 5 * small_rises.min(small_falls) < runs;
    let paper_share = rows.values().filter(|&value| value == rows.paper).count() as f64 / rows.values().count() as f64;
    // A ramp of light also tiles a picture, but never steps far.
    let is_tiled = labels.len() > 8 && paper_share < 0.25 && 10 * (small_rises + small_falls) < 7 * runs;
    is_flat && (rows.paper == 0.0 || is_tiled)
}

/// In a drawing or a scanned page, a pixel that is not paper is solid ink, a flat tint or part of an edge.
fn drawing(rows: &Rows, [black, white]: [f64; 2]) -> Option<Genre> {
    /// Beyond this many, flat tints are the bands of a gradient.
    const MOST_TINTS: usize = 32;
    let Rows { paper, noise, .. } = *rows;
    let side = rows.values().map(|value| (value - paper).powi(3)).filter(|cube| cube.is_finite()).sum::<f64>().signum();
    let mut strengths: Vec<f64> = rows
        .values()
        .map(|value| side * (value - paper))
        .filter(|&strength| strength > 6.0 * noise && strength.is_finite())
        .collect();
    let most = strengths.iter().copied().reduce(f64::max)?;
    strengths.retain(|&strength| strength > most / 4.0);
    let ninth_decile = strengths.len() * 9 / 10;
    let full = *strengths.select_nth_unstable_by(ninth_decile, f64::total_cmp).1;
    // With noise, only dark ink on light paper is taken for a page. Anything else is a photo of things.
    let shade = |value: f64| (value - black) / (white - black);
    if noise > 0.0 && (shade(paper) < 0.5 || shade(paper) - shade(paper + side * full) < 0.3 || full < 12.0 * noise) {
        return None;
    }

    let (mut marked, mut mottled) = (0, 0);
    let mut tints = Vec::new();
    for [above, row, below] in &rows.with_neighbours {
        for x in 0..row.len() {
            let strength = side * (row[x] - paper);
            let around = [above[x], below[x], row[x.saturating_sub(1)], row[(x + 1).min(row.len() - 1)]];
            let step = around.iter().map(|value| (value - row[x]).abs()).fold(0.0, f64::max);
            // The blocks of a JPEG are flat too, a level or two from the paper.
            if step == 0.0 && noise == 0.0 && strength > 4.0_f64.min(0.15 * full) {
                tints.push(strength);
                marked += 1;
            } else if strength.abs() > 0.15 * full {
                marked += 1;
                mottled += usize::from(strength < 0.8 * full && step < 0.1 * full);
            }
        }
    }
    tints.sort_unstable_by(f64::total_cmp);
    let tints: Vec<&[f64]> = tints.chunk_by(|a, b| a == b).collect();
    let faintest = tints.iter().find(|tint| 100 * tint.len() > marked).map_or(full, |tint| tint[0]);
    let is_drawing = 20 * mottled < marked && tints.len() <= MOST_TINTS;
    is_drawing.then_some(Genre::Drawing { paper, ink: paper + side * faintest.min(full) })
}
