//! A watershed by steepest ascent: each pixel belongs to the peak that it climbs to, and peaks are merged by their dynamics,
//! which is how far they stand above a saddle (Grimaud, 1992).

use super::window::Window;
use crate::glyphs::Connectivity;
use crate::glyphs::forest::Forest;
use crate::glyphs::runs::Run;

/// Where two basins meet. A pixel is named by its index among those of its shape.
#[derive(Clone, Copy)]
pub(super) struct Saddle {
    pub pixel: u32,
    /// The highest pixel on the lower side, and that on the other.
    pub peaks: [u32; 2],
}

/// Keeps its buffers from shape to shape.
#[derive(Default)]
pub(super) struct Watershed {
    /// Each pixel's height above its index, so that the greater key is the higher pixel and no two are equal.
    keys: Vec<u64>,
    /// Each pixel's highest neighbour, and then its peak.
    summits: Vec<u32>,
    /// Each pixel's basin, from 1, above its index.
    basins: Vec<u64>,
    /// The key of a pixel between two basins, and those basins.
    passes: Vec<(u64, u32, u32)>,
    window: Window<u64>,
}

impl Watershed {
    /// Writes each pixel's part, from 0, into `parts`, and returns their number. `heights` are above 0.
    pub fn part(
        &mut self,
        runs: &[Run],
        heights: &[f32],
        connectivity: Connectivity,
        mut is_neck: impl FnMut(Saddle) -> bool,
        parts: &mut Vec<u32>,
    ) -> usize {
        self.climb(runs, heights, connectivity);
        let mut peaks: Vec<u64> = (0..)
            .zip(&self.summits)
            .filter(|(pixel, summit)| pixel == *summit)
            .map(|(pixel, _)| self.keys[pixel as usize])
            .collect();
        parts.clear();
        parts.resize(heights.len(), 0);
        if peaks.len() == 1 {
            return 1;
        }
        // From the highest down, so that a group's root is its highest peak.
        peaks.sort_unstable_by(|a, b| b.cmp(a));
        for (basin, &peak) in (0..).zip(&peaks) {
            parts[peak as u32 as usize] = basin;
        }
        self.basins.clear();
        self.basins.extend(
            (0..).zip(&self.summits).map(|(pixel, &summit)| u64::from(parts[summit as usize] + 1) << 32 | pixel),
        );
        self.find_passes(runs);

        let mut groups = Forest::default();
        groups.grow_to(peaks.len());
        for &(key, one, other) in self.passes.iter().rev() {
            let (one, other) = (groups.root(one), groups.root(other));
            let peaks = [one.max(other), one.min(other)].map(|group| peaks[group as usize] as u32);
            if one != other && !is_neck(Saddle { pixel: key as u32, peaks }) {
                groups.join(one, other);
            }
        }
        let (part_of_basin, count) = groups.numbered();
        for (part, basin) in parts.iter_mut().zip(&self.basins) {
            *part = part_of_basin[(basin >> 32) as usize - 1];
        }
        count
    }

    fn climb(&mut self, runs: &[Run], heights: &[f32], connectivity: Connectivity) {
        let Self { keys, summits, window, .. } = self;
        keys.clear();
        keys.extend((0..).zip(heights).map(|(pixel, height)| u64::from(height.to_bits()) << 32 | pixel));
        summits.clear();
        window.slide(runs, keys, |[above, here, below]| {
            let column = |x: usize| above[x].max(here[x]).max(below[x]);
            let inner = 1..here.len() - 1;
            if connectivity == Connectivity::Four {
                return summits.extend(inner.map(|x| column(x).max(here[x - 1]).max(here[x + 1]) as u32));
            }
            let (mut left, mut middle) = (column(0), column(1));
            summits.extend(inner.map(|x| {
                let right = column(x + 1);
                let highest = left.max(middle).max(right);
                (left, middle) = (middle, right);
                highest as u32
            }));
        });
        // Most ways lead only forwards or only backwards, and one sweep in each direction shortens them to a step.
        for pixel in 0..summits.len() {
            summits[pixel] = summits[summits[pixel] as usize];
        }
        for pixel in (0..summits.len()).rev() {
            let mut summit = summits[summits[pixel] as usize];
            while summits[summit as usize] != summit {
                summit = summits[summit as usize];
            }
            summits[pixel] = summit;
        }
    }

    /// Lists the passes from the lowest up.
    fn find_passes(&mut self, runs: &[Run]) {
        let Self { keys, basins, passes, window, .. } = self;
        passes.clear();
        window.slide(runs, basins, |[above, here, _]| {
            for x in 1..here.len() - 1 {
                let basin = (here[x] >> 32) as u32;
                for neighbour in [here[x - 1], above[x - 1], above[x], above[x + 1]] {
                    let other = (neighbour >> 32) as u32;
                    if other == basin || other == 0 {
                        continue;
                    }
                    let key = keys[here[x] as u32 as usize].min(keys[neighbour as u32 as usize]);
                    let pair = (basin.min(other) - 1, basin.max(other) - 1);
                    match passes.last_mut() {
                        Some(last) if (last.1, last.2) == pair => last.0 = last.0.max(key),
                        _ => passes.push((key, pair.0, pair.1)),
                    }
                }
            }
        });
        passes.sort_unstable_by_key(|pass| pass.0);
    }
}
