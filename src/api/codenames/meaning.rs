//! The requests of the party game.

use std::num::NonZeroU32;

use clap::Args;

use crate::Memory;
use crate::api::error::claim_for;
use crate::api::request::{declared_default, request};
use crate::api::seed::fresh_seed;
use crate::api::{Error, ErrorKind, Location, Reply, Warning, WarningKind};
use crate::codenames::meaning::{self, Clues, Key, Meanings, Table, Team, UnknownWord};
use crate::text::Text;
use crate::words::Vocabulary;

/// A number of two bytes, with its space, becomes a float in a list that grows by doubling, and then a byte.
const BYTES_A_BYTE: u64 = 5;

/// Loads a table of meanings, which can then serve any number of requests.
#[derive(Clone, Debug, Default, Args)]
#[group(skip)]
#[non_exhaustive]
pub struct Vectors {
    /// What the work may use.
    #[arg(skip)]
    pub memory: Memory,
}

request!(Vectors: memory);

impl Vectors {
    /// The meanings in a file of word vectors, or else the built-in ones. Warns if the file goes on past what is read.
    ///
    /// # Errors
    /// If the file cannot be read.
    pub fn meanings(&self, file: Option<&Text>) -> Result<Reply<Meanings>, Error> {
        let Some(text) = file else { return Ok(Reply::new(Meanings::english())) };
        let _claim = claim_for(text, &self.memory, BYTES_A_BYTE * text.len() as u64)?;
        let answer = Meanings::read(text)?;
        let cause = format!("only the first {} words are read", Meanings::MOST_WORDS);
        let warning = answer.unread.clone().map(|place| Warning::new(WarningKind::UnreadWords, cause).at(place));
        Ok(Reply { answer, warnings: warning.into_iter().collect() })
    }
}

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
    /// The most clues to list.
    #[arg(long, value_name = "N", default_value = "5")]
    pub top: NonZeroU32,
}

declared_default!(Clue);
request!(Clue);

impl Clue {
    /// Warns of each card whose meaning is not known.
    ///
    /// # Errors
    /// If the key cannot be read, or has no card to give a clue for.
    pub fn run(&self, key: &Text, meanings: &Meanings) -> Result<Reply<Clues>, Error> {
        let used: Vec<&str> = self.used.iter().map(String::as_str).collect();
        let answer = meanings.clues(&Key::read(key)?, self.team, &used, self.top.get() as usize)?;
        let consequence = "no clue aims at it, and none is sure to avoid it";
        Ok(Reply { warnings: warnings(&answer.unknown, consequence), answer })
    }
}

/// What a clue points at.
#[derive(Clone, Debug, Default, Args)]
#[group(skip)]
#[non_exhaustive]
pub struct Guess {
    /// The spymaster's word.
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
        Ok(Reply { warnings: warnings(&answer.unknown, "its chance says nothing of this clue"), answer })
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
}

request!(Deal: seed);

impl Deal {
    /// From `words`, or else from the built-in cards.
    ///
    /// # Errors
    /// If there are fewer than 25.
    pub fn run(&self, words: Option<&Vocabulary>) -> Result<Reply<Key>, Error> {
        let seed = self.seed.unwrap_or_else(fresh_seed);
        let key = match words {
            Some(words) => meaning::deal(words.words(), seed),
            None => meaning::deal(meaning::cards(), seed),
        };
        key.map(Reply::new)
            .map_err(|error| Error::new(ErrorKind::Input, error).at(Location::Setting("words".to_owned())))
    }
}
