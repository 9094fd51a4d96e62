//! The request that chooses shots.

use clap::Args;
use serde::Serialize;

use super::Setup;
use super::logs::read_games;
use crate::Budget;
use crate::api::request::request;
use crate::api::{Error, Reply, Warning, WarningKind};
use crate::ships::{self, Opponent, Player, Position, Review, Tactics};
use crate::text::Text;

/// Each cell's chance of a ship, and the best shot.
#[derive(Clone, Debug, Default, Args)]
#[group(skip)]
#[non_exhaustive]
pub struct Hint {
    /// The rules.
    #[command(flatten)]
    pub setup: Setup,
    /// How the shot is picked, and against whom.
    #[command(flatten)]
    pub tactics: Tactics,
    /// How long counting may take.
    #[command(flatten)]
    pub budget: Budget,
}

request!(Hint: budget);

/// The answer to a [`Hint`]. Serialises as the hint alone.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(transparent)]
#[non_exhaustive]
pub struct Hinted {
    /// The position as it was read.
    #[serde(skip)]
    pub position: Position,
    /// Its odds and its shot.
    pub hint: ships::Hint,
}

impl Hint {
    /// `input` is a picture or a log, as for [`Position::read`].
    ///
    /// # Errors
    /// If it cannot be read or no arrangement fits it, or the budget ends before one is found.
    pub fn run(&self, input: &Text) -> Result<Reply<Hinted>, Error> {
        let position = Position::read(input, &self.setup.rules())?;
        let hint = ships::hint_with(&position, &self.tactics, &self.budget)?;
        let warning = unused_history(&self.tactics, &position);
        Ok(warned(Hinted { position, hint }, warning))
    }

    /// Calls `visit` with the review of each game of `input`: a log of shots, or a referee's log.
    ///
    /// # Errors
    /// As for [`run`](Self::run), or if `input` has no shots in their order, or `visit` fails.
    pub fn review<E: From<Error>>(
        &self,
        input: &Text,
        mut visit: impl FnMut(Reply<Review>) -> Result<(), E>,
    ) -> Result<(), E> {
        for game in read_games(input, &self.setup.rules())? {
            let review = ships::review(&game, &self.tactics, &self.budget).map_err(Error::from)?;
            visit(warned(review, unused_history(&self.tactics, &game)))?;
        }
        Ok(())
    }

    /// A player for game after game, with the budget for each shot.
    ///
    /// # Errors
    /// If the fleet does not fit the board.
    pub fn player(&self) -> Result<Reply<Player>, Error> {
        let player = Player::with_tactics(&self.setup.rules(), &self.tactics, self.budget.clone())?;
        let warning = unused_history(&self.tactics, player.position());
        Ok(warned(player, warning))
    }
}

fn unused_history(tactics: &Tactics, position: &Position) -> Option<Warning> {
    let warning = |cause| Warning::new(WarningKind::UnusedHistory, cause);
    match tactics.opponent {
        _ if tactics.history.is_empty() => None,
        Opponent::Random => Some(
            warning("earlier games say nothing of a random opponent")
                .advising("to learn from them, use {opponent=person}"),
        ),
        _ if tactics.history.games_like(position) > 0 => None,
        _ => Some(warning("no earlier game had this size, fleet and rules, so none is used")),
    }
}

fn warned<A>(answer: A, warning: Option<Warning>) -> Reply<A> {
    let mut reply = Reply::new(answer);
    reply.warnings.extend(warning);
    reply
}
