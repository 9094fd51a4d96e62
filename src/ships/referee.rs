//! The referee's side of the protocol.

use super::{Arrangement, Cell, Game, Mistake, Position};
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
        let mut game = Game::new(position, fleet);
        let played = play(&mut game, player);
        report(game.fleet(), game.position());
        played?;
    }
    // A player that has already gone has done no wrong.
    let _ = player.tell("END");
    Ok(())
}

fn play(game: &mut Game, player: &mut impl Contestant) -> Result<(), Foul> {
    while !game.is_over() {
        let line = player.listen()?;
        let report = Cell::named(line.trim()).and_then(|cell| game.shoot(cell)).map_err(|mistake| match mistake {
            Mistake::SecondShot(cell) => Foul::new(format!("shot at {cell} twice in one game")),
            _ => Foul::new(format!("said {}, which is not {}", quoted(&line), game.position().sea.cells_expected())),
        })?;
        player.tell(&report.to_string())?;
    }
    Ok(())
}
