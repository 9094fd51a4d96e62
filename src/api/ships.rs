//! The requests of [Battleship](crate::ships).

use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};

use serde::Serialize;

use super::batch::{Sealed, heading, in_order};
use super::settings::{Configure, Settings};
use super::value::{choice, parsed, unexpected};
use super::{Batch, Case, Choice, Error, ErrorKind, Explained, Reply, Value, Warning, WarningKind};
use crate::ships::{self, Answer, Arrangement, Board, Evidence, Fleet, Judge, LONGEST_SIDE};
use crate::ships::{Placer, Player, Policy, Position, Rules};
use crate::text::Text;
use crate::{Budget, Exhausted};

/// Where a game departs from its fleet's usual rules. The default is the classic game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setup {
    /// The ships.
    pub fleet: Fleet,
    /// Ships may not touch, even at a corner.
    pub no_touch: bool,
    /// What is told of a sinking.
    pub sinks: Option<Sinks>,
    /// By default a picture's own size, and otherwise the fleet's usual one.
    pub size: Option<Size>,
}

/// What is told of a sinking.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Sinks {
    /// That it happened.
    Announced,
    /// Nothing.
    Silent,
}

/// A board's width and height, written as `10x10`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size(pub usize, pub usize);

impl Value for Size {
    fn parse(text: &str) -> Result<Self, Error> {
        let side = |side: &str| side.trim().parse().ok().filter(|side| (1..=LONGEST_SIDE).contains(side));
        match text.split_once(['x', 'X', '×']).map(|(width, height)| (side(width), side(height))) {
            Some((Some(width), Some(height))) => Ok(Self(width, height)),
            _ => Err(unexpected(text, "two sides of 1 to 26, such as 10x10")),
        }
    }
}

impl Value for Fleet {
    fn parse(text: &str) -> Result<Self, Error> {
        parsed(text)
    }
}

impl Value for Sinks {
    const CHOICES: &'static [Choice<Self>] = &[
        choice("announced", Self::Announced, "A ship's last hit is told as a sinking"),
        choice("silent", Self::Silent, "Only hits and misses are told"),
    ];
}

impl Value for Policy {
    const CHOICES: &'static [Choice<Self>] =
        &[choice("best", Self::Best, "Looks ahead"), choice("greedy", Self::Greedy, "The likeliest cell")];
}

impl Configure for Setup {
    fn configure(&mut self, settings: &mut Settings) -> Result<(), Error> {
        settings.take("fleet", &mut self.fleet)?;
        settings.take("no-touch", &mut self.no_touch)?;
        settings.take("sinks", &mut self.sinks)?;
        settings.take("size", &mut self.size)
    }
}

impl Setup {
    /// The rules that this comes to.
    pub fn rules(&self) -> Rules {
        let mut rules = Rules::new(self.fleet.clone());
        rules.touching &= !self.no_touch;
        if let Some(Size(width, height)) = self.size {
            rules.size = Some((width, height));
        }
        if let Some(sinks) = self.sinks {
            rules.announced = sinks != Sinks::Silent;
        }
        rules
    }
}

/// Each cell's chance of a ship, and the best shot.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Hint {
    /// The rules.
    pub setup: Setup,
    /// How the shot is picked.
    pub policy: Policy,
    /// How long counting may take.
    pub budget: Budget,
}

/// The answer to a [`Hint`]. Serialises as the hint alone.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(transparent)]
#[non_exhaustive]
pub struct Hinted {
    /// The position as it was read.
    #[serde(skip)]
    pub position: Position,
    /// Its odds and its shot.
    pub hint: ships::Hint,
}

impl Configure for Hint {
    fn configure(&mut self, settings: &mut Settings) -> Result<(), Error> {
        self.setup.configure(settings)?;
        settings.take("policy", &mut self.policy)?;
        self.budget = settings.budget()?;
        Ok(())
    }
}

impl Hint {
    /// `input` is a picture or a log, as for [`Position::read`].
    ///
    /// # Errors
    /// If it cannot be read or no arrangement fits it, or the budget ends before one is found.
    pub fn run(&self, input: &Text) -> Result<Reply<Hinted>, Error> {
        let position = Position::read(input, &self.setup.rules())?;
        let hint = ships::hint(&position, self.policy, &self.budget)?;
        Ok(Reply::new(Hinted { position, hint }))
    }
}

/// A player for game after game.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Play {
    /// The rules.
    pub setup: Setup,
    /// How shots are picked.
    pub policy: Policy,
    /// For each shot.
    pub budget: Budget,
}

impl Play {
    /// # Errors
    /// If the fleet does not fit the board.
    pub fn run(&self) -> Result<Reply<Player>, Error> {
        Ok(Reply::new(Player::new(&self.setup.rules(), self.policy, self.budget.clone())?))
    }
}

/// Hides a fleet.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Place {
    /// The rules.
    pub setup: Setup,
    /// Fixes the arrangement. By default it is a new one each time.
    pub seed: Option<u64>,
    /// How long finding a way to draw one may take.
    pub budget: Budget,
}

/// The answer to a [`Place`]. Serialises as the arrangement alone.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(transparent)]
#[non_exhaustive]
pub struct Placed {
    /// The board's width and height.
    #[serde(skip)]
    pub size: (usize, usize),
    /// Where the ships are.
    pub fleet: Arrangement,
}

impl Configure for Place {
    fn configure(&mut self, settings: &mut Settings) -> Result<(), Error> {
        self.setup.configure(settings)?;
        settings.take("seed", &mut self.seed)?;
        self.budget = settings.budget()?;
        Ok(())
    }
}

impl Place {
    /// # Errors
    /// If the fleet does not fit the board, or the budget ends first.
    pub fn run(&self) -> Result<Reply<Placed>, Error> {
        let opening = Position::opening(&self.setup.rules())?;
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(0));
        let fleet = Placer::new(&opening, seed, &self.budget)?.next().expect("a placer never ends");
        Ok(Reply::new(Placed { size: opening.size(), fleet }))
    }
}

/// The contest: can each board's seven tetrominoes be uncovered within the misses allowed?
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Solve {
    /// 1 by default.
    pub misses: u8,
    /// For each board.
    pub budget: Budget,
}

impl Default for Solve {
    fn default() -> Self {
        Self { misses: 1, budget: Budget::default() }
    }
}

impl Sealed for Solve {}

impl Configure for Solve {
    fn configure(&mut self, settings: &mut Settings) -> Result<(), Error> {
        settings.take("misses", &mut self.misses)?;
        self.budget = settings.budget()?;
        Ok(())
    }
}

impl Batch for Solve {
    type Answer<'a> = Answer;
    type Evidence<'a> = Evidence;

    fn answers<'a>(&'a self, input: &'a Text) -> impl Iterator<Item = Result<Reply<Case<Self::Answer<'a>>>, Error>> {
        in_order(ships::read(input), |case, board| {
            let answer = ships::solve(&board, self.misses, &self.budget).map_err(|end| gave_up(&board, case, end))?;
            let is_unfit = !answer.fleet_fits;
            Ok(Reply::new(Case { case, answer }).warning_if(is_unfit, || no_fleet_fits(&board, case)))
        })
    }

    fn explanations<'a>(
        &'a self,
        input: &'a Text,
    ) -> impl Iterator<Item = Result<Reply<Explained<Self::Evidence<'a>>>, Error>> {
        in_order(ships::read(input), |case, board| {
            let evidence =
                ships::explain(&board, self.misses, &self.budget).map_err(|end| gave_up(&board, case, end))?;
            let heading = heading(|out| Judge::write_answer(out, case, &evidence.answer));
            let is_unfit = !evidence.answer.fleet_fits;
            Ok(Reply::new(Explained { case, evidence, heading }).warning_if(is_unfit, || no_fleet_fits(&board, case)))
        })
    }

    fn write(case: &Case<Answer>, out: &mut impl Write) -> io::Result<()> {
        Judge::write_answer(out, case.case, &case.answer)
    }
}

fn gave_up(board: &Board, case: usize, end: Exhausted) -> Error {
    let error = Error::new(ErrorKind::Exhausted, format_args!("game {case}: {end}"));
    error.at(board.place().clone()).advising("try fewer {misses} or more {effort}")
}

fn no_fleet_fits(board: &Board, case: usize) -> Warning {
    let cause = format_args!("no fleet fits game {case}, so its answer is `no.`");
    Warning::new(WarningKind::NoFleetFits, cause).at(board.place().clone())
}
