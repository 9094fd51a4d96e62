//! A shape's surface by Crofton's formula: from how often the lines of voxels in 13 directions enter and leave it.

use std::f64::consts::PI;

/// As x, y and z. After the first come three for each of the earlier rows that a run meets.
pub(super) const DIRECTIONS: [[i8; 3]; 13] = {
    let rows = [[-1, 0], [0, -1], [-1, -1], [1, -1]];
    let mut directions = [[1, 0, 0]; 13];
    let mut index = 0;
    while index < 12 {
        directions[index + 1] = [(index % 3) as i8 - 1, rows[index / 3][0], rows[index / 3][1]];
        index += 1;
    }
    directions
};

/// The surface that one crossing in each direction stands for.
pub(super) struct Crofton([f64; DIRECTIONS.len()]);

impl Crofton {
    /// Each direction weighs as much as the part of the sphere that is nearest to it, which oblong voxels change.
    pub fn new(sides: [f64; 3]) -> Self {
        const POINTS: u32 = 4096;
        let dot = |a: [f64; 3], b: [f64; 3]| a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
        let steps = DIRECTIONS.map(|direction| std::array::from_fn(|axis| f64::from(direction[axis]) * sides[axis]));
        let lengths = steps.map(|step| dot(step, step).sqrt());
        let mut shares = [0.0; DIRECTIONS.len()];
        // A Fibonacci lattice spreads points evenly over half of the sphere.
        for point in (0..POINTS).map(f64::from) {
            let z = (point + 0.5) / f64::from(POINTS);
            let (sin, cos) = (point * PI * (3.0 - 5f64.sqrt())).sin_cos();
            let towards = [cos * (1.0 - z * z).sqrt(), sin * (1.0 - z * z).sqrt(), z];
            let nearness = |index: usize| dot(steps[index], towards).abs() / lengths[index];
            shares[(0..DIRECTIONS.len())
                .fold(0, |best, index| if nearness(index) > nearness(best) { index } else { best })] += 1.0;
        }
        // Mirror images weigh the same, so that turning a shape over does not change its surface.
        let weight = |index: usize| {
            let mirrors =
                (0..DIRECTIONS.len()).filter(|&other| DIRECTIONS[other].map(i8::abs) == DIRECTIONS[index].map(i8::abs));
            mirrors.clone().map(|other| shares[other]).sum::<f64>() / mirrors.count() as f64 / f64::from(POINTS)
        };
        Self(std::array::from_fn(|index| 2.0 * weight(index) * sides.iter().product::<f64>() / lengths[index]))
    }

    pub fn surface(&self, volume: u64, neighbours: &[u64; DIRECTIONS.len()]) -> f64 {
        self.0.iter().zip(neighbours).map(|(each, neighbours)| each * (2 * volume - neighbours) as f64).sum()
    }
}
