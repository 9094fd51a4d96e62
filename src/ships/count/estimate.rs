//! An unbiased estimate of the counts. The spread between independent batches gives its standard error.

use num_bigint::BigUint;
use num_traits::FromPrimitive;
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use super::importance::ImportanceSampler;
use super::profile::thinned;
use super::{Count, Heat, Problem};
use crate::{Budget, Exhausted};

const USUAL_WORK: u64 = 36_000_000;
/// A fleet that needs the thinned graph gets more, since most of that graph leads nowhere.
const CROWDED_WORK: u64 = 240_000_000;
const BATCHES: u64 = 32;
/// In each batch, so that even a spent budget gives an estimate.
const FEWEST_SAMPLES: u64 = 30;
/// A trial run of this share of the samples tells whether they will do.
const TRIAL_SHARE: u64 = 16;
/// They will not if the trial is worth fewer equal samples than this.
const FEWEST_USEFUL: f64 = 3.0;

/// One estimate of the arrangements, and of those through each cell.
struct Batch {
    total: f64,
    cells: Vec<f64>,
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
    of_batches(&|rng| {
        let mut batch = Batch { total: 0.0, cells: vec![0.0; problem.sea.area()] };
        let wanted = (samples / BATCHES).max(FEWEST_SAMPLES);
        let mut taken = 0;
        // In parts, so that an interrupt is noticed.
        while taken == 0 || taken < wanted && !meter.is_over() {
            let part = (wanted - taken).min(trial_samples);
            let sums = sampler.sample(part, rng);
            batch.total += sums.weight;
            batch.cells.iter_mut().zip(sums.cells).for_each(|(sum, weight)| *sum += weight);
            taken += part;
        }
        for sum in batch.cells.iter_mut().chain([&mut batch.total]) {
            *sum /= taken as f64;
        }
        Ok(batch)
    })
}

pub(in crate::ships) fn crowded_heat(problem: &Problem, budget: &Budget) -> Result<Heat, Exhausted> {
    let work = budget.meter(CROWDED_WORK).left() / BATCHES;
    of_batches(&|rng| thinned::estimate(problem, work, rng).map(|(total, cells)| Batch { total, cells }))
}

/// Fails if no batch finds an arrangement.
fn of_batches(batch: &(dyn Fn(&mut ChaCha8Rng) -> Result<Batch, Exhausted> + Sync)) -> Result<Heat, Exhausted> {
    let batches = (0..BATCHES).into_par_iter().map(|seed| batch(&mut ChaCha8Rng::seed_from_u64(seed)));
    let batches: Vec<Batch> = batches.collect::<Result<_, _>>()?;
    let mean = |value: &dyn Fn(&Batch) -> f64| batches.iter().map(value).sum::<f64>() / BATCHES as f64;
    let total = mean(&|batch| batch.total);
    if total == 0.0 {
        return Err(Exhausted);
    }
    let cells: Vec<f64> = (0..batches[0].cells.len()).map(|spot| mean(&|batch| batch.cells[spot]).min(total)).collect();
    let error = |deviation: &dyn Fn(&Batch) -> f64| {
        (mean(&|batch| (deviation(batch) / total).powi(2)) / (BATCHES - 1) as f64).sqrt()
    };
    let chance_error = |(spot, cell): (usize, &f64)| error(&|batch| batch.cells[spot] - cell / total * batch.total);
    let errors = (error(&|batch| batch.total - total), cells.iter().enumerate().map(chance_error).fold(0.0, f64::max));
    // Rounding must not turn a cell that was seen covered into one that never is.
    let count = |value: f64| Count(BigUint::from_f64(value.round().max(f64::from(value > 0.0))).unwrap_or_default());
    Ok(Heat { total: count(total), cells: cells.into_iter().map(count).collect(), error: Some(errors) })
}
