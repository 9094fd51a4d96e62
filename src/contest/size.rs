//! How large a generated input is.

use std::ops::RangeInclusive;

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

/// How large a generated input is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "api", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Size {
    /// Small enough to read.
    #[default]
    Small,
    /// At the contest's limits.
    Max,
}

impl Size {
    /// A count from `small`, or else `max`.
    pub(crate) fn pick(self, small: RangeInclusive<usize>, max: usize, rng: &mut ChaCha8Rng) -> usize {
        match self {
            Self::Small => rng.random_range(small),
            Self::Max => max,
        }
    }
}
