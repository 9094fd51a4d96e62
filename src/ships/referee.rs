//! The referee's side of the protocol.

use super::{Arrangement, Cell, Mark, Position, Report};
use crate::text::quoted;
use crate::{Contestant, Foul};

/// Has `player` sink each of `fleets` under the rules of `position`, then says `END`. Calls `report` with each fleet
/// and its game, which is not over if the player failed in it.
///
/// The player names a cell, and is told `miss`, `hit` or `sunk LENGTH`, or `hit LENGTH` under rules that name each
/// hit. After the last ship it starts the next game.
///
/// # Errors
/// If the player fails, names no cell of the board, or shoots one twice.
pub fn referee_fleets(
    position: &Position,
    fleets: &mut dyn Iterator<Item = Arrangement>,
    player: &mut impl Contestant,
    mut report: impl FnMut(&Arrangement, &Position),
) -> Result<(), Foul> {
    for fleet in fleets {
        let mut game = position.cleared();
        let played = play(&mut game, &fleet, player);
        report(&fleet, &game);
        played?;
    }
    // A player that has already gone has done no wrong.
    let _ = player.tell("END");
    Ok(())
}

fn play(game: &mut Position, fleet: &Arrangement, player: &mut impl Contestant) -> Result<(), Foul> {
    let mut cells_left: Vec<usize> = fleet.ships.iter().map(Vec::len).collect();
    while cells_left.iter().any(|&cells| cells > 0) {
        let line = player.listen()?;
        let Some((cell, spot)) = line.trim().parse().ok().and_then(|cell: Cell| Some((cell, game.sea.spot(cell)?)))
        else {
            return Err(Foul::new(format!("said {}, which is not {}", quoted(&line), game.sea.cells_expected())));
        };
        if game.mark(cell) != Some(Mark::Unshot) {
            return Err(Foul::new(format!("shot at {cell} twice in one game")));
        }
        let mut answer = Report::Miss;
        if let Some(ship) = fleet.ships.iter().position(|ship| ship.contains(&cell)) {
            let length = fleet.ships[ship].len() as u16;
            cells_left[ship] -= 1;
            answer = match game.rules() {
                rules if rules.announced && cells_left[ship] == 0 => Report::Sunk(Some(length)),
                rules if rules.named => Report::NamedHit(length),
                _ => Report::Hit,
            };
        }
        game.push(spot, answer);
        player.tell(&answer.to_string())?;
    }
    Ok(())
}
