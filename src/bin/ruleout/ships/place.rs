use std::io::{self, Write};

use ruleout::api::{self, ships::Placed};
use ruleout::ships::Cell;

use super::map;
use super::setup::WithFleetFile;
use crate::console::Console;
use crate::failure::Outcome;

#[derive(clap::Args)]
pub struct Place {
    #[command(flatten)]
    request: WithFleetFile<api::ships::Place>,
    /// Print the ships' cells as JSON, one fleet a line
    #[arg(long)]
    json: bool,
}

impl Place {
    pub fn run(self, console: &mut Console) -> Outcome {
        let request = self.request.read(|request| &mut request.setup, console)?;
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
