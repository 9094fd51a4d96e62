//! Options and values that several requests share.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use clap::{ArgMatches, Args, Command, FromArgMatches, ValueEnum};

use super::{Error, ErrorKind};
use crate::Budget;
use crate::text::{Encoding, quoted};

pub(super) fn unexpected(text: &str, expected: impl fmt::Display) -> Error {
    Error::new(ErrorKind::Setting, format_args!("found {}, expected {expected}", quoted(text)))
}

/// How one of a few values is written.
pub(super) fn name_of(value: impl ValueEnum) -> String {
    value.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
}

fn above_zero(text: &str) -> Result<f64, Error> {
    text.parse().ok().filter(|&number| number > 0.0).ok_or_else(|| unexpected(text, "a number above 0"))
}

/// Reads a number of seconds.
///
/// # Errors
/// Unless it is a number above 0.
pub fn seconds(text: &str) -> Result<Duration, Error> {
    /// A longer wait is as good as none, and could overflow the clock.
    const YEAR: f64 = 365.0 * 86_400.0;
    Ok(Duration::from_secs_f64(above_zero(text)?.min(YEAR)))
}

/// A number from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct Chance(pub(super) f64);

impl Chance {
    /// `None` if it is out of range.
    pub fn new(chance: f64) -> Option<Self> {
        (0.0..=1.0).contains(&chance).then_some(Self(chance))
    }
}

impl FromStr for Chance {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        text.parse().ok().and_then(Self::new).ok_or_else(|| unexpected(text, "a chance from 0 to 1"))
    }
}

/// How any verb reads its text.
#[derive(Clone, Copy, Debug, Default, Args)]
#[non_exhaustive]
pub struct Reading {
    /// How text input is saved, such as `latin1` or `windows-1251` [default: UTF-8, or as a byte-order mark says]
    #[arg(long, global = true, display_order = 901, value_name = "LABEL")]
    pub encoding: Option<Encoding>,
}

/// How many threads any verb may use. The front end starts them.
#[derive(Clone, Copy, Debug, Default, Args)]
#[non_exhaustive]
pub struct Threads {
    /// Threads to use [default: one a core]
    #[arg(long, global = true, display_order = 900, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
}

// The options that make a budget.
#[derive(Args)]
struct Effort {
    /// Search N times as long as usual; counts work, so the result is repeatable [default: 1]
    #[arg(long, value_name = "N", value_parser = above_zero, conflicts_with = "time_limit")]
    effort: Option<f64>,
    /// Search by the clock instead
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
}

impl FromArgMatches for Budget {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let Effort { effort, time_limit } = Effort::from_arg_matches(matches)?;
        Ok(time_limit.map(Self::timed).or(effort.map(Self::effort)).unwrap_or_default())
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|budget| *self = budget)
    }
}

impl Args for Budget {
    fn augment_args(command: Command) -> Command {
        Effort::augment_args(command)
    }

    fn augment_args_for_update(command: Command) -> Command {
        Effort::augment_args_for_update(command)
    }
}
