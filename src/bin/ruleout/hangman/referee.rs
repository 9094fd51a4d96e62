use std::fmt;
use std::io::Write;
use std::path::PathBuf;

use ruleout::api::Builtin;
use ruleout::api::files::Reserved;
use ruleout::hangman::{self, WordList};
use ruleout::{Contestant, Foul};
use serde::Serialize;

use super::interactor::{Files, Streams};
use super::setup::Setup;
use crate::console::Console;
use crate::failure::Outcome;
use crate::process::Opponent;
use crate::protocol::{Judgement, Protocol, TestlibFlags};
use crate::save;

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
    /// Be a judge's interactor, which talks on standard input and output and starts no program
    #[arg(long, conflicts_with_all = ["command", "words", "builtin", "json"])]
    protocol: Option<Protocol>,
    /// What the judge passes: WORDS OUTPUT [ANSWER [REPORT [-appes]]] for testlib, WORDS ANSWER FEEDBACK_DIR for icpc
    #[arg(value_name = "FILE", requires = "protocol", conflicts_with = "command")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    testlib: TestlibFlags,
    #[command(flatten)]
    opponent: Opponent,
}

#[derive(Default, Serialize)]
struct Score {
    wins: usize,
    errors: u64,
    lost: Vec<String>,
    /// The rounds as JSON lines, if they are wanted.
    #[serde(skip)]
    log: String,
}

impl Score {
    /// The log of a match that broke off is the one most worth reading, unless no word was played.
    fn save_log(&self, file: Option<Reserved>) -> Outcome {
        file.filter(|_| !self.log.is_empty()).map_or(Ok(()), |file| save::write(&file, self.log.as_bytes()))
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "score is {}, totalerr is {}", self.wins, self.errors)
    }
}

impl Referee {
    pub fn run(self, console: &mut Console) -> Outcome {
        if let Some(protocol) = self.protocol {
            let files = Files::new(protocol, &self.files, self.testlib.appes)?;
            [files.words].into_iter().chain(files.answer).for_each(|input| console.files.add_input(input));
            return files.report.deliver(console, |console| self.interact(&files, console));
        }
        let list = self.setup.list(console)?;
        console.add_inputs_of(&self.opponent.command);
        let log_file = console.reserve(self.log.as_deref())?;
        let mut score = Score::default();
        let played = self.opponent.face(|player| self.play(&list, player, &mut score));
        let logged = score.save_log(log_file);
        played?;
        score.lost.sort_unstable();
        let printed =
            if self.json { console.json(&score) } else { writeln!(console.out, "{score}").map_err(Into::into) };
        logged.and(printed)
    }

    fn interact(&self, files: &Files, console: &mut Console) -> Outcome<Judgement> {
        let list = self.setup.load(Some(files.words.to_owned()), Builtin::Familiar, console)?;
        let answer = files.answer.map(|answer| console.read(Some(answer))).transpose()?;
        let wanted = answer.map_or(Ok(0), |answer| hangman::pass_mark(&answer, list.len()))?;
        let (log_file, score_file) = (console.reserve(self.log.as_deref())?, console.reserve(files.score)?);
        let mut score = Score::default();
        let played = self.play(&list, &mut Streams, &mut score);
        score.save_log(log_file)?;
        score_file.map_or(Ok(()), |file| save::write(&file, format!("{score}\n").as_bytes()))?;
        Ok(match played {
            Err(foul) => Judgement::Malformed(foul.to_string()),
            Ok(()) if score.wins < wanted => Judgement::Wrong(format!("{score}, but {wanted} wins are wanted")),
            Ok(()) => Judgement::Accepted(score.to_string()),
        })
    }

    fn play(&self, list: &WordList, player: &mut impl Contestant, score: &mut Score) -> Result<(), Foul> {
        let lives = self.setup.lives.map_or(hangman::Rules::default().lives, u8::from);
        hangman::referee(list, lives, self.seed, player, |round| {
            if self.log.is_some() {
                score.log += &serde_json::to_string(&round).expect("a round is plain data");
                score.log.push('\n');
            }
            score.errors += u64::from(round.misses);
            if round.won { score.wins += 1 } else { score.lost.push(round.word) }
        })
    }
}
