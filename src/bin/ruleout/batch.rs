//! `solve`, for the four puzzles with a contest format.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use ruleout::api::{self, Batch, ErrorKind, Reply};
use ruleout::text::Text;

use crate::console::Console;
use crate::failure::{Failure, Outcome, Status};

#[derive(Args)]
#[group(skip)]
pub struct Solve {
    /// Contest input; `-` or none is standard input
    pub file: Option<PathBuf>,
    /// Print one JSON document a case
    #[arg(long)]
    json: bool,
    /// Show why each answer is right
    #[arg(long, conflicts_with = "json")]
    explain: bool,
}

impl Solve {
    pub fn run<R: Batch>(&self, request: &R, console: &mut Console) -> Outcome {
        self.answer(request, &console.read(self.file.as_deref())?, console)
    }

    pub fn answer<R: Batch>(&self, request: &R, input: &Text, console: &mut Console) -> Outcome {
        if self.json {
            print_each(request.explanations(input), console, |case, console| console.json(case))
        } else if self.explain {
            print_each(request.explanations(input), console, |case, console| Ok(write!(console.out, "{case}")?))
        } else {
            print_each(request.answers(input), console, |case, console| Ok(R::write(case, &mut console.out)?))
        }
    }
}

/// Any error ends the run, but for a case that memory is too small for.
fn print_each<A>(
    cases: impl Iterator<Item = Result<Reply<A>, api::Error>>,
    console: &mut Console,
    mut print: impl FnMut(&A, &mut Console) -> Outcome,
) -> Outcome {
    let mut ending = Ok(());
    for case in cases {
        match case {
            Ok(reply) => {
                print(&reply.answer, console)?;
                console.warn_of(&reply.warnings)?;
            }
            Err(error) if matches!(error.kind(), ErrorKind::OutOfMemory | ErrorKind::Busy) => {
                console.report(&error.into());
                ending = Err(Failure::silent(Status::LIMIT));
            }
            Err(error) => return Err(error.into()),
        }
    }
    ending
}
