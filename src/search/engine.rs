//! Hides which layout of [`Table`] suits a game.

use super::cache::Cache;
use super::improve::Goal;
use super::losses::Width;
use super::row::{Class, GROUP};
use super::sharing::Sharing;
use super::solver::Solver;
use super::strategy::Proof;
use super::table::Table;
use super::{Error, Game, MAX_CANDIDATES, MAX_PROBES, Strategy};
use crate::Exhausted;
use crate::budget::Meter;

/// Each method runs a [`Solver`] on all the candidates.
pub(super) trait Engine: Send {
    /// Always makes the likeliest hit.
    fn greedy(&mut self, lives: u8) -> Strategy;
    /// The best strategy that starts with `probe`, as far as `meter` allows.
    fn opening_with(&mut self, probe: u8, lives: u8, meter: &mut Meter) -> Strategy;
    fn improve(&mut self, strategy: &mut Strategy, lives: u8, goal: Goal, meter: &mut Meter) -> Result<(), Exhausted>;
    fn losses_apart(&mut self, lives: u8, size: usize, meter: &mut Meter) -> Result<u64, Exhausted>;
    fn win_all(&mut self, lives: u8, meter: &mut Meter) -> Result<Option<Strategy>, Exhausted>;
}

pub(super) fn new(game: &impl Game, sharing: Sharing) -> Result<Box<dyn Engine>, Error> {
    fn boxed<C: Class + 'static, const G: usize>(game: &impl Game, sharing: Sharing) -> Result<Box<dyn Engine>, Error> {
        Ok(Box::new(Prepared { table: Table::<C, G>::new(game)?, cache: Cache::new(), sharing }))
    }
    /// A `u16` can count fewer candidates than this, and number their outcomes.
    const FEW: usize = u16::MAX as usize;
    const TWO_GROUPS: usize = 2 * GROUP;
    match (game.candidates(), game.probes()) {
        (..FEW, ..=GROUP) => boxed::<u16, 1>(game, sharing),
        (..=MAX_CANDIDATES, ..=TWO_GROUPS) => boxed::<u32, 2>(game, sharing),
        (..=MAX_CANDIDATES, ..=MAX_PROBES) => boxed::<u32, { MAX_PROBES / GROUP }>(game, sharing),
        _ => Err(Error::TooLarge),
    }
}

struct Prepared<C, const G: usize> {
    table: Table<C, G>,
    cache: Cache<G>,
    sharing: Sharing,
}

impl<C: Class, const G: usize> Prepared<C, G> {
    fn with<T>(&mut self, meter: &mut Meter, task: impl FnOnce(&mut Solver<C, G>, &[u32]) -> T) -> T {
        meter.lend(u64::MAX, |meter| {
            let mut solver = Solver::new(&self.table, &mut self.cache, meter, self.sharing);
            let result = task(&mut solver, &self.table.everything());
            self.sharing.work_alone = self.sharing.work_alone.saturating_sub(meter.spent());
            result
        })
    }
}

impl<C: Class, const G: usize> Engine for Prepared<C, G> {
    fn greedy(&mut self, lives: u8) -> Strategy {
        self.with(&mut Meter::unlimited(), |solver, all| solver.build(all, lives, Goal::Greedy))
    }

    fn opening_with(&mut self, probe: u8, lives: u8, meter: &mut Meter) -> Strategy {
        let mut strategy = self.with(&mut Meter::unlimited(), |solver, all| {
            solver.build_after(probe, all, lives, Goal::Greedy, Proof::Nothing)
        });
        for goal in Width::LADDER.into_iter().map(Goal::Losses).chain([Goal::Misses]) {
            if self.with(meter, |solver, all| solver.improve_branches(&mut strategy, all, lives, goal)).is_err() {
                break;
            }
        }
        strategy
    }

    fn improve(&mut self, strategy: &mut Strategy, lives: u8, goal: Goal, meter: &mut Meter) -> Result<(), Exhausted> {
        self.with(meter, |solver, all| solver.improve(strategy, all, lives, goal))
    }

    fn losses_apart(&mut self, lives: u8, size: usize, meter: &mut Meter) -> Result<u64, Exhausted> {
        self.with(meter, |solver, all| solver.losses_apart(all, lives, size))
    }

    fn win_all(&mut self, lives: u8, meter: &mut Meter) -> Result<Option<Strategy>, Exhausted> {
        self.with(meter, |solver, all| {
            let winnable = solver.losses(all, lives, 1, Width::ALL)?.cost == 0;
            Ok(winnable.then(|| solver.read_off(all, lives, Goal::Losses(Width::ALL))))
        })
    }
}
