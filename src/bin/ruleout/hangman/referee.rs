use std::io::Write;
use std::num::NonZeroU8;
use std::path::PathBuf;

use ruleout::api::files::Reserved;
use ruleout::hangman::{self, Round, Tally, WordList};
use ruleout::{Contestant, Foul};

use super::interactor::{Files, Streams};
use super::setup::Setup;
use crate::console::Console;
use crate::failure::Outcome;
use crate::process::Opponent;
use crate::protocol::{Judgement, Protocol, TestlibFlags};
use crate::save;

/// Has a program play every word of a list, and prints its score; or is a judge's interactor
#[derive(clap::Args)]
pub struct Referee {
    #[command(flatten)]
    setup: Setup,
    /// The miss that loses [default: 6]
    #[arg(long, value_name = "N")]
    lives: Option<NonZeroU8>,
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
        let mut rounds = Vec::new();
        let played = self.opponent.face(|player| self.play(&list, player, &mut rounds));
        let logged = save_log(log_file, &rounds);
        played?;
        let score = Tally::of(&rounds);
        let printed =
            if self.json { console.json(&score) } else { writeln!(console.out, "{score}").map_err(Into::into) };
        logged.and(printed)
    }

    fn interact(&self, files: &Files, console: &mut Console) -> Outcome<Judgement> {
        let list = self.setup.load(Some(files.words.to_owned()), console)?;
        let answer = files.answer.map(|answer| console.read(Some(answer))).transpose()?;
        let wanted = answer.map_or(Ok(0), |answer| hangman::pass_mark(&answer, list.len()))?;
        let (log_file, score_file) = (console.reserve(self.log.as_deref())?, console.reserve(files.score)?);
        let mut rounds = Vec::new();
        let played = self.play(&list, &mut Streams(crate::files::prompts()), &mut rounds);
        save_log(log_file, &rounds)?;
        let score = Tally::of(&rounds);
        score_file.map_or(Ok(()), |file| save::write(&file, format!("{score}\n").as_bytes()))?;
        Ok(match played {
            Err(foul) => Judgement::Malformed(foul.to_string()),
            Ok(()) if score.wins < wanted => Judgement::Wrong(format!("{score}, but {wanted} wins are wanted")),
            Ok(()) => Judgement::Accepted(score.to_string()),
        })
    }

    fn play(&self, list: &WordList, player: &mut impl Contestant, rounds: &mut Vec<Round>) -> Result<(), Foul> {
        let lives = self.lives.map_or(hangman::Rules::default().lives, u8::from);
        hangman::referee(list, lives, self.seed, player, |round| rounds.push(round))
    }
}

/// The log of a match that broke off is the one most worth reading, unless no word was played.
fn save_log(file: Option<Reserved>, rounds: &[Round]) -> Outcome {
    let Some(file) = file.filter(|_| !rounds.is_empty()) else { return Ok(()) };
    let line = |round| serde_json::to_string(round).expect("a round is plain data") + "\n";
    save::write(&file, rounds.iter().map(line).collect::<String>().as_bytes())
}
