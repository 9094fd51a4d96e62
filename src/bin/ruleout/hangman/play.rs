use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use ruleout::api;

use super::person::Table;
use super::setup::Setup;
use crate::console::Console;
use crate::failure::Outcome;
use crate::files;

/// Guesses your word at a terminal, or plays against a referee on standard input and output
#[derive(clap::Args)]
pub struct Play {
    #[command(flatten)]
    setup: Setup,
    #[command(flatten)]
    request: api::hangman::Play,
    /// Follow a file from `solve --out` instead of searching; it sets the lives
    #[arg(long, value_name = "FILE", conflicts_with_all = ["effort", "time_limit"])]
    strategy: Option<PathBuf>,
}

impl Play {
    pub fn run(self, console: &mut Console) -> Outcome {
        let is_with_person = io::stdin().is_terminal() && io::stdout().is_terminal();
        // A strategy that names no list was made for the familiar one.
        let setup = if is_with_person && self.strategy.is_none() { self.setup.against_person() } else { self.setup };
        let list = setup.list(console)?;
        let strategy = self.strategy.map(|path| console.read_own(&path)).transpose()?;
        let request = self.request;
        let mut player = console.take(request.run(&list, strategy.as_ref())?)?;
        if is_with_person {
            let mut hint = api::hangman::Hint::default();
            hint.lives = player.rules().lives.try_into().ok();
            hint.unlisted = request.unlisted;
            hint.budget = request.budget;
            return Table { list: &list, hint, follower: strategy.map(|_| player) }.play(console);
        }

        let mut prompts = files::prompts();
        while let Some(pattern) = files::next_line(&mut prompts)?.filter(|line| line != "END") {
            let guess = player.hear(&pattern).map_err(|error| {
                let mut place = prompts.place().clone();
                place.column = error.place().column;
                api::Error::from(error).at(place)
            })?;
            if let Some(guess) = guess {
                writeln!(console.out, "{guess}")?;
                console.flush()?;
            }
        }
        Ok(())
    }
}
