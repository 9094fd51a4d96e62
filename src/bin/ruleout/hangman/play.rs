use std::io::Write;

use ruleout::hangman::Player;

use super::Setup;
use crate::console::Console;
use crate::failure::{Failure, Outcome};
use crate::files::{Prompts, STDIN};
use crate::options::Effort;

#[derive(clap::Args)]
pub struct Play {
    #[command(flatten)]
    setup: Setup,
    #[command(flatten)]
    effort: Effort,
}

impl Play {
    pub fn run(self, console: &mut Console) -> Outcome {
        let list = self.setup.list(console)?;
        let mut player = Player::new(&list, self.setup.rules(), self.effort.budget());
        let mut prompts = Prompts::new();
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
