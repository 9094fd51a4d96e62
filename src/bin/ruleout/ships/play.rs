use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use ruleout::api::{self, ships::HistoryFile};
use ruleout::ships::{self, Player};

use super::map;
use super::setup::WithFleetFile;
use crate::console::Console;
use crate::failure::Outcome;
use crate::{files, progress};

/// Names a cell, reads `miss`, `hit`, `sunk` or `sunk LENGTH`, and so on until END
#[derive(clap::Args)]
pub struct Play {
    #[command(flatten)]
    request: WithFleetFile<api::ships::Hint>,
    /// Earlier games against this opponent; each game is added, and the file is made if need be
    #[arg(long, value_name = "FILE")]
    history: Option<PathBuf>,
}

struct Match {
    player: Player,
    history: Option<HistoryFile>,
}

impl Play {
    pub fn run(self, console: &mut Console) -> Outcome {
        let is_with_person = io::stdin().is_terminal() && io::stdout().is_terminal();
        let mut request = self.request.read(|request| &mut request.setup, console)?;
        let mut history = None;
        if let Some(path) = &self.history {
            let (file, games) = HistoryFile::open(path, &console.files)?;
            request.tactics.recall(games);
            history = Some(file);
        }
        if is_with_person {
            request.tactics.seed.get_or_insert_with(api::ships::fresh_seed);
        }
        let game = Match { player: console.take(request.player()?)?, history };
        if is_with_person { game.with_person(console) } else { game.with_program(console) }
    }
}

impl Match {
    fn with_program(mut self, console: &mut Console) -> Outcome {
        let mut prompts = files::prompts();
        loop {
            let Some(cell) = self.player.shot() else {
                self.save_if_over()?;
                self.player.restart();
                continue;
            };
            writeln!(console.out, "{cell}")?;
            console.flush()?;
            let Some(line) = files::next_line(&mut prompts)?.filter(|line| !line.eq_ignore_ascii_case("END")) else {
                return Ok(());
            };
            let taken = self.player.hear(None, &line);
            taken.map_err(|error| api::Error::from(error).at(prompts.place().clone()))?;
        }
    }

    fn with_person(mut self, console: &mut Console) -> Outcome {
        let mut prompts = files::prompts();
        let mut has_moved = true;
        loop {
            if has_moved {
                let hint = progress::if_slow("counting", || self.player.hint())?;
                writeln!(console.out)?;
                map::print(self.player.position(), &hint, console.has_colour, &mut console.out)?;
            }
            match self.player.shot() {
                Some(cell) => write!(console.out, "{cell}? (miss, hit, sunk, sunk LENGTH, CELL miss, undo, end) ")?,
                None => write!(console.out, "The game is over. (new, undo, end) ")?,
            }
            console.flush()?;
            let line = files::next_line(&mut prompts)?.unwrap_or_else(|| "end".to_owned());
            let complaint = match line.to_lowercase().as_str() {
                "end" | "quit" | "q" => return Ok(()),
                "undo" | "u" => {
                    self.forget_if_over()?;
                    (!self.player.undo()).then(|| "there is nothing to take back".to_owned())
                }
                "new" => {
                    self.player.restart();
                    None
                }
                _ => match self.take(&line) {
                    Ok(()) => self.save_if_over().map(|()| None)?,
                    Err(error) => Some(error.to_string()),
                },
            };
            has_moved = complaint.is_none();
            if let Some(complaint) = complaint {
                writeln!(console.out, "Not taken: {complaint}.")?;
            }
        }
    }

    /// A report, perhaps after the cell that was shot instead, and perhaps by its first letter.
    fn take(&mut self, line: &str) -> Result<(), ships::Error> {
        let mut words: Vec<&str> = line.split_whitespace().collect();
        let has_cell = words.len() > 1 && words[0].contains(|c: char| c.is_ascii_digit());
        let cell = has_cell.then(|| words.remove(0).parse()).transpose()?;
        if let Some(first) = words.first_mut() {
            *first =
                ["miss", "hit", "sunk"].into_iter().find(|word| word[..1].eq_ignore_ascii_case(first)).unwrap_or(first);
        }
        self.player.hear(cell, &words.join(" "))
    }

    fn save_if_over(&self) -> Outcome {
        Ok(self.history.iter().try_for_each(|file| file.save(self.player.position()))?)
    }

    fn forget_if_over(&self) -> Outcome {
        Ok(self.history.iter().try_for_each(|file| file.forget(self.player.position()))?)
    }
}
