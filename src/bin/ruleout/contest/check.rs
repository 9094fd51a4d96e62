use std::io::Write;
use std::path::{Path, PathBuf};

use clap::ValueEnum;
use ruleout::judge::{Contest, Fault};

use super::{ICPC_ACCEPTED, ICPC_REJECTED};
use crate::console::Console;
use crate::failure::{Failure, Outcome};
use crate::files;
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

impl Check {
    pub fn run(self, contest: Contest, console: &mut Console) -> Outcome {
        match (self.protocol, &self.answer[..]) {
            (Some(Protocol::Icpc), [folder, ..]) => {
                let fault = self.judge(contest, Path::new("-"), Some(&self.output))?;
                Reserved::new(&folder.join("judgemessage.txt"))?.write(verdict(fault.as_ref()).as_bytes())?;
                Err(Failure::silent(if fault.is_none() { ICPC_ACCEPTED } else { ICPC_REJECTED }))
            }
            (Some(Protocol::Icpc), []) => Err(Failure::bad("--protocol icpc takes INPUT ANSWER FEEDBACK_DIR")),
            (Some(Protocol::Testlib), answer) => {
                let fault =
                    self.judge(contest, &self.output, answer.first()).map_err(|failure| failure.with_status(3))?;
                // Judges show a testlib checker's standard error.
                let _ = std::io::stderr().write_all(verdict(fault.as_ref()).as_bytes());
                fault.map_or(Ok(()), |fault| Err(Failure::silent(1 + u8::from(fault.malformed))))
            }
            (None, [_, extra, ..]) => Err(Failure::bad(format_args!(
                "found a fourth file, {}, expected INPUT OUTPUT [ANSWER]",
                extra.display()
            ))),
            (None, answer) => {
                let fault = self.judge(contest, &self.output, answer.first())?;
                let printed = console.out.write_all(verdict(fault.as_ref()).as_bytes());
                fault.map_or(Ok(printed?), |_| Err(Failure::silent(1)))
            }
        }
    }

    fn judge(&self, contest: Contest, output: &Path, answer: Option<&PathBuf>) -> Outcome<Option<Fault>> {
        let input = files::read(Some(&self.input))?;
        if let Some(answer) = answer
            && let Some(fault) = contest.check(&input, &files::read(Some(answer))?)?
        {
            return Err(Failure::bad(format_args!("the judge's own answer is rejected: {fault}")));
        }
        Ok(contest.check(&input, &files::read(Some(output))?)?)
    }
}

fn verdict(fault: Option<&Fault>) -> String {
    fault.map_or("accepted\n".to_owned(), |fault| format!("{fault}\n"))
}
