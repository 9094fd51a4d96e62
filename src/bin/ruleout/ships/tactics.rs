//! The flags that say how to play.

use std::path::PathBuf;

use ruleout::ships::{self, History, Opponent, Policy};

use crate::options::{default_of, value};

// Not a doc comment, which clap would show as the purpose of each verb that has these flags.
#[derive(clap::Args)]
pub struct Tactics {
    /// How a shot is picked
    #[arg(long, default_value = default_of::<Policy>(), value_parser = value::<Policy>())]
    policy: Policy,
    /// Who hid the fleet [default: a person if there is a history, else random]
    #[arg(long, value_parser = value::<Opponent>())]
    opponent: Option<Opponent>,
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
        tactics.opponent = self.opponent.unwrap_or_default();
        tactics.seed = self.seed;
        if self.history.is_some() {
            tactics.recall(history);
        }
        tactics
    }
}
