//! What a clue's turn is worth: the chance of winning from the score that it leaves.

use super::score::Outlook;
use super::team::{streak_bounds, streaks, weight};

/// A team would rather stop than pick a card with less pull than this. Without it, on a board with few wrong cards, a
/// clue that only shuns those would do.
const STOPPING_PULL: f32 = 1.5;
/// The risk of losing at once counts this many times. The best of many clues is one whose risk the model underrates.
const CAUTION: f64 = 8.0;

/// What picking a card does.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Effect {
    Finds,
    EndsTurn,
    HelpsRival,
    Loses,
}

/// A clue's effect on one team: the weights of the cards.
#[derive(Default)]
pub(super) struct Weights {
    /// The heaviest first.
    pub own: Vec<f64>,
    /// Of all other cards together.
    pub wrong: f64,
    pub rivals: f64,
    pub assassins: f64,
}

impl Weights {
    pub fn new(cards: impl Iterator<Item = (Effect, f32)>) -> Self {
        let mut weights = Self { wrong: f64::MIN_POSITIVE, ..Self::default() };
        for (effect, pull) in cards {
            let weight = weight(pull);
            match effect {
                Effect::Finds => weights.own.push(weight),
                Effect::EndsTurn => {}
                Effect::HelpsRival => weights.rivals += weight,
                Effect::Loses => weights.assassins += weight,
            }
            weights.wrong += if effect == Effect::Finds { 0.0 } else { weight };
        }
        weights.own.sort_by(|a, b| b.total_cmp(a));
        weights
    }
}

/// What one number gives.
#[derive(Clone, Copy, Default)]
pub(super) struct Prospect {
    pub worth: f64,
    /// The chance of finding that many cards.
    pub streak: f64,
}

/// For each number of cards that a turn finds, the chance of winning after it.
pub(super) struct Stakes {
    plain: Vec<f64>,
    /// If it ends on a card of the other team.
    after_gift: Vec<f64>,
}

impl Stakes {
    /// `rivals` is 0 if there is no other team.
    pub fn new(own: usize, rivals: usize) -> Self {
        let outlook = Outlook::new(own.max(rivals));
        let after = |rivals: Option<usize>| (0..=own).map(|found| outlook.after_turn(own - found, rivals)).collect();
        Self { plain: after((rivals > 0).then_some(rivals)), after_gift: after(rivals.checked_sub(1)) }
    }

    /// For each number from 1. Unless `is_exact`, each figure is only an upper bound, which is far quicker.
    pub fn prospects(&self, weights: &Weights, is_exact: bool) -> Vec<Prospect> {
        let wrong = weights.wrong + weight(STOPPING_PULL);
        let (gift_share, loss_share) = (weights.rivals / wrong, weights.assassins / wrong);
        let after_slip = |found: usize| {
            let plain = self.plain[found];
            plain - gift_share * (plain - self.after_gift[found]) - CAUTION * loss_share * plain
        };
        let gain = |streak: f64, step: f64| streak * if is_exact { step } else { step.max(0.0) };
        let streaks = if is_exact { streaks(&weights.own, wrong) } else { streak_bounds(&weights.own, wrong) };
        // The worth so far, if the next pick were sure to be wrong.
        let mut slipping = after_slip(0);
        let prospect = |(number, streak): (usize, f64)| {
            let worth = slipping + gain(streak, self.plain[number] - after_slip(number - 1));
            slipping += gain(streak, after_slip(number) - after_slip(number - 1));
            Prospect { worth, streak }
        };
        (1..).zip(streaks).map(prospect).collect()
    }
}
