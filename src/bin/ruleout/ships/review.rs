use std::io::{self, Write};
use std::path::PathBuf;

use ruleout::api;
use ruleout::ships::{self, History, Reviewed};

use super::setup::WithFleetFile;
use crate::console::Console;
use crate::failure::Outcome;
use crate::percent::percent;

#[derive(clap::Args)]
pub struct Review {
    /// Lines such as `B7 miss` in the order shot, or the referee's --log; `-` or none is standard input
    log: Option<PathBuf>,
    #[command(flatten)]
    request: WithFleetFile<api::ships::Hint>,
    /// Earlier games against this opponent
    #[arg(long, value_name = "FILE")]
    history: Option<PathBuf>,
    /// Print one JSON document a game
    #[arg(long)]
    json: bool,
}

impl Review {
    pub fn run(self, console: &mut Console) -> Outcome {
        let mut request = self.request.read(|request| &mut request.setup, console)?;
        if let Some(path) = &self.history {
            request.tactics.recall(History::read(&console.read_own(path)?)?);
        }
        let mut gap = "";
        request.review(&console.read(self.log.as_deref())?, |reply| {
            let review = console.take(reply)?;
            if self.json {
                return console.json(&review);
            }
            write!(console.out, "{}", std::mem::replace(&mut gap, "\n"))?;
            Ok(print(&review, &mut console.out)?)
        })
    }
}

fn print(review: &ships::Review, out: &mut impl Write) -> io::Result<()> {
    let chance = |shot: &Reviewed, chance| format!("{}{}", if shot.exact { "" } else { "~" }, percent(chance));
    writeln!(out, "     shot  report   chance  best  chance")?;
    for (number, shot) in (1..).zip(&review.shots) {
        let [cell, report, best] = [shot.cell.to_string(), shot.report.to_string(), shot.best.to_string()];
        let (own, most) = (chance(shot, shot.chance), chance(shot, shot.best_chance));
        let remark = if shot.impossible { "  no ship could be there" } else { "" };
        writeln!(out, "{number:>3}  {cell:4}  {report:7} {own:>7}  {best:4} {most:>7}{remark}")?;
    }
    writeln!(out)?;
    let costly = |&number: &usize| {
        let shot = &review.shots[number - 1];
        format!(
            "shot {number}, {} ({} where {} had {})",
            shot.cell,
            chance(shot, shot.chance),
            shot.best,
            chance(shot, shot.best_chance)
        )
    };
    match review.costliest.iter().map(costly).collect::<Vec<_>>() {
        shots if shots.is_empty() => writeln!(out, "Costliest: none fell a point short of the best.")?,
        shots => writeln!(out, "Costliest: {}.", shots.join("; "))?,
    }
    writeln!(out, "Shots where no ship could be: {}.", review.impossible)?;
    let (hits, promised, best) = (review.hits, review.expected_hits, review.best_expected_hits);
    writeln!(out, "Skill: your shots promised {promised:.1} hits, and the best shots {best:.1}.")?;
    writeln!(out, "Luck: the hits that came were {hits}, which is {:+.1}.", hits as f64 - promised)?;
    if !review.exact {
        writeln!(out, "A chance with ~ is an estimate or a model's, and so are the sums.")?;
    }
    Ok(())
}
