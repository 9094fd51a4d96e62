//! What the page stores of a Battleship opponent, and when that changes.

use serde::Serialize;

use crate::api::Error;
use crate::api::exchange::Exchange;
use crate::ships::History;

/// The record as the page stores it. Old ones are in people's browsers, so its fields must keep their meaning.
#[derive(Serialize)]
pub(super) struct Rival {
    history: String,
    last: LastGame,
}

/// The newest game and the history before it, so that no game learns from itself and its end can be undone.
#[derive(Serialize)]
struct LastGame {
    seed: String,
    before: String,
}

/// A stored record, as one game sees it.
pub(super) struct Recalled {
    stored: History,
    /// The opponent's games before this one.
    pub before: History,
    seed: Option<u64>,
}

impl Recalled {
    /// The record's fields are the parts `history`, `last-seed` and `last-before`. A game is known by its `seed`.
    pub fn take(exchange: &mut Exchange, seed: Option<u64>) -> Result<Self, Error> {
        let mut history = |name| exchange.part(name).map_or(Ok(History::default()), |text| History::read(&text));
        let (stored, before_last) = (history("history")?, history("last-before")?);
        let before = match exchange.part("last-seed") {
            Some(last) if last.to_str()?.parse().ok() == seed => before_last,
            _ => stored.clone(),
        };
        Ok(Self { stored, before, seed })
    }

    /// The record to store so that the opponent has `history`. `None` if the stored one will do.
    pub fn changed_to(&self, history: &History) -> Option<Rival> {
        let seed = self.seed.map(|seed| seed.to_string()).unwrap_or_default();
        (*history != self.stored)
            .then(|| Rival { history: history.to_string(), last: LastGame { seed, before: self.before.to_string() } })
    }
}
