use std::io::{self, Write};
use std::path::PathBuf;

use ruleout::hangman::{Player, Strategy};

use super::Setup;
use crate::console::Console;
use crate::failure::{Failure, Outcome, STDIN};
use crate::files;
use crate::options::{self, Effort};
use crate::prompts::Prompts;

#[derive(clap::Args)]
pub struct Play {
    #[command(flatten)]
    setup: Setup,
    /// Follow a file from `solve --out` instead of searching; it sets the lives
    #[arg(long, value_name = "FILE", conflicts_with_all = ["effort", "time_limit"])]
    strategy: Option<PathBuf>,
    /// The chance that a secret is not on the list
    #[arg(long, value_name = "P", default_value_t = 0.0, value_parser = options::chance)]
    unlisted: f64,
    #[command(flatten)]
    effort: Effort,
}

impl Play {
    pub fn run(self, console: &mut Console) -> Outcome {
        let list = self.setup.list(console)?;
        let mut player = match &self.strategy {
            None => Player::new(&list, self.setup.rules(self.unlisted), self.effort.budget()),
            Some(_) if self.unlisted > 0.0 => {
                return Err(Failure::bad(
                    "a --strategy is made for listed secrets, so it cannot go with --unlisted above 0",
                ));
            }
            Some(path) => {
                let strategy = Strategy::read(&files::read(Some(path))?, &list)?;
                if let Some(lives) = self.setup.lives.filter(|&lives| lives != strategy.lives()) {
                    let (name, made_for) = (path.display(), strategy.lives());
                    return Err(Failure::bad(format_args!(
                        "{name}: made for {made_for} lives, but --lives is {lives}"
                    )));
                }
                Player::following(strategy)
            }
        };
        let mut prompts = Prompts::new(io::stdin().lock());
        while let Some(pattern) = prompts.next()?.filter(|line| line != "END") {
            let guess = player.hear(&pattern).map_err(|error| {
                Failure::bad(format_args!(
                    "{STDIN}:{}:{}: {}",
                    prompts.line_number,
                    error.place().column,
                    error.message()
                ))
            })?;
            if let Some(guess) = guess {
                writeln!(console.out, "{guess}")?;
                console.flush()?;
            }
        }
        Ok(())
    }
}
