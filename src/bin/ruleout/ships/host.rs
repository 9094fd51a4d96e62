//! `host`: the other side of `play`.

use std::io::{self, IsTerminal, Write};

use ruleout::api;
use ruleout::ships::{self, Cell, Game, Mark, Policy, Report};

use super::setup::WithFleetFile;
use super::{map, place};
use crate::console::Console;
use crate::failure::Outcome;
use crate::{files, progress};

#[derive(clap::Args)]
pub struct Host {
    #[command(flatten)]
    request: WithFleetFile<api::ships::Host>,
}

impl Host {
    pub fn run(self, console: &mut Console) -> Outcome {
        let request = self.request.read(|request| &mut request.setup, console)?;
        let game = request.run()?;
        if io::stdin().is_terminal() && io::stdout().is_terminal() {
            with_person(&request, game, console)
        } else {
            with_program(game, console)
        }
    }
}

fn shoot(game: &mut Game, line: &str) -> Result<Report, ships::Error> {
    Ok(game.shoot(line.parse()?)?)
}

fn with_program(mut game: Game, console: &mut Console) -> Outcome {
    let mut prompts = files::prompts();
    while !game.is_over()
        && let Some(line) = files::next_line(&mut prompts)?.filter(|line| !line.eq_ignore_ascii_case("END"))
    {
        let report = shoot(&mut game, &line).map_err(|error| api::Error::from(error).at(prompts.place().clone()))?;
        writeln!(console.out, "{report}")?;
        console.flush()?;
    }
    Ok(())
}

fn with_person(request: &api::ships::Host, mut game: Game, console: &mut Console) -> Outcome {
    let mut prompts = files::prompts();
    let lengths: Vec<String> = game.fleet().ships.iter().map(|ship| ship.len().to_string()).collect();
    let apart = if game.position().rules().touching { "" } else { " No two touch, even at a corner." };
    writeln!(console.out, "Ships of {} cells are hidden.{apart}", lengths.join(", "))?;
    print_board(&game, &mut console.out)?;
    while !game.is_over() {
        write!(console.out, "Shot {}? (a cell such as B7, hint, undo, end) ", game.position().shots().len() + 1)?;
        console.flush()?;
        let line = files::next_line(&mut prompts)?.unwrap_or_else(|| "end".to_owned());
        match line.to_lowercase().as_str() {
            "end" | "quit" | "q" => break,
            "hint" | "h" | "?" => {
                let hint =
                    progress::if_slow("counting", || ships::hint(game.position(), Policy::Best, &request.budget))?;
                map::print(game.position(), &hint, console.has_colour, &mut console.out)?;
            }
            "undo" | "u" if game.undo() => print_board(&game, &mut console.out)?,
            "undo" | "u" => writeln!(console.out, "There is nothing to take back.")?,
            _ => match shoot(&mut game, &line) {
                Ok(report) => {
                    print_board(&game, &mut console.out)?;
                    writeln!(console.out, "{}: {report}.", line.to_uppercase())?;
                }
                Err(slip) => writeln!(console.out, "Not taken: {slip}.")?,
            },
        }
    }
    writeln!(console.out, "\nThe fleet:")?;
    place::print(game.position().size(), game.fleet(), &mut console.out)?;
    if game.is_over() {
        write!(console.out, "\nYou sank it in {} shots. ", game.position().shots().len())?;
    }
    console.flush()?;
    let par = progress::if_slow("playing", || request.par(&game))?;
    Ok(writeln!(console.out, "ruleout would have needed {par}.")?)
}

fn print_board(game: &Game, out: &mut impl Write) -> io::Result<()> {
    let symbol = |cell: Cell| match game.position().mark(cell) {
        Some(Mark::Miss) => 'o',
        Some(Mark::Hit) => 'x',
        Some(Mark::Sunk) => '#',
        _ => '.',
    };
    writeln!(out)?;
    place::print_grid(game.position().size(), symbol, out)?;
    writeln!(out)
}
