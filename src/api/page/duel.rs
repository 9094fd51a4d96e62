//! Battleship against ruleout, with a fleet on each side.

use serde::Serialize;

use super::grid::Grid;
use super::view::show;
use crate::api::Error;
use crate::api::exchange::Exchange;
use crate::api::ships::Host;
use crate::ships::{self, Cell, Game, Report, Tactics};

#[derive(Default, Serialize)]
struct Duel {
    /// ruleout's sea, at which the player shoots.
    theirs: Side,
    own: Side,
    /// `player` or `ruleout`.
    winner: Option<&'static str>,
}

#[derive(Default, Serialize)]
struct Side {
    #[serde(flatten)]
    grid: Grid,
    shots: Vec<(Cell, Report)>,
    /// ruleout's are shown only at the end.
    ships: Vec<Vec<Cell>>,
    /// The lengths of those that are not sunk.
    afloat: Vec<usize>,
}

#[derive(Clone, clap::Args)]
struct Played {
    /// Fixes the player's fleet, as `seed` does ruleout's.
    #[arg(long)]
    own_seed: u64,
    #[arg(long, value_delimiter = ',')]
    shots: Vec<Cell>,
    /// ruleout's shots so far, which are then not worked out again.
    #[arg(long, value_delimiter = ',')]
    replies: Vec<Cell>,
}

/// The player shoots first, and each shot but a winning one gets a reply.
pub(in crate::api) fn duel(exchange: &mut Exchange) -> Result<(), Error> {
    show(exchange, |exchange, duel: &mut Duel| {
        let host: Host = exchange.call.take_request()?;
        let Played { own_seed, shots, replies } = exchange.call.take()?;
        exchange.input_bytes()?;
        let (mut theirs, mut own) = (host.run()?, Host { seed: Some(own_seed), ..host.clone() }.run()?);
        let tactics = Tactics { seed: host.seed, ..Tactics::default() };
        let mut replies = replies.into_iter();
        for shot in shots {
            theirs.shoot(shot).map_err(ships::Error::from)?;
            if theirs.is_over() {
                duel.winner = Some("player");
                break;
            }
            let reply = match replies.next() {
                None => ships::hint_with(own.position(), &tactics, &host.budget)?.shot,
                known => known,
            };
            reply.map(|cell| own.shoot(cell)).transpose().map_err(ships::Error::from)?;
            if own.is_over() {
                duel.winner = Some("ruleout");
                break;
            }
        }
        (duel.theirs, duel.own) = (Side::of(&theirs, duel.winner.is_some()), Side::of(&own, true));
        Ok(())
    })
}

impl Side {
    fn of(game: &Game, shows_ships: bool) -> Self {
        let shots: Vec<(Cell, Report)> = game.position().shots().collect();
        let ships = &game.fleet().ships;
        let is_afloat = |ship: &&Vec<Cell>| ship.iter().any(|cell| shots.iter().all(|(shot, _)| shot != cell));
        Self {
            grid: Grid::of_shots(game.position()),
            ships: if shows_ships { ships.clone() } else { Vec::new() },
            afloat: ships.iter().filter(is_afloat).map(Vec::len).collect(),
            shots,
        }
    }
}
