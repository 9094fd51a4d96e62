//! The options that set a game's rules.

use std::str::FromStr;

use clap::{Args, ValueEnum};

use crate::api::Error;
use crate::api::exchange::Exchange;
use crate::api::values::unexpected;
use crate::ships::{Fleet, LONGEST_SIDE, Rules};

/// Where a game departs from its fleet's usual rules. The default is the classic game.
#[derive(Clone, Debug, Default, PartialEq, Eq, Args)]
#[group(skip)]
#[non_exhaustive]
pub struct Setup {
    /// `classic`, `russian`, `tetrominoes`, `sea-battle-8`, `sea-battle-9`, `sploosh-kaboom`, lengths such as `4,3,2`, or a file of drawn ships.
    #[arg(long, default_value = "classic")]
    pub fleet: Fleet,
    /// Ships may not touch, even at a corner [default for `russian` and `sea-battle`]
    #[arg(long)]
    pub no_touch: bool,
    /// Whether sinkings are announced [default: announced, but silent for `tetrominoes`]
    #[arg(long)]
    pub sinks: Option<Sinks>,
    /// The board's width and height [default: a picture's own, else the fleet's usual one]
    #[arg(long, value_name = "WxH")]
    pub size: Option<Size>,
}

/// What is told of a sinking.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, ValueEnum)]
#[non_exhaustive]
pub enum Sinks {
    /// A ship's last hit is told as a sinking.
    Announced,
    /// Only hits and misses are told.
    Silent,
    /// Every hit also tells the ship's length, as in the boxed game.
    Named,
}

impl Sinks {
    pub(in crate::api) fn of(rules: &Rules) -> Self {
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

impl FromStr for Size {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let side = |side: &str| side.trim().parse().ok().filter(|side| (1..=LONGEST_SIDE).contains(side));
        match text.split_once(['x', 'X', '×']).map(|(width, height)| (side(width), side(height))) {
            Some((Some(width), Some(height))) => Ok(Self(width, height)),
            _ => Err(unexpected(text, "two sides of 1 to 26, such as 10x10")),
        }
    }
}

impl Setup {
    /// Ships that are drawn in a part take the place of the named ones.
    pub(in crate::api) fn take_drawn_fleet(&mut self, exchange: &mut Exchange) -> Result<(), Error> {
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
