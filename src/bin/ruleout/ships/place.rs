use std::io::{self, Write};
use std::num::NonZeroU32;

use ruleout::api::{self, ships::Placed};
use ruleout::ships::{Cell, Hiding};

use super::map;
use super::setup::Setup;
use crate::console::Console;
use crate::failure::Outcome;
use crate::options::{Effort, default_of, value};

#[derive(clap::Args)]
pub struct Place {
    #[command(flatten)]
    setup: Setup,
    /// How the fleet is hidden
    #[arg(long, default_value = default_of::<Hiding>(), value_parser = value::<Hiding>())]
    style: Hiding,
    /// How many fleets
    #[arg(long, value_name = "N", default_value_t = api::ships::Place::default().count, value_parser = value::<NonZeroU32>())]
    count: NonZeroU32,
    /// Fixes the arrangements [default: new ones each time]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Print the ships' cells as JSON, one fleet a line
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
        request.style = self.style;
        request.count = self.count;
        let mut gap = "";
        request.run(|reply| {
            let placed = console.take(reply)?;
            if self.json {
                return console.json(&placed);
            }
            write!(console.out, "{}", std::mem::replace(&mut gap, "\n"))?;
            Ok(print(&placed, &mut console.out)?)
        })
    }
}

fn print(placed: &Placed, out: &mut impl Write) -> io::Result<()> {
    let (width, height) = placed.size;
    let ships = &placed.fleet.ships;
    writeln!(out, "  {}", map::column_names(width).map(|name| format!(" {name}")).collect::<String>())?;
    for row in 0..height {
        let symbol = |col| if ships.iter().any(|ship| ship.contains(&Cell { row, col })) { " x" } else { " ." };
        writeln!(out, "{:>2}{}", row + 1, (0..width).map(symbol).collect::<String>())?;
    }
    writeln!(out)?;
    for ship in ships {
        writeln!(out, "{}", ship.iter().map(Cell::to_string).collect::<Vec<_>>().join(" "))?;
    }
    Ok(())
}
