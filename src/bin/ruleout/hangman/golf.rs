use std::io::Write;
use std::path::PathBuf;

use ruleout::api;
use ruleout::hangman::golf::{Entry, Language};

use super::setup::Setup;
use crate::console::Console;
use crate::failure::Outcome;
use crate::options::{Effort, value};
use crate::{progress, save};

#[derive(clap::Args)]
pub struct Golf {
    /// The entry's language
    #[arg(long, value_parser = value::<Language>())]
    lang: Language,
    /// Where to write the entry
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The most bytes that the entry may have
    #[arg(long, value_name = "N", default_value_t = api::hangman::Golf::default().max_bytes)]
    max_bytes: usize,
    #[command(flatten)]
    setup: Setup,
    /// Fixes the optimiser's random choices
    #[arg(long, value_name = "N", default_value_t = api::hangman::Golf::default().seed)]
    seed: u64,
    /// Print the score as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    effort: Effort,
}

impl Golf {
    pub fn run(self, console: &mut Console) -> Outcome {
        let list = self.setup.list(console)?;
        let out = console.files.reserve(&self.out)?;
        let mut request = api::hangman::Golf::default();
        request.lang = self.lang;
        request.max_bytes = self.max_bytes;
        request.lives = self.setup.lives;
        request.seed = self.seed;
        request.budget = self.effort.interruptible();
        let spinner = progress::spinner("fitting");
        let reply =
            request.run(&list, |best| spinner.set_message(format!("{} wins so far (Ctrl-C stops here)", best.wins)));
        drop(spinner);
        let entry = console.take(reply?)?;
        save::write(&out, &entry.source[..])?;
        if self.json {
            return console.json(&entry);
        }
        let Entry { bytes, wins, errors, .. } = entry;
        Ok(writeln!(console.out, "{}: {bytes} bytes, score is {wins}, totalerr is {errors}", self.out.display())?)
    }
}
