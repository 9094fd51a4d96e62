use std::io::{self, IsTerminal, Write};

use ruleout::api;
use ruleout::ships::{self, Player, Policy};

use super::map;
use super::setup::Setup;
use crate::console::Console;
use crate::failure::Outcome;
use crate::files;
use crate::options::{Effort, default_of, value};
use crate::progress;

#[derive(clap::Args)]
pub struct Play {
    #[command(flatten)]
    setup: Setup,
    /// How shots are picked
    #[arg(long, default_value = default_of::<Policy>(), value_parser = value::<Policy>())]
    policy: Policy,
    #[command(flatten)]
    effort: Effort,
}

impl Play {
    pub fn run(self, console: &mut Console) -> Outcome {
        let mut request = api::ships::Play::default();
        request.setup = self.setup.read(console)?;
        request.policy = self.policy;
        request.budget = self.effort.budget();
        let player = console.take(request.run()?)?;
        if io::stdin().is_terminal() && io::stdout().is_terminal() {
            self.with_person(player, console)
        } else {
            with_program(player, console)
        }
    }

    fn with_person(&self, mut player: Player, console: &mut Console) -> Outcome {
        let mut prompts = files::prompts();
        let mut has_moved = true;
        loop {
            if has_moved {
                let counted = || ships::hint(player.position(), Policy::Greedy, &self.effort.budget());
                let mut hint = progress::if_slow("counting", counted)?;
                hint.shot = player.shot();
                writeln!(console.out)?;
                map::print(player.position(), &hint, console.has_colour, &mut console.out)?;
            }
            match player.shot() {
                Some(cell) => write!(console.out, "{cell}? (miss, hit, sunk, sunk LENGTH, undo, end) ")?,
                None => write!(console.out, "The game is over. (new, undo, end) ")?,
            }
            console.flush()?;
            let result =
                match files::next_line(&mut prompts)?.unwrap_or_else(|| "end".to_owned()).to_lowercase().as_str() {
                    "end" | "quit" | "q" => return Ok(()),
                    "undo" | "u" => {
                        player.undo().then_some(()).ok_or_else(|| "there is nothing to take back".to_owned())
                    }
                    "new" => {
                        player.restart();
                        Ok(())
                    }
                    line => {
                        let spelled = [("m", "miss"), ("h", "hit"), ("s", "sunk")]
                            .into_iter()
                            .find(|word| word.0 == line)
                            .map_or(line, |word| word.1);
                        spelled.parse().and_then(|report| player.report(report)).map_err(|error| error.to_string())
                    }
                };
            has_moved = result.is_ok();
            result.or_else(|complaint| writeln!(console.out, "Not taken: {complaint}."))?;
        }
    }
}

fn with_program(mut player: Player, console: &mut Console) -> Outcome {
    let mut prompts = files::prompts();
    loop {
        let Some(cell) = player.shot() else {
            player.restart();
            continue;
        };
        writeln!(console.out, "{cell}")?;
        console.flush()?;
        let Some(line) = files::next_line(&mut prompts)?.filter(|line| !line.eq_ignore_ascii_case("END")) else {
            return Ok(());
        };
        let taken = line.parse().and_then(|report| player.report(report));
        taken.map_err(|error| api::Error::from(error).at(prompts.place().clone()))?;
    }
}
