//! When and how a search is shared out among [lanes](super::lanes).

/// Only tests use any but [`Sharing::USUAL`].
#[derive(Clone, Copy)]
pub(super) struct Sharing {
    /// The lanes repeat some of each other's work, so a game keeps to one lane for this much more work.
    pub work_alone: u64,
    /// A search that is over within this much work is left to one lane.
    pub quick_search: u64,
    /// Each lane's work in a round, for each candidate: far more than it takes to get back to where it stopped.
    pub round_per_candidate: u64,
    /// The backward lane keeps the usual order in smaller sets, where any other order costs more than it shares out.
    pub large_set: usize,
}

impl Sharing {
    pub const USUAL: Self =
        Self { work_alone: 1 << 25, quick_search: 1 << 18, round_per_candidate: 512, large_set: 300 };
}
