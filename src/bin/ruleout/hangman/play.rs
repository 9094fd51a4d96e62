use std::io::Write;
use std::path::PathBuf;

use ruleout::api::{self, Chance};
use ruleout::text::Encoding;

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
    /// The chance that a secret is not on the list
    #[arg(long, value_name = "P", default_value_t = api::hangman::Play::default().unlisted, value_parser = value::<Chance>())]
    unlisted: Chance,
    #[command(flatten)]
    effort: Effort,
}

impl Play {
    pub fn run(self, console: &mut Console) -> Outcome {
        let list = self.setup.list(console)?;
        // Ruleout wrote it, so it is UTF-8 however the list is saved.
        let strategy = self.strategy.map(|path| files::read(Some(&path), Encoding::default())).transpose()?;
        let mut request = api::hangman::Play::default();
        request.lives = self.setup.lives;
        request.unlisted = self.unlisted;
        request.budget = self.effort.budget();
        let mut player = console.take(request.run(&list, strategy.as_ref())?)?;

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
