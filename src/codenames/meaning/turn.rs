//! What a clue's turn is worth: the own cards that it finds, less the cost of the wrong card that ends it.
//!
//! That is averaged over teams that each go by one view of the words, so a clue that only some sources understand is worth
//! less.

use serde::Serialize;

use super::team::{UNKNOWN_LIKENESS, found_with_no_limit, streaks, weight};

/// A team would rather stop than pick a card that is less like the clue than this. Without it, on a board with few wrong
/// cards, a clue that only shuns those would do.
const STOPPING_LIKENESS: f32 = 0.1;

/// A number above 1 tells a team how many cards to look for. So it is not raised for a pick that is merely cheap: the
/// team must have at least this chance of finding them all.
const LEAST_STREAK: f64 = 0.25;

/// One word and its number.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Clue {
    /// The word to say.
    pub word: String,
    /// The number to say.
    pub number: usize,
    /// That many own cards, likeliest first.
    pub targets: Vec<String>,
    /// The mean number of own cards found, by a team that picks up to `number`.
    pub expected: f64,
    /// The chance that it picks the assassin.
    pub assassin_chance: f64,
}

/// The covered cards, as probes: the team's own, and then the wrong ones.
pub(super) struct Board<'a> {
    pub own: Vec<&'a str>,
    pub wrong: Vec<Danger>,
    /// The wrong cards that have no probe.
    pub unknown: Vec<Danger>,
}

#[derive(Clone, Copy)]
pub(super) struct Danger {
    pub cost: f64,
    pub is_assassin: bool,
}

/// A clue's effect on one team.
#[derive(Default)]
struct Pull {
    own: Vec<f64>,
    wrong: f64,
    /// The wrong cards' weights times their costs.
    cost: f64,
    assassin: f64,
}

/// What one number gives, on average over the teams.
#[derive(Clone, Copy, Default)]
struct Prospect {
    worth: f64,
    streak: f64,
}

impl Board<'_> {
    fn pull(&self, likenesses: &[f32], stopping: f64, pull: &mut Pull) {
        let (own, wrong) = likenesses.split_at(self.own.len());
        pull.own.clear();
        pull.own.extend(own.iter().copied().map(weight));
        (pull.wrong, pull.cost, pull.assassin) = (stopping, 0.0, 0.0);
        let unknown = self.unknown.iter().map(|danger| (danger, &UNKNOWN_LIKENESS));
        for (danger, &likeness) in self.wrong.iter().zip(wrong).chain(unknown) {
            let weight = weight(likeness);
            pull.wrong += weight;
            pull.cost += weight * danger.cost;
            pull.assassin += if danger.is_assassin { weight } else { 0.0 };
        }
    }

    /// The best number for a clue with these cosines, and its worth. Unless `is_exact`, only an upper bound on that.
    pub fn best_number(&self, cosines: &[f32], is_exact: bool, scratch: &mut Scratch) -> (usize, f64) {
        let Scratch { pull, numbers } = scratch;
        numbers.clear();
        numbers.resize(self.own.len(), Prospect::default());
        let views = cosines.chunks_exact(self.own.len() + self.wrong.len());
        let share = 1.0 / views.len() as f64;
        for view in views {
            self.pull(view, weight(STOPPING_LIKENESS), pull);
            let slip_cost = pull.cost / pull.wrong;
            let add = |prospect: &mut Prospect, found: f64, streak: f64| {
                prospect.worth += share * (found - slip_cost * (1.0 - streak));
                prospect.streak += share * streak;
            };
            if is_exact {
                let mut found = 0.0;
                for (prospect, streak) in numbers.iter_mut().zip(streaks(&pull.own, pull.wrong)) {
                    found += streak;
                    add(prospect, found, streak);
                }
            } else {
                // Streaks only fall, so the n-th is at most their sum over n.
                let most = found_with_no_limit(&pull.own, pull.wrong);
                for (prospect, number) in numbers.iter_mut().zip((1..).map(f64::from)) {
                    add(prospect, most.min(number), (most / number).min(1.0));
                }
            }
        }
        let mut best = (1, numbers[0].worth);
        for (number, prospect) in (1..).zip(numbers.iter()) {
            if prospect.streak >= LEAST_STREAK && prospect.worth > best.1 {
                best = (number, prospect.worth);
            }
        }
        best
    }

    /// The figures are for the team that people were found to be like, which blends the views.
    pub fn clue(&self, word: &str, number: usize, likenesses: &[f32]) -> Clue {
        let mut pull = Pull::default();
        self.pull(likenesses, f64::MIN_POSITIVE, &mut pull);
        let streaks = streaks(&pull.own, pull.wrong);
        let mut ranked: Vec<(&str, f64)> = self.own.iter().copied().zip(pull.own).collect();
        ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
        Clue {
            word: word.to_owned(),
            number,
            targets: ranked[..number].iter().map(|&(card, _)| card.to_owned()).collect(),
            expected: streaks[..number].iter().sum(),
            assassin_chance: (1.0 - streaks[number - 1]).max(0.0) * (pull.assassin / pull.wrong),
        }
    }
}

/// Saves allocating for each of many clues.
#[derive(Default)]
pub(super) struct Scratch {
    pull: Pull,
    numbers: Vec<Prospect>,
}
