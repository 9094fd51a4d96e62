//! The requests of [Battleship](crate::ships).

mod fleets;
#[cfg(feature = "os")]
mod history_file;
mod solve;

use std::num::NonZeroU32;

pub use fleets::read_fleets;
#[cfg(feature = "os")]
pub use history_file::HistoryFile;
use serde::Serialize;
pub use solve::Solve;

use super::call::Exchange;
pub use super::seed::fresh_seed;
use super::settings::{Configure, Settings};
use super::value::{choice, parsed, unexpected};
use super::{Choice, Error, Reply, Value, Warning, WarningKind};
use crate::Budget;
use crate::ships::{self, Arrangement, Fleet, LONGEST_SIDE};
use crate::ships::{Hiding, Opponent, Placer, Player, Policy, Position, Rules, Tactics};
use crate::text::Text;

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
    /// That it happened, and every hit tells the ship's length.
    Named,
}

impl Sinks {
    pub(super) fn of(rules: &Rules) -> Self {
        match (rules.announced, rules.named) {
            (false, _) => Self::Silent,
            (true, false) => Self::Announced,
            (true, true) => Self::Named,
        }
    }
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
        choice("named", Self::Named, "Every hit also tells the ship's length, as in the boxed game"),
    ];
}

impl Value for Policy {
    const CHOICES: &'static [Choice<Self>] =
        &[choice("best", Self::Best, "Looks ahead"), choice("greedy", Self::Greedy, "The likeliest cell")];
}

impl Value for Opponent {
    const CHOICES: &'static [Choice<Self>] = &[
        choice("random", Self::Random, "Every arrangement is equally likely"),
        choice("person", Self::Person, "A model weighs the ways in which people hide ships, and learns"),
    ];
}

impl Value for Hiding {
    const CHOICES: &'static [Choice<Self>] = &[
        choice("uniform", Self::Uniform, "Every arrangement is equally likely"),
        choice("evasive", Self::Evasive, "Slow to find and hard to predict"),
    ];
}

impl Configure for Tactics {
    fn configure(&mut self, settings: &mut Settings) -> Result<(), Error> {
        settings.take("policy", &mut self.policy)?;
        settings.take("opponent", &mut self.opponent)?;
        settings.take("seed", &mut self.seed)
    }
}

fn unused_history(tactics: &Tactics, position: &Position) -> Option<Warning> {
    let warning = |cause| Warning::new(WarningKind::UnusedHistory, cause);
    match tactics.opponent {
        _ if tactics.history.is_empty() => None,
        Opponent::Random => Some(
            warning("earlier games say nothing of a random opponent")
                .advising("to learn from them, use {opponent=person}"),
        ),
        _ if tactics.history.has_game_like(position) => None,
        _ => Some(warning("no earlier game had this size, fleet and rules, so none is used")),
    }
}

fn warned<A>(answer: A, warning: Option<Warning>) -> Reply<A> {
    let mut reply = Reply::new(answer);
    reply.warnings.extend(warning);
    reply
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
    /// Ships that are drawn in a part take the place of the named ones.
    pub(super) fn take_drawn_fleet(&mut self, exchange: &mut Exchange) -> Result<(), Error> {
        if let Some(drawn) = exchange.part("fleet") {
            self.fleet = Fleet::read(&drawn)?;
        }
        Ok(())
    }

    /// The rules that this comes to.
    pub fn rules(&self) -> Rules {
        let mut rules = Rules::new(self.fleet.clone());
        rules.touching &= !self.no_touch;
        if let Some(Size(width, height)) = self.size {
            rules.size = Some((width, height));
        }
        if let Some(sinks) = self.sinks {
            rules.announced = sinks != Sinks::Silent;
            rules.named = sinks == Sinks::Named;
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
    /// How the shot is picked, and against whom.
    pub tactics: Tactics,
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
        self.tactics.configure(settings)?;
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
        let hint = ships::hint_with(&position, &self.tactics, &self.budget)?;
        let warning = unused_history(&self.tactics, &position);
        Ok(warned(Hinted { position, hint }, warning))
    }
}

/// A player for game after game.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Play {
    /// The rules.
    pub setup: Setup,
    /// How shots are picked, and against whom.
    pub tactics: Tactics,
    /// For each shot.
    pub budget: Budget,
}

impl Configure for Play {
    fn configure(&mut self, settings: &mut Settings) -> Result<(), Error> {
        let Hint { setup, tactics, budget } = settings.request()?;
        *self = Self { setup, tactics, budget };
        Ok(())
    }
}

impl Play {
    /// # Errors
    /// If the fleet does not fit the board.
    pub fn run(&self) -> Result<Reply<Player>, Error> {
        let player = Player::with_tactics(&self.setup.rules(), &self.tactics, self.budget.clone())?;
        let warning = unused_history(&self.tactics, player.position());
        Ok(warned(player, warning))
    }
}

/// Hides fleets.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Place {
    /// The rules.
    pub setup: Setup,
    /// How they are hidden.
    pub style: Hiding,
    /// 1 by default.
    pub count: NonZeroU32,
    /// Fixes the arrangements. By default they are new each time.
    pub seed: Option<u64>,
    /// How long finding a way to draw one may take.
    pub budget: Budget,
}

impl Default for Place {
    fn default() -> Self {
        let (setup, style, budget) = Default::default();
        Self { setup, style, count: NonZeroU32::MIN, seed: None, budget }
    }
}

/// One answer to a [`Place`]. Serialises as the arrangement alone.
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
        settings.take("style", &mut self.style)?;
        settings.take("count", &mut self.count)?;
        self.seed = settings.seed()?;
        self.budget = settings.budget()?;
        Ok(())
    }
}

impl Place {
    /// Calls `visit` with each fleet.
    ///
    /// # Errors
    /// If the fleet does not fit the board, the budget ends first, or `visit` fails.
    pub fn run<E: From<Error>>(&self, mut visit: impl FnMut(Reply<Placed>) -> Result<(), E>) -> Result<(), E> {
        let opening = Position::opening(&self.setup.rules()).map_err(Error::from)?;
        let placer = Placer::new(&opening, self.seed.unwrap_or_else(fresh_seed), &self.budget).map_err(Error::from)?;
        for fleet in placer.hiding(self.style).take(self.count.get() as usize) {
            visit(Reply::new(Placed { size: opening.size(), fleet }))?;
        }
        Ok(())
    }
}
