//! Why a search gave no answer.

use crate::Exhausted;

/// Why a search gave no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The game is past [`MAX_PROBES`](super::MAX_PROBES), [`MAX_CANDIDATES`](super::MAX_CANDIDATES) or
    /// [`MAX_WEIGHT`](super::MAX_WEIGHT).
    #[error("the game has more than 256 probes, 2^24 candidates or 2^40 in total weight")]
    TooLarge,
    /// The candidate with this number weighs nothing.
    #[error("candidate {0} has weight 0, and the least is 1")]
    Weightless(usize),
    /// The budget ended first.
    #[error(transparent)]
    Exhausted(#[from] Exhausted),
}
