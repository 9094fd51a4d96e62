use std::io::{self, IsTerminal, Write};

use ruleout::ships::{self, Player};

use super::{Policy, Setup, map};
use crate::console::Console;
use crate::failure::{Failure, Outcome, STDIN};
use crate::options::Effort;
use crate::prompts::Prompts;

#[derive(clap::Args)]
pub struct Play {
    #[command(flatten)]
    setup: Setup,
    /// How shots are picked
    #[arg(long, default_value = "best")]
    policy: Policy,
    #[command(flatten)]
    effort: Effort,
}

impl Play {
    pub fn run(self, console: &mut Console) -> Outcome {
        let player = Player::new(&self.setup.rules()?, self.policy.into(), self.effort.budget())?;
        if io::stdin().is_terminal() && io::stdout().is_terminal() {
            self.with_person(player, console)
        } else {
            with_program(player, console)
        }
    }

    fn with_person(&self, mut player: Player, console: &mut Console) -> Outcome {
        let (mut prompts, mut has_moved) = (Prompts::new(io::stdin().lock()), true);
        loop {
            if has_moved {
                let hint = ships::hint(player.position(), self.policy.into(), &self.effort.budget())?;
                writeln!(console.out)?;
                map::print(player.position(), &hint, console.has_colour, &mut console.out)?;
            }
            match player.shot() {
                Some(cell) => write!(console.out, "{cell}? (miss, hit, sunk, sunk LENGTH, undo, end) ")?,
                None => write!(console.out, "The game is over. (new, undo, end) ")?,
            }
            console.flush()?;
            let result = match prompts.next()?.unwrap_or_else(|| "end".to_owned()).to_lowercase().as_str() {
                "end" | "quit" | "q" => return Ok(()),
                "undo" | "u" => player.undo().then_some(()).ok_or_else(|| "there is nothing to take back".to_owned()),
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
    let mut prompts = Prompts::new(io::stdin().lock());
    loop {
        let Some(cell) = player.shot() else {
            player.restart();
            continue;
        };
        writeln!(console.out, "{cell}")?;
        console.flush()?;
        let Some(line) = prompts.next()?.filter(|line| !line.eq_ignore_ascii_case("END")) else { return Ok(()) };
        line.parse().and_then(|report| player.report(report)).map_err(|error| match error {
            ships::Error::Invalid(fault) => Failure::bad(format_args!("{STDIN}:{}:1: {fault}", prompts.line_number)),
            _ => error.into(),
        })?;
    }
}
