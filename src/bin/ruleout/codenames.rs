use std::io::Write;
use std::path::PathBuf;

use clap::Subcommand;
use ruleout::codenames;
use ruleout::hangman::WordList;
use ruleout::judge::Contest;
use ruleout::text::Text;

use crate::batch;
use crate::console::Console;
use crate::failure::Outcome;
use crate::{contest, files, words};

pub const SOLVES: &str = "Finds, for each board, a word that reveals every red cell";

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Verb {
    /// The best clues for one board
    #[command(after_help = "Example:\n  ruleout codenames hint examples/codenames-board.txt --top 5")]
    Hint(Hint),
    #[command(flatten)]
    Contest(contest::Verb),
}

impl Verb {
    pub fn run(self, console: &mut Console) -> Outcome {
        match self {
            Self::Contest(verb) => verb.run(Contest::Codenames, solve, console),
            Self::Hint(options) => {
                let list = words::read(options.words.as_deref(), console)?;
                options.answer(&files::read(options.board.as_deref())?, &list, console)
            }
        }
    }
}

#[derive(clap::Args)]
pub struct Hint {
    /// Five rows of `r`, `b`, `n` and `x`, in upper case where revealed; `-` or none is standard input
    board: Option<PathBuf>,
    /// The words that may be clues, best first [default: the built-in English list]
    #[arg(long, value_name = "FILE", env = "RULEOUT_WORDS")]
    words: Option<PathBuf>,
    /// The most clues to list
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..))]
    top: u32,
    /// Print the clues as JSON
    #[arg(long)]
    json: bool,
}

impl Hint {
    pub fn answer(&self, board: &Text, list: &WordList, console: &mut Console) -> Outcome {
        let (board, words) = (codenames::Board::read(board)?, list.words().collect::<Vec<_>>());
        let hint = codenames::hint(&board, words.iter().map(String::as_str), self.top as usize);
        if self.json {
            return console.json(&hint);
        }
        let heading = match hint.clues.first() {
            None => "No word reveals a red cell before any other.",
            Some(best) if best.wins => "These clues win at once:",
            Some(_) => "No clue wins at once. These reveal the most red cells, and nothing else:",
        };
        writeln!(console.out, "{heading}")?;
        Ok(hint.clues.iter().try_for_each(|clue| writeln!(console.out, "{} {}", clue.word, clue.guesses))?)
    }
}

pub fn solve(text: &Text, options: &batch::Solve, console: &mut Console) -> Outcome {
    let (words, boards) = codenames::read(text)?;
    let (boards, ending) = batch::until_error(boards);
    if options.wants_evidence() {
        for (case, evidence) in (1..).zip(codenames::explain(&words, &boards)) {
            let answer = evidence.clue.map_or("IMPOSSIBLE".to_owned(), |clue| clue.to_string());
            options.show(case, format_args!("Board {case}: {answer}"), &evidence, console)?;
        }
        return ending;
    }
    for clue in codenames::solve(&words, &boards) {
        match clue {
            None => console.out.write_all(b"IMPOSSIBLE\n")?,
            Some(clue) => {
                console.out.write_all(clue.word.as_bytes())?;
                console.out.write_all(&[b' ', b'0' + clue.guesses, b'\n'])?;
            }
        }
    }
    ending
}
