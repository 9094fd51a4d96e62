use rustc_hash::FxHashMap;

use super::count::{self, Problem};
use super::sea::Spot;
use super::{Cell, Error, Mistake, Policy, Position, Report, Rules, policy};
use crate::Budget;

/// Bounds what an endless run remembers. The openings, which cost most and recur most, come first and stay.
const MOST_REMEMBERED: usize = 2_000_000;

/// Plays game after game, with the shots that [`hint`](super::hint) gives.
///
/// Its shots depend on the current game alone. It remembers positions between games only to save time.
///
/// ```
/// use ruleout::Budget;
/// use ruleout::ships::{Player, Policy, Report, Rules};
///
/// let mut rules = Rules::new("2".parse()?);
/// rules.size = Some((3, 1));
/// let mut player = Player::new(&rules, Policy::Best, Budget::default())?;
/// assert_eq!(player.shot(), Some("B1".parse()?));
/// player.report(Report::Hit)?;
/// player.report(Report::Sunk(Some(2)))?;
/// assert_eq!(player.shot(), None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Player {
    position: Position,
    policy: Policy,
    budget: Budget,
    /// The positions met so far, as a tree: each one's shot, and where each report leads.
    shots: Vec<Option<Spot>>,
    children: FxHashMap<(u32, Report), u32>,
    /// For each position of this game, its shot and its place in the tree.
    path: Vec<(Option<Spot>, Option<u32>)>,
}

impl Player {
    /// A player at the opening. `budget` applies to each shot.
    ///
    /// # Errors
    /// If the fleet does not fit the board.
    pub fn new(rules: &Rules, policy: Policy, budget: Budget) -> Result<Self, Error> {
        let position = Position::opening(rules)?;
        let mut player =
            Self { position, policy, budget, shots: Vec::new(), children: FxHashMap::default(), path: Vec::new() };
        let first = player.think()?.ok_or_else(|| player.position.sea.does_not_fit())?;
        player.shots.push(first);
        player.path.push((first, Some(0)));
        Ok(player)
    }

    /// The game so far.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The cell to shoot now. `None` once every ship cell is hit.
    pub fn shot(&self) -> Option<Cell> {
        self.path.last()?.0.map(|spot| self.position.sea.cell(spot))
    }

    /// Takes the answer to [`shot`](Self::shot).
    ///
    /// # Errors
    /// If the game is over, or no arrangement gives that answer. Nothing changes then.
    pub fn report(&mut self, report: Report) -> Result<(), Error> {
        let cell = self.shot().ok_or_else(|| Mistake::GameOver(report.to_string()))?;
        self.position.record(cell, report)?;
        let parent = self.path.last().and_then(|now| now.1);
        if let Some(&known) = parent.and_then(|parent| self.children.get(&(parent, report))) {
            self.path.push((self.shots[known as usize], Some(known)));
            return Ok(());
        }
        let impossible = || Mistake::ImpossibleReport { report: report.to_string(), cell: cell.to_string() }.into();
        let shot =
            self.think().and_then(|shot| shot.ok_or_else(impossible)).inspect_err(|_| _ = self.position.pop())?;
        let node = parent.filter(|_| self.shots.len() < MOST_REMEMBERED).map(|parent| {
            self.shots.push(shot);
            *self.children.entry((parent, report)).or_insert(self.shots.len() as u32 - 1)
        });
        self.path.push((shot, node));
        Ok(())
    }

    /// Takes back the last report. Returns whether there was one.
    pub fn undo(&mut self) -> bool {
        self.position.pop().and_then(|_| self.path.pop()).is_some()
    }

    /// Starts the next game.
    pub fn restart(&mut self) {
        while self.undo() {}
    }

    /// `None` if no arrangement fits.
    fn think(&self) -> Result<Option<Option<Spot>>, Error> {
        let problem = Problem::new(&self.position);
        let heat = count::heat(&problem, &self.budget)?;
        Ok((!heat.is_empty()).then(|| policy::choose(&problem, &heat, self.policy, &self.budget)))
    }
}
