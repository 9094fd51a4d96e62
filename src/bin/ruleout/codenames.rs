use std::io::Write;

use clap::Subcommand;
use ruleout::codenames::{self, Clue};
use ruleout::text::Text;
use serde::Serialize;

use crate::batch::{self, Case};
use crate::console::Console;
use crate::failure::Outcome;
use crate::files;

#[derive(Subcommand)]
pub enum Verb {
    /// Finds, for each board, a word that reveals every red cell
    #[command(after_help = "Example:\n  ruleout codenames solve examples/codenames.txt")]
    Solve(batch::Solve),
}

impl Verb {
    pub fn run(self, console: &mut Console) -> Outcome {
        match self {
            Self::Solve(options) => solve(&files::read(options.file.as_deref())?, &options, console),
        }
    }
}

#[derive(Serialize)]
struct Reply<'a> {
    clue: Option<Clue<'a>>,
}

fn solve(text: &Text, options: &batch::Solve, console: &mut Console) -> Outcome {
    let (words, boards) = codenames::read(text)?;
    let (boards, ending) = batch::until_error(boards);
    for (case, clue) in (1..).zip(codenames::solve(&words, &boards)) {
        match clue {
            _ if options.json => console.json(&Case { case, answer: Reply { clue } })?,
            None => console.out.write_all(b"IMPOSSIBLE\n")?,
            Some(clue) => {
                console.out.write_all(clue.word.as_bytes())?;
                console.out.write_all(&[b' ', b'0' + clue.guesses, b'\n'])?;
            }
        }
    }
    ending
}
