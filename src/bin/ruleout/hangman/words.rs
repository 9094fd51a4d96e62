use std::io::Write;
use std::path::PathBuf;

use ruleout::api::hangman::Listing;

use super::setup::Setup;
use crate::console::Console;
use crate::failure::Outcome;

#[derive(clap::Args)]
#[group(skip)]
pub struct Words {
    /// The list, as for --words
    #[arg(conflicts_with_all = ["words", "builtin"])]
    file: Option<PathBuf>,
    #[command(flatten)]
    setup: Setup,
    /// Print the words as JSON
    #[arg(long)]
    json: bool,
}

impl Words {
    pub fn run(self, console: &mut Console) -> Outcome {
        let listing = Listing::from(&self.setup.load(self.file.or_else(|| self.setup.path()), console)?);
        if self.json {
            return console.json(&listing);
        }
        Ok(listing.words.iter().try_for_each(|word| writeln!(console.out, "{word}"))?)
    }
}
