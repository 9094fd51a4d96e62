mod annotate;
mod intensity;
mod measures;
mod outputs;
mod report;
mod scan;
mod schedule;
mod slices;
mod sources;
mod table;
mod volume_table;

use clap::Subcommand;
use image::ImageFormat;
use ruleout::judge::Contest;
use ruleout::{api, glyphs};

use crate::batch;
use crate::console::Console;
use crate::contest;
use crate::failure::{Failure, Outcome};

pub const SOLVES: &str = "Names the signs in hex pictures by their numbers of holes";

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Verb {
    /// Counts and measures the shapes in images, with their holes and nesting
    #[command(
        after_help = "Examples:\n  ruleout glyphs scan examples/parts.png --min-area 10 --annotate numbered.png\n  \
                      ruleout glyphs scan examples/cells.tif --split --measure --csv"
    )]
    Scan(Box<scan::Scan>),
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

fn solve(options: &batch::Solve, console: &mut Console) -> Outcome {
    let input = console.read(options.file.as_deref())?;
    if ImageFormat::from_path(input.name()).is_ok()
        && let Some(Err(error)) = glyphs::read(&input).next()
    {
        return Err(Failure::bad(format_args!("{error}; for an image, use `ruleout glyphs scan`")));
    }
    let mut request = api::glyphs::Solve::default();
    request.memory = console.memory.clone();
    options.answer(&request, &input, console)
}
