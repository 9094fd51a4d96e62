use std::ffi::OsString;
use std::io::Write;
use std::mem::discriminant;
use std::path::PathBuf;
use std::time::Duration;

use ruleout::judge::{Contest, Fault, Size};
use ruleout::text::Text;

use crate::console::Console;
use crate::failure::{Failure, Outcome, Status};
use crate::process::{self, Ending};
use crate::save::{self, Reserved};
use crate::{options, progress};

/// Each costs the whole time limit, so shrinking stops after this many.
const MOST_TIME_OUTS: usize = 12;
const SHOWN_BYTES: usize = 2000;
const RUNS_FOR_ONE_LARGE: u32 = 50;

#[derive(clap::Args)]
pub struct Stress {
    /// Fixes the inputs; each run takes the next seed
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// How many inputs to try. The last one in fifty are of maximum size
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
    /// The longest that one run may take
    #[arg(long, value_name = "S", default_value = "5", value_parser = options::seconds)]
    timeout: Duration,
    /// Where to save failure.in and its right output, failure.out
    #[arg(long, value_name = "DIR", default_value = ".")]
    out: PathBuf,
    /// The program and its arguments
    #[arg(last = true, required = true, value_name = "CMD")]
    command: Vec<OsString>,
}

enum Flaw {
    Answer(Fault),
    Crash(String),
    TimeOut,
    Runaway,
}

impl Stress {
    pub fn run(self, contest: Contest, console: &mut Console) -> Outcome {
        save::create_folder(&self.out)?;
        let path = self.out.join("failure.in");
        let input_file = Reserved::new(&path)?;
        let output_file = Reserved::new(&self.out.join("failure.out"))?;
        let Some((seed, input, mut flaw)) = self.hunt(contest)? else {
            return Ok(writeln!(console.out, "passed {} runs", self.runs)?);
        };

        let spinner = progress::spinner("shrinking (Ctrl-C stops here)");
        let mut time_outs = 0;
        let mut is_minimal = true;
        let input = contest.shrink(&input, |smaller| {
            let tried = if time_outs < MOST_TIME_OUTS { self.try_input(contest, smaller).ok() } else { None };
            let Some(found) = tried else {
                is_minimal = false;
                return None;
            };
            time_outs += usize::from(matches!(found, Some(Flaw::TimeOut)));
            match found {
                Some(found) if discriminant(&found) == discriminant(&flaw) => {
                    flaw = found;
                    Some(true)
                }
                _ => Some(false),
            }
        })?;
        drop(spinner);
        output_file.write(contest.answer(&Text::new("failure.in", &input[..]))?.as_bytes())?;
        input_file.write(input.as_bytes())?;

        let flaw = match flaw {
            Flaw::Answer(fault) => fault.to_string(),
            Flaw::Crash(details) => format!("crash: {}", details.trim_end()),
            Flaw::TimeOut => format!("time-out: no exit within {} s", self.timeout.as_secs_f64()),
            Flaw::Runaway => "runaway output: far longer than any right answer".to_owned(),
        };
        let shown = if input.len() <= SHOWN_BYTES { format!(":\n\n{input}") } else { ".\n".to_owned() };
        let quote = |word: &std::ffi::OsStr| shlex::try_quote(&word.to_string_lossy()).unwrap_or_default().into_owned();
        let command = self.command.iter().map(|word| quote(word)).collect::<Vec<_>>().join(" ");
        let file = quote(path.as_os_str());
        let _ = write!(
            console.out,
            "{flaw}\n\nSeed {seed} failed, and was {} to {} bytes in {}{shown}\nTo repeat it:\n  {command} < {file} | ruleout {} check {file} -\n",
            if is_minimal { "shrunk" } else { "partly shrunk" },
            input.len(),
            path.display(),
            contest.name(),
        );
        Err(Failure::silent(Status::WRONG))
    }

    /// The first seed that fails, with its input and its flaw.
    fn hunt(&self, contest: Contest) -> Outcome<Option<(u64, String, Flaw)>> {
        let bar = progress::bar(self.runs.into());
        for run in 0..self.runs {
            let seed = self.seed.wrapping_add(run.into());
            let size = if run < self.runs - self.runs / RUNS_FOR_ONE_LARGE { Size::Small } else { Size::Max };
            let input = contest.generate(None, size, seed).expect("no kind is named");
            if let Some(flaw) = self.try_input(contest, &input)? {
                return Ok(Some((seed, input, flaw)));
            }
            bar.inc(1);
        }
        Ok(None)
    }

    fn try_input(&self, contest: Contest, input: &str) -> Outcome<Option<Flaw>> {
        // No right output is much longer than its input, even as UTF-16.
        let run = process::feed(&self.command, input.as_bytes(), self.timeout, (1 << 20) + 4 * input.len())?;
        Ok(match run.ending {
            Ending::Stopped => Some(Flaw::Runaway),
            Ending::TimedOut => Some(Flaw::TimeOut),
            Ending::Exited(status) if !status.success() => Some(Flaw::Crash(format!("{status}\n{}", run.last_errors))),
            Ending::Exited(_) => {
                contest.check(&Text::new("failure.in", input), &Text::new("<output>", run.output))?.map(Flaw::Answer)
            }
        })
    }
}
