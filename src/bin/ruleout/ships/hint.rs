use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use ruleout::api::files::Reserved;
use ruleout::api::{self, ships::Hinted};
use ruleout::ships::{self, History, Position};
use ruleout::text::Text;

use super::setup::WithFleetFile;
use super::{map, picture};
use crate::console::Console;
use crate::failure::{Failure, Outcome};
use crate::files::STDIN;
use crate::{interrupt, progress, save};

type Draw = fn(&Position, &ships::Hint) -> Vec<u8>;

#[derive(clap::Args)]
pub struct Hint {
    /// A picture of `.`, `o`, `x` and `#`, or a log of lines such as `B7 miss`; none at a terminal is the opening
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
        let image = self.image.as_deref().map(|path| reserve_image(path, self.force, console)).transpose()?;
        interrupt::watch(&mut request.budget);
        let Hinted { position, hint, .. } = console.take(progress::if_slow("counting", || request.run(&input))?)?;
        if let Some((file, draw)) = image {
            save::write(&file, &draw(&position, &hint)[..])?;
        }
        if self.json {
            console.json(&hint)
        } else {
            Ok(map::print(&position, &hint, console.has_colour, &mut console.out)?)
        }
    }
}

fn reserve_image(path: &Path, force: bool, console: &Console) -> Outcome<(Reserved, Draw)> {
    let draw = match path.extension() {
        Some(extension) if extension.eq_ignore_ascii_case("svg") => picture::svg,
        Some(extension) if extension.eq_ignore_ascii_case("png") => picture::png,
        _ => {
            let name = path.display();
            return Err(Failure::bad(format_args!("--image {name}: expected a name that ends in .svg or .png")));
        }
    };
    Ok((console.files.reserve_picture(path, force)?, draw))
}
