use clap::Args;

use super::Setup;
use crate::Budget;
use crate::api::Error;
use crate::api::request::request;
use crate::api::seed::fresh_seed;
use crate::ships::{Game, Hiding, Placer, Player, Policy, Position};

/// Hides a fleet, to be shot at.
#[derive(Clone, Debug, Default, Args)]
#[group(skip)]
#[non_exhaustive]
pub struct Host {
    /// The rules.
    #[command(flatten)]
    pub setup: Setup,
    /// How the fleet is hidden.
    #[arg(long, value_enum, default_value_t)]
    pub style: Hiding,
    /// Fixes the fleet, as it does for `place` [default: a new one each time]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// For hiding the fleet, and for each hint.
    #[command(flatten)]
    pub budget: Budget,
}

request!(Host: seed, budget);

impl Host {
    /// A game at its start.
    ///
    /// # Errors
    /// If the fleet does not fit the board, or the budget ends first.
    pub fn run(&self) -> Result<Game, Error> {
        let opening = Position::opening(&self.setup.rules())?;
        let mut placer = Placer::new(&opening, self.seed.unwrap_or_else(fresh_seed), &self.budget)?.hiding(self.style);
        Ok(Game::new(&opening, placer.next().expect("it never ends")))
    }

    /// How many shots our own player needs for the same fleet.
    ///
    /// # Errors
    /// If the budget ends before it finds an arrangement.
    pub fn par(&self, game: &Game) -> Result<usize, Error> {
        let mut again = Game::new(game.position(), game.fleet().clone());
        Player::new(game.position().rules(), Policy::Best, self.budget.clone())?.finish(&mut again)?;
        Ok(again.position().shots().len())
    }
}
