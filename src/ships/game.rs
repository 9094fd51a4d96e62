//! A game with its hidden fleet: the one place that knows what a shot is told.

use super::{Arrangement, Cell, Mark, Mistake, Position, Report};

/// A hidden fleet, and the shots at it so far.
///
/// ```
/// use ruleout::Budget;
/// use ruleout::ships::{Game, Placer, Position, Report, Rules};
///
/// let opening = Position::opening(&Rules::new("2".parse()?))?;
/// let fleet = Placer::new(&opening, 7, &Budget::default())?.next().expect("it never ends");
/// let mut game = Game::new(&opening, fleet.clone());
/// assert_eq!(game.shoot(fleet.ships[0][0])?, Report::Hit);
/// assert!(game.shoot(fleet.ships[0][0]).is_err());
/// assert_eq!((game.shoot(fleet.ships[0][1])?, game.is_over()), (Report::Sunk(Some(2)), true));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    position: Position,
    fleet: Arrangement,
}

impl Game {
    /// Before any shot, under the rules of `position`, for which `fleet` was made.
    pub fn new(position: &Position, fleet: Arrangement) -> Self {
        Self { position: position.cleared(), fleet }
    }

    /// What the shooter has seen.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The secret.
    pub fn fleet(&self) -> &Arrangement {
        &self.fleet
    }

    /// Whether every ship cell is hit.
    pub fn is_over(&self) -> bool {
        self.fleet.ships.iter().flatten().all(|&cell| self.is_shot(cell))
    }

    fn is_shot(&self, cell: Cell) -> bool {
        self.position.mark(cell) != Some(Mark::Unshot)
    }

    /// Answers a shot. A sinking tells the ship's length, and so does every hit if the rules name them.
    ///
    /// # Errors
    /// If the game is over, or the cell is off the board or already shot. Nothing changes then.
    pub fn shoot(&mut self, cell: Cell) -> Result<Report, Mistake> {
        if self.is_over() {
            return Err(Mistake::GameOver(cell.to_string()));
        }
        let spot = self.position.check(cell, Report::Miss)?;
        let rules = self.position.rules();
        let report = self.fleet.ships.iter().find(|ship| ship.contains(&cell)).map_or(Report::Miss, |ship| {
            let is_last = ship.iter().all(|&own| own == cell || self.is_shot(own));
            match ship.len() as u16 {
                length if rules.announced && is_last => Report::Sunk(Some(length)),
                length if rules.named => Report::NamedHit(length),
                _ => Report::Hit,
            }
        });
        self.position.push(spot, report);
        Ok(report)
    }

    /// Takes back the last shot. Returns whether there was one.
    pub fn undo(&mut self) -> bool {
        self.position.pop().is_some()
    }
}
