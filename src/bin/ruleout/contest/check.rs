use std::io::Write;
use std::path::{Path, PathBuf};

use clap::ValueEnum;
use ruleout::api::judge::{self, Verdict};
use ruleout::judge::Contest;

use super::protocol::{ICPC_ACCEPTED, ICPC_REJECTED, TESTLIB_FAILED, TESTLIB_MALFORMED, TESTLIB_WRONG};
use crate::console::Console;
use crate::failure::{Failure, Outcome, Status};
use crate::save::Reserved;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Protocol {
    /// Exits 0 (accepted), 1 (wrong), 2 (malformed output) or 3 (the judge's own files are bad)
    Testlib,
    /// Takes INPUT ANSWER FEEDBACK_DIR, reads the output on standard input, and exits 42 or 43
    Icpc,
}

#[derive(clap::Args)]
pub struct Check {
    /// The contest input
    input: PathBuf,
    /// The output to judge; `-` is standard input
    output: PathBuf,
    /// The judge's own answer. It is not needed, but is checked too if given
    answer: Vec<PathBuf>,
    /// Behave as a judge's checker
    #[arg(long)]
    protocol: Option<Protocol>,
}

// A rejection's status never depends on whether its report could be written.
impl Check {
    pub fn run(self, contest: Contest, console: &mut Console) -> Outcome {
        match (self.protocol, &self.answer[..]) {
            (Some(Protocol::Icpc), [folder, ..]) => {
                let verdict = self.judge(contest, Path::new("-"), Some(&self.output), console)?;
                let report = Reserved::new(&folder.join("judgemessage.txt"));
                if let Err(unwritten) = report.and_then(|file| file.write(format!("{verdict}\n").as_bytes())) {
                    unwritten.report();
                }
                Err(Failure::silent(if verdict.fault.is_none() { ICPC_ACCEPTED } else { ICPC_REJECTED }))
            }
            (Some(Protocol::Icpc), []) => Err(Failure::bad("--protocol icpc takes INPUT ANSWER FEEDBACK_DIR")),
            (Some(Protocol::Testlib), answer) => {
                let verdict = self.judge(contest, &self.output, answer.first(), console);
                let verdict = verdict.map_err(|failure| failure.with_status(TESTLIB_FAILED))?;
                // Judges show a testlib checker's standard error.
                let _ = writeln!(std::io::stderr(), "{verdict}");
                match verdict.fault {
                    None => Ok(()),
                    Some(fault) if fault.malformed => Err(Failure::silent(TESTLIB_MALFORMED)),
                    Some(_) => Err(Failure::silent(TESTLIB_WRONG)),
                }
            }
            (None, [_, extra, ..]) => Err(Failure::bad(format_args!(
                "found a fourth file, {}, expected INPUT OUTPUT [ANSWER]",
                extra.display()
            ))),
            (None, answer) => {
                let verdict = self.judge(contest, &self.output, answer.first(), console)?;
                let printed = writeln!(console.out, "{verdict}");
                if verdict.fault.is_some() { Err(Failure::silent(Status::WRONG)) } else { Ok(printed?) }
            }
        }
    }

    fn judge(
        &self,
        contest: Contest,
        output: &Path,
        answer: Option<&PathBuf>,
        console: &mut Console,
    ) -> Outcome<Verdict> {
        let input = console.read(Some(&self.input))?;
        let mut request = judge::Check::default();
        request.answer = answer.map(|answer| console.read(Some(answer))).transpose()?;
        console.take(request.run(contest, &input, &console.read(Some(output))?)?)
    }
}
