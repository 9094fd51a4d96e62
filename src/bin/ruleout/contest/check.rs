use std::io::Write;
use std::path::{Path, PathBuf};

use ruleout::api::judge::{self, Verdict};
use ruleout::judge::Contest;
use ruleout::text::Text;

use crate::console::Console;
use crate::failure::{Failure, Outcome, Status};
use crate::protocol::{Judgement, Protocol, Report, TestlibFlags};

#[derive(clap::Args)]
pub struct Check {
    /// The contest input
    input: PathBuf,
    /// The output to judge; `-` is standard input
    output: PathBuf,
    /// The judge's own answer. It is not needed, but is checked too if given
    answer: Vec<PathBuf>,
    /// Be a judge's checker: testlib passes INPUT OUTPUT ANSWER [REPORT [-appes]], and icpc INPUT ANSWER FEEDBACK_DIR
    #[arg(long)]
    protocol: Option<Protocol>,
    #[command(flatten)]
    testlib: TestlibFlags,
}

impl Check {
    pub fn run(self, contest: Contest, console: &mut Console) -> Outcome {
        [&self.input, &self.output]
            .into_iter()
            .chain(self.answer.first())
            .for_each(|input| console.files.add_input(input));
        match (self.protocol, &self.answer[..]) {
            (Some(Protocol::Icpc), [feedback_folder, ..]) => Report::Icpc { feedback_folder }
                .deliver(console, |console| {
                    self.judge(contest, &console.read(None)?, Some(&self.output), console).map(judgement)
                }),
            (Some(Protocol::Icpc), []) => Err(Failure::bad("--protocol icpc takes INPUT ANSWER FEEDBACK_DIR")),
            (Some(Protocol::Testlib), rest) => {
                let report = Report::Testlib { file: rest.get(1).map(PathBuf::as_path), is_xml: self.testlib.appes };
                let answer = rest.first().map(PathBuf::as_path);
                report.deliver(console, |console| match console.read(Some(&self.output)) {
                    Ok(output) => self.judge(contest, &output, answer, console).map(judgement),
                    // The contestant wrote none. The judge's own faults still come first.
                    Err(missing) => {
                        let verdict = self.judge(contest, &Text::new("", ""), answer, console);
                        verdict.map(|_| Judgement::Malformed(format!("no output: {}", missing.message())))
                    }
                })
            }
            (None, [_, extra, ..]) => Err(Failure::bad(format_args!(
                "found a fourth file, {}, expected INPUT OUTPUT [ANSWER]",
                extra.display()
            ))),
            (None, answer) => {
                let output = console.read(Some(&self.output))?;
                let verdict = self.judge(contest, &output, answer.first().map(PathBuf::as_path), console)?;
                let printed = writeln!(console.out, "{verdict}");
                if verdict.fault.is_some() { Err(Failure::silent(Status::WRONG)) } else { Ok(printed?) }
            }
        }
    }

    fn judge(&self, contest: Contest, output: &Text, answer: Option<&Path>, console: &mut Console) -> Outcome<Verdict> {
        let input = console.read(Some(&self.input))?;
        let mut request = judge::Check::default();
        request.answer = answer.map(|answer| console.read(Some(answer))).transpose()?;
        console.take(request.run(contest, &input, output)?)
    }
}

fn judgement(verdict: Verdict) -> Judgement {
    match &verdict.fault {
        None => Judgement::Accepted(verdict.to_string()),
        Some(fault) if fault.malformed => Judgement::Malformed(verdict.to_string()),
        Some(_) => Judgement::Wrong(verdict.to_string()),
    }
}
