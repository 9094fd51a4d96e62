use std::fmt;

use serde::Serialize;

use super::Round;

/// A player's score under the [`referee`](super::referee()). Displays as the challenge words it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Tally {
    /// The words that were completed.
    pub wins: usize,
    /// The misses, over won and lost words.
    pub errors: u64,
    /// The words that were not completed, sorted.
    pub lost: Vec<String>,
}

impl Tally {
    /// The score of these rounds.
    pub fn of(rounds: &[Round]) -> Self {
        let mut lost: Vec<String> = rounds.iter().filter(|round| !round.won).map(|round| round.word.clone()).collect();
        lost.sort_unstable();
        Self { wins: rounds.len() - lost.len(), errors: rounds.iter().map(|round| u64::from(round.misses)).sum(), lost }
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "score is {}, totalerr is {}", self.wins, self.errors)
    }
}
