use std::io::{self, Write};

use ruleout::api;
use ruleout::hangman;

use super::setup::Setup;
use crate::console::Console;
use crate::failure::Outcome;
use crate::interrupt;
use crate::percent::percent;

#[derive(clap::Args)]
pub struct Hint {
    /// The word so far, with `_`, `.` or `?` for each blank, and a space or `/` between words
    #[arg(allow_hyphen_values = true)]
    pattern: String,
    #[command(flatten)]
    setup: Setup,
    #[command(flatten)]
    request: api::hangman::Hint,
    /// Print the hint as JSON
    #[arg(long)]
    json: bool,
}

impl Hint {
    pub fn run(self, console: &mut Console) -> Outcome {
        let list = self.setup.against_person().list(console)?;
        let mut request = self.request;
        interrupt::watch(&mut request.budget);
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
