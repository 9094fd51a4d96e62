//! Turns searches into a strategy that only gets better, so that work can stop at any time.

use super::Strategy;
use super::losses::Width;
use super::row::Class;
use super::solver::Solver;
use super::split::Split;
use super::strategy::Proof;
use crate::Exhausted;
use crate::budget::Meter;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Goal {
    Greedy,
    Losses(Width),
    Misses,
}

impl<C: Class, const G: usize> Solver<'_, C, G> {
    /// Improves the branches before the whole, so that a search cut short keeps what it gained.
    pub fn improve(&mut self, strategy: &mut Strategy, set: &[u32], lives: u8, goal: Goal) -> Result<(), Exhausted> {
        let aim = if goal == Goal::Misses { Proof::LossesAndMisses } else { Proof::Losses };
        if strategy.proof >= aim {
            return Ok(());
        }
        self.improve_branches(strategy, set, lives, goal)?;
        self.improve_whole(strategy, set, lives, goal)
    }

    pub fn improve_branches(
        &mut self,
        strategy: &mut Strategy,
        set: &[u32],
        lives: u8,
        goal: Goal,
    ) -> Result<(), Exhausted> {
        let Some(probe) = strategy.probe else { return Ok(()) };
        self.meter.spend(set.len())?;
        let mut split = Split::default();
        self.split(set, probe, &mut split);
        let mut parts: Vec<_> = split.parts(lives).collect();
        parts.sort_by_key(|(part, _)| part.len());
        for (part, lives) in parts {
            let outcome = self.table.outcome(part[0], probe);
            if let Ok(index) = strategy.branches.binary_search_by_key(&outcome, |branch| branch.outcome) {
                let branch = &mut strategy.branches[index].strategy;
                let lost_elsewhere = strategy.lost - branch.lost;
                let misses_elsewhere = strategy.misses - branch.misses;
                let finished = self.improve(branch, part, lives, goal);
                strategy.lost = lost_elsewhere + branch.lost;
                strategy.misses = misses_elsewhere + branch.misses;
                finished?;
            }
        }
        Ok(())
    }

    fn improve_whole(&mut self, strategy: &mut Strategy, set: &[u32], lives: u8, goal: Goal) -> Result<(), Exhausted> {
        let (found, proof) = match goal {
            Goal::Losses(width) => {
                let proof = if width == Width::ALL || strategy.lost == 0 { Proof::Losses } else { Proof::Nothing };
                let search = |solver: &mut Solver<C, G>| solver.losses(set, lives, strategy.lost, width);
                let bound = if width == Width::ALL { self.in_lanes(set.len(), &search) } else { search(self) }?;
                (bound.cost < strategy.lost, proof)
            }
            Goal::Misses if strategy.proof == Proof::Losses => {
                let bound = self.in_lanes(set.len(), &|solver| solver.misses(set, lives, strategy.misses))?;
                (bound.cost < strategy.misses, Proof::LossesAndMisses)
            }
            _ => return Ok(()),
        };
        strategy.proof = proof;
        if found {
            let better = self.read_off(set, lives, goal);
            if better.cost() < strategy.cost() {
                *strategy = better;
            }
        }
        Ok(())
    }

    /// A true lower bound on the weight lost: the loss if probes were free until at most `size` candidates are left.
    pub fn losses_apart(&mut self, set: &[u32], lives: u8, size: usize) -> Result<u64, Exhausted> {
        if set.len() <= size {
            return Ok(self.losses(set, lives, u64::MAX, Width::ALL)?.cost);
        }
        self.meter.spend(2 * set.len())?;
        let probe = self.likeliest(set);
        let mut split = Split::default();
        self.split(set, probe, &mut split);
        split.parts(lives).map(|(part, _)| self.losses_apart(part, lives, size)).sum()
    }

    /// Builds the strategy that a search has just found. Nearly all of it is cached, so the budget does not apply.
    pub fn read_off(&mut self, set: &[u32], lives: u8, goal: Goal) -> Strategy {
        let meter = std::mem::replace(self.meter, Meter::unlimited());
        let strategy = self.build(set, lives, goal);
        *self.meter = meter;
        strategy
    }

    pub fn build(&mut self, set: &[u32], lives: u8, goal: Goal) -> Strategy {
        if lives == 0 || set.len() <= 1 {
            return Strategy::finished(if lives == 0 { self.table.weight(set) } else { 0 });
        }
        let (searched, proof) = match goal {
            Goal::Greedy => (None, Proof::Nothing),
            Goal::Losses(Width::ALL) => (self.losses(set, lives, u64::MAX, Width::ALL).ok(), Proof::Losses),
            Goal::Losses(width) => (self.losses(set, lives, u64::MAX, width).ok(), Proof::Nothing),
            Goal::Misses => (self.misses(set, lives, u64::MAX).ok(), Proof::LossesAndMisses),
        };
        let probe = searched.and_then(|bound| bound.best).unwrap_or_else(|| self.likeliest(set));
        self.build_after(probe, set, lives, goal, proof)
    }

    pub fn build_after(&mut self, probe: u8, set: &[u32], lives: u8, goal: Goal, proof: Proof) -> Strategy {
        let mut strategy = Strategy { probe: Some(probe), proof, lost: 0, misses: 0, branches: Vec::new() };
        self.with_frame(|solver, frame| {
            solver.split(set, probe, &mut frame.split);
            strategy.misses = solver.table.weight(frame.split.missed());
            for (part, lives) in frame.split.parts(lives) {
                let branch = solver.build(part, lives, goal);
                strategy.attach(solver.table.outcome(part[0], probe), branch);
            }
        });
        strategy.branches.sort_unstable_by_key(|branch| branch.outcome);
        if strategy.lost == 0 {
            let proof = if strategy.misses == 0 { Proof::LossesAndMisses } else { Proof::Losses };
            strategy.proof = strategy.proof.max(proof);
        }
        strategy
    }
}
