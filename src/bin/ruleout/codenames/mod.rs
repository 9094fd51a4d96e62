mod meaning;

use std::io::Write;
use std::path::PathBuf;

use clap::Subcommand;
use ruleout::api;
use ruleout::judge::Contest;

use crate::console::Console;
use crate::failure::Outcome;
use crate::{batch, contest, words};

pub const SOLVES: &str = "Spelling code: finds, for each board, a word that reveals every red cell";

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Verb {
    /// Party game: the spymaster's best clues by meaning, with their risks
    #[command(after_help = "Example:\n  ruleout codenames clue examples/codenames-key.txt --team blue --used music")]
    Clue(meaning::Clue),
    /// Party game: the cards that a clue points at
    #[command(after_help = "Example:\n  ruleout codenames guess ocean examples/codenames-key.txt")]
    Guess(meaning::Guess),
    /// Party game: deals the key of a new game
    #[command(after_help = "Example:\n  ruleout codenames deal --seed 1")]
    Deal(meaning::Deal),
    /// Spelling code: the words that spell the most red cells of one board
    #[command(after_help = "Example:\n  ruleout codenames hint examples/codenames-board.txt --top 5")]
    Hint(Hint),
    #[command(flatten)]
    Contest(contest::Verb),
}

impl Verb {
    pub fn run(self, console: &mut Console) -> Outcome {
        match self {
            Self::Contest(verb) => verb.run(Contest::Codenames, solve, console),
            Self::Clue(options) => options.run(console),
            Self::Guess(options) => options.run(console),
            Self::Deal(options) => options.run(console),
            Self::Hint(options) => options.run(console),
        }
    }
}

#[derive(clap::Args)]
pub struct Hint {
    /// Five rows of `r`, `b`, `n` and `x`, in upper case where revealed; `-` or none is standard input
    board: Option<PathBuf>,
    /// The words that may be clues, best first [default: $RULEOUT_WORDS, else the built-in English list]
    #[arg(long, value_name = "FILE")]
    words: Option<PathBuf>,
    #[command(flatten)]
    request: api::codenames::Hint,
    /// Print the clues as JSON
    #[arg(long)]
    json: bool,
}

impl Hint {
    fn run(self, console: &mut Console) -> Outcome {
        let vocabulary = words::vocabulary(words::chosen(self.words.as_ref()), console)?;
        let hint = console.take(self.request.run(&console.read(self.board.as_deref())?, &vocabulary)?)?;
        if self.json {
            return console.json(&hint);
        }
        let heading = match hint.clues.first() {
            None => "No word reveals a red cell before any other.",
            Some(best) if best.wins => "These clues win at once:",
            Some(_) => "No clue wins at once. These reveal the most red cells, and nothing else:",
        };
        writeln!(console.out, "{heading}")?;
        for clue in &hint.clues {
            writeln!(console.out, "{} {}", clue.word, clue.guesses)?;
        }
        Ok(())
    }
}

fn solve(options: &batch::Solve, console: &mut Console) -> Outcome {
    let mut request = api::codenames::Solve::default();
    request.memory = console.memory.clone();
    options.run(&request, console)
}
