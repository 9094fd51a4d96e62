use std::io::Write;

use ruleout::api::{self, ships::Placed};
use ruleout::ships::Cell;

use super::map;
use super::setup::Setup;
use crate::console::Console;
use crate::failure::Outcome;
use crate::options::Effort;

#[derive(clap::Args)]
pub struct Place {
    #[command(flatten)]
    setup: Setup,
    /// Fixes the arrangement [default: a new one each time]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Print the ships' cells as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    effort: Effort,
}

impl Place {
    pub fn run(self, console: &mut Console) -> Outcome {
        let mut request = api::ships::Place::default();
        request.setup = self.setup.read(console)?;
        request.seed = self.seed;
        request.budget = self.effort.budget();
        let Placed { size: (width, height), fleet, .. } = console.take(request.run()?)?;
        if self.json {
            return console.json(&fleet);
        }
        writeln!(console.out, "  {}", map::column_names(width).map(|name| format!(" {name}")).collect::<String>())?;
        for row in 0..height {
            let symbol =
                |col| if fleet.ships.iter().any(|ship| ship.contains(&Cell { row, col })) { " x" } else { " ." };
            writeln!(console.out, "{:>2}{}", row + 1, (0..width).map(symbol).collect::<String>())?;
        }
        writeln!(console.out)?;
        Ok(fleet.ships.iter().try_for_each(|ship| {
            writeln!(console.out, "{}", ship.iter().map(Cell::to_string).collect::<Vec<_>>().join(" "))
        })?)
    }
}
