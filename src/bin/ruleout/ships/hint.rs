use std::io::{self, IsTerminal};
use std::path::PathBuf;

use ruleout::api::{self, ships::Hinted};
use ruleout::ships::History;
use ruleout::text::Text;

use super::setup::WithFleetFile;
use super::{map, picture};
use crate::console::Console;
use crate::drawing::ImageFile;
use crate::failure::Outcome;
use crate::files::STDIN;
use crate::{interrupt, progress};

#[derive(clap::Args)]
pub struct Hint {
    /// A file with a picture of `.`, `o`, `x` and `#`, or a log of lines such as `B7 miss`; none at a terminal is the opening
    file: Option<PathBuf>,
    #[command(flatten)]
    request: WithFleetFile<api::ships::Hint>,
    /// Earlier games against this opponent
    #[arg(long, value_name = "FILE")]
    history: Option<PathBuf>,
    /// Also draw the map, as FILE.svg or FILE.png
    #[arg(long, value_name = "FILE")]
    image: Option<PathBuf>,
    /// Let --image replace a file that ruleout did not write
    #[arg(long)]
    force: bool,
    /// Print the counts as JSON
    #[arg(long)]
    json: bool,
}

impl Hint {
    pub fn run(self, console: &mut Console) -> Outcome {
        let mut request = self.request.read(|request| &mut request.setup, console)?;
        if let Some(path) = &self.history {
            request.tactics.recall(History::read(&console.read_own(path)?)?);
        }
        let is_opening = self.file.is_none() && io::stdin().is_terminal();
        let input = if is_opening { Text::new(STDIN, "") } else { console.read(self.file.as_deref())? };
        let image = self.image.as_deref().map(|path| ImageFile::reserve(path, self.force, console)).transpose()?;
        interrupt::watch(&mut request.budget);
        let Hinted { position, hint, .. } = console.take(progress::if_slow("counting", || request.run(&input))?)?;
        if let Some(file) = image {
            file.write(&picture::heat_map(&position, &hint))?;
        }
        if self.json {
            console.json(&hint)
        } else {
            Ok(map::print(&position, &hint, console.has_colour, &mut console.out)?)
        }
    }
}
