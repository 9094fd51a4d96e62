//! Picks a shot, given the odds.

mod afloat;
mod hunt;
mod learned;
mod lookahead;

use afloat::Afloat;
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::count::{Heat, Problem, walk};
use super::sea::Spot;
use crate::Budget;

/// The look-ahead's work at the default effort.
const USUAL_WORK: u64 = 2_500_000;
/// How many arrangements are played out at the default effort.
const USUAL_LISTED: u64 = 5_000;
/// The same after the network, which play-outs were measured to improve on only this late.
const FEW_LISTED: u64 = 200;
/// Bounds the list's memory, whatever the budget.
const MOST_LISTED: u64 = 1_000_000;
/// A seed raises each merit by up to this share, which is less than any merit can be trusted to.
const JITTER: f64 = 0.01;
/// The same for the first shot, which matters least and is the one that an opponent can most easily hide from.
const OPENING_JITTER: f64 = 0.1;

/// How to pick a shot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "api", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Policy {
    /// The likeliest cell.
    Greedy,
    /// Favours the cells that corner the smallest ship, by a learned rule in the classic game. With few arrangements
    /// left it plays the best candidates out in all of them, and with very few it searches exactly. That is stronger
    /// than greedy, but not proven optimal.
    #[default]
    Best,
}

/// A policy, and a seed if it is to vary among shots that are about as good.
#[derive(Clone, Copy, Debug)]
pub(super) struct Aim {
    pub policy: Policy,
    pub seed: Option<u64>,
}

/// `None` once every ship cell is hit.
pub(super) fn choose(problem: &Problem, heat: &Heat, aim: Aim, budget: &Budget) -> Option<Spot> {
    let chances = heat.chances();
    let mut spots = candidates(problem, &chances, aim);
    spots.sort_by(|&a, &b| heat.cells[b].cmp(&heat.cells[a]));
    let likeliest = *spots.first()?;
    if aim.policy == Policy::Greedy {
        return Some(likeliest as Spot);
    }
    let merits = merits(problem, &chances, aim);
    let is_certain = |spot: usize| heat.cells[spot] == heat.total;
    spots.sort_by(|&a, &b| is_certain(b).cmp(&is_certain(a)).then(merits[b].total_cmp(&merits[a])));

    let mut meter = budget.meter(USUAL_WORK);
    let usual_listed = if learned::suits(problem.sea) { FEW_LISTED } else { USUAL_LISTED };
    let most = budget.meter(usual_listed).left().min(MOST_LISTED);
    let is_listable =
        heat.error.is_none() && heat.total.to_f64() <= most as f64 && spots.len() <= lookahead::MOST_CELLS;
    let listed = is_listable.then(|| walk::list(problem, usize::MAX, &mut meter).ok()).flatten();
    let best = listed.map_or(0, |listed| lookahead::best(problem, &listed, &spots, &mut meter));
    Some(spots[best] as Spot)
}

/// Like [`choose`], where there are no equally likely arrangements to look ahead in.
pub(super) fn choose_by_chances(problem: &Problem, chances: &[f64], aim: Aim) -> Option<Spot> {
    let merits = if aim.policy == Policy::Greedy { chances.to_vec() } else { merits(problem, chances, aim) };
    let best = candidates(problem, chances, aim).into_iter().min_by(|&a, &b| merits[b].total_cmp(&merits[a]));
    best.map(|spot| spot as Spot)
}

impl Aim {
    /// Which of a square's eight symmetries this game is seen through.
    fn symmetry(self) -> u8 {
        self.seed.map_or(0, |seed| ChaCha8Rng::seed_from_u64(seed).random_range(0..8))
    }

    /// New numbers for each shot of a game.
    fn rng(self, problem: &Problem) -> Option<ChaCha8Rng> {
        let mut rng = ChaCha8Rng::seed_from_u64(self.seed?);
        rng.set_stream(problem.unshot.iter().filter(|&&unshot| unshot).count() as u64);
        Some(rng)
    }
}

/// Among equals, the first is taken.
fn candidates(problem: &Problem, chances: &[f64], aim: Aim) -> Vec<usize> {
    let mut spots: Vec<usize> =
        (0..chances.len()).filter(|&spot| problem.unshot[spot] && chances[spot] > 0.0).collect();
    if let Some(mut rng) = aim.rng(problem) {
        spots.shuffle(&mut rng);
    }
    spots
}

fn merits(problem: &Problem, chances: &[f64], aim: Aim) -> Vec<f64> {
    let afloat = Afloat::new(problem);
    let mut merits = if learned::suits(problem.sea) {
        learned::merits(problem, &afloat, chances, aim.symmetry())
    } else {
        hunt::merits(problem, &afloat, chances)
    };
    if let Some(mut rng) = aim.rng(problem) {
        let jitter = if problem.unshot.contains(&false) { JITTER } else { OPENING_JITTER };
        for merit in &mut merits {
            *merit *= 1.0 + jitter * rng.random::<f64>();
        }
    }
    merits
}
