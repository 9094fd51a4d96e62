//! Where a shape's rows meet, from which its perimeter and its Euler number follow.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4};

use crate::glyphs::runs::Run;

pub(in crate::glyphs) struct Contacts {
    runs: i64,
    /// The pairs of pixels that are neighbours vertically, and diagonally.
    upright: i64,
    slanting: i64,
    /// The pairs of runs that have any such pixels.
    joins: i64,
}

impl Contacts {
    #[inline]
    pub fn of(runs: &[Run]) -> Self {
        let mut contacts = Self { runs: runs.len() as i64, upright: 0, slanting: 0, joins: 0 };
        let mut previous: &[Run] = &[];
        for row in runs.chunk_by(|a, b| a.y == b.y) {
            // A shape in pieces may skip rows.
            if previous.first().is_some_and(|above| above.y + 1 == row[0].y) {
                contacts.add(previous, row);
            }
            previous = row;
        }
        contacts
    }

    #[inline]
    fn add(&mut self, above: &[Run], below: &[Run]) {
        let (mut next_above, mut next_below) = (0, 0);
        while let (Some(upper), Some(lower)) = (above.get(next_above), below.get(next_below)) {
            // It is 0 where the two meet only at a corner, and less where they do not meet.
            let overlap = i64::from(upper.end.min(lower.end)) - i64::from(upper.start.max(lower.start));
            let flush_ends = i64::from(upper.start == lower.start) + i64::from(upper.end == lower.end);
            self.upright += overlap.max(0);
            self.slanting += 2 * overlap.max(0) - flush_ends + i64::from(overlap == 0);
            self.joins += i64::from(overlap >= 0);
            // Added and not tested, since a branch would be mispredicted.
            next_above += usize::from(upper.end <= lower.end);
            next_below += usize::from(lower.end <= upper.end);
        }
    }

    /// Pieces less holes, where pixels join through corners.
    pub fn euler_number(&self) -> i64 {
        self.runs - self.joins
    }

    /// Crofton's formula counts how often lines in each direction enter the shape. A line enters at every pixel whose
    /// neighbour before it, in that direction, is not of the shape.
    pub fn perimeter(&self, pixels: f64, crofton: &Crofton) -> f64 {
        crofton.level * self.runs as f64
            + crofton.upright * (pixels - self.upright as f64)
            + crofton.slanting * (2.0 * pixels - self.slanting as f64)
    }
}

/// What an entry counts for in each direction: the distance between its lines, times the angle that it stands for.
pub(in crate::glyphs) struct Crofton {
    level: f64,
    upright: f64,
    slanting: f64,
}

impl Crofton {
    /// For pixels of this width and height. A direction stands for the angles up to half way to its two neighbours.
    pub fn new([width, height]: [f64; 2]) -> Self {
        let diagonal = height.atan2(width);
        Self {
            level: height * diagonal,
            upright: width * (FRAC_PI_2 - diagonal),
            slanting: width * height / width.hypot(height) * FRAC_PI_4,
        }
    }
}
