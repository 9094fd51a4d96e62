//! The intensities under a shape, counted by value. Counts add up in any order, so no cut into slabs changes a result.

use serde::{Deserialize, Serialize};

use crate::glyphs::Intensity;

/// Finite values, each with how many voxels have it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Histogram(Vec<(f64, u64)>);

impl Histogram {
    #[inline]
    pub fn add(&mut self, value: f64, count: u64) {
        match self.0.last_mut() {
            Some(last) if last.0 == value => last.1 += count,
            _ if value.is_finite() => {
                // Tidied before it grows, it stays in proportion to the number of different values.
                if self.0.len() == self.0.capacity() && self.0.len() >= 64 {
                    self.tidy();
                    self.0.reserve(self.0.len());
                }
                self.0.push((value, count));
            }
            _ => {}
        }
    }

    pub fn absorb(&mut self, mut other: Self) {
        if other.0.len() > self.0.len() {
            std::mem::swap(self, &mut other);
        }
        other.0.into_iter().for_each(|(value, count)| self.add(value, count));
    }

    pub fn bytes(&self) -> usize {
        self.0.capacity() * size_of::<(f64, u64)>()
    }

    fn tidy(&mut self) {
        self.0.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        self.0.dedup_by(|next, kept| {
            let is_same = next.0 == kept.0;
            kept.1 += if is_same { next.1 } else { 0 };
            is_same
        });
    }

    pub fn intensity(mut self) -> Intensity {
        self.tidy();
        let count: u64 = self.0.iter().map(|level| level.1).sum();
        let total =
            |of: &dyn Fn(f64) -> f64| self.0.iter().fold(0.0, |sum, &(value, count)| sum + of(value) * count as f64);
        let ranked = |rank: u64| {
            let mut passed = 0;
            let found = self.0.iter().find(|level| {
                passed += level.1;
                passed > rank
            });
            found.map_or(f64::NAN, |level| level.0)
        };
        let (sum, last) = (total(&|value| value), count.saturating_sub(1));
        let mean = sum / count as f64;
        let std = (total(&|value| (value - mean).powi(2)) / count as f64).sqrt();
        Intensity {
            mean,
            min: ranked(0),
            max: ranked(last),
            sum,
            std,
            median: ranked(last / 2).midpoint(ranked(count / 2)),
        }
    }
}
