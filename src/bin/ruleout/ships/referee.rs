use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::PathBuf;

use ruleout::ships::{self, Arrangement, Cell, Placer, Position, Statistics};
use ruleout::{Budget, api};
use serde::Serialize;

use super::setup::WithFleetFile;
use crate::console::Console;
use crate::failure::{Failure, Outcome};
use crate::process::Opponent;
use crate::{progress, save};

const USUAL_GAMES: u32 = 1000;

/// Has a program sink fleets, and prints how many shots it takes
#[derive(clap::Args)]
pub struct Referee {
    #[command(flatten)]
    setup: WithFleetFile<api::ships::Setup>,
    /// How many fleets to sink; with --fleets, all of them [default: 1000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    games: Option<u32>,
    /// Play these fleets in order: lines from `place --json` or from --log
    #[arg(long, value_name = "FILE", conflicts_with = "seed")]
    fleets: Option<PathBuf>,
    /// Write each game's fleet and shots to FILE, as JSON lines
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// Fixes the fleets
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Print the figures as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    budget: Budget,
    #[command(flatten)]
    opponent: Opponent,
}

/// A line of the log.
#[derive(Serialize)]
struct Game<'a> {
    ships: &'a [Vec<Cell>],
    /// As the lines of a log for `hint`.
    shots: Vec<String>,
}

impl Referee {
    pub fn run(self, console: &mut Console) -> Outcome {
        let opening = Position::opening(&self.setup.clone().read(|setup| setup, console)?.rules())?;
        let (games, fleets) = self.fleets(&opening, console)?;
        console.add_inputs_of(&self.opponent.command);
        let log_file = console.reserve(self.log.as_deref())?;
        let mut histogram = BTreeMap::new();
        let mut log = Vec::new();
        let bar = progress::bar(games as u64);
        let played = self.opponent.face(|player| {
            ships::referee_fleets(&opening, &mut fleets.take(games), player, |fleet, game| {
                if log_file.is_some() {
                    let shots = game.shots().map(|(cell, report)| format!("{cell} {report}")).collect();
                    serde_json::to_writer(&mut log, &Game { ships: &fleet.ships, shots }).expect("it is plain data");
                    log.push(b'\n');
                }
                *histogram.entry(game.shots().len()).or_default() += 1;
                bar.inc(1);
            })
        });
        drop(bar);
        // The log of a match that broke off is the one most worth reading, unless no shot was fired.
        let has_begun = histogram.keys().any(|&shots| shots > 0);
        let logged = log_file.filter(|_| has_begun).map_or(Ok(()), |file| save::write(&file, &log[..]));
        played?;
        let score = Statistics::new(histogram);
        logged.and(if self.json { console.json(&score) } else { print(&score, &mut console.out).map_err(Into::into) })
    }

    /// How many games to play, and at least as many fleets.
    fn fleets<'a>(
        &self,
        opening: &'a Position,
        console: &Console,
    ) -> Outcome<(usize, Box<dyn Iterator<Item = Arrangement> + 'a>)> {
        let Some(path) = &self.fleets else {
            let placer = Placer::new(opening, self.seed, &self.budget)?;
            return Ok((self.games.unwrap_or(USUAL_GAMES) as usize, Box::new(placer)));
        };
        let fleets = api::ships::read_fleets(&console.read(Some(path))?, opening)?;
        let games = self.games.map_or(fleets.len(), |games| games as usize);
        if games > fleets.len() {
            let (name, count) = (path.display(), fleets.len());
            return Err(Failure::bad(format_args!("--games {games}: expected at most the {count} of {name}")));
        }
        Ok((games, Box::new(fleets.into_iter())))
    }
}

fn print(score: &Statistics, out: &mut impl Write) -> io::Result<()> {
    let Statistics { games, mean, median, worst, .. } = *score;
    let error = score.standard_error.map_or(String::new(), |error| format!(" ± {error:.2} (standard error)"));
    writeln!(out, "games {games}, mean {mean:.2} shots{error}, median {median}, worst {worst}\n")?;
    let best = score.histogram.keys().copied().min().unwrap_or(0);
    let step = (worst - best) / 14 + 1;
    let bin =
        |from: usize| (from, score.histogram.range(from..from + step).map(|(_, count)| *count as usize).sum::<usize>());
    let bins: Vec<_> = (best..=worst).step_by(step).map(bin).collect();
    let tallest = bins.iter().map(|bin| bin.1).max().unwrap_or(1);
    for (from, count) in bins {
        let shots = if step == 1 { from.to_string() } else { format!("{from}-{}", from + step - 1) };
        writeln!(
            out,
            "{}",
            format!("{shots:>7} {count:>6} {}", "#".repeat((40 * count).div_ceil(tallest))).trim_end()
        )?;
    }
    Ok(())
}
