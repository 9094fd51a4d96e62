use std::io::{self, Write};

use ruleout::api::{self, Chance};
use ruleout::hangman;

use super::setup::Setup;
use crate::console::Console;
use crate::failure::Outcome;
use crate::options::{Effort, value};
use crate::percent::percent;

#[derive(clap::Args)]
pub struct Hint {
    /// The word so far, with `_`, `.` or `?` for each blank
    pattern: String,
    /// The letters that missed
    #[arg(long, value_name = "LETTERS", default_value = "", hide_default_value = true)]
    missed: String,
    #[command(flatten)]
    setup: Setup,
    /// The chance that the secret is not on the list
    #[arg(long, value_name = "P", default_value_t = api::hangman::Hint::default().unlisted, value_parser = value::<Chance>())]
    unlisted: Chance,
    /// Print the hint as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    effort: Effort,
}

impl Hint {
    pub fn run(self, console: &mut Console) -> Outcome {
        let list = self.setup.list(console)?;
        let mut request = api::hangman::Hint::default();
        request.missed = self.missed;
        request.lives = self.setup.lives;
        request.unlisted = self.unlisted;
        request.budget = self.effort.interruptible();
        let hint = console.take(request.run(&self.pattern, &list)?)?;
        if self.json { console.json(&hint) } else { Ok(print(&hint, &mut console.out)?) }
    }
}

fn print(hint: &hangman::Hint, out: &mut impl Write) -> io::Result<()> {
    match hint.guess {
        None if hint.lives_left == 0 => {
            writeln!(out, "No lives are left. If your game allows more misses, raise --lives.")?
        }
        None if hint.proven => writeln!(out, "Solved.")?,
        None => writeln!(out, "Every letter that the list uses has been guessed.")?,
        Some(guess) => {
            let proof = match hint.proven {
                true => "proven best",
                false if hint.unlisted_chance > 0.0 => "an estimate",
                false => "not proven best",
            };
            writeln!(
                out,
                "Guess {guess}. Chance of winning: {} ({proof}).\n\nletter     hits     wins",
                percent(hint.win_chance)
            )?;
            for letter in &hint.letters {
                writeln!(
                    out,
                    "{:>6} {:>8} {:>8}",
                    letter.letter,
                    percent(letter.hit_chance),
                    percent(letter.win_chance)
                )?;
            }
            writeln!(out)?;
        }
    }
    let words = hint.words.iter().zip(&hint.word_chances).map(|(word, &chance)| format!("{word} {}", percent(chance)));
    let words = words.collect::<Vec<_>>().join(", ");
    let more = if hint.candidates > hint.words.len() { ", …" } else { "" };
    match hint.candidates {
        0 if hint.guess.is_none() => writeln!(out, "No listed word fits.")?,
        0 => writeln!(out, "No listed word fits, so the hint goes by how the list's words are spelled.")?,
        1 => writeln!(out, "1 listed word fits: {words}")?,
        count => writeln!(out, "{count} listed words fit: {words}{more}")?,
    }
    if hint.candidates > 0 && hint.unlisted_chance > 0.0 {
        writeln!(out, "Chance that the word is not listed: {}", percent(hint.unlisted_chance))?;
    }
    if !hint.unlisted_words.is_empty() {
        writeln!(out, "Likely spellings: {}", hint.unlisted_words.join(", "))?;
    }
    Ok(())
}
