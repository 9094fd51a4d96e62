//! The flags that set a game's rules.

use std::path::Path;

use ruleout::api::ships::{self, Sinks, Size};
use ruleout::ships::Fleet;

use crate::console::Console;
use crate::failure::{Failure, Outcome};
use crate::options::value;

// Not a doc comment, which clap would show as the purpose of each verb that has these flags.
#[derive(clap::Args)]
pub struct Setup {
    /// `classic`, `russian`, `tetrominoes`, `sea-battle-8`, `sea-battle-9`, `sploosh-kaboom`, lengths such as `4,3,2`, or a file of drawn ships
    #[arg(long, default_value = "classic")]
    fleet: String,
    /// Ships may not touch, even at a corner [default for `russian` and `sea-battle`]
    #[arg(long)]
    no_touch: bool,
    /// Whether sinkings are announced [default: announced, but silent for `tetrominoes`]
    #[arg(long, value_parser = value::<Sinks>())]
    sinks: Option<Sinks>,
    /// The board's width and height [default: a picture's own, else the fleet's usual one]
    #[arg(long, value_name = "WxH", value_parser = value::<Size>())]
    size: Option<Size>,
}

impl Setup {
    pub fn read(&self, console: &Console) -> Outcome<ships::Setup> {
        let path = Path::new(&self.fleet);
        let mut setup = ships::Setup::default();
        setup.fleet = match self.fleet.parse() {
            Ok(fleet) => fleet,
            Err(_) if path.exists() => Fleet::read(&console.read(Some(path))?)?,
            Err(error) => return Err(Failure::bad(format_args!("--fleet: {error}, or a file that exists"))),
        };
        setup.no_touch = self.no_touch;
        setup.sinks = self.sinks;
        setup.size = self.size;
        Ok(setup)
    }
}
