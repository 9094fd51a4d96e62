use std::io::{self, Write};

use ruleout::api::{self, Builtin, Chance};
use ruleout::hangman;

use super::setup::Setup;
use crate::console::Console;
use crate::failure::Outcome;
use crate::options::{Effort, value};
use crate::percent::percent;

#[derive(clap::Args)]
pub struct Hint {
    /// The word so far, with `_`, `.` or `?` for each blank, and a space or `/` between words
    #[arg(allow_hyphen_values = true)]
    pattern: String,
    /// The letters that missed
    #[arg(long, value_name = "LETTERS", default_value = "", hide_default_value = true)]
    missed: String,
    #[command(flatten)]
    setup: Setup,
    /// The chance that the secret is not on the list [default: 0.2], but 0.05 for the wide list
    #[arg(long, value_name = "P", value_parser = value::<Chance>())]
    unlisted: Option<Chance>,
    /// Print the hint as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    effort: Effort,
}

impl Hint {
    pub fn run(self, console: &mut Console) -> Outcome {
        let list = self.setup.load(self.setup.path(), Builtin::Wide, console)?;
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
                false if hint.unlisted_chance > 0.0 || !hint.parts.is_empty() => "an estimate",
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
    let likeliest = listed(&hint.words, &hint.word_chances, hint.candidates);
    match hint.candidates {
        _ if !hint.parts.is_empty() => print_parts(hint, out)?,
        0 if hint.guess.is_none() => writeln!(out, "No listed word fits.")?,
        0 => writeln!(out, "No listed word fits, so the hint goes by how the list's words are spelled.")?,
        1 => writeln!(out, "1 listed word fits: {likeliest}")?,
        count => writeln!(out, "{count} listed words fit: {likeliest}")?,
    }
    if hint.candidates > 0 && hint.unlisted_chance > 0.0 {
        let which = if hint.parts.len() > 1 { "some" } else { "the" };
        writeln!(out, "Chance that {which} word is not listed: {}", percent(hint.unlisted_chance))?;
    }
    if !hint.unlisted_words.is_empty() {
        writeln!(out, "Likely spellings: {}", hint.unlisted_words.join(", "))?;
    }
    Ok(())
}

fn print_parts(hint: &hangman::Hint, out: &mut impl Write) -> io::Result<()> {
    const SHOWN: usize = 5;
    for part in hint.parts.iter().filter(|part| part.pattern.contains('_')) {
        let words = &part.words[..part.words.len().min(SHOWN)];
        match part.candidates {
            0 => writeln!(out, "{}: no listed word fits", part.pattern)?,
            count => writeln!(out, "{}: {}", part.pattern, listed(words, &part.word_chances, count))?,
        }
    }
    if !hint.words.is_empty() {
        let phrases = &hint.words[..hint.words.len().min(SHOWN)];
        writeln!(out, "Likeliest: {}", listed(phrases, &hint.word_chances, hint.candidates))?;
    }
    Ok(())
}

/// Some of `count` words, each with its chance.
pub fn listed(words: &[String], chances: &[f64], count: usize) -> String {
    let shown: Vec<String> =
        words.iter().zip(chances).map(|(word, &chance)| format!("{word} {}", percent(chance))).collect();
    shown.join(", ") + if count > words.len() { ", …" } else { "" }
}
