use std::collections::BTreeMap;
use std::io::{self, Write};

use ruleout::ships::{self, Placer, Position};
use serde::Serialize;

use super::setup::Setup;
use crate::console::Console;
use crate::failure::Outcome;
use crate::options::Effort;
use crate::process::Opponent;
use crate::progress;

#[derive(clap::Args)]
pub struct Referee {
    #[command(flatten)]
    setup: Setup,
    /// How many fleets to sink
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u32).range(1..))]
    games: u32,
    /// Fixes the fleets
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Print the figures as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    effort: Effort,
    #[command(flatten)]
    opponent: Opponent,
}

#[derive(Serialize)]
struct Score {
    games: u32,
    mean: f64,
    /// `None` after one game.
    standard_error: Option<f64>,
    median: f64,
    worst: usize,
    /// Games by their number of shots.
    histogram: BTreeMap<usize, u32>,
}

impl Referee {
    pub fn run(self, console: &mut Console) -> Outcome {
        let opening = Position::opening(&self.setup.read(console)?.rules())?;
        let mut placer = Placer::new(&opening, self.seed, &self.effort.budget())?;
        let (mut histogram, bar) = (BTreeMap::new(), progress::bar(self.games.into()));
        self.opponent.face(|player| {
            ships::referee(&mut placer, self.games as usize, player, |shots| {
                *histogram.entry(shots).or_default() += 1;
                bar.inc(1);
            })
        })?;
        drop(bar);
        let score = Score::new(histogram);
        if self.json { console.json(&score) } else { Ok(score.print(&mut console.out)?) }
    }
}

impl Score {
    fn new(histogram: BTreeMap<usize, u32>) -> Self {
        let games: u32 = histogram.values().sum();
        let mean_of = |value: &dyn Fn(f64) -> f64| {
            histogram.iter().map(|(&shots, &count)| value(shots as f64) * f64::from(count)).sum::<f64>()
                / f64::from(games)
        };
        let mean = mean_of(&|shots| shots);
        let standard_error =
            (games > 1).then(|| (mean_of(&|shots| (shots - mean).powi(2)) / f64::from(games - 1)).sqrt());
        let sorted = || histogram.iter().flat_map(|(&shots, &count)| std::iter::repeat_n(shots, count as usize));
        let median = [(games - 1) / 2, games / 2].iter().filter_map(|&rank| sorted().nth(rank as usize)).sum::<usize>()
            as f64
            / 2.0;
        Self { games, mean, standard_error, median, worst: histogram.keys().copied().max().unwrap_or(0), histogram }
    }

    fn print(&self, out: &mut impl Write) -> io::Result<()> {
        let Self { games, mean, median, worst, .. } = *self;
        let error = self.standard_error.map_or(String::new(), |error| format!(" ± {error:.2} (standard error)"));
        writeln!(out, "games {games}, mean {mean:.2} shots{error}, median {median}, worst {worst}\n")?;
        let best = self.histogram.keys().copied().min().unwrap_or(0);
        let step = (worst - best) / 14 + 1;
        let bin = |from: usize| {
            (from, self.histogram.range(from..from + step).map(|(_, count)| *count as usize).sum::<usize>())
        };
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
}
