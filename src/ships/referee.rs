//! The referee's side of the protocol.

use super::{Arrangement, Cell, Placer, Position, Report};
use crate::text::quoted;
use crate::{Contestant, Foul};

/// Has `player` sink `games` fleets from `placer`, then says `END`. Calls `report` with each game's number of shots.
///
/// The player names a cell, and is told `miss`, `hit` or `sunk LENGTH`. After the last ship it starts the next game.
///
/// # Errors
/// If the player fails, names no cell of the board, or shoots one twice.
pub fn referee(
    placer: &mut Placer,
    games: usize,
    player: &mut impl Contestant,
    mut report: impl FnMut(usize),
) -> Result<(), Foul> {
    let position = placer.position;
    for fleet in placer.take(games) {
        report(play(position, &fleet, player)?);
    }
    // A player that has already gone has done no wrong.
    let _ = player.tell("END");
    Ok(())
}

fn play(position: &Position, fleet: &Arrangement, player: &mut impl Contestant) -> Result<usize, Foul> {
    let sea = &position.sea;
    let (mut afloat, mut shots) = (fleet.ships.clone(), Vec::new());
    while afloat.iter().any(|ship| !ship.is_empty()) {
        let line = player.listen()?;
        let cell: Cell = line
            .trim()
            .parse()
            .ok()
            .filter(|&cell| sea.spot(cell).is_some())
            .ok_or_else(|| Foul::new(format!("said {}, which is not {}", quoted(&line), sea.cells_expected())))?;
        if shots.contains(&cell) {
            return Err(Foul::new(format!("shot at {cell} twice in one game")));
        }
        shots.push(cell);
        afloat.iter_mut().for_each(|ship| ship.retain(|&other| other != cell));
        let answer = match fleet.ships.iter().position(|ship| ship.contains(&cell)) {
            None => Report::Miss,
            Some(ship) if sea.rules.announced && afloat[ship].is_empty() => {
                Report::Sunk(Some(fleet.ships[ship].len() as u16))
            }
            Some(_) => Report::Hit,
        };
        player.tell(&answer.to_string())?;
    }
    Ok(shots.len())
}
