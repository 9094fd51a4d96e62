//! An unbiased estimate of the counts, by sequential importance sampling.
//!
//! Each sample lays the ships one at a time at random, and weighs as much as the product of the choices that it had.
//! The spread between independent batches gives the standard error.

use num_bigint::BigUint;
use num_traits::FromPrimitive;
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use super::walk::Laid;
use super::{Count, Heat, Problem};
use crate::budget::Meter;
use crate::{Budget, Exhausted};

const USUAL_WORK: u64 = 100_000_000;
const BATCHES: u64 = 32;
/// So that even a spent budget gives an estimate.
const FEWEST_SAMPLES: usize = 30;
/// How many random places are tried for a ship in open water, to judge how many fit.
const TRIES: usize = 12;

/// The mean weight, overall and through each cell.
struct Batch {
    total: f64,
    cells: Vec<f64>,
}

pub(in crate::ships) fn heat(problem: &Problem, budget: &Budget) -> Result<Heat, Exhausted> {
    // By the clock the exact methods have used the time, so this takes its usual work.
    let meter = budget.untimed().meter(USUAL_WORK);
    let batch = |seed| batch(problem, &mut ChaCha8Rng::seed_from_u64(seed), meter.share(meter.left() / BATCHES));
    let batches: Vec<Batch> = (0..BATCHES).into_par_iter().map(batch).collect();
    let mean = |value: &dyn Fn(&Batch) -> f64| batches.iter().map(value).sum::<f64>() / BATCHES as f64;
    let total = mean(&|batch| batch.total);
    if total == 0.0 {
        return Err(Exhausted);
    }
    let cells: Vec<f64> = (0..problem.sea.area()).map(|spot| mean(&|batch| batch.cells[spot])).collect();
    let error = |deviation: &dyn Fn(&Batch) -> f64| {
        (mean(&|batch| (deviation(batch) / total).powi(2)) / (BATCHES - 1) as f64).sqrt()
    };
    let chance_error = |(spot, cell): (usize, &f64)| error(&|batch| batch.cells[spot] - cell / total * batch.total);
    let errors = (error(&|batch| batch.total - total), cells.iter().enumerate().map(chance_error).fold(0.0, f64::max));
    // Rounding must not turn a cell that was seen covered into one that never is.
    let count = |value: f64| Count(BigUint::from_f64(value.round().max(f64::from(value > 0.0))).unwrap_or_default());
    Ok(Heat { total: count(total), cells: cells.into_iter().map(count).collect(), error: Some(errors) })
}

fn batch(problem: &Problem, rng: &mut impl Rng, mut meter: Meter) -> Batch {
    let mut batch = Batch { total: 0.0, cells: vec![0.0; problem.sea.area()] };
    let ship_work = |(kind, copies): (usize, u8)| usize::from(copies) * (TRIES * (3 + problem.sea.size(kind) / 2) + 10);
    let work = problem.sea.copies().into_iter().enumerate().map(ship_work).sum::<usize>()
        + problem.required.iter().map(|(_, through)| through.len()).sum::<usize>();
    let (mut laid, mut samples) = (Laid::new(problem), 0);
    while meter.spend(work).is_ok() || samples < FEWEST_SAMPLES {
        let weight = sample(problem, &mut laid, rng).unwrap_or(0.0);
        batch.total += weight;
        while let Some(ship) = laid.pop() {
            ship.cells.iter().for_each(|&spot| batch.cells[usize::from(spot)] += weight);
        }
        samples += 1;
    }
    batch.cells.iter_mut().chain([&mut batch.total]).for_each(|sum| *sum /= samples as f64);
    batch
}

/// Lays one arrangement and returns its weight, or `None` at a dead end.
fn sample<'a>(problem: &Problem<'a>, laid: &mut Laid<'a>, rng: &mut impl Rng) -> Option<f64> {
    let (mut weight, mut fitting) = (1.0, Vec::new());
    for (spot, through) in &problem.required {
        if !laid.is_blocked(*spot) {
            fitting.clear();
            fitting.extend(through.iter().copied().filter(|ship| laid.fits(ship)));
            weight *= fitting.len() as f64;
            laid.push(fitting.choose(rng)?);
        }
    }
    for (kind, places) in problem.free.iter().enumerate() {
        while laid.left[kind] > 0 {
            fitting.clear();
            fitting.extend((0..TRIES).filter_map(|_| places.choose(rng).copied()).filter(|ship| laid.fits(ship)));
            // Dividing by the ships left counts each set of equal ships once, whatever their order.
            weight *= (places.len() * fitting.len()) as f64 / TRIES as f64 / f64::from(laid.left[kind]);
            laid.push(fitting.first()?);
        }
    }
    Some(weight)
}
