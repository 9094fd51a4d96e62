//! Tells a neck in a shape's outline from the ripples that the pixel grid leaves in its distances.

use super::basins::Saddle;
use crate::glyphs::runs::Run;

/// A peak is at least this many pixels above the saddle of a neck.
const LEAST_RISE: f32 = 0.8;
/// It is also this share of its own height above it, which a rough outline's ripples are not.
const LEAST_RISE_SHARE: f32 = 0.08;
/// The steps in the two sides of a long convex shape can add up to this much.
const MOST_RIPPLE: f32 = 1.5;

pub(super) struct Necks<'a> {
    runs: &'a [Run],
    /// Each pixel's distance to the outline.
    heights: &'a [f32],
    /// The index of each run's first pixel.
    firsts: Vec<u32>,
    /// The peaks on both sides of each neck so far.
    found: Vec<[u32; 2]>,
}

impl<'a> Necks<'a> {
    pub fn new(runs: &'a [Run], heights: &'a [f32]) -> Self {
        let firsts = runs.iter().scan(0, |next, run| Some(std::mem::replace(next, *next + run.len())));
        Self { runs, heights, firsts: firsts.collect(), found: Vec::new() }
    }

    pub fn is_neck(&mut self, Saddle { pixel, peaks }: Saddle) -> bool {
        let peak = self.heights[peaks[0] as usize];
        let rise = peak - self.heights[pixel as usize];
        let is_neck =
            rise > LEAST_RISE.max(LEAST_RISE_SHARE * peak) && (rise > MOST_RIPPLE || self.is_dented_between(peaks));
        self.found.extend(is_neck.then_some(peaks));
        is_neck
    }

    /// Climbing in eight directions leaves a cut crooked. Between two discs that overlap, this moves it to their common
    /// chord, where a pixel has the same power to both.
    pub fn straighten(mut self, parts: &mut [u32]) {
        self.found.sort_unstable();
        self.found.dedup();
        for peaks in self.found.iter().filter(|&&peaks| self.overlap(peaks)) {
            let discs = peaks.map(|peak| (self.position(peak), self.heights[peak as usize], parts[peak as usize]));
            for [((x, y), radius, own), ((other_x, other_y), other_radius, other)] in [discs, [discs[1], discs[0]]] {
                let reach = radius + MOST_RIPPLE;
                let first = self.runs.partition_point(|run| ((run.y as f32) + reach) < y as f32);
                for (run, &start) in self.runs[first..]
                    .iter()
                    .zip(&self.firsts[first..])
                    .take_while(|(run, _)| run.y <= y + reach as u32)
                {
                    for column in run.start.max(x.saturating_sub(reach as u32))..run.end.min(x + reach as u32 + 1) {
                        let part = &mut parts[(start + column - run.start) as usize];
                        let squared =
                            |x: u32, y: u32| (column.abs_diff(x) as f32).powi(2) + (run.y.abs_diff(y) as f32).powi(2);
                        let is_nearer =
                            || squared(x, y) - radius.powi(2) < squared(other_x, other_y) - other_radius.powi(2);
                        if *part == other && squared(x, y) <= reach.powi(2) && is_nearer() {
                            *part = own;
                        }
                    }
                }
            }
        }
    }

    /// A pixel's x and y.
    fn position(&self, pixel: u32) -> (u32, u32) {
        let run = self.firsts.partition_point(|&first| first <= pixel) - 1;
        (self.runs[run].start + pixel - self.firsts[run], self.runs[run].y)
    }

    /// Whether the largest discs around two peaks do.
    fn overlap(&self, peaks: [u32; 2]) -> bool {
        let [(x, y), (other_x, other_y)] = peaks.map(|peak| self.position(peak));
        (x.abs_diff(other_x) as f32).hypot(y.abs_diff(other_y) as f32)
            <= peaks.iter().map(|&peak| self.heights[peak as usize]).sum()
    }

    /// Whether the discs around two peaks overlap, and the shape is not convex in the box around them.
    fn is_dented_between(&self, peaks: [u32; 2]) -> bool {
        if !self.overlap(peaks) {
            return false;
        }
        let [(x, y), (other_x, other_y)] = peaks.map(|peak| self.position(peak));
        let radius = self.heights[peaks[1] as usize] as u32;
        let span = |one: u32, other: u32| (one.min(other).saturating_sub(radius + 1), one.max(other) + radius + 2);
        let ((left, right), (top, bottom)) = (span(x, other_x), span(y, other_y));
        let rows = self.runs[self.runs.partition_point(|run| run.y < top)..].iter().take_while(|run| run.y < bottom);
        let clipped = rows.map(|run| Run { start: run.start.max(left), end: run.end.min(right), ..*run });
        !is_convex(clipped.filter(|run| run.start < run.end))
    }
}

/// Whether every pixel whose centre lies in the convex hull of the runs' centres is one of theirs.
pub(super) fn is_convex(runs: impl Iterator<Item = Run>) -> bool {
    let (mut lefts, mut rights) = (Vec::new(), Vec::new());
    for (run, row) in runs.zip(0..) {
        let first_y = lefts.first().map_or(i64::from(run.y), |&(y, _)| y);
        if i64::from(run.y) != first_y + row {
            return false;
        }
        lefts.push((run.y.into(), run.start.into()));
        rights.push((run.y.into(), -i64::from(run.end)));
    }
    hugs_its_hull(&lefts) && hugs_its_hull(&rights)
}

/// Whether no point, given as y and x for each row in turn, is a whole pixel to the right of their hull's left side.
fn hugs_its_hull(side: &[(i64, i64)]) -> bool {
    // How far `point` is to the right of the line between two others, times the rows between those.
    let offset = |from: (i64, i64), to: (i64, i64), point: (i64, i64)| {
        (point.1 - from.1) * (to.0 - from.0) - (to.1 - from.1) * (point.0 - from.0)
    };
    let mut hull: Vec<(i64, i64)> = Vec::new();
    for &point in side {
        while hull.last_chunk().is_some_and(|&[before, last]| offset(before, point, last) >= 0) {
            hull.pop();
        }
        hull.push(point);
    }
    hull.windows(2).all(|edge| {
        let points = &side[(edge[0].0 - side[0].0) as usize..(edge[1].0 - side[0].0) as usize];
        points.iter().all(|&point| offset(edge[0], edge[1], point) < edge[1].0 - edge[0].0)
    })
}
