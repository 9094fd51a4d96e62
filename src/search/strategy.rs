//! What a search finds.

use std::collections::BTreeMap;

use super::{Game, Outcome};

/// The best strategy that a search found, and what is known about it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Solution {
    /// Never worse than always making the likeliest hit.
    pub strategy: Strategy,
    /// No strategy loses less weight than this.
    pub least_lost: u64,
    /// No strategy loses less, nor as little with fewer misses.
    pub proven: bool,
}

/// A decision tree: the probe to make, and how to go on after each outcome.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Strategy {
    pub(super) probe: Option<u8>,
    pub(super) proof: Proof,
    pub(super) lost: u64,
    pub(super) misses: u64,
    /// Only the outcomes that leave a choice to make, in order.
    pub(super) branches: Vec<Branch>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Branch {
    pub outcome: Outcome,
    pub strategy: Strategy,
}

/// How much of a strategy's score is known to be the best possible.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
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

    /// Rebuilds a strategy from its [`probes`](Self::probes), for a game whose candidates all differ. `None` if they
    /// run out, or one splits nothing.
    pub(crate) fn from_probes(
        game: &impl Game,
        set: &[u32],
        lives: u8,
        probes: &mut impl Iterator<Item = u8>,
    ) -> Option<Self> {
        let weight = |set: &[u32]| set.iter().map(|&candidate| game.weight(candidate as usize)).sum();
        if lives == 0 || set.len() <= 1 {
            return Some(Self::finished(if lives == 0 { weight(set) } else { 0 }));
        }
        let probe = probes.next().filter(|&probe| usize::from(probe) < game.probes())?;
        let mut parts = BTreeMap::<Outcome, Vec<u32>>::new();
        for &candidate in set {
            parts.entry(game.outcome(candidate as usize, probe.into())).or_default().push(candidate);
        }
        if parts.len() == 1 {
            return None;
        }
        let misses = parts.get(&Outcome::Miss).map_or(0, |missed| weight(missed));
        let mut strategy = Self { probe: Some(probe), proof: Proof::Nothing, lost: 0, misses, branches: Vec::new() };
        for (outcome, part) in parts {
            let lives = lives - u8::from(outcome == Outcome::Miss);
            strategy.attach(outcome, Self::from_probes(game, &part, lives, probes)?);
        }
        Some(strategy)
    }

    pub(super) fn attach(&mut self, outcome: Outcome, branch: Self) {
        self.lost += branch.lost;
        self.misses += branch.misses;
        if branch.probe.is_some() {
            self.branches.push(Branch { outcome, strategy: branch });
        }
    }

    /// Every probe in the tree: each before its branches, and branches in order of outcome.
    pub(crate) fn probes(&self, visit: &mut impl FnMut(u8)) {
        if let Some(probe) = self.probe {
            visit(probe);
        }
        for branch in &self.branches {
            branch.strategy.probes(visit);
        }
    }

    /// The misses that one candidate suffers.
    pub(crate) fn misses_of(&self, game: &impl Game, candidate: usize) -> u8 {
        let Some(probe) = self.probe() else { return 0 };
        let outcome = game.outcome(candidate, probe);
        u8::from(outcome == Outcome::Miss) + self.after(outcome).map_or(0, |branch| branch.misses_of(game, candidate))
    }

    /// Orders strategies from best to worst.
    pub(crate) fn cost(&self) -> (u64, u64) {
        (self.lost, self.misses)
    }

    /// The probe to make now. `None` if the game is over from the start: one candidate, or no lives.
    pub fn probe(&self) -> Option<usize> {
        self.probe.map(usize::from)
    }

    /// How to go on after the probe shows `outcome`. `None` if that leaves at most one candidate, or no lives.
    pub fn after(&self, outcome: Outcome) -> Option<&Strategy> {
        let index = self.branches.binary_search_by_key(&outcome, |branch| branch.outcome).ok()?;
        Some(&self.branches[index].strategy)
    }

    /// The total weight of the candidates that this strategy loses.
    pub fn lost(&self) -> u64 {
        self.lost
    }

    /// Each candidate's misses times its weight, added up over won and lost candidates.
    #[cfg(test)]
    pub(crate) fn misses(&self) -> u64 {
        self.misses
    }

    /// Whether no strategy from here loses less, nor as little with fewer misses.
    pub(crate) fn is_proven(&self) -> bool {
        self.proof == Proof::LossesAndMisses
    }
}
