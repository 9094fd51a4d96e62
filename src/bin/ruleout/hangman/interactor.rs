//! What the referee needs to be a judge's interactor. The judge runs the player, and keeps the time.

use std::io::{self, StdinLock, Write};
use std::path::{Path, PathBuf};

use ruleout::text::Prompts;
use ruleout::{Contestant, Foul};

use crate::failure::{Failure, Outcome};
use crate::process;
use crate::protocol::{Protocol, Report, TESTLIB_FAILED};

/// What a judge's arguments name.
pub struct Files<'a> {
    pub words: &'a Path,
    pub answer: Option<&'a Path>,
    /// Where testlib wants something for its checker to read.
    pub score: Option<&'a Path>,
    pub report: Report<'a>,
}

impl<'a> Files<'a> {
    pub fn new(protocol: Protocol, paths: &'a [PathBuf], is_xml: bool) -> Outcome<Self> {
        match (protocol, paths) {
            (Protocol::Icpc, [words, answer, feedback_folder, ..]) => {
                Ok(Self { words, answer: Some(answer), score: None, report: Report::Icpc { feedback_folder } })
            }
            (Protocol::Testlib, [words, score, rest @ ..]) => {
                let [answer, file] = [0, 1].map(|at| rest.get(at).map(PathBuf::as_path));
                Ok(Self { words, answer, score: Some(score), report: Report::Testlib { file, is_xml } })
            }
            (Protocol::Icpc, _) => Err(Failure::bad("--protocol icpc takes WORDS ANSWER FEEDBACK_DIR")),
            (Protocol::Testlib, _) => {
                Err(Failure::bad("--protocol testlib takes WORDS OUTPUT [ANSWER [REPORT [-appes]]]")
                    .with_status(TESTLIB_FAILED))
            }
        }
    }
}

/// The player at the other end of standard input and output.
pub struct Streams(pub Prompts<StdinLock<'static>>);

impl Contestant for Streams {
    /// Whether a write to a player that has gone fails is a matter of timing, so only its silence counts against it.
    fn tell(&mut self, line: &str) -> Result<(), Foul> {
        let _ = writeln!(io::stdout(), "{line}");
        Ok(())
    }

    fn listen(&mut self) -> Result<String, Foul> {
        let (line, is_whole) = process::hear(&mut self.0)?;
        if is_whole { Ok(line) } else { Err(Foul::new("stopped before END")) }
    }
}
