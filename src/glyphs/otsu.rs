//! Otsu's threshold: the cut that best separates a picture's histogram.

use super::grid::{Format, Grid};
use super::sample::{Kind, Spread};

/// Integers that span no more than this are counted exactly.
const MOST_BINS: usize = 1 << 16;
/// Bytes are counted in this many histograms by turns, so that a run of one level does not wait on its own count.
const HISTOGRAMS: usize = 4;

/// The first value above the cut. `None` if all pixels are alike.
pub(super) fn level(grid: &Grid) -> Option<f64> {
    if grid.format == Format::Samples(Kind::U8) {
        return best_cut(&count_bytes(grid)).map(|cut| cut as f64);
    }
    let Spread { least, most, count, .. } = grid.whole_spread();
    if least >= most {
        return None;
    }
    // Halved first, since the span of two floats can overflow.
    let fine_step = (most / 2.0 - least / 2.0) / (MOST_BINS / 2) as f64;
    let step = if grid.has_fractions() { fine_step } else { fine_step.floor() + 1.0 };
    let last = ((most / step - least / step) as usize).min(MOST_BINS - 1);
    let mut counts = vec![0; last + 1];
    if grid.format == Format::Samples(Kind::U16) {
        for &value in grid.rows().flat_map(|row| row.as_chunks().0) {
            counts[usize::from(u16::from_ne_bytes(value) - least as u16)] += 1;
        }
    } else {
        let mut values = Vec::new();
        for y in 0..grid.height {
            grid.read(y, &mut values);
            for value in values.iter().filter(|value| value.is_finite()) {
                counts[(((value - least) / step) as usize).min(last)] += 1;
            }
        }
    }
    debug_assert_eq!(counts.iter().map(|&count| u64::from(count)).sum::<u64>(), count);
    best_cut(&counts).map(|cut| least + cut as f64 * step)
}

fn count_bytes(grid: &Grid) -> [u32; 256] {
    let mut counts = [[0u32; 256]; HISTOGRAMS];
    for row in grid.rows() {
        for (x, &level) in row.iter().enumerate() {
            counts[x % HISTOGRAMS][usize::from(level)] += 1;
        }
    }
    std::array::from_fn(|level| counts.iter().map(|counts| counts[level]).sum())
}

/// The first bin above the cut. Where a gap in the histogram makes several equally good, its middle.
fn best_cut(counts: &[u32]) -> Option<usize> {
    let total: f64 = counts.iter().map(|&count| f64::from(count)).sum();
    let sum: f64 = counts.iter().enumerate().map(|(bin, &count)| bin as f64 * f64::from(count)).sum();
    let mut below = 0.0;
    let mut below_sum = 0.0;
    let mut best_spread = 0.0;
    let mut first_best = None;
    let mut last_best = 0;
    for cut in 1..counts.len() {
        below += f64::from(counts[cut - 1]);
        below_sum += (cut - 1) as f64 * f64::from(counts[cut - 1]);
        let above = total - below;
        // Not a number while either side is empty, and then neither test passes.
        let spread = below * above * (below_sum / below - (sum - below_sum) / above).powi(2);
        if spread > best_spread {
            best_spread = spread;
            first_best = Some(cut);
            last_best = cut;
        } else if spread == best_spread {
            last_best = cut;
        }
    }
    first_best.map(|first_best| (first_best + last_best).div_ceil(2))
}
