mod hint;
mod map;
mod picture;
mod place;
mod play;
mod referee;
mod solve;

use std::path::Path;

use clap::{Args, Subcommand, ValueEnum};
use ruleout::judge::Contest;
use ruleout::ships::{Fleet, Rules};
pub use solve::solve;

use crate::console::Console;
use crate::failure::{Failure, Outcome};
use crate::{contest, files};

pub const SOLVES: &str = "The contest: can the seven tetrominoes be uncovered with at most one more miss?";

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Verb {
    /// Each cell's exact chance of a ship, and the best shot
    #[command(after_help = "Example:\n  ruleout ships hint examples/battleship.txt --image odds.svg")]
    Hint(hint::Hint),
    /// Names a cell, reads `miss`, `hit`, `sunk` or `sunk LENGTH`, and so on until END
    #[command(after_help = "Example:\n  ruleout ships play --fleet 4,3,2 --size 8x8")]
    Play(play::Play),
    /// Hides a fleet, with every arrangement equally likely
    #[command(after_help = "Example:\n  ruleout ships place --fleet russian --seed 7")]
    Place(place::Place),
    /// Has a program sink random fleets, and prints how many shots it takes
    #[command(after_help = "Example:\n  ruleout ships referee --games 10 -- ruleout ships play")]
    Referee(referee::Referee),
    #[command(flatten)]
    Contest(contest::Verb<solve::Solve>),
}

impl Verb {
    pub fn run(self, console: &mut Console) -> Outcome {
        match self {
            Self::Contest(verb) => verb.run(Contest::Ships, solve, console),
            Self::Hint(options) => options.run(console),
            Self::Play(options) => options.run(console),
            Self::Place(options) => options.run(console),
            Self::Referee(options) => options.run(console),
        }
    }
}

// Not a doc comment, which clap would show as the purpose of each verb that has these flags.
#[derive(Args)]
pub struct Setup {
    /// `classic`, `russian`, `tetrominoes`, lengths such as `4,3,2`, or a file of drawn ships
    #[arg(long, default_value = "classic")]
    fleet: String,
    /// Ships may not touch, even at a corner [default for `russian`]
    #[arg(long)]
    no_touch: bool,
    /// Whether sinkings are announced [default: announced, but silent for `tetrominoes`]
    #[arg(long)]
    sinks: Option<Sinks>,
    /// The board's width and height [default: a picture's own, else 10x10]
    #[arg(long, value_name = "WxH", value_parser = size)]
    size: Option<(usize, usize)>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Sinks {
    Announced,
    Silent,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum Policy {
    /// Looks ahead
    #[default]
    Best,
    /// The likeliest cell
    Greedy,
}

impl From<Policy> for ruleout::ships::Policy {
    fn from(policy: Policy) -> Self {
        match policy {
            Policy::Best => Self::Best,
            Policy::Greedy => Self::Greedy,
        }
    }
}

fn size(text: &str) -> Result<(usize, usize), String> {
    let side = |side: &str| side.trim().parse().ok().filter(|side| (1..=26).contains(side));
    let size = text.split_once(['x', 'X', '×']).and_then(|(width, height)| side(width).zip(side(height)));
    size.ok_or_else(|| "expected two sides of 1 to 26, such as 10x10".to_owned())
}

impl Setup {
    fn rules(&self) -> Outcome<Rules> {
        let path = Path::new(&self.fleet);
        Ok(self.rules_for(match self.fleet.parse() {
            Ok(fleet) => fleet,
            Err(_) if path.exists() => Fleet::read(&files::read(Some(path))?)?,
            Err(error) => return Err(Failure::bad(format_args!("--fleet: {error}, or a file that exists"))),
        }))
    }

    fn rules_for(&self, fleet: Fleet) -> Rules {
        let mut rules = Rules::new(fleet);
        rules.size = self.size;
        rules.touching &= !self.no_touch;
        rules.announced = self.sinks.map_or(rules.announced, |sinks| sinks == Sinks::Announced);
        rules
    }
}

impl From<ruleout::ships::Error> for Failure {
    fn from(error: ruleout::ships::Error) -> Self {
        match error {
            ruleout::ships::Error::Exhausted(_) => Self::limit(
                "the search found no arrangement within its limit, and there may be none; try more --effort",
            ),
            _ => Self::bad(error),
        }
    }
}
