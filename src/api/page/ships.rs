//! A game of Battleship.

use serde::Serialize;

use super::rival::{Recalled, Rival};
use super::view::show;
use crate::api::exchange::Exchange;
use crate::api::ships::{Hint, Sinks};
use crate::api::values::name_of;
use crate::api::{Error, ErrorKind};
use crate::ships::{self, Casualties, Cell, LONGEST_SIDE, Mark, Position, Report, Rules};
use crate::text::Text;

#[derive(Default, Serialize)]
struct Game {
    /// Rows of a picture. It is empty if the rules cannot be read.
    marks: Vec<String>,
    /// Each cell's name, by row and column, and the labels of the board's edges.
    names: Vec<Vec<String>>,
    row_labels: Vec<String>,
    column_labels: Vec<String>,
    no_touch: bool,
    sinks: Option<String>,
    fleet: Vec<Vec<Cell>>,
    /// Shots that the board is now too small for. They count again when it grows.
    off_board: Vec<Cell>,
    /// The first shot that no arrangement fits.
    impossible: Option<Cell>,
    hint: Option<ships::Hint>,
    casualties: Casualties,
    earlier_games: usize,
    /// Whether the game is over, and so part of the opponent's history.
    is_remembered: bool,
    /// What to store of the opponent, if that has changed.
    rival: Option<Rival>,
}

/// The input is a log. The part `picture` holds shots of unknown order that came before it.
pub(in crate::api) fn game(exchange: &mut Exchange) -> Result<(), Error> {
    show(exchange, |exchange, game: &mut Game| {
        let mut request: Hint = exchange.call.take_request()?;
        request.setup.take_drawn_fleet(exchange)?;
        let recalled = Recalled::take(exchange, request.tactics.seed)?;
        request.tactics.history = recalled.before.clone();
        // A game that was over leaves the history again, unless it turns out below to be over still.
        game.rival = recalled.changed_to(&recalled.before);
        let picture = exchange.part("picture");
        let position = game.replay(&request.setup.rules(), picture.as_ref(), &exchange.input()?)?;
        game.describe(&position);
        game.earlier_games = request.tactics.history.len();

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
        let mut history = request.tactics.history;
        game.is_remembered = history.add(&position).is_ok();
        game.rival = recalled.changed_to(&history);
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
            position = Position::from_marks(&rows::<Vec<_>, _>(&position, mark), rules).map_err(mistaken)?;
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
        self.marks = rows(position, |cell| match position.mark(cell) {
            Some(Mark::Miss) => 'o',
            Some(Mark::Hit) => 'x',
            Some(Mark::Sunk) => '#',
            _ => '.',
        });
        self.names = rows(position, |cell| cell.to_string());
        self.row_labels = self.names.iter().map(|row| row[0].replace(char::is_alphabetic, "")).collect();
        self.column_labels = self.names[0].iter().map(|name| name.replace(char::is_numeric, "")).collect();
        self.no_touch = !rules.touching;
        self.sinks = Some(name_of(Sinks::of(rules)));
        self.fleet = rules.fleet.ships().collect();
    }
}

fn rows<R: FromIterator<T>, T>(position: &Position, of_cell: impl Fn(Cell) -> T) -> Vec<R> {
    let (width, height) = position.size();
    (0..height).map(|row| (0..width).map(|col| of_cell(Cell { row, col })).collect()).collect()
}
