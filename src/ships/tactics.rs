//! How to play, and against whom.

use super::opponent::Belief;
use super::particle_filter::ParticleFilter;
use super::{Error, History, Policy, Position};

/// Older games of a history would hardly change the belief, and each takes a millisecond to weigh.
const MOST_GAMES_LEARNED: usize = 25;

/// Who hid the fleet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "api", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Opponent {
    /// Every arrangement is equally likely, so the odds can be exact.
    Random,
    /// Someone with habits, which a model learns from every report and every game.
    Person,
    /// A person if there is a history of earlier games, and otherwise random.
    #[default]
    #[cfg_attr(feature = "api", value(hide = true))]
    Unstated,
}

/// How to play. The default is the best play against random fleets, the same each time.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "api", derive(clap::Args))]
#[non_exhaustive]
pub struct Tactics {
    /// How a shot is picked, given the odds.
    #[cfg_attr(feature = "api", arg(long, value_enum, default_value_t))]
    pub policy: Policy,
    /// Who hid the fleet [default: a person if there is a history, else random]
    #[cfg_attr(feature = "api", arg(long, value_enum, default_value_t, hide_default_value = true))]
    pub opponent: Opponent,
    /// Earlier games against a [`Person`](Opponent::Person). Those under other rules are not used.
    #[cfg_attr(feature = "api", arg(skip))]
    pub history: History,
    /// Varies the shots, at no cost [default: always the same, but `play` at a terminal varies]
    #[cfg_attr(feature = "api", arg(long, value_name = "N"))]
    pub seed: Option<u64>,
}

impl From<Policy> for Tactics {
    fn from(policy: Policy) -> Self {
        Self { policy, ..Self::default() }
    }
}

impl Tactics {
    /// Takes the history that is kept of this opponent. Unless stated otherwise they are then a person, even if it has
    /// no game yet, so that the first match learns as later ones do.
    pub fn recall(&mut self, history: History) {
        self.history = history;
        if self.opponent == Opponent::Unstated {
            self.opponent = Opponent::Person;
        }
    }

    pub(super) fn is_against_person(&self) -> bool {
        self.opponent == Opponent::Person || self.opponent == Opponent::Unstated && !self.history.is_empty()
    }

    /// What the history says of a person.
    pub(super) fn belief(&self, opening: &Position, filter: &mut ParticleFilter) -> Result<Belief, Error> {
        let mut belief = Belief::new(opening, filter);
        self.history.replay(opening, MOST_GAMES_LEARNED, |game| belief.learn(game, filter))?;
        Ok(belief)
    }
}
