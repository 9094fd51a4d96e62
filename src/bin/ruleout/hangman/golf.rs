use std::io::Write;
use std::path::PathBuf;

use ruleout::hangman::golf;

use super::Setup;
use crate::console::Console;
use crate::failure::{Failure, Outcome};
use crate::options::Effort;
use crate::progress;
use crate::save::Reserved;

#[derive(Clone, Copy, clap::ValueEnum)]
enum Language {
    Python,
    Rust,
}

#[derive(clap::Args)]
pub struct Golf {
    /// The entry's language
    #[arg(long)]
    lang: Language,
    /// Where to write the entry
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The most bytes that the entry may have
    #[arg(long, value_name = "N", default_value_t = 2047)]
    max_bytes: usize,
    #[command(flatten)]
    setup: Setup,
    /// Fixes the optimiser's random choices
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Print the score as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    effort: Effort,
}

impl Golf {
    pub fn run(self, console: &mut Console) -> Outcome {
        let (list, out) = (self.setup.list(console)?, Reserved::sparing(&self.setup.words, &self.out)?);
        let mut options = golf::Options::new(match self.lang {
            Language::Python => golf::Language::Python,
            Language::Rust => golf::Language::Rust,
        });
        (options.max_bytes, options.lives, options.seed) = (self.max_bytes, self.setup.rules(0.0).lives, self.seed);
        let budget = console.bounded(self.effort.budget());
        let spinner = progress::spinner("fitting");
        let report = |best: &golf::Entry| spinner.set_message(format!("{} wins so far (Ctrl-C stops here)", best.wins));
        let entry =
            golf::build(&list, options, &budget, report).map_err(|error| match (&error, &self.setup.words) {
                (golf::Error::TooSmall(_), _) => Failure::bad(format_args!("--max-bytes {}: {error}", self.max_bytes)),
                (_, Some(path)) => Failure::bad(format_args!("{}: {error}", path.display())),
                (_, None) => Failure::bad(format_args!("{error}; the built-in list has some, so give --words")),
            })?;
        drop(spinner);
        out.write(&entry.source)?;
        if self.json {
            return console.json(&entry);
        }
        let golf::Entry { bytes, wins, errors, .. } = entry;
        Ok(writeln!(console.out, "{}: {bytes} bytes, score is {wins}, totalerr is {errors}", self.out.display())?)
    }
}
