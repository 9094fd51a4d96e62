use std::io::Write;

use ruleout::ships;
use ruleout::text::Text;

use crate::batch::{self, Case};
use crate::console::Console;
use crate::failure::{Failure, Outcome};
use crate::files;
use crate::options::Effort;

#[derive(clap::Args)]
pub struct Solve {
    #[command(flatten)]
    common: batch::Solve,
    /// The misses allowed
    #[arg(long, value_name = "K", default_value_t = 1)]
    misses: u8,
    #[command(flatten)]
    effort: Effort,
}

impl Solve {
    pub fn run(self, console: &mut Console) -> Outcome {
        solve(&files::read(self.common.file.as_deref())?, &self, console)
    }
}

fn solve(text: &Text, options: &Solve, console: &mut Console) -> Outcome {
    let budget = options.effort.budget();
    let solve = |board| (ships::solve(&board, options.misses, &budget), board);
    batch::answer_each(ships::read(text), solve, |case, (answer, board)| {
        let place = board.place();
        let answer = answer.map_err(|error| {
            Failure::limit(format_args!("{place}: game {case}: {error}; try fewer --misses or more --effort"))
        })?;
        if options.common.json {
            console.json(&Case { case, answer: &answer })?;
        } else {
            let gap = if case == 1 { "" } else { "\n" };
            writeln!(console.out, "{gap}Game #{case}\n{}", if answer.winnable { "yes." } else { "no." })?;
        }
        if !answer.fleet_fits {
            console.warn(format_args!("{place}: no fleet fits game {case}, so its answer is `no.`"))?;
        }
        Ok(())
    })
}
