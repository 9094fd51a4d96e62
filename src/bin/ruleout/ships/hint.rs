use std::io::{self, IsTerminal};
use std::path::PathBuf;

use ruleout::ships::{self, Position, Rules};
use ruleout::text::Text;

use super::{Policy, Setup, map, picture};
use crate::console::Console;
use crate::failure::{Failure, Outcome, STDIN};
use crate::files;
use crate::interrupt;
use crate::options::Effort;
use crate::save::Reserved;

#[derive(clap::Args)]
pub struct Hint {
    /// A picture of `.`, `o`, `x` and `#`, or a log of lines such as `B7 miss`; none at a terminal is the opening
    file: Option<PathBuf>,
    #[command(flatten)]
    setup: Setup,
    /// How the shot is picked
    #[arg(long, default_value = "best")]
    policy: Policy,
    /// Also draw the map, as FILE.svg or FILE.png
    #[arg(long, value_name = "FILE")]
    image: Option<PathBuf>,
    /// Print the counts as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    effort: Effort,
}

impl Hint {
    pub fn run(self, console: &mut Console) -> Outcome {
        let rules = self.setup.rules()?;
        let is_opening = self.file.is_none() && io::stdin().is_terminal();
        let text = if is_opening { Text::new(STDIN, "") } else { files::read(self.file.as_deref())? };
        self.answer(&text, &rules, console)
    }

    /// For the server, where a fleet is drawn or named but is never a path.
    pub fn answer_upload(&self, text: &Text, drawn: Option<&Text>, console: &mut Console) -> Outcome {
        let fleet = match drawn {
            Some(drawn) => ships::Fleet::read(drawn)?,
            None => self.setup.fleet.parse()?,
        };
        self.answer(text, &self.setup.rules_for(fleet), console)
    }

    fn answer(&self, text: &Text, rules: &Rules, console: &mut Console) -> Outcome {
        let image = self.image.as_deref().map(|path| {
            let draw = match path.extension().map(|extension| extension.to_ascii_lowercase()) {
                Some(extension) if extension == "svg" => picture::svg,
                Some(extension) if extension == "png" => picture::png,
                _ => {
                    return Err(Failure::bad(format_args!(
                        "--image {}: expected a name that ends in .svg or .png",
                        path.display()
                    )));
                }
            };
            Ok((Reserved::sparing(&self.file, path)?, draw))
        });
        let (image, position) = (image.transpose()?, Position::read(text, rules)?);
        let hint = ships::hint(&position, self.policy.into(), &console.bounded(self.effort.budget()));
        let hint = hint.or_else(|error| interrupt::check().and(Err(error.into())))?;
        image.map_or(Ok(()), |(file, draw)| file.write(&draw(&position, &hint)))?;
        if self.json {
            console.json(&hint)
        } else {
            Ok(map::print(&position, &hint, console.has_colour, &mut console.out)?)
        }
    }
}
