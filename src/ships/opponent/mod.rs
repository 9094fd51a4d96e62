//! What is believed of how a person hides ships: a mixture of styles, which Bayes' rule updates after each game.
//!
//! Within a game the reports update it too, but that is the work of the particle filter.

mod habits;
mod past;

pub(super) use habits::filling;
use habits::{Habit, NO_HABIT};
use past::Past;
use serde::Serialize;

use super::Position;
use super::count::{Problem, walk};
use super::particle_filter::{Component, Mixture, ParticleFilter, Posterior, Spacing, Weights};
use crate::Budget;
use crate::ships::order;

/// The chance that a person takes up a new style between two games. It keeps any style from being ruled out, as in the
/// fixed-share update of Herbster and Warmuth (1998).
const FICKLENESS: f64 = 0.02;
/// At most this many are weighed one by one. Several can fit even a finished game, where sunk ships touch.
const MOST_ARRANGEMENTS: usize = 200;
const LISTING_WORK: u64 = 1_000_000;
const QUICK_LISTING_WORK: u64 = 20_000;

/// Something that the opponent may be doing, and the model's chance that it is.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Style {
    /// In words, such as `keeps ships apart`.
    pub name: &'static str,
    /// An opponent can have two styles at once, so these need not add up to 1.
    pub chance: f64,
}

#[derive(Clone, Debug)]
pub(super) struct Belief {
    pub mixture: Mixture,
    /// For each component: its chance before any game, and the names of its habits.
    priors: Vec<f64>,
    names: Vec<[Option<&'static str>; 2]>,
    /// The components from this one on depend on the past.
    first_remembering: usize,
    past: Past,
}

impl Belief {
    pub fn new(opening: &Position, filter: &mut ParticleFilter) -> Self {
        let mixture = Mixture { components: Vec::new(), chances: Vec::new() };
        let past = Past::default();
        let mut belief = Self { mixture, priors: Vec::new(), names: Vec::new(), first_remembering: 0, past };
        belief.extend(&habits::of_place(&filter.numbering), &habits::of_spacing(&opening.sea), opening, filter);
        belief.first_remembering = belief.priors.len();
        belief.recall(opening, filter);
        belief.mixture.chances = belief.priors.clone();
        belief
    }

    /// Adds a component for each pair of habits.
    fn extend(
        &mut self,
        of_place: &[Habit<Weights>],
        of_spacing: &[Habit<Option<Spacing>>],
        opening: &Position,
        filter: &mut ParticleFilter,
    ) {
        let first = self.priors.len();
        let all_spacings: f64 = of_spacing.iter().map(|habit| habit.chance).sum();
        for place in of_place {
            for spacing in of_spacing {
                self.mixture.components.push(Component {
                    weights: place.effect.clone(),
                    spacing: spacing.effect,
                    normaliser: 0.0,
                });
                self.priors.push(place.chance * spacing.chance / all_spacings);
                self.names.push([place.name, spacing.name]);
            }
        }
        filter.estimate_normalisers(opening, &mut self.mixture.components[first..]);
    }

    /// Makes the components that depend on the past anew. To save time, they go only with the common spacings.
    fn recall(&mut self, opening: &Position, filter: &mut ParticleFilter) {
        self.mixture.components.truncate(self.first_remembering);
        self.priors.truncate(self.first_remembering);
        self.names.truncate(self.first_remembering);
        let mut spacings = habits::of_spacing(&opening.sea);
        spacings.retain(|habit| habit.chance > 0.2);
        self.extend(&self.past.habits(&filter.numbering), &spacings, opening, filter);
    }

    /// Takes in a finished game. Returns false if no arrangement fits it.
    pub fn learn(&mut self, game: &Position, filter: &mut ParticleFilter) -> bool {
        debug_assert!(game.is_over());
        let problem = Problem::new(game);
        // A game that is too tangled to list teaches nothing.
        let Ok(fleets) = walk::list(&problem, MOST_ARRANGEMENTS, &mut Budget::default().meter(LISTING_WORK)) else {
            return true;
        };
        if let Some(posterior) = filter.weigh(&fleets, &self.mixture) {
            for ((chance, share), prior) in self.mixture.chances.iter_mut().zip(posterior.shares).zip(&self.priors) {
                *chance = (1.0 - FICKLENESS) * share + FICKLENESS * prior;
            }
        }
        self.past.add(game, &fleets);
        self.recall(&game.cleared(), filter);
        !fleets.is_empty()
    }

    /// The posterior of a position that has few enough arrangements to weigh each of them.
    pub fn weigh_if_few(&self, problem: &Problem, filter: &mut ParticleFilter) -> Option<Posterior> {
        let fleets = walk::list(problem, MOST_ARRANGEMENTS, &mut Budget::default().meter(QUICK_LISTING_WORK)).ok()?;
        if fleets.len() < MOST_ARRANGEMENTS { filter.weigh(&fleets, &self.mixture) } else { None }
    }

    /// Each habit's chance, the likeliest first, from the chances of the components.
    pub fn styles(&self, shares: &[f64]) -> Vec<Style> {
        let mut styles: Vec<Style> = Vec::new();
        for (names, share) in self.names.iter().zip(shares) {
            let names = if *names == [None, None] { [Some(NO_HABIT), None] } else { *names };
            for name in names.into_iter().flatten() {
                match styles.iter_mut().find(|style| style.name == name) {
                    Some(style) => style.chance = (style.chance + share).min(1.0),
                    None => styles.push(Style { name, chance: *share }),
                }
            }
        }
        order::sort_by(&mut styles, |a, b| b.chance.total_cmp(&a.chance));
        styles
    }
}
