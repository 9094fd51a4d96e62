use std::io::Write;

use ruleout::ships;
use ruleout::text::Text;

use crate::batch;
use crate::console::Console;
use crate::failure::{Failure, Outcome};
use crate::interrupt;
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

impl AsRef<batch::Solve> for Solve {
    fn as_ref(&self) -> &batch::Solve {
        &self.common
    }
}

pub fn solve(text: &Text, options: &Solve, console: &mut Console) -> Outcome {
    let budget = console.bounded(options.effort.budget());
    let solve = |board| {
        let evidence = options.common.wants_evidence().then(|| ships::explain(&board, options.misses, &budget));
        let solved = match evidence {
            Some(evidence) => evidence.map(|evidence| (evidence.answer.clone(), Some(evidence))),
            None => ships::solve(&board, options.misses, &budget).map(|answer| (answer, None)),
        };
        (solved, board)
    };
    batch::answer_each(ships::read(text), solve, |case, (solved, board)| {
        let place = board.place();
        if solved.is_err() {
            interrupt::check()?;
        }
        let (answer, evidence) = solved.map_err(|error| {
            Failure::limit(format_args!("{place}: game {case}: {error}; try fewer --misses or more --effort"))
        })?;
        let verdict = format_args!("Game #{case}\n{}", if answer.winnable { "yes." } else { "no." });
        match evidence {
            Some(evidence) => options.common.show(case, verdict, &evidence, console)?,
            None => writeln!(console.out, "{}{verdict}", if case == 1 { "" } else { "\n" })?,
        }
        if !answer.fleet_fits {
            console.warn(format_args!("{place}: no fleet fits game {case}, so its answer is `no.`"))?;
        }
        Ok(())
    })
}
