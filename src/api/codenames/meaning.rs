//! The requests of the party game.

use std::fmt;
use std::num::{NonZeroU8, NonZeroU32};

use clap::Args;
use serde::Serialize;

use crate::api::request::{declared_default, request};
use crate::api::seed::fresh_seed;
use crate::api::{Error, ErrorKind, Location, Reply, Warning, WarningKind};
use crate::codenames::meaning::{self, Clues, Duet, Key, Meanings, Table, Team, UnknownWord};
use crate::text::Text;
use crate::words::Vocabulary;

/// The spymaster's best clues.
#[derive(Clone, Debug, Args)]
#[group(skip)]
#[non_exhaustive]
pub struct Clue {
    /// Whose turn it is.
    #[arg(long, value_enum, default_value_t)]
    pub team: Team,
    /// Earlier clues, which are not given again.
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    pub used: Vec<String>,
    /// Only clues for this many cards.
    #[arg(long, value_name = "N")]
    pub number: Option<NonZeroU8>,
    /// The most clues to list.
    #[arg(long, value_name = "N", default_value = "5")]
    pub top: NonZeroU32,
}

declared_default!(Clue);
request!(Clue);

impl Clue {
    /// Warns of each card whose meaning is not known, and of a key with no assassin.
    ///
    /// # Errors
    /// If the key cannot be read, or has no card to give a clue for.
    pub fn run(&self, key: &Text, meanings: &Meanings) -> Result<Reply<Clues>, Error> {
        let used: Vec<&str> = self.used.iter().map(String::as_str).collect();
        let (key, top) = (Key::read(key)?, self.top.get() as usize);
        let answer = match self.number {
            Some(number) => meanings.clues_for(number.get().into(), &key, self.team, &used, top)?,
            None => meanings.clues(&key, self.team, &used, top)?,
        };
        let consequence = "no clue aims at it, and none is sure to avoid it";
        let reply = Reply { warnings: warnings(&answer.unknown, consequence), answer };
        Ok(reply.warning_if(!key.has_assassin(), || {
            Warning::new(WarningKind::OddKey, "the key has no assassin, so no clue steers clear of one")
        }))
    }
}

/// What a clue points at.
#[derive(Clone, Debug, Default, Args)]
#[group(skip)]
#[non_exhaustive]
pub struct Guess {
    /// The spymaster's word, in quotes if it has its number: "ocean 2".
    #[arg(value_name = "CLUE")]
    pub clue: String,
}

request!(Guess);

impl Guess {
    /// Warns of each card whose meaning is not known.
    ///
    /// # Errors
    /// If the table cannot be read, or the clue's meaning is not known.
    pub fn run(&self, table: &Text, meanings: &Meanings) -> Result<Reply<meaning::Guess>, Error> {
        if self.clue.trim().is_empty() {
            return Err(Error::new(ErrorKind::Setting, "found no clue, expected a word"));
        }
        let answer = meanings
            .guess(&self.clue, &Table::read(table)?)
            .map_err(|unknown| Error::new(ErrorKind::Input, unknown))?;
        Ok(Reply { warnings: warnings(&answer.unknown, "its chance is a guess"), answer })
    }
}

fn warnings(unknown: &[UnknownWord], consequence: &str) -> Vec<Warning> {
    let warning = |card: &UnknownWord| {
        let warning = Warning::new(WarningKind::UnknownCard, format_args!("{card}, so {consequence}"));
        card.place.iter().cloned().fold(warning, Warning::at)
    };
    unknown.iter().map(warning).collect()
}

/// Deals the key of a new game.
#[derive(Clone, Debug, Default, Args)]
#[group(skip)]
#[non_exhaustive]
pub struct Deal {
    /// Fixes the key [default: a new one each time]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Both sides of a key for Codenames Duet.
    #[arg(long)]
    pub duet: bool,
}

/// What a [`Deal`] gives. Displays as it is read.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum Dealt {
    /// For two teams.
    Key(Box<Key>),
    /// For two players together.
    Duet(Box<Duet>),
}

impl fmt::Display for Dealt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Key(key) => key.fmt(f),
            Self::Duet(duet) => duet.fmt(f),
        }
    }
}

request!(Deal: seed);

impl Deal {
    /// From `words`, or else from the built-in cards.
    ///
    /// # Errors
    /// If there are fewer than 25.
    pub fn run(&self, words: Option<&Vocabulary>) -> Result<Reply<Dealt>, Error> {
        let seed = self.seed.unwrap_or_else(fresh_seed);
        let cards: Vec<&str> = words.map_or_else(|| meaning::cards().collect(), |words| words.cards().collect());
        let dealt = match self.duet {
            true => meaning::deal_duet(cards, seed).map(|duet| Dealt::Duet(duet.into())),
            false => meaning::deal(cards, seed).map(|key| Dealt::Key(key.into())),
        };
        dealt
            .map(Reply::new)
            .map_err(|error| Error::new(ErrorKind::Input, error).at(Location::Setting("words".to_owned())))
    }
}
