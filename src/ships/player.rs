use std::sync::Arc;

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;
use rustc_hash::FxHashMap;

use super::count::{self, Problem, walk};
use super::edition::edition;
use super::hint::{PARTICLES_FACTOR, hint, modelled};
use super::opponent::Belief;
use super::particle_filter::{ParticleFilter, Particles};
use super::policy::{self, Aim};
use super::sea::Spot;
use super::told::{Edition, Told};
use super::{Cell, Error, Game, Hint, Mistake, Policy, Position, Report, Rules, Tactics};
use crate::Budget;

/// Bounds what an endless run remembers. The openings, which cost most and recur most, come first and stay.
const MOST_REMEMBERED: usize = 2_000_000;
/// What an exact count may take before the particle filter stands in for it: enough for some thousands of arrangements.
const COUNTING_WORK: u64 = 20_000;

/// Plays game after game.
///
/// Where counting is quick throughout, as in the classic game, its shots are those that [`hint`] gives.
/// Under other rules it estimates the odds with a particle filter, until few arrangements are left to count.
/// Against random fleets and with no seed, its shots depend on the current game alone, and it remembers positions only
/// to save time. Against a person it learns from each game that it finishes.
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
    /// With a seed for this game.
    aim: Aim,
    belief: Option<Belief>,
    budget: Budget,
    filter: ParticleFilter,
    /// The counted positions met so far, as a tree: each one's shot, and where each report leads.
    shots: Vec<Option<Spot>>,
    children: FxHashMap<(u32, Spot, Report), u32>,
    /// One for each position of this game.
    turns: Vec<Turn>,
    /// The edition of the boxed game, once a report has told it, and the number of shots by then.
    edition: Option<(Edition, usize)>,
}

#[derive(Clone, Debug)]
struct Turn {
    shot: Option<Spot>,
    /// Its index in the tree, if it has one.
    node: Option<u32>,
    particles: Option<Arc<Particles>>,
}

impl Turn {
    fn of(shot: Option<Spot>) -> Self {
        Self { shot, node: None, particles: None }
    }
}

impl Player {
    /// A player at the opening. `budget` applies to each shot.
    ///
    /// # Errors
    /// If the fleet does not fit the board.
    pub fn new(rules: &Rules, policy: Policy, budget: Budget) -> Result<Self, Error> {
        Self::with_tactics(rules, &policy.into(), budget)
    }

    /// Like [`new`](Self::new), for any [`Tactics`].
    ///
    /// # Errors
    /// If the fleet does not fit the board, or a game of the history cannot have been played.
    pub(crate) fn with_tactics(rules: &Rules, tactics: &Tactics, budget: Budget) -> Result<Self, Error> {
        let position = Position::opening(rules)?;
        let mut filter = ParticleFilter::new(&position, 1, &budget);
        let mut player = Self {
            aim: Aim { policy: tactics.policy, seed: tactics.seed },
            belief: tactics.is_against_person().then(|| tactics.belief(&position, &mut filter)).transpose()?,
            position,
            budget,
            filter,
            shots: Vec::new(),
            children: FxHashMap::default(),
            turns: Vec::new(),
            edition: None,
        };
        let mut first = player.think()?.ok_or_else(|| player.position.sea.does_not_fit())?;
        if player.is_steady() && first.particles.is_none() {
            player.shots.push(first.shot);
            first.node = Some(0);
        }
        player.turns.push(first);
        Ok(player)
    }

    /// Whether it plays every game alike.
    fn is_steady(&self) -> bool {
        self.aim.seed.is_none() && self.belief.is_none()
    }

    /// The game so far.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The cell to shoot now. `None` once every ship cell is hit.
    pub fn shot(&self) -> Option<Cell> {
        self.turns.last()?.shot.map(|spot| self.position.sea.cell(spot))
    }

    /// The odds now, worked out in full, with its own [`shot`](Self::shot).
    ///
    /// # Errors
    /// If the budget ends before an arrangement is found.
    pub fn hint(&self) -> Result<Hint, Error> {
        let hint = match &self.belief {
            Some(belief) => {
                let mut filter = ParticleFilter::new(&self.position, PARTICLES_FACTOR, &self.budget);
                modelled(&self.position, belief, &mut filter, self.aim, &self.budget)?
            }
            None => hint(&self.position, Policy::Greedy, &self.budget)?,
        };
        Ok(Hint { shot: self.shot(), ..hint })
    }

    /// Takes the answer to [`shot`](Self::shot).
    ///
    /// # Errors
    /// If the game is over, or no arrangement gives that answer. Nothing changes then.
    pub fn report(&mut self, report: Report) -> Result<(), Error> {
        let cell = self.shot().ok_or_else(|| Mistake::GameOver(report.to_string()))?;
        self.record(cell, report)
    }

    /// Takes an answer in words, to a shot at `cell` or else to [`shot`](Self::shot). Unlike a [`Report`] that is
    /// parsed alone, it may name the `destroyer` wherever the game so far tells that ship's length.
    ///
    /// # Errors
    /// As for [`record`](Self::record), or if the words are no report, or a destroyer could have either length.
    pub fn hear(&mut self, cell: Option<Cell>, words: &str) -> Result<(), Error> {
        let told = Told::read(words)?;
        let own_shot = self.shot().ok_or_else(|| Mistake::GameOver(told.report(Edition::Older).to_string()))?;
        let cell = cell.unwrap_or(own_shot);
        let mut known = self.edition.map(|(edition, _)| edition).or(told.edition);
        if known.is_none() && told.is_destroyer() {
            let spot = self.position.check(cell, told.report(Edition::Older))?;
            known = Some(edition(&self.position, &[(spot, told)], &self.budget)?);
        }
        self.record(cell, told.settled(known)?)?;
        self.edition = self.edition.or(known.map(|edition| (edition, self.position.log.len())));
        Ok(())
    }

    /// Takes the answer to a shot at any cell.
    ///
    /// # Errors
    /// As for [`report`](Self::report), or if the cell is off the board or already shot. Nothing changes then.
    pub fn record(&mut self, cell: Cell, report: Report) -> Result<(), Error> {
        if self.shot().is_none() {
            return Err(Mistake::GameOver(report.to_string()).into());
        }
        let spot = self.position.check(cell, report)?;
        self.position.push(spot, report);
        let parent = self.turns.last().and_then(|turn| turn.node);
        if let Some(&node) = parent.and_then(|parent| self.children.get(&(parent, spot, report))) {
            self.turns.push(Turn { shot: self.shots[node as usize], node: Some(node), particles: None });
            return Ok(());
        }
        let impossible = || Mistake::ImpossibleReport { report: report.to_string(), cell: cell.to_string() }.into();
        let mut turn =
            self.think().and_then(|turn| turn.ok_or_else(impossible)).inspect_err(|_| _ = self.position.pop())?;
        if let Some(parent) = parent
            && turn.particles.is_none()
            && self.shots.len() < MOST_REMEMBERED
        {
            let node = self.shots.len() as u32;
            self.shots.push(turn.shot);
            self.children.insert((parent, spot, report), node);
            turn.node = Some(node);
        }
        self.turns.push(turn);
        Ok(())
    }

    /// Shoots until `game` is over. It must be at the same position, under the same rules.
    ///
    /// # Errors
    /// If the budget ends before an arrangement is found.
    pub fn finish(&mut self, game: &mut Game) -> Result<(), Error> {
        while let Some(cell) = self.shot() {
            self.report(game.shoot(cell)?)?;
        }
        Ok(())
    }

    /// What varies this game's shots. A new player with this seed goes on as this one does.
    pub fn seed(&self) -> Option<u64> {
        self.aim.seed
    }

    /// Takes back the last report. Returns whether there was one.
    pub fn undo(&mut self) -> bool {
        self.edition.take_if(|(_, shots)| *shots >= self.position.log.len());
        self.position.pop().and_then(|_| self.turns.pop()).is_some()
    }

    /// Starts the next game. If this one is over, it first learns from it.
    pub fn restart(&mut self) {
        if let Some(belief) = &mut self.belief
            && self.position.is_over()
        {
            belief.learn(&self.position, &mut self.filter);
        }
        while self.undo() {}
        if !self.is_steady() {
            self.aim.seed = self.aim.seed.map(|seed| ChaCha8Rng::seed_from_u64(seed).next_u64());
            // Should the budget run out this time, the last game's opening still serves.
            if let Ok(Some(first)) = self.think() {
                self.turns[0] = first;
            }
        }
    }

    /// Picks a shot by the quickest method that suits the position. `None` if no arrangement fits.
    fn think(&mut self) -> Result<Option<Turn>, Error> {
        let problem = Problem::new(&self.position);
        if self.belief.is_none() && count::is_always_quick(problem.sea) {
            return self.count_in_full(&problem);
        }

        // With few arrangements left, each of them is weighed or counted.
        if let Some(belief) = &self.belief {
            if let Some(posterior) = belief.weigh_if_few(&problem, &mut self.filter) {
                return Ok(Some(Turn::of(policy::choose_by_chances(&problem, &posterior.chances, self.aim))));
            }
        } else if let Ok(heat) = walk::heat(&problem, &mut self.budget.untimed().meter(COUNTING_WORK)) {
            let shot = || policy::choose(&problem, &heat, self.aim, &self.budget);
            return Ok((!heat.is_empty()).then(|| Turn::of(shot())));
        }

        // Otherwise the particle filter estimates the odds. At an opening, the last turn belongs to the game before.
        let last_turn = self.turns.last().filter(|_| !self.position.log.is_empty());
        let earlier = last_turn.and_then(|turn| turn.particles.as_deref());
        let mixture = self.belief.as_ref().map(|belief| &belief.mixture);
        let seed = self.aim.seed.unwrap_or(0);
        let Some((particles, posterior)) = self.filter.update(&self.position, mixture, earlier, seed) else {
            // It found no fleet, but only a count can tell that none fits.
            return self.count_in_full(&problem);
        };
        let shot = policy::choose_by_chances(&problem, &posterior.chances, self.aim);
        Ok(Some(Turn { particles: Some(Arc::new(particles)), ..Turn::of(shot) }))
    }

    /// The shot of [`hint`]. `None` if no arrangement fits.
    fn count_in_full(&self, problem: &Problem) -> Result<Option<Turn>, Error> {
        let heat = count::heat(problem, &self.budget)?;
        Ok((!heat.is_empty()).then(|| Turn::of(policy::choose(problem, &heat, self.aim, &self.budget))))
    }
}
