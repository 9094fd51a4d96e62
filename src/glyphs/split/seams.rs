//! Decides which cuts through a photo's shape are seams between objects, by merging a region adjacency graph.

use std::collections::BTreeMap;
use std::f64::consts::PI;

use super::window::Window;
use crate::glyphs::forest::Forest;
use crate::glyphs::plane::Plane;
use crate::glyphs::runs::Run;

/// The cuts of a part that has grown may be longer by now, so they wait for the next round. After so many rounds they no
/// longer do, since a part with thousands of neighbours would take as many.
const CAREFUL_ROUNDS: usize = 16;
/// A shape is a disc if its polar moment is at most so many times that of a true one with its area.
const DISC_MOMENT: f64 = 1.02;
/// Fewer round objects do not pack into a disc, so its seams are marks on one object.
const FEWEST_IN_A_DISC: usize = 7;

/// What a photo says beside its shapes' outlines.
#[derive(Clone, Copy)]
pub(in crate::glyphs) struct Guide<'a> {
    /// How far each pixel stands out from the background.
    pub contrast: &'a Plane,
    pub typical_area: f32,
    pub is_dark: bool,
}

/// The sums over a part's pixels.
#[derive(Clone, Copy, Default)]
struct Part {
    /// Of 1, x, y, x², xy and y².
    moments: [f64; 6],
    contrast: f32,
    /// The greatest distance to the shape's outline.
    depth: f32,
}

/// The sums over the pairs of pixels along a cut.
#[derive(Clone, Copy, Default)]
struct Cut {
    length: f32,
    contrast: f32,
    depth: f32,
}

impl Part {
    fn with(self, other: Self) -> Self {
        let moments = std::array::from_fn(|index| self.moments[index] + other.moments[index]);
        Self { moments, contrast: self.contrast + other.contrast, depth: self.depth.max(other.depth) }
    }

    fn area(&self) -> f32 {
        self.moments[0] as f32
    }

    fn height(&self) -> f32 {
        (self.contrast / self.area()).max(f32::MIN_POSITIVE)
    }

    /// Its variances along x and y, and their covariance.
    fn spread(&self) -> [f64; 3] {
        let [_, x, y, xx, xy, yy] = self.moments.map(|moment| moment / self.moments[0]);
        // A pixel has a variance of its own.
        [xx - x * x + 1.0 / 12.0, yy - y * y + 1.0 / 12.0, xy - x * y]
    }

    fn is_disc(&self) -> bool {
        let [across, down, _] = self.spread();
        2.0 * PI * (across + down) <= DISC_MOMENT * self.moments[0]
    }

    /// How far it is from an ellipse, which has the most area for its second moments, on a logarithmic scale.
    fn misfit(&self) -> f32 {
        let [across, down, covariance] = self.spread();
        let determinant = across * down - covariance.powi(2);
        ((4.0 * PI * determinant.sqrt() / self.moments[0]).ln().max(0.0) + 0.01).ln() as f32
    }
}

impl Cut {
    fn add(&mut self, other: Self) {
        self.length += other.length;
        self.contrast += other.contrast;
        self.depth = self.depth.max(other.depth);
    }
}

impl Guide<'_> {
    /// The log of the odds that a cut parts two objects. The weights began as a logistic regression.
    fn seam_odds(&self, one: Part, other: Part, cut: Cut) -> f32 {
        let both = one.with(other);
        let smaller = one.area().min(other.area());
        let narrowing = ((one.depth.min(other.depth) + 1.0) / (cut.depth + 1.0)).ln();
        let dimming = -(cut.contrast / cut.length / one.height().min(other.height())).clamp(0.37, 1.65).ln();
        let misfit_apart = (one.misfit() * one.area() + other.misfit() * other.area()) / both.area();
        // Stained nuclei are mottled, so a pale streak says less there.
        let (prior, dimming_weight) = if self.is_dark { (-2.6, 3.0) } else { (-1.6, 6.0) };
        prior + 2.8 * narrowing + dimming_weight * dimming + 1.66 * both.misfit() - 1.77 * misfit_apart
            + 0.63 * (smaller / self.typical_area).ln().min(0.0)
            + 0.73 * (both.area() / self.typical_area).ln().clamp(-1.5, 1.5)
            + 0.9 * (cut.length / smaller.sqrt()).ln()
            + 3.4 * (one.height() / other.height()).ln().abs()
    }

    /// Merges the `count` parts of a shape across every cut that is no seam, the least likely first, and returns how
    /// many are left. The slices have a value for each of its pixels.
    pub(super) fn merge(
        &self,
        runs: &[Run],
        values: &[f32],
        depths: &[f32],
        labels: &mut [u32],
        count: usize,
    ) -> usize {
        let mut parts = vec![Part::default(); count];
        let pixels = runs.iter().flat_map(|run| (run.start..run.end).map(move |x| (x, run.y)));
        for (pixel, (x, y)) in pixels.enumerate() {
            let (x, y) = (f64::from(x) - f64::from(runs[0].start), f64::from(y - runs[0].y));
            let own = Part { moments: [1.0, x, y, x * x, x * y, y * y], contrast: values[pixel], depth: depths[pixel] };
            parts[labels[pixel] as usize] = parts[labels[pixel] as usize].with(own);
        }
        let whole = parts.iter().copied().fold(Part::default(), Part::with);
        let mut cuts = cuts(runs, values, depths, labels);
        let mut groups = Forest::default();
        groups.grow_to(count);
        for round in 0.. {
            let odds = |parts: &[Part], [one, other]: [u32; 2], cut| {
                self.seam_odds(parts[one as usize], parts[other as usize], cut)
            };
            let mut doubted: Vec<_> = cuts
                .iter()
                .map(|(&sides, &cut)| (odds(&parts, sides, cut), sides, cut))
                .filter(|cut| cut.0 < 0.0)
                .collect();
            if doubted.is_empty() {
                break;
            }
            doubted.sort_by(|a, b| a.0.total_cmp(&b.0));
            let mut has_grown = vec![false; count];
            for (_, sides, cut) in doubted {
                let [one, other] = sides.map(|side| groups.root(side));
                let waits = round < CAREFUL_ROUNDS && (has_grown[one as usize] || has_grown[other as usize]);
                if one != other && !waits && odds(&parts, [one, other], cut) < 0.0 {
                    let root = groups.join(one, other).0 as usize;
                    parts[root] = parts[one as usize].with(parts[other as usize]);
                    has_grown[root] = true;
                }
            }
            for (sides, cut) in std::mem::take(&mut cuts) {
                add_cut(&mut cuts, sides.map(|side| groups.root(side)), cut);
            }
        }
        let (merged, count) = groups.numbered();
        if count < FEWEST_IN_A_DISC && whole.is_disc() {
            labels.fill(0);
            return 1;
        }
        labels.iter_mut().for_each(|label| *label = merged[*label as usize]);
        count
    }
}

fn add_cut(cuts: &mut BTreeMap<[u32; 2], Cut>, [one, other]: [u32; 2], cut: Cut) {
    if one != other {
        cuts.entry([one.min(other), one.max(other)]).or_default().add(cut);
    }
}

fn cuts(runs: &[Run], values: &[f32], depths: &[f32], labels: &[u32]) -> BTreeMap<[u32; 2], Cut> {
    let mut cuts = BTreeMap::new();
    let numbers: Vec<u32> = (1..=labels.len() as u32).collect();
    Window::default().slide(runs, &numbers, |[above, here, _]| {
        for x in 1..here.len() - 1 {
            for neighbour in [here[x - 1], above[x]].into_iter().filter(|&number| number != 0) {
                let (one, other) = (here[x] as usize - 1, neighbour as usize - 1);
                let cut = Cut {
                    length: 1.0,
                    contrast: values[one].min(values[other]),
                    depth: depths[one].min(depths[other]),
                };
                add_cut(&mut cuts, [labels[one], labels[other]], cut);
            }
        }
    });
    cuts
}
