//! A game of Battleship.

use serde::Serialize;

use super::grid::{Grid, rows};
use super::view::show;
use crate::api::exchange::Exchange;
use crate::api::ships::{Hint, Sinks};
use crate::api::values::name_of;
use crate::api::{Error, ErrorKind};
use crate::ships::{self, Casualties, Cell, History, LONGEST_SIDE, Mark, Position, Report, Rules};
use crate::text::Text;

#[derive(Default, Serialize)]
struct Game {
    #[serde(flatten)]
    grid: Grid,
    no_touch: bool,
    sinks: Option<String>,
    fleet: Vec<Vec<Cell>>,
    /// Shots that the board is now too small for. They count again when it grows.
    off_board: Vec<Cell>,
    /// The first shot that no arrangement fits.
    impossible: Option<Cell>,
    hint: Option<ships::Hint>,
    casualties: Casualties,
    /// Under these rules.
    earlier_games: usize,
    /// Once the game is over, a history of it alone, to store. A game that was partly copied has none.
    record: Option<String>,
}

/// The input is a log. The part `picture` holds shots of unknown order that came before it.
pub(in crate::api) fn game(exchange: &mut Exchange) -> Result<(), Error> {
    show(exchange, |exchange, game: &mut Game| {
        let mut request: Hint = exchange.call.take_request()?;
        request.setup.take_drawn_fleet(exchange)?;
        request.tactics.history = earlier_games(exchange.part("games"))?;
        let picture = exchange.part("picture");
        let position = game.replay(&request.setup.rules(), picture.as_ref(), &exchange.input()?)?;
        game.describe(&position);
        game.earlier_games = request.tactics.history.games_like(&position);

        let hint = ships::hint_with(&position, &request.tactics, &request.budget).map_err(|error| {
            game.impossible = ships::first_impossible_shot(&position, &request.budget).map(|(cell, _)| cell);
            match game.impossible {
                Some(_) => {
                    Error::new(ErrorKind::Contradiction, "under these rules no fleet fits the reports up to this one")
                }
                None => error.into(),
            }
        })?;
        game.hint = Some(hint);
        game.casualties = Casualties::of(&position, &request.budget);
        let mut record = History::default();
        game.record = record.add(&position).is_ok().then(|| record.to_string());
        Ok(())
    })
}

impl Game {
    /// Keeps as much as these rules can use, so that changing a rule loses nothing.
    fn replay(&mut self, rules: &Rules, picture: Option<&Text>, log: &Text) -> Result<Position, Error> {
        let mistaken = |mistake| Error::new(ErrorKind::Input, mistake);
        let any_rules = |size| Rules { size, announced: true, ..rules.clone() };
        let mut position = Position::opening(rules)?;
        if let Some(picture) = picture {
            let drawn = Position::read(picture, &any_rules(None))?;
            let mark = |cell| match drawn.mark(cell) {
                Some(Mark::Sunk) if !rules.announced => Mark::Hit,
                mark => mark.unwrap_or(Mark::Unshot),
            };
            position = Position::from_marks(&rows::<Vec<_>, _>(position.size(), mark), rules).map_err(mistaken)?;
        }
        for (cell, report) in Position::read(log, &any_rules(Some((LONGEST_SIDE, LONGEST_SIDE))))?.shots() {
            match report {
                _ if position.mark(cell).is_none() => self.off_board.push(cell),
                Report::Sunk(_) if !rules.announced => position.record(cell, Report::Hit)?,
                _ => position.record(cell, report)?,
            }
        }
        Ok(position)
    }

    fn describe(&mut self, position: &Position) {
        let rules = position.rules();
        self.grid = Grid::of_shots(position);
        self.no_touch = !rules.touching;
        self.sinks = Some(name_of(Sinks::of(rules)));
        self.fleet = rules.fleet.ships().collect();
    }
}

/// The part is a JSON list of stored histories.
fn earlier_games(stored: Option<Text>) -> Result<History, Error> {
    let Some(stored) = stored else { return Ok(History::default()) };
    let unreadable = |error| Error::new(ErrorKind::Input, format_args!("the opponent's games cannot be read: {error}"));
    let mut all = History::default();
    for text in serde_json::from_str::<Vec<String>>(stored.to_str()?).map_err(unreadable)? {
        all.append(History::read(&Text::new("games", text))?);
    }
    Ok(all)
}
