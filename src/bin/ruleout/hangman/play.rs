use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use ruleout::api::{self, Builtin, Chance};

use super::person::Table;
use super::setup::Setup;
use crate::console::Console;
use crate::failure::Outcome;
use crate::files;
use crate::options::{Effort, value};

#[derive(clap::Args)]
pub struct Play {
    #[command(flatten)]
    setup: Setup,
    /// Follow a file from `solve --out` instead of searching; it sets the lives
    #[arg(long, value_name = "FILE", conflicts_with_all = ["effort", "time_limit"])]
    strategy: Option<PathBuf>,
    /// The chance that a secret is not on the list [default: 0], but as for `hint` at a terminal
    #[arg(long, value_name = "P", value_parser = value::<Chance>())]
    unlisted: Option<Chance>,
    #[command(flatten)]
    effort: Effort,
}

impl Play {
    pub fn run(self, console: &mut Console) -> Outcome {
        let is_with_person = io::stdin().is_terminal() && io::stdout().is_terminal();
        // A strategy that names no list was made for the familiar one.
        let usual = if is_with_person && self.strategy.is_none() { Builtin::Wide } else { Builtin::Familiar };
        let list = self.setup.load(self.setup.path(), usual, console)?;
        let strategy = self.strategy.map(|path| console.read_own(&path)).transpose()?;
        let mut request = api::hangman::Play::default();
        request.lives = self.setup.lives;
        request.unlisted = self.unlisted.unwrap_or(request.unlisted);
        request.budget = self.effort.budget();
        let mut player = console.take(request.run(&list, strategy.as_ref())?)?;
        if is_with_person {
            let mut hint = api::hangman::Hint::default();
            hint.lives = player.rules().lives.try_into().ok();
            hint.unlisted = self.unlisted;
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
