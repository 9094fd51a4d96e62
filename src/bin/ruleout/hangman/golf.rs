use std::io::Write;
use std::path::PathBuf;

use ruleout::api;
use ruleout::hangman::golf::Entry;

use super::setup::Setup;
use crate::console::Console;
use crate::failure::Outcome;
use crate::{interrupt, progress, save};

#[derive(clap::Args)]
pub struct Golf {
    /// Where to write the entry
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    setup: Setup,
    #[command(flatten)]
    request: api::hangman::Golf,
    /// Print the score as JSON
    #[arg(long)]
    json: bool,
}

impl Golf {
    pub fn run(self, console: &mut Console) -> Outcome {
        let list = self.setup.list(console)?;
        let out = console.files.reserve(&self.out)?;
        let mut request = self.request;
        interrupt::watch(&mut request.budget);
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
