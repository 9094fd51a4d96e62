//! Searches that advance in slices of work, so that several can share one budget and any number of threads.

use rayon::prelude::*;

use super::engine::{self, Engine};
use super::improve::Goal;
use super::losses::Width;
use super::sharing::Sharing;
use super::strategy::Proof;
use super::{Error, Game, MAX_CANDIDATES, Solution, Strategy};
use crate::budget::Meter;

/// In work. A short first slice finishes the easy searches, and each round after it is [`GROWTH`] times as long.
const FIRST_SLICE: u64 = 2_000_000;
const GROWTH: u64 = 4;
const LONGEST_SLICE: u64 = 500_000_000;
/// Too little to get back to where a search stopped.
const SHORTEST_SLICE: u64 = 1000;
/// Parts this small are solved almost at once, and give the first bound.
const FIRST_PART_SIZE: usize = 16;

pub(crate) struct Search {
    /// Dropped by [`run_all`] with the proof, since its cache is large.
    engine: Option<Box<dyn Engine>>,
    lives: u8,
    strategy: Strategy,
    /// How many of [`Width::LADDER`] are done.
    rung: usize,
    least_lost: u64,
    /// The size of the parts to be solved for the next `least_lost`.
    part_size: usize,
}

/// Runs the searches in rounds until all are proven or the meter runs out, and calls `report` after each round. What
/// each gets depends on the work done alone, not on threads or timing.
pub(crate) fn run_all(searches: &mut [Search], meter: &mut Meter, mut report: impl FnMut(&[Search])) {
    let mut longest = FIRST_SLICE;
    loop {
        let open: Vec<&mut Search> = searches.iter_mut().filter(|search| !search.strategy.is_proven()).collect();
        let slice = longest.min(meter.left() / open.len().max(1) as u64);
        if open.is_empty() || slice < SHORTEST_SLICE || meter.is_over() {
            return;
        }
        let spent = open.into_par_iter().with_max_len(1).map(|search| {
            let mut share = meter.share(slice);
            search.advance(&mut share);
            search.engine.take_if(|_| search.strategy.is_proven());
            share.spent()
        });
        meter.charge(spent.sum());
        report(searches);
        longest = LONGEST_SLICE.min(GROWTH * longest);
    }
}

impl Search {
    /// Starts from the greedy strategy.
    pub fn new(game: &impl Game, lives: u8) -> Result<Self, Error> {
        Self::shared(game, lives, Sharing::USUAL)
    }

    pub(super) fn shared(game: &impl Game, lives: u8, sharing: Sharing) -> Result<Self, Error> {
        let mut engine = engine::new(game, sharing)?;
        let strategy = engine.greedy(lives);
        Ok(Self { engine: Some(engine), lives, strategy, rung: 0, least_lost: 0, part_size: FIRST_PART_SIZE })
    }

    /// Searches until the result is proven or the meter runs out.
    pub fn run(mut self, meter: &mut Meter) -> Solution {
        run_all(std::slice::from_mut(&mut self), meter, |_| {});
        self.into_solution()
    }

    /// Goes on from `strategy`, which must be for this game, if that is better.
    pub fn offer(&mut self, strategy: Strategy) {
        if strategy.cost() < self.strategy.cost() {
            self.strategy = strategy;
        }
    }

    /// Spends most of `meter` on the proof. The rest goes to what matters if that never ends: fewer misses in the
    /// branches whose losses are settled, and a bound.
    pub fn advance(&mut self, meter: &mut Meter) {
        let Some(engine) = &mut self.engine else { return };
        let strategy = &mut self.strategy;
        let lives = self.lives;
        let tenth = meter.left() / 10;
        let _ = meter.lend(9 * tenth, |meter| {
            while let Some(&width) = Width::LADDER.get(self.rung) {
                engine.improve(strategy, lives, Goal::Losses(width), meter)?;
                self.rung += 1;
            }
            Ok::<_, crate::Exhausted>(())
        });
        let for_misses = if strategy.proof >= Proof::Losses { u64::MAX } else { tenth / 2 };
        let _ = meter.lend(for_misses, |meter| engine.improve(strategy, lives, Goal::Misses, meter));
        while strategy.proof < Proof::Losses && self.least_lost < strategy.lost && self.part_size < MAX_CANDIDATES {
            let Ok(lost) = engine.losses_apart(lives, self.part_size, meter) else { return };
            self.least_lost = self.least_lost.max(lost);
            self.part_size *= 2;
        }
    }

    /// The best strategy that `meter` can find among those that open with `probe`.
    pub fn opening_with(&mut self, probe: u8, meter: &mut Meter) -> Strategy {
        let engine = self.engine.as_mut().expect("only `run_all` drops the engine");
        engine.opening_with(probe, self.lives, meter)
    }

    pub fn strategy(&self) -> &Strategy {
        &self.strategy
    }

    pub fn least_lost(&self) -> u64 {
        if self.strategy.proof >= Proof::Losses { self.strategy.lost } else { self.least_lost }
    }

    pub fn into_solution(self) -> Solution {
        Solution { proven: self.strategy.is_proven(), least_lost: self.least_lost(), strategy: self.strategy }
    }
}

/// The fewest lives that win every candidate, as far as a budget could tell.
pub(crate) struct FewestLives {
    /// Fewer are proven not to be enough.
    pub at_least: u8,
    pub enough: u8,
    /// Wins everything with `enough` lives or more.
    pub strategy: Strategy,
}

impl FewestLives {
    pub fn find(game: &impl Game, meter: &mut Meter) -> Result<Self, Error> {
        let lives_for = |strategy: &Strategy| {
            (0..game.candidates()).map(|candidate| strategy.misses_of(game, candidate) + 1).max().unwrap_or(1)
        };
        let mut engine = engine::new(game, Sharing::USUAL)?;
        let strategy = engine.greedy(u8::MAX);
        let mut known = Self { at_least: 1, enough: lives_for(&strategy), strategy };
        // Both ends are quick and only the middle is hard, so close in from each side with ever more patience.
        let mut slice = FIRST_SLICE;
        while known.at_least < known.enough && !meter.is_over() {
            let before = (known.at_least, known.enough);
            for lives in [known.at_least, known.enough - 1] {
                match meter.lend(slice, |meter| engine.win_all(lives, meter)) {
                    Ok(Some(strategy)) if lives < known.enough => {
                        known.enough = lives_for(&strategy);
                        known.strategy = strategy;
                    }
                    Ok(None) => known.at_least = known.at_least.max(lives + 1),
                    _ => {}
                }
            }
            if before == (known.at_least, known.enough) {
                slice = slice.saturating_mul(2);
            }
        }
        Ok(known)
    }
}
