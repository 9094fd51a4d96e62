use std::io::Write;

use clap::Subcommand;
use ruleout::codenames;
use ruleout::judge::Contest;
use ruleout::text::Text;

use crate::batch;
use crate::console::Console;
use crate::failure::Outcome;
use crate::{files, judge};

#[derive(Subcommand)]
pub enum Verb {
    /// Finds, for each board, a word that reveals every red cell
    #[command(after_help = "Example:\n  ruleout codenames solve examples/codenames.txt")]
    Solve(batch::Solve),
    #[command(flatten)]
    Judge(judge::Verb),
}

impl Verb {
    pub fn run(self, console: &mut Console) -> Outcome {
        match self {
            Self::Judge(verb) => verb.run(Contest::Codenames, console),
            Self::Solve(options) => solve(&files::read(options.file.as_deref())?, &options, console),
        }
    }
}

pub fn solve(text: &Text, options: &batch::Solve, console: &mut Console) -> Outcome {
    let (words, boards) = codenames::read(text)?;
    let (boards, ending) = batch::until_error(boards);
    if options.wants_evidence() {
        for (case, evidence) in (1..).zip(codenames::explain(&words, &boards)) {
            let answer = evidence.clue.map_or("IMPOSSIBLE".to_owned(), |clue| clue.to_string());
            options.show(case, format_args!("Board {case}: {answer}"), &evidence, console)?;
        }
        return ending;
    }
    for clue in codenames::solve(&words, &boards) {
        match clue {
            None => console.out.write_all(b"IMPOSSIBLE\n")?,
            Some(clue) => {
                console.out.write_all(clue.word.as_bytes())?;
                console.out.write_all(&[b' ', b'0' + clue.guesses, b'\n'])?;
            }
        }
    }
    ending
}
