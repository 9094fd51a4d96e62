use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::count::{self, Problem, walk};
use super::population::{Breeder, Population};
use super::sea::Spot;
use super::{Cell, Error, Mistake, Policy, Position, Report, Rules, policy};
use crate::Budget;

/// Bounds what an endless run remembers. The openings, which cost most and recur most, come first and stay.
const MOST_REMEMBERED: usize = 2_000_000;
/// What an exact count may take before a population stands in for it: enough for some thousands of arrangements.
const COUNTING_WORK: u64 = 20_000;

/// Plays game after game.
///
/// Where counting is quick throughout, as in the classic game, its shots are those that [`hint`](super::hint) gives.
/// Under other rules it estimates the odds from fleets that it carries from shot to shot, until few are left to count.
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
    breeder: Breeder,
    /// The counted positions met so far, as a tree: each one's shot, and where each report leads.
    shots: Vec<Option<Spot>>,
    children: FxHashMap<(u32, Report), u32>,
    /// One for each position of this game.
    turns: Vec<Turn>,
}

#[derive(Clone, Debug)]
struct Turn {
    shot: Option<Spot>,
    /// Its place in the tree, if it has one.
    node: Option<u32>,
    population: Option<Arc<Population>>,
}

impl Player {
    /// A player at the opening. `budget` applies to each shot.
    ///
    /// # Errors
    /// If the fleet does not fit the board.
    pub fn new(rules: &Rules, policy: Policy, budget: Budget) -> Result<Self, Error> {
        let position = Position::opening(rules)?;
        let breeder = Breeder::new(&position, &budget);
        let children = FxHashMap::default();
        let mut player = Self { position, policy, budget, breeder, shots: Vec::new(), children, turns: Vec::new() };
        let first = player.think()?.ok_or_else(|| player.position.sea.does_not_fit())?;
        player.shots.push(first.shot);
        player.turns.push(Turn { node: first.population.is_none().then_some(0), ..first });
        Ok(player)
    }

    /// The game so far.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The cell to shoot now. `None` once every ship cell is hit.
    pub fn shot(&self) -> Option<Cell> {
        self.turns.last()?.shot.map(|spot| self.position.sea.cell(spot))
    }

    /// Takes the answer to [`shot`](Self::shot).
    ///
    /// # Errors
    /// If the game is over, or no arrangement gives that answer. Nothing changes then.
    pub fn report(&mut self, report: Report) -> Result<(), Error> {
        let cell = self.shot().ok_or_else(|| Mistake::GameOver(report.to_string()))?;
        self.position.record(cell, report)?;
        let parent = self.turns.last().and_then(|turn| turn.node);
        if let Some(&node) = parent.and_then(|parent| self.children.get(&(parent, report))) {
            self.turns.push(Turn { shot: self.shots[node as usize], node: Some(node), population: None });
            return Ok(());
        }
        let impossible = || Mistake::ImpossibleReport { report: report.to_string(), cell: cell.to_string() }.into();
        let mut turn =
            self.think().and_then(|turn| turn.ok_or_else(impossible)).inspect_err(|_| _ = self.position.pop())?;
        if let Some(parent) = parent
            && turn.population.is_none()
            && self.shots.len() < MOST_REMEMBERED
        {
            let node = self.shots.len() as u32;
            self.shots.push(turn.shot);
            self.children.insert((parent, report), node);
            turn.node = Some(node);
        }
        self.turns.push(turn);
        Ok(())
    }

    /// Takes back the last report. Returns whether there was one.
    pub fn undo(&mut self) -> bool {
        self.position.pop().and_then(|_| self.turns.pop()).is_some()
    }

    /// Starts the next game.
    pub fn restart(&mut self) {
        while self.undo() {}
    }

    /// `None` if no arrangement fits.
    fn think(&mut self) -> Result<Option<Turn>, Error> {
        let problem = Problem::new(&self.position);
        if !count::is_always_quick(problem.sea) {
            if let Ok(heat) = walk::heat(&problem, &mut self.budget.untimed().meter(COUNTING_WORK)) {
                let shot = || policy::choose_quickly(&problem, &heat, self.policy, &self.budget);
                return Ok((!heat.is_empty()).then(|| Turn { shot: shot(), node: None, population: None }));
            }
            let earlier = self.turns.last().and_then(|turn| turn.population.as_deref());
            if let Some(population) = self.breeder.breed(&self.position, earlier, 0) {
                let shot = policy::choose_by_chances(&problem, &population.chances, self.policy);
                return Ok(Some(Turn { shot, node: None, population: Some(Arc::new(population)) }));
            }
        }
        let heat = count::heat(&problem, &self.budget)?;
        let shot = || policy::choose(&problem, &heat, self.policy, &self.budget);
        Ok((!heat.is_empty()).then(|| Turn { shot: shot(), node: None, population: None }))
    }
}
