use std::io::{self, Write};

use ruleout::api;
use ruleout::ships::{Arrangement, Cell};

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
            Ok(print(placed.size, &placed.fleet, &mut console.out)?)
        })
    }
}

pub fn print_grid(
    (width, height): (usize, usize),
    symbol: impl Fn(Cell) -> char,
    out: &mut impl Write,
) -> io::Result<()> {
    writeln!(out, "  {}", map::column_names(width).map(|name| format!(" {name}")).collect::<String>())?;
    for row in 0..height {
        writeln!(
            out,
            "{:>2}{}",
            row + 1,
            (0..width).flat_map(|col| [' ', symbol(Cell { row, col })]).collect::<String>()
        )?;
    }
    Ok(())
}

pub fn print(size: (usize, usize), Arrangement { ships, .. }: &Arrangement, out: &mut impl Write) -> io::Result<()> {
    print_grid(size, |cell| if ships.iter().any(|ship| ship.contains(&cell)) { 'x' } else { '.' }, out)?;
    writeln!(out)?;
    for ship in ships {
        writeln!(out, "{}", ship.iter().map(Cell::to_string).collect::<Vec<_>>().join(" "))?;
    }
    Ok(())
}
