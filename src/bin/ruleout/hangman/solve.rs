use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use ruleout::api;
use ruleout::hangman::{Progress, Score, Solution};

use super::setup::Setup;
use crate::console::Console;
use crate::failure::Outcome;
use crate::percent::percent;
use crate::{interrupt, progress, save};

const SHOWN_LOST: usize = 12;

#[derive(clap::Args)]
pub struct Solve {
    /// The word list; `-` is standard input [default: --words, else standard input unless that is a terminal]
    #[arg(conflicts_with = "builtin")]
    file: Option<PathBuf>,
    #[command(flatten)]
    setup: Setup,
    #[command(flatten)]
    request: api::hangman::Solve,
    /// Save the strategy, for `play --strategy`
    #[arg(long, value_name = "STRATEGY")]
    out: Option<PathBuf>,
    /// Print the result as JSON, with every word given up
    #[arg(long)]
    json: bool,
}

impl Solve {
    pub fn run(self, console: &mut Console) -> Outcome {
        let path = match self.file.as_ref().or(self.setup.words.as_ref()) {
            Some(named) => Some(named.clone()),
            // A list that is piped in must not lose to one that the environment merely offers.
            None if self.setup.request.builtin.is_none() && !io::stdin().is_terminal() => Some("-".into()),
            None => self.setup.path(),
        };
        self.setup.path().inspect(|passed_over| console.files.add_input(passed_over));
        let list = self.setup.load(path, console)?;
        let out = console.reserve(self.out.as_deref())?;
        let mut request = self.request;
        interrupt::watch(&mut request.budget);
        let spinner = progress::spinner("searching");
        let report = |now: Progress| {
            let (best, bound) = (percent(now.win_chance), percent(now.win_chance_bound));
            spinner.set_message(format!(
                "wins {best}, at most {bound}; {} lengths to prove (Ctrl-C stops here)",
                now.open
            ));
        };
        let reply = request.run(&list, report);
        drop(spinner);
        let solution = console.take(reply?)?;
        // Saved first, so that a closed pipe cannot lose a long search.
        let saved = out.map_or(Ok(()), |out| save::write(&out, solution.strategy.to_string().as_bytes()));
        let printed = if self.json {
            console.json(&solution)
        } else {
            print(&solution, list.is_weighted(), &mut console.out).map_err(Into::into)
        };
        saved.and(printed)
    }
}

fn print(solution: &Solution, is_weighted: bool, out: &mut impl Write) -> io::Result<()> {
    if let Some(guarantee) = solution.guarantee {
        let proof = match guarantee.proven {
            true => "proven".to_owned(),
            false => format!("not proven; it takes at least {}", guarantee.at_least),
        };
        writeln!(out, "Fewest lives that win every word: {} ({proof})\n", guarantee.lives)?;
    }
    let unit = if is_weighted { "chance" } else { "wins" };
    writeln!(out, "length    words {unit:>8}  at most   errors  proven   greedy (errors)")?;
    let mut row = |name: &str, score: &Score| {
        let [best, bound, greedy] = match is_weighted {
            true => [score.win_chance, score.win_chance_bound, score.greedy_win_chance].map(percent),
            false => [score.wins, score.upper_bound, score.greedy_wins].map(|wins| wins.to_string()),
        };
        let (Score { words, errors, greedy_errors, .. }, proven) = (score, if score.proven { "yes" } else { "no" });
        writeln!(out, "{name:>6} {words:>8} {best:>8} {bound:>8} {errors:>8} {proven:>7} {greedy:>8} ({greedy_errors})")
    };
    solution.lengths.iter().try_for_each(|length| row(&length.length.to_string(), &length.score))?;
    row("all", &solution.score)?;

    let mut heading = "\nGiven up:\n";
    for length in solution.lengths.iter().filter(|length| !length.lost.is_empty()) {
        let (shown, more) = length.lost.split_at(length.lost.len().min(SHOWN_LOST));
        let more = if more.is_empty() { String::new() } else { format!(" and {} more (see --json)", more.len()) };
        writeln!(out, "{}{:>6}  {}{more}", std::mem::take(&mut heading), length.length, shown.join(", "))?;
    }
    if !solution.score.proven {
        writeln!(out, "\nNot proven best: the search stopped first. Raise --effort or --time-limit to go on longer.")?;
    }
    Ok(())
}
