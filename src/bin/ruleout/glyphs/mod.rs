mod annotate;
mod decode;
mod report;
mod scan;
mod sources;

use std::io::Write;

use clap::Subcommand;
use image::ImageFormat;
use ruleout::glyphs;
use ruleout::judge::Contest;
use ruleout::text::Text;

use crate::batch;
use crate::console::Console;
use crate::contest;
use crate::failure::{Failure, Outcome};

pub const SOLVES: &str = "Names the signs in hex pictures by their numbers of holes";

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Verb {
    /// Finds every shape in images, with its holes and nesting
    #[command(
        after_help = "Example:\n  ruleout glyphs scan examples/parts.png --min-area 10 --annotate parts-by-holes.png"
    )]
    Scan(scan::Scan),
    #[command(flatten)]
    Contest(contest::Verb),
}

impl Verb {
    pub fn run(self, console: &mut Console) -> Outcome {
        match self {
            Self::Contest(verb) => verb.run(Contest::Glyphs, solve, console),
            Self::Scan(options) => options.run(console),
        }
    }
}

pub fn solve(text: &Text, options: &batch::Solve, console: &mut Console) -> Outcome {
    if ImageFormat::from_path(text.name()).is_ok()
        && let Some(Err(error)) = glyphs::read(text).next()
    {
        return Err(Failure::bad(format_args!("{error}; for an image, use `ruleout glyphs scan`")));
    }
    if options.wants_evidence() {
        return batch::answer_each(
            glyphs::read(text),
            |picture| glyphs::explain(&picture),
            |case, evidence| {
                let evidence = evidence?;
                options.show(case, format_args!("Case {case}: {}", evidence.codes), &evidence, console)
            },
        );
    }
    let print = |case, codes: Result<String, _>| Ok(writeln!(console.out, "Case {case}: {}", codes?)?);
    batch::answer_each(glyphs::read(text), |picture| glyphs::solve(&picture), print)
}
