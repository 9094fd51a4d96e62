//! Turns searches into a strategy that only gets better, so that work can stop at any time.

use super::cache::Cache;
use super::losses::Width;
use super::solver::Solver;
use super::strategy::Proof;
use super::table::{Class, GROUP, Split, Table};
use super::{Error, Game, MAX_CANDIDATES, MAX_PROBES, Solution, Strategy};
use crate::Exhausted;
use crate::budget::Meter;

/// A search that can be resumed.
pub(crate) struct Search {
    engine: Box<dyn Engine>,
    lives: u8,
    strategy: Strategy,
    /// How many of [`Width::LADDER`] are done.
    rung: usize,
}

impl Search {
    /// Starts from the greedy strategy.
    pub fn new(game: &impl Game, lives: u8) -> Result<Self, Error> {
        let mut engine = engine(game)?;
        let strategy = engine.greedy(lives);
        Ok(Self { engine, lives, strategy, rung: 0 })
    }

    pub fn run(&mut self, meter: &mut Meter) {
        while !self.strategy.is_proven() {
            let goal = Width::LADDER.get(self.rung).map_or(Goal::Misses, |&width| Goal::Losses(width));
            match self.engine.improve(&mut self.strategy, self.lives, goal, meter.share(u64::MAX)) {
                Ok(spent) => meter.charge(spent),
                Err(Exhausted) => return,
            }
            self.rung += 1;
        }
    }

    pub fn into_solution(self) -> Solution {
        let least_lost = if self.strategy.proof >= Proof::Losses { self.strategy.lost } else { 0 };
        Solution { proven: self.strategy.is_proven(), least_lost, strategy: self.strategy }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Goal {
    Greedy,
    Losses(Width),
    Misses,
}

/// Hides which layout of [`Table`] suits a game.
pub(super) trait Engine: Send {
    fn greedy(&mut self, lives: u8) -> Strategy;
    /// Returns the work done.
    fn improve(&mut self, strategy: &mut Strategy, lives: u8, goal: Goal, meter: Meter) -> Result<u64, Exhausted>;
    fn win_all(&mut self, lives: u8, meter: Meter) -> Result<Option<Strategy>, Exhausted>;
}

pub(super) fn engine(game: &impl Game) -> Result<Box<dyn Engine>, Error> {
    fn boxed<C: Class + 'static, const G: usize>(game: &impl Game) -> Result<Box<dyn Engine>, Error> {
        Ok(Box::new((Table::<C, G>::new(game)?, Cache::new())))
    }
    match (game.candidates(), game.probes()) {
        (..0xffff, ..=GROUP) => boxed::<u16, 1>(game),
        (..=MAX_CANDIDATES, ..=64) => boxed::<u32, 2>(game),
        (..=MAX_CANDIDATES, ..=MAX_PROBES) => boxed::<u32, 8>(game),
        _ => Err(Error::TooLarge),
    }
}

impl<C: Class, const G: usize> Engine for (Table<C, G>, Cache<G>) {
    fn greedy(&mut self, lives: u8) -> Strategy {
        Solver::new(&self.0, &mut self.1, Meter::unlimited()).build(&self.0.everything(), lives, Goal::Greedy)
    }

    fn improve(&mut self, strategy: &mut Strategy, lives: u8, goal: Goal, meter: Meter) -> Result<u64, Exhausted> {
        let mut solver = Solver::new(&self.0, &mut self.1, meter);
        solver.improve(strategy, &self.0.everything(), lives, goal)?;
        Ok(solver.meter.spent())
    }

    fn win_all(&mut self, lives: u8, meter: Meter) -> Result<Option<Strategy>, Exhausted> {
        let (mut solver, everything) = (Solver::new(&self.0, &mut self.1, meter), self.0.everything());
        let winnable = solver.losses(&everything, lives, 1, Width::ALL)?.cost == 0;
        Ok(winnable.then(|| solver.read_off(&everything, lives, Goal::Losses(Width::ALL))))
    }
}

impl<C: Class, const G: usize> Solver<'_, C, G> {
    /// Improves the branches before the whole, so that a search cut short keeps what it gained.
    fn improve(&mut self, strategy: &mut Strategy, set: &[u32], lives: u8, goal: Goal) -> Result<(), Exhausted> {
        let aim = if goal == Goal::Misses { Proof::LossesAndMisses } else { Proof::Losses };
        let Some(probe) = strategy.probe.filter(|_| strategy.proof < aim) else { return Ok(()) };
        let mut split = Split::default();
        self.split(set, probe, &mut split);
        let mut parts: Vec<_> = split.parts(lives).collect();
        parts.sort_by_key(|(part, _)| part.len());
        for (part, lives) in parts {
            let outcome = self.table.outcome(part[0], probe);
            if let Ok(index) = strategy.branches.binary_search_by_key(&outcome, |branch| branch.0) {
                let branch = &mut strategy.branches[index].1;
                let (lost, misses) = (strategy.lost - branch.lost, strategy.misses - branch.misses);
                let finished = self.improve(branch, part, lives, goal);
                (strategy.lost, strategy.misses) = (lost + branch.lost, misses + branch.misses);
                finished?;
            }
        }

        let (found, proof) = match goal {
            Goal::Losses(width) => {
                let proof = if width == Width::ALL || strategy.lost == 0 { Proof::Losses } else { Proof::Nothing };
                (self.losses(set, lives, strategy.lost, width)?.cost < strategy.lost, proof)
            }
            Goal::Misses if strategy.proof == Proof::Losses => {
                (self.misses(set, lives, strategy.misses)?.cost < strategy.misses, Proof::LossesAndMisses)
            }
            _ => return Ok(()),
        };
        strategy.proof = proof;
        if found {
            let better = self.read_off(set, lives, goal);
            if (better.lost, better.misses) < (strategy.lost, strategy.misses) {
                *strategy = better;
            }
        }
        Ok(())
    }

    /// Builds the strategy that a search has just found. Nearly all of it is cached, so the budget does not apply.
    fn read_off(&mut self, set: &[u32], lives: u8, goal: Goal) -> Strategy {
        let meter = std::mem::replace(&mut self.meter, Meter::unlimited());
        let strategy = self.build(set, lives, goal);
        self.meter = meter;
        strategy
    }

    fn build(&mut self, set: &[u32], lives: u8, goal: Goal) -> Strategy {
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
        let mut strategy = Strategy { probe: Some(probe), proof, lost: 0, misses: 0, branches: Vec::new() };
        self.with_frame(|solver, frame| {
            solver.split(set, probe, &mut frame.split);
            strategy.misses = solver.table.weight(frame.split.missed());
            for (part, lives) in frame.split.parts(lives) {
                let branch = solver.build(part, lives, goal);
                strategy.lost += branch.lost;
                strategy.misses += branch.misses;
                if branch.probe.is_some() {
                    strategy.branches.push((solver.table.outcome(part[0], probe), branch));
                }
            }
        });
        strategy.branches.sort_unstable_by_key(|branch| branch.0);
        if strategy.lost == 0 {
            let proof = if strategy.misses == 0 { Proof::LossesAndMisses } else { Proof::Losses };
            strategy.proof = strategy.proof.max(proof);
        }
        strategy
    }
}
