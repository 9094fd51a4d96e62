//! What a game tells the search about itself.

/// The most probes that a game may have.
pub const MAX_PROBES: usize = 256;
/// The most candidates that a game may have.
pub const MAX_CANDIDATES: usize = 1 << 24;
/// The most that a game's weights may add up to.
pub const MAX_WEIGHT: u64 = 1 << 40;

/// What a probe shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Outcome {
    /// Costs a life.
    Miss,
    /// Free. The number is whatever else the probe reveals, such as a letter's positions.
    Hit(u64),
}

/// A game for [`solve`](super::solve). Candidates and probes are numbered from 0.
///
/// Candidates that no probe tells apart are won or lost together.
pub trait Game {
    /// How many secrets there could be.
    fn candidates(&self) -> usize;

    /// How many probes there are.
    fn probes(&self) -> usize;

    /// What `probe` shows if the secret is `candidate`.
    fn outcome(&self, candidate: usize, probe: usize) -> Outcome;

    /// How likely a candidate is, relative to the others: at least 1.
    fn weight(&self, _candidate: usize) -> u64 {
        1
    }

    /// Whether each candidate's hits alone tell it from every other, as a word's letters do. Saying so makes the
    /// search many times faster; saying so falsely makes its proofs wrong.
    fn hits_identify(&self) -> bool {
        false
    }
}
