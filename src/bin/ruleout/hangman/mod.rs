mod golf;
mod hint;
mod host;
mod interactor;
mod person;
mod play;
mod referee;
mod setup;
mod solve;
mod words;

use clap::Subcommand;

use crate::console::Console;
use crate::failure::Outcome;
use crate::package::{Package, Problem};

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Verb {
    /// The best next letter, the chance of winning and the likeliest words
    #[command(after_help = "Example:\n  ruleout hangman hint _a___a_ --missed eo")]
    Hint(hint::Hint),
    /// The best strategy for a word list
    #[command(after_help = "Example:\n  ruleout hangman solve examples/words.txt --out words.strategy")]
    Solve(solve::Solve),
    /// Guesses your word at a terminal, or plays against a referee on standard input and output
    #[command(after_help = "Example:\n  ruleout hangman play --words examples/words.txt")]
    Play(play::Play),
    /// Picks a word and answers your letters, at a terminal or a letter a line
    #[command(after_help = "Example:\n  ruleout hangman host --shifty --words examples/words.txt")]
    Host(host::Host),
    /// Prints a word list as it was read, a word a line
    #[command(after_help = "Example:\n  ruleout hangman words --words examples/words.txt")]
    Words(words::Words),
    /// Has a program play every word of a list, and prints its score; or is a judge's interactor
    #[command(after_help = "Example:\n  \
        ruleout hangman referee --words examples/words.txt -- ruleout hangman play --words examples/words.txt")]
    Referee(referee::Referee),
    /// Writes a tiny, self-contained player that is fitted to a word list
    #[command(
        after_help = "Example:\n  ruleout hangman golf --words examples/words.txt --lang python --out entry.py --effort 0.001"
    )]
    Golf(golf::Golf),
    /// Writes a whole interactive problem package: statement, tests, interactor and submissions
    #[command(after_help = "Example:\n  ruleout hangman package hangman")]
    Package(Package),
}

impl Verb {
    pub fn run(self, console: &mut Console) -> Outcome {
        match self {
            Self::Hint(options) => options.run(console),
            Self::Solve(options) => options.run(console),
            Self::Golf(options) => options.run(console),
            Self::Play(options) => options.run(console),
            Self::Host(options) => options.run(console),
            Self::Words(options) => options.run(console),
            Self::Referee(options) => options.run(console),
            Self::Package(options) => options.run(Problem::Hangman, console),
        }
    }
}
