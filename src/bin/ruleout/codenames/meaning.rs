//! The verbs of the party game.

use std::fs::File;
use std::io::{self, Write};
use std::path::PathBuf;

use ruleout::api;
use ruleout::codenames::meaning::Meanings;

use crate::console::Console;
use crate::failure::Outcome;
use crate::percent::percent;
use crate::{files, words};

const MODELLED: &str = "The chances rest on a model of how people pick.";

#[derive(clap::Args)]
struct Vectors {
    /// Meanings in any language, from word2vec, GloVe or fastText: text or word2vec's binary, gzipped or not [default: built-in English]
    #[arg(long, value_name = "FILE")]
    vectors: Option<PathBuf>,
}

impl Vectors {
    fn load(&self, console: &mut Console) -> Outcome<Meanings> {
        let Some(path) = &self.vectors else { return Ok(Meanings::english()) };
        let mut request = api::codenames::Vectors::default();
        request.memory = console.memory.clone();
        let name = files::name(Some(path));
        let reply = match files::named(Some(path)) {
            Some(path) => {
                let file = File::open(path).map_err(|error| api::Error::unreadable(&name, &error))?;
                request.read(&name, file, console.encoding)?
            }
            None => request.read(&name, io::stdin().lock(), console.encoding)?,
        };
        console.take(reply)
    }
}

#[derive(clap::Args)]
pub struct Clue {
    /// Lines `red:` and `blue:` (or Duet's `green:`), `neutral:` and `assassin:`, with the cards still in play between commas; `-` or none is standard input
    key: Option<PathBuf>,
    #[command(flatten)]
    request: api::codenames::Clue,
    #[command(flatten)]
    vectors: Vectors,
    /// Print the clues as JSON
    #[arg(long)]
    json: bool,
}

impl Clue {
    pub fn run(self, console: &mut Console) -> Outcome {
        let key = console.read(self.key.as_deref())?;
        let reply = self.request.run(&key, &self.vectors.load(console)?)?;
        let answer = console.take(reply)?;
        if self.json {
            return console.json(&answer);
        }
        let Some(width) = answer.clues.iter().map(|clue| clue.word.chars().count() + " 10".len()).max() else {
            return Ok(writeln!(console.out, "No known word is a legal clue.")?);
        };
        writeln!(console.out, "{:width$}  expected  assassin  for", "clue")?;
        for clue in &answer.clues {
            let said = format!("{} {}", clue.word, clue.number);
            let risk = percent(clue.assassin_chance);
            let mut targets = clue.targets[..clue.number - clue.loose.len()].join(", ");
            if !clue.loose.is_empty() {
                targets += &format!("{}loosely {}", if targets.is_empty() { "" } else { "; " }, clue.loose.join(", "));
            }
            writeln!(console.out, "{said:width$}  {:>8.2}  {risk:>8}  {targets}", clue.expected)?;
        }
        Ok(writeln!(console.out, "\n{MODELLED}")?)
    }
}

#[derive(clap::Args)]
pub struct Guess {
    #[command(flatten)]
    request: api::codenames::Guess,
    /// A file of the cards still in play, between commas or one a line, or a key; `-` or none is standard input
    table: Option<PathBuf>,
    #[command(flatten)]
    vectors: Vectors,
    /// Print the cards as JSON
    #[arg(long)]
    json: bool,
}

impl Guess {
    pub fn run(self, console: &mut Console) -> Outcome {
        let table = console.read(self.table.as_deref())?;
        let reply = self.request.run(&table, &self.vectors.load(console)?)?;
        let answer = console.take(reply)?;
        if self.json {
            return console.json(&answer);
        }
        for card in &answer.cards {
            writeln!(console.out, "{:>6}  {}", percent(card.chance), card.word)?;
        }
        Ok(writeln!(console.out, "\n{MODELLED}")?)
    }
}

#[derive(clap::Args)]
pub struct Deal {
    #[command(flatten)]
    request: api::codenames::Deal,
    /// The words to deal from [default: the built-in cards]
    #[arg(long, value_name = "FILE")]
    words: Option<PathBuf>,
    /// Print the key as JSON
    #[arg(long)]
    json: bool,
}

impl Deal {
    pub fn run(self, console: &mut Console) -> Outcome {
        let words = self.words.map(|path| words::vocabulary(Some(path), console)).transpose()?;
        let key = console.take(self.request.run(words.as_ref())?)?;
        if self.json { console.json(&key) } else { Ok(write!(console.out, "{key}")?) }
    }
}
