use std::io::Write;
use std::path::PathBuf;

use ruleout::hangman;
use serde::Serialize;

use super::setup::Setup;
use crate::console::Console;
use crate::failure::Outcome;
use crate::process::Opponent;
use crate::save::Reserved;

#[derive(clap::Args)]
pub struct Referee {
    #[command(flatten)]
    setup: Setup,
    /// Fixes the order of the words
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Write each word's result, misses and guesses to FILE, as JSON lines
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// Print the score as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    opponent: Opponent,
}

#[derive(Default, Serialize)]
struct Score {
    wins: usize,
    errors: u64,
    lost: Vec<String>,
}

impl Referee {
    pub fn run(self, console: &mut Console) -> Outcome {
        let list = self.setup.list(console)?;
        let log_file = self.log.as_deref().map(|log| Reserved::sparing(&self.setup.path(), log)).transpose()?;
        let lives = self.setup.lives.map_or(hangman::Rules::default().lives, u8::from);
        let mut score = Score::default();
        let mut log = String::new();
        let played = self.opponent.face(|player| {
            hangman::referee(&list, lives, self.seed, player, |round| {
                if log_file.is_some() {
                    log += &serde_json::to_string(&round).expect("a round is plain data");
                    log.push('\n');
                }
                score.errors += u64::from(round.misses);
                if round.won { score.wins += 1 } else { score.lost.push(round.word) }
            })
        });
        // The log of a match that broke off is the one most worth reading.
        let logged = log_file.map_or(Ok(()), |file| file.write(log.as_bytes()));
        played?;
        score.lost.sort_unstable();
        let printed = if self.json {
            console.json(&score)
        } else {
            writeln!(console.out, "score is {}, totalerr is {}", score.wins, score.errors).map_err(Into::into)
        };
        logged.and(printed)
    }
}
