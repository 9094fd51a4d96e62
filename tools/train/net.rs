//! A network of one hidden layer, and Adam to train it.

use rand::prelude::*;

/// A row of weights into the hidden layer for each input, then a row out of it for each output.
pub struct Net<const I: usize, const H: usize, const O: usize> {
    pub rows: Vec<[f32; H]>,
    gradient: Vec<[f32; H]>,
    moments: Vec<(f32, f32)>,
}

impl<const I: usize, const H: usize, const O: usize> Net<I, H, O> {
    pub fn new(rng: &mut impl Rng) -> Self {
        let rows =
            (0..I + O).map(|row| [0; H].map(|_| if row < I { rng.random_range(-0.3..0.3) } else { 0.0 })).collect();
        Self { rows, gradient: vec![[0.0; H]; I + O], moments: vec![(0.0, 0.0); (I + O) * H] }
    }

    pub fn hidden(&self, inputs: &[f32; I]) -> [f32; H] {
        let mut sums = [0.0f32; H];
        for (input, row) in inputs.iter().zip(&self.rows) {
            (0..H).for_each(|unit| sums[unit] += input * row[unit]);
        }
        sums.map(|sum| sum.max(0.0))
    }

    pub fn outputs(&self, hidden: &[f32; H]) -> [f32; O] {
        std::array::from_fn(|output| {
            hidden.iter().zip(&self.rows[I + output]).map(|(unit, weight)| unit * weight).sum()
        })
    }

    /// Notes that the outputs should rise by `wishes`.
    pub fn wish(&mut self, inputs: &[f32; I], hidden: &[f32; H], wishes: [f32; O]) {
        let mut back = [0.0; H];
        for (output, wish) in wishes.into_iter().enumerate() {
            for unit in 0..H {
                back[unit] += if hidden[unit] > 0.0 { wish * self.rows[I + output][unit] } else { 0.0 };
                self.gradient[I + output][unit] += wish * hidden[unit];
            }
        }
        for (input, row) in inputs.iter().zip(&mut self.gradient) {
            (0..H).for_each(|unit| row[unit] += input * back[unit]);
        }
    }

    pub fn step(&mut self, rate: f32) {
        let weights = self.rows.as_flattened_mut().iter_mut().zip(self.gradient.as_flattened_mut());
        for ((weight, gradient), (mean, square)) in weights.zip(&mut self.moments) {
            let gradient = std::mem::take(gradient);
            (*mean, *square) = (0.9 * *mean + 0.1 * gradient, 0.99 * *square + 0.01 * gradient * gradient);
            *weight += rate * *mean / (square.sqrt() + 1e-6);
        }
    }
}
