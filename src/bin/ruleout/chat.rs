use std::io::Write;

use clap::Subcommand;
use ruleout::chat::{self, Conflict, Filling};
use ruleout::text::Text;
use serde::Serialize;

use crate::batch::{self, Case};
use crate::console::Console;
use crate::failure::Outcome;
use crate::files;

#[derive(Subcommand)]
pub enum Verb {
    /// Fills in unknown senders, so that nobody follows or mentions themselves
    #[command(after_help = "Example:\n  ruleout chat solve examples/chat.txt")]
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
    possible: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    messages: Option<&'a Filling<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    conflict: Option<&'a Conflict>,
}

fn solve(text: &Text, options: &batch::Solve, console: &mut Console) -> Outcome {
    batch::answer_each(chat::read(text), chat::solve, |case, answer| match answer.as_ref() {
        answer if options.json => {
            let answer = Reply { possible: answer.is_ok(), messages: answer.ok(), conflict: answer.err() };
            console.json(&Case { case, answer })
        }
        Ok(filling) => Ok(filling.write(&mut console.out)?),
        Err(_) => Ok(console.out.write_all(b"Impossible\n")?),
    })
}
