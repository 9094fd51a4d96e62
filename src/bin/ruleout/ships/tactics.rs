//! The flags that say how to play, and the file that remembers an opponent.

use std::path::{Path, PathBuf};

use ruleout::ships::{self, History, Opponent, Policy};
use ruleout::text::Encoding;

use crate::failure::{Failure, Outcome};
use crate::files;
use crate::options::{default_of, value};
use crate::save::Reserved;

// Not a doc comment, which clap would show as the purpose of each verb that has these flags.
#[derive(clap::Args)]
pub struct Tactics {
    /// How a shot is picked
    #[arg(long, default_value = default_of::<Policy>(), value_parser = value::<Policy>())]
    policy: Policy,
    /// Who hid the fleet
    #[arg(long, default_value = default_of::<Opponent>(), value_parser = value::<Opponent>())]
    opponent: Opponent,
    /// Earlier games against this opponent; `play` adds each game, and makes the file
    #[arg(long, value_name = "FILE")]
    pub history: Option<PathBuf>,
    /// Varies the shots, at no cost [default: always the same, but `play` at a terminal varies]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl Tactics {
    pub fn with(&self, history: History) -> ships::Tactics {
        let mut tactics = ships::Tactics::from(self.policy);
        tactics.opponent = self.opponent;
        tactics.seed = self.seed;
        tactics.history = history;
        tactics
    }
}

/// A history that `play` adds to.
pub struct HistoryFile<'a>(&'a Path);

impl<'a> HistoryFile<'a> {
    /// Finds out now whether it could be written.
    pub fn new(path: &'a Path) -> Outcome<Self> {
        if files::named(Some(path)).is_none() || path.exists() && !path.is_file() {
            return Err(Failure::bad(format_args!("--history {}: expected an ordinary file", path.display())));
        }
        Reserved::new(path)?;
        Ok(Self(path))
    }

    pub fn read(&self) -> Outcome<History> {
        if self.0.exists() { read_history(self.0) } else { Ok(History::default()) }
    }

    /// It is read anew each time, so that games which another match has added meanwhile are kept.
    pub fn change(&self, change: impl FnOnce(&mut History) -> Outcome) -> Outcome {
        let mut history = self.read()?;
        change(&mut history)?;
        Reserved::new(self.0)?.write(history.to_string().as_bytes())
    }
}

/// We write it as UTF-8, whatever `--encoding` says of other inputs.
pub fn read_history(path: &Path) -> Outcome<History> {
    Ok(History::read(&files::read(Some(path), Encoding::default())?)?)
}
