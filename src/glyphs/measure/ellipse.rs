//! The ellipse with the second moments of a shape's pixels' centres.

use crate::glyphs::runs::Run;

/// The moments are kept times the square of the number of pixels.
pub(in crate::glyphs) struct Ellipse {
    count: f64,
    /// Half of the variance along x, less that along y.
    pub half_difference: f64,
    /// The covariance, with the sign that is seen although y runs down.
    pub rising: f64,
    /// The variances along the axes lie `swing` above and below `mean`.
    mean: f64,
    swing: f64,
}

impl Ellipse {
    /// For pixels of this width and height. The moments are summed as whole numbers, so a symmetric shape's orientation
    /// is not left to rounding.
    pub fn of(runs: &[Run], [width, height]: [f64; 2]) -> Self {
        // With at most `MAX_PIXELS`, only the second moments outgrow 64 bits.
        let (mut count, mut twice_x, mut sum_y) = (0, 0, 0);
        let (mut twelve_xx, mut twice_xy, mut sum_yy) = (0, 0, 0);
        let times = |one: u64, other: u64| u128::from(one) * u128::from(other);
        for run in runs {
            let (length, y) = (u64::from(run.len()), u64::from(run.y));
            let twice_middle = u64::from(run.start) + u64::from(run.end) - 1;
            count += length;
            twice_x += length * twice_middle;
            sum_y += length * y;
            // About its own middle, a run of n pixels has a second moment of (n³ - n) / 12.
            twelve_xx += times(3 * length * twice_middle, twice_middle) + times(length * length - 1, length);
            twice_xy += times(length * twice_middle, y);
            sum_yy += times(length * y, y);
        }
        let [count, sum_x, sum_y] = [count, twice_x / 2, sum_y].map(i128::from);
        let [sum_xx, sum_xy, sum_yy] = [twelve_xx / 12, twice_xy / 2, sum_yy].map(|sum| sum as i128);
        let across = (count * sum_xx - sum_x * sum_x) as f64 * (width * width);
        let down = (count * sum_yy - sum_y * sum_y) as f64 * (height * height);
        let rising = (sum_x * sum_y - count * sum_xy) as f64 * (width * height);
        let half_difference = (across - down) / 2.0;
        let swing = half_difference.hypot(rising);
        Self { count: count as f64, half_difference, rising, mean: (across + down) / 2.0, swing }
    }

    pub fn major_axis(&self) -> f64 {
        4.0 * (self.mean + self.swing).sqrt() / self.count
    }

    pub fn minor_axis(&self) -> f64 {
        4.0 * (self.mean - self.swing).max(0.0).sqrt() / self.count
    }

    /// Of the major axis from the x axis, anticlockwise as seen.
    pub fn degrees(&self) -> f64 {
        self.rising.atan2(self.half_difference).to_degrees() / 2.0
    }

    pub fn eccentricity(&self) -> f64 {
        if self.swing == 0.0 { 0.0 } else { (2.0 * self.swing / (self.mean + self.swing)).min(1.0).sqrt() }
    }
}
