//! `host`: the other side of `play`.

use std::io::{self, IsTerminal, Write};

use ruleout::api;
use ruleout::hangman::{Game, Hint, WordList};

use super::person::{lives_and_misses, spaced};
use super::setup::Setup;
use crate::console::Console;
use crate::failure::Outcome;
use crate::files;
use crate::percent::percent;

#[derive(clap::Args)]
pub struct Host {
    #[command(flatten)]
    setup: Setup,
    #[command(flatten)]
    request: api::hangman::Host,
}

impl Host {
    pub fn run(self, console: &mut Console) -> Outcome {
        let list = self.setup.list(console)?;
        let game = self.request.run(&list);
        if io::stdin().is_terminal() && io::stdout().is_terminal() {
            let game = self.with_person(game, &list, console)?;
            self.print_best_guesses(&game, &list, &mut console.out)?;
            return Ok(());
        }
        with_program(game, console)
    }

    /// Returns the game as it ended.
    fn with_person<'a>(
        &self,
        mut game: Game<&'a WordList>,
        list: &WordList,
        console: &mut Console,
    ) -> Outcome<Game<&'a WordList>> {
        let (mut prompts, mut earlier) = (files::prompts(), Vec::new());
        print_position(&game, &mut console.out)?;
        while !game.is_over() {
            write!(console.out, "Your letter? (hint, undo, end) ")?;
            console.flush()?;
            let line = files::next_line(&mut prompts)?.unwrap_or_else(|| "end".to_owned());
            let before = game.clone();
            match line.to_lowercase().as_str() {
                "end" | "quit" => break,
                "hint" | "?" => {
                    let hint = self.request.advise(&game.pattern(), list);
                    writeln!(
                        console.out,
                        "Try {}. Listed words that fit: {}.",
                        hint.guess.unwrap_or('?'),
                        hint.candidates
                    )?;
                }
                "undo" if earlier.is_empty() => writeln!(console.out, "There is nothing to take back.")?,
                "undo" => {
                    game = earlier.pop().unwrap_or(before);
                    print_position(&game, &mut console.out)?;
                }
                _ => match game.guess(&line) {
                    Ok(_) => {
                        earlier.push(before);
                        print_position(&game, &mut console.out)?;
                    }
                    Err(slip) => writeln!(console.out, "Not taken: {slip}.")?,
                },
            }
        }
        writeln!(console.out, "{}", ending(&game))?;
        Ok(game)
    }

    fn print_best_guesses(&self, game: &Game<&WordList>, list: &WordList, out: &mut impl Write) -> io::Result<()> {
        if game.guesses().is_empty() {
            return Ok(());
        }
        let width = game.pattern().cells().len().max("word".len());
        let against = if self.request.shifty { ", against an honest host" } else { "" };
        writeln!(out, "\n{:width$}  you  best  its chance of winning{against}", "word")?;
        for (count, guess) in game.guesses().iter().enumerate() {
            let pattern = game.pattern_after(count);
            let Hint { guess: best, win_chance, proven, .. } = self.request.advise(&pattern, list);
            let (pattern, best, proof) =
                (pattern.to_string(), best.unwrap_or('?'), if proven { "" } else { " (not proven best)" });
            writeln!(out, "{pattern:width$}  {guess:>3}  {best:>4}  {:>6}{proof}", percent(win_chance))?;
        }
        Ok(())
    }
}

fn with_program(mut game: Game<&WordList>, console: &mut Console) -> Outcome {
    let mut prompts = files::prompts();
    loop {
        writeln!(console.out, "{}", String::from_iter(game.pattern().cells()))?;
        console.flush()?;
        let line = if game.is_over() { None } else { files::next_line(&mut prompts)? };
        let Some(line) = line.filter(|line| line != "END") else { break };
        if game.guess(&line).is_err() {
            game.guess_or_forfeit(&line.to_lowercase());
        }
    }
    // A player would take it for the next word's blanks.
    let _ = writeln!(io::stderr(), "{}", ending(&game));
    Ok(())
}

fn ending(game: &Game<&WordList>) -> String {
    let result = match (game.is_won(), game.is_over()) {
        (true, _) => "You won. ",
        (false, true) => "You lost. ",
        (false, false) => "",
    };
    format!("{result}The word was `{}`.", game.word())
}

fn print_position(game: &Game<&WordList>, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "{}", spaced(&game.pattern()) + &lives_and_misses(&game.pattern(), game.lives_left()))
}
