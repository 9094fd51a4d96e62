use super::Outcome;

/// A decision tree: the probe to make, and how to go on after each outcome.
#[derive(Clone, Debug)]
pub struct Strategy {
    pub(super) probe: Option<u8>,
    pub(super) proof: Proof,
    pub(super) lost: u64,
    pub(super) misses: u64,
    /// Only the outcomes that leave a choice to make, in order.
    pub(super) branches: Vec<(Outcome, Strategy)>,
}

/// How much of a strategy's score is known to be the best possible.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Proof {
    Nothing,
    Losses,
    LossesAndMisses,
}

impl Strategy {
    /// The strategy where there is nothing left to decide.
    pub(super) fn finished(lost: u64) -> Self {
        Self { probe: None, proof: Proof::LossesAndMisses, lost, misses: 0, branches: Vec::new() }
    }

    /// The probe to make now. `None` if the game is over from the start: one candidate, or no lives.
    pub fn probe(&self) -> Option<usize> {
        self.probe.map(usize::from)
    }

    /// How to go on after the probe shows `outcome`. `None` if that leaves at most one candidate, or no lives.
    pub fn after(&self, outcome: Outcome) -> Option<&Strategy> {
        let index = self.branches.binary_search_by_key(&outcome, |branch| branch.0).ok()?;
        Some(&self.branches[index].1)
    }

    /// The total weight of the candidates that this strategy loses.
    pub fn lost(&self) -> u64 {
        self.lost
    }

    /// Each candidate's misses times its weight, added up over won and lost candidates.
    pub fn misses(&self) -> u64 {
        self.misses
    }

    /// Whether no strategy from here loses less, nor as little with fewer misses.
    pub fn is_proven(&self) -> bool {
        self.proof == Proof::LossesAndMisses
    }
}
