use std::io::Write;

use clap::Subcommand;
use ruleout::chat;
use ruleout::judge::Contest;
use ruleout::text::Text;

use crate::batch;
use crate::console::Console;
use crate::failure::Outcome;
use crate::{files, judge};

#[derive(Subcommand)]
pub enum Verb {
    /// Fills in unknown senders, so that nobody follows or mentions themselves
    #[command(after_help = "Example:\n  ruleout chat solve examples/chat.txt")]
    Solve(batch::Solve),
    #[command(flatten)]
    Judge(judge::Verb),
}

impl Verb {
    pub fn run(self, console: &mut Console) -> Outcome {
        match self {
            Self::Judge(verb) => verb.run(Contest::Chat, console),
            Self::Solve(options) => solve(&files::read(options.file.as_deref())?, &options, console),
        }
    }
}

pub fn solve(text: &Text, options: &batch::Solve, console: &mut Console) -> Outcome {
    if options.wants_evidence() {
        return batch::answer_each(chat::read(text), chat::explain, |case, evidence| {
            let answer = if evidence.possible { "possible" } else { "Impossible" };
            options.show(case, format_args!("Chat {case}: {answer}"), &evidence, console)
        });
    }
    batch::answer_each(chat::read(text), chat::solve, |_, answer| match answer {
        Ok(filling) => Ok(filling.write(&mut console.out)?),
        Err(_) => Ok(console.out.write_all(b"Impossible\n")?),
    })
}
