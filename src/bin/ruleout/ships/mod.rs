mod hint;
mod host;
mod map;
mod picture;
mod place;
mod play;
mod referee;
mod review;
mod setup;
mod sheet;
mod solitaire;
mod solve;

use clap::Subcommand;
use ruleout::judge::Contest;

use crate::console::Console;
use crate::contest;
use crate::failure::Outcome;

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
    /// Hides a fleet and answers your shots, at a terminal or a cell a line
    #[command(after_help = "Example:\n  ruleout ships host --fleet russian --style evasive")]
    Host(host::Host),
    /// Goes through a game: each shot's chance beside the best one's, and luck beside skill
    #[command(after_help = "Example:\n  ruleout ships review examples/battleship.txt")]
    Review(review::Review),
    /// Hides a fleet, at random or so that it is slow to find
    #[command(after_help = "Example:\n  ruleout ships place --fleet russian --seed 7")]
    Place(place::Place),
    /// Has a program sink fleets, and prints how many shots it takes
    #[command(after_help = "Example:\n  ruleout ships referee --games 10 -- ruleout ships play")]
    Referee(referee::Referee),
    /// Solitaire: solves each puzzle, and proves whether that is the only way
    #[command(after_help = "Example:\n  ruleout ships solitaire examples/solitaire.txt --explain")]
    Solitaire(solitaire::Solitaire),
    /// Solitaire: makes puzzles that have one solution
    #[command(after_help = "Example:\n  ruleout ships compose --level hard --count 4 --image puzzles.svg")]
    Compose(solitaire::Compose),
    #[command(flatten)]
    Contest(contest::Verb<solve::Solve, contest::SizeOrder>),
}

impl Verb {
    pub fn run(self, console: &mut Console) -> Outcome {
        match self {
            Self::Contest(verb) => verb.run(Contest::Ships, solve::Solve::run, console),
            Self::Hint(options) => options.run(console),
            Self::Play(options) => options.run(console),
            Self::Solitaire(options) => options.run(console),
            Self::Compose(options) => options.run(console),
            Self::Host(options) => options.run(console),
            Self::Review(options) => options.run(console),
            Self::Place(options) => options.run(console),
            Self::Referee(options) => options.run(console),
        }
    }
}
