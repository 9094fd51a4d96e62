//! An estimate of the counts, from unbiased samples. The spread between independent batches gives its standard error.

use num_bigint::BigUint;
use num_traits::FromPrimitive;
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use super::importance::{ImportanceSampler, Sums};
use super::profile::thinned;
use super::tasks::{Task, run_all};
use super::{Count, Heat, Problem};
use crate::{Budget, Exhausted};

const USUAL_WORK: u64 = 36_000_000;
/// A fleet that needs the thinned graph gets more, since most of that graph leads nowhere.
const CROWDED_WORK: u64 = 240_000_000;
/// Chances are shown in whole percents, so at the default effort sampling stops at this standard error.
const ENOUGH_ERROR: f64 = 0.005;
const BATCHES: u64 = 32;
/// In each batch, so that even a spent budget gives an estimate.
const FEWEST_SAMPLES: u64 = 30;
/// A trial run of this share of the samples tells whether they will do.
const TRIAL_SHARE: u64 = 16;
/// They will not if the trial is worth fewer equal samples than this.
const FEWEST_USEFUL: f64 = 3.0;

/// One estimate of the arrangements, and of those through each cell.
#[derive(Clone)]
struct Batch {
    total: f64,
    cells: Vec<f64>,
}

impl Batch {
    fn add(&mut self, sums: Sums) {
        self.total += sums.weight;
        self.cells.iter_mut().zip(sums.cells).for_each(|(sum, weight)| *sum += weight);
    }
}

pub(in crate::ships) fn heat(problem: &Problem, budget: &Budget) -> Result<Heat, Exhausted> {
    // By the clock the exact methods have used the time, so this takes its usual work.
    let budget = budget.untimed();
    let sampler = ImportanceSampler::new(problem);
    let samples = budget.meter(USUAL_WORK).left() / sampler.work();
    let trial_samples = (samples.min(USUAL_WORK / sampler.work()) / TRIAL_SHARE).max(FEWEST_SAMPLES);
    let trial = sampler.sample(trial_samples, &mut ChaCha8Rng::seed_from_u64(BATCHES));
    if trial.weight * trial.weight <= FEWEST_USEFUL * trial.squared_weight
        && let Ok(heat) = crowded_heat(problem, &budget)
    {
        return Ok(heat);
    }

    let meter = budget.meter(u64::MAX);
    let enough = ENOUGH_ERROR * (USUAL_WORK as f64 / budget.meter(USUAL_WORK).left() as f64).sqrt().min(1.0);
    let most = (samples / BATCHES).max(FEWEST_SAMPLES);
    let blank = Batch { total: 0.0, cells: vec![0.0; problem.sea.area()] };
    let mut batches = vec![blank; BATCHES as usize];
    let mut rngs: Vec<_> = (0..BATCHES).map(ChaCha8Rng::seed_from_u64).collect();
    let mut taken = 0;
    loop {
        // Rounds are short, so that little is drawn past enough and an interrupt is noticed.
        let round = (trial_samples / BATCHES).max(FEWEST_SAMPLES).min(most - taken);
        let rounds = batches.iter_mut().zip(&mut rngs);
        run_all(rounds.map(|(batch, rng)| Box::new(|| batch.add(sampler.sample(round, rng))) as Task).collect(), true);
        taken += round;
        let mean = Mean::of(&batches);
        if mean.as_ref().is_ok_and(|mean| mean.chance_error <= enough) || taken == most || meter.is_over() {
            return Ok(mean?.heat(taken));
        }
    }
}

pub(in crate::ships) fn crowded_heat(problem: &Problem, budget: &Budget) -> Result<Heat, Exhausted> {
    let work = budget.meter(CROWDED_WORK).left() / BATCHES;
    let batch = |seed| {
        let (total, cells) = thinned::estimate(problem, work, &mut ChaCha8Rng::seed_from_u64(seed))?;
        Ok(Batch { total, cells })
    };
    let batches: Vec<Batch> = (0..BATCHES).into_par_iter().map(batch).collect::<Result<_, _>>()?;
    Ok(Mean::of(&batches)?.heat(1))
}

/// The mean of the batches, with its standard errors: relative in `total`, and the largest in any cell's chance.
struct Mean {
    total: f64,
    cells: Vec<f64>,
    total_error: f64,
    chance_error: f64,
}

impl Mean {
    /// Fails if no batch has found an arrangement.
    fn of(batches: &[Batch]) -> Result<Self, Exhausted> {
        let mean = |value: &dyn Fn(&Batch) -> f64| batches.iter().map(value).sum::<f64>() / BATCHES as f64;
        let total = mean(&|batch| batch.total);
        if total == 0.0 {
            return Err(Exhausted);
        }
        let cells: Vec<f64> =
            (0..batches[0].cells.len()).map(|spot| mean(&|batch| batch.cells[spot]).min(total)).collect();
        let error = |deviation: &dyn Fn(&Batch) -> f64| {
            (mean(&|batch| (deviation(batch) / total).powi(2)) / (BATCHES - 1) as f64).sqrt()
        };
        let in_cell = |(spot, cell): (usize, &f64)| error(&|batch| batch.cells[spot] - cell / total * batch.total);
        let chance_error = cells.iter().enumerate().map(in_cell).fold(0.0, f64::max);
        Ok(Self { total, cells, total_error: error(&|batch| batch.total - total), chance_error })
    }

    /// Each batch was a sum over so many `samples`.
    fn heat(self, samples: u64) -> Heat {
        // Rounding must not turn a cell that was seen covered into one that never is.
        let rounded = |sum: f64| (sum / samples as f64).round().max(f64::from(sum > 0.0));
        let count = |sum: f64| Count(BigUint::from_f64(rounded(sum)).unwrap_or_default());
        let error = Some((self.total_error, self.chance_error));
        Heat { total: count(self.total), cells: self.cells.into_iter().map(count).collect(), error }
    }
}
