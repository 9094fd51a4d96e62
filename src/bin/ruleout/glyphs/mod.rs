mod annotate;
mod decode;
mod report;
mod scan;

use std::io::Write;

use clap::Subcommand;
use ruleout::glyphs::{self, Shape};
use ruleout::text::Text;
use serde::Serialize;

use crate::batch::{self, Case};
use crate::console::Console;
use crate::failure::Outcome;
use crate::files;

#[derive(Subcommand)]
pub enum Verb {
    /// Finds every shape in images, with its holes and nesting
    #[command(
        after_help = "Example:\n  ruleout glyphs scan examples/parts.png --min-area 10 --annotate parts-by-holes.png"
    )]
    Scan(scan::Scan),
    /// Names the signs in hex pictures by their numbers of holes
    #[command(after_help = "Example:\n  ruleout glyphs solve examples/glyphs.txt")]
    Solve(batch::Solve),
}

impl Verb {
    pub fn run(self, console: &mut Console) -> Outcome {
        match self {
            Self::Scan(options) => options.run(console),
            Self::Solve(options) => solve(&files::read(options.file.as_deref())?, &options, console),
        }
    }
}

#[derive(Serialize)]
struct Reply {
    codes: String,
    shapes: Vec<Shape>,
}

fn solve(text: &Text, options: &batch::Solve, console: &mut Console) -> Outcome {
    let solve = |picture| {
        let codes = glyphs::solve(&picture);
        codes.map(|codes| Reply { codes, shapes: if options.json { picture.shapes() } else { Vec::new() } })
    };
    batch::answer_each(glyphs::read(text), solve, |case, answer| match answer? {
        answer if options.json => console.json(&Case { case, answer }),
        answer => Ok(writeln!(console.out, "Case {case}: {}", answer.codes)?),
    })
}
