//! `stress`: which inputs are tried, and how failures are reported.

mod subject;

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use ruleout::api;
use ruleout::api::files::Files;
use ruleout::judge::{Contest, Size};
use ruleout::text::Text;
use subject::{Failing, Sort, Subject};

use crate::console::Console;
use crate::failure::{Failure, Outcome, Status};
use crate::{interrupt, progress, save};

const SHOWN_BYTES: usize = 2000;
const RUNS_FOR_ONE_LARGE: u32 = 50;

#[derive(clap::Args)]
pub struct Stress {
    /// Fixes the inputs; each run takes the next seed
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// How many inputs to try. At the end, one in fifty each is of maximum size, `limits` and `worst`
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
    /// Try only these kinds, by turns
    #[arg(long, value_name = "K", value_delimiter = ',')]
    kind: Vec<String>,
    /// Go on past failures, count each sort, and keep the smallest of each
    #[arg(long)]
    keep_going: bool,
    /// The longest that one run may take
    #[arg(long, value_name = "S", default_value = "5", value_parser = api::seconds)]
    timeout: Duration,
    /// Where to save failure.in and its right output, failure.out; an earlier failure is kept
    #[arg(long, value_name = "DIR", default_value = ".")]
    out: PathBuf,
    /// The program and its arguments
    #[arg(last = true, required = true, value_name = "CMD")]
    command: Vec<OsString>,
}

/// The failures of one sort.
struct Tally {
    count: u32,
    smallest: Failing,
    /// Its seed, and its kind unless the seed implies it.
    origin: String,
}

impl Stress {
    pub fn run(self, contest: Contest, console: &mut Console) -> Outcome {
        save::create_folder(&self.out)?;
        console.add_inputs_of(&self.command);
        // A bad path is found before any long work.
        console.files.reserve(&self.free_path("failure", None))?;
        let subject = Subject { contest, command: &self.command, timeout: self.timeout };
        let (tallies, runs) = self.hunt(&subject)?;
        if tallies.is_empty() {
            return Ok(writeln!(console.out, "passed {runs} runs")?);
        }
        // From here on, the status tells of the failure even if nobody reads the report.
        if self.keep_going {
            let counts: Vec<String> =
                tallies.iter().map(|(sort, tally)| format!("{} {}", sort.name(), tally.count)).collect();
            let failed: u32 = tallies.values().map(|tally| tally.count).sum();
            let _ = writeln!(console.out, "failed {failed} of {runs} runs: {}\n", counts.join(", "));
        }
        for (index, (sort, tally)) in tallies.into_iter().enumerate() {
            let name =
                if index == 0 { "failure".to_owned() } else { format!("failure-{}", sort.name().replace(' ', "-")) };
            let report = self.shrink_and_save(&subject, tally, &name, &console.files)?;
            let _ = write!(console.out, "{}{report}", if index == 0 { "" } else { "\n" });
        }
        Err(Failure::silent(Status::WRONG))
    }

    /// The kind and the size of a run. The largest come last, since a small failure is the most use.
    fn plan(&self, contest: Contest, run: u32, seed: u64) -> (&str, Size) {
        // 0 for the last few runs, 1 for as many before them, and so on.
        let stage = (self.runs - 1 - run)
            .checked_div(self.runs / RUNS_FOR_ONE_LARGE)
            .map_or(usize::MAX, |stage| stage as usize);
        let size_from = |last_stage: usize| if stage <= last_stage { Size::Max } else { Size::Small };
        if !self.kind.is_empty() {
            return (&self.kind[run as usize % self.kind.len()], size_from(0));
        }
        match Contest::EXTREME_KINDS.iter().rev().nth(stage) {
            Some(kind) => (kind, Size::Max),
            None => (contest.kind_for(seed), size_from(Contest::EXTREME_KINDS.len())),
        }
    }

    /// The failures, and the number of runs that were made.
    fn hunt(&self, subject: &Subject) -> Outcome<(BTreeMap<Sort, Tally>, u32)> {
        let bar = progress::bar(self.runs.into());
        let mut tallies: BTreeMap<Sort, Tally> = BTreeMap::new();
        for run in 0..self.runs {
            let seed = self.seed.wrapping_add(run.into());
            let (kind, size) = self.plan(subject.contest, run, seed);
            let input = subject.contest.generate(Some(kind), size, seed).expect("the flag takes only known kinds");
            let flaw = match subject.try_input(&input) {
                // Ctrl-C keeps what has been found.
                Err(_) if !tallies.is_empty() && interrupt::check().is_err() => return Ok((tallies, run)),
                tried => tried?,
            };
            bar.inc(1);
            let Some(flaw) = flaw else { continue };
            let is_implied = kind == subject.contest.kind_for(seed);
            let origin = if is_implied { format!("Seed {seed}") } else { format!("Seed {seed} of `{kind}`") };
            let sort = flaw.sort;
            let mut tally = Tally { count: 1, smallest: Failing { input, flaw }, origin };
            if let Some(earlier) = tallies.remove(&sort) {
                let count = earlier.count + 1;
                tally =
                    Tally { count, ..std::cmp::min_by_key(earlier, tally, |tally: &Tally| tally.smallest.input.len()) };
            }
            tallies.insert(sort, tally);
            if !self.keep_going {
                break;
            }
        }
        Ok((tallies, self.runs))
    }

    /// `name.in`, or else `name-2.in` and so on: the first that, with its `.out`, is new or already holds this `case`.
    fn free_path(&self, name: &str, case: Option<[&str; 2]>) -> PathBuf {
        let is_free = |path: &PathBuf| {
            ["in", "out"].map(|extension| path.with_extension(extension)).iter().enumerate().all(|(index, file)| {
                let holds = |case: [&str; 2]| std::fs::read(file).is_ok_and(|bytes| bytes == case[index].as_bytes());
                !file.exists() || file.is_file() && case.is_some_and(holds)
            })
        };
        let names = std::iter::once(format!("{name}.in")).chain((2u64..).map(|number| format!("{name}-{number}.in")));
        names.map(|name| self.out.join(name)).find(is_free).expect("a folder has only so many files")
    }

    /// Writes the input and a right output, and returns the report.
    fn shrink_and_save(&self, subject: &Subject, tally: Tally, name: &str, files: &Files) -> Outcome<String> {
        let (Failing { input, flaw }, is_minimal) = subject.shrink(tally.smallest)?;
        let output = subject.contest.answer(&Text::new("failure.in", &input[..]))?;
        let path = self.free_path(name, Some([&input, &output]));
        save::write(&files.reserve(&path.with_extension("out"))?, output.as_bytes())?;
        save::write(&files.reserve(&path)?, input.as_bytes())?;

        let shown = if input.len() <= SHOWN_BYTES { format!(":\n\n{input}") } else { ".\n".to_owned() };
        let command = self.command.iter().map(|word| quote(word)).collect::<Vec<_>>().join(" ");
        let file = quote(path.as_os_str());
        Ok(format!(
            "{}\n\n{} failed, and was {} to {} bytes in {}{shown}\nTo repeat it:\n  {command} < {file} | ruleout {} check {file} -\n",
            flaw.description,
            tally.origin,
            if is_minimal { "shrunk" } else { "partly shrunk" },
            input.len(),
            path.display(),
            subject.contest.name(),
        ))
    }
}

/// One word of a command line, for this system's shell.
fn quote(word: &OsStr) -> String {
    let word = word.to_string_lossy();
    if cfg!(unix) {
        shlex::try_quote(&word).unwrap_or_default().into_owned()
    } else if !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || r"\/:._-".contains(c)) {
        word.into_owned()
    } else {
        // Even between quotes, cmd.exe takes `%` for the start of a variable.
        format!("\"{}\"", word.replace('"', "\"\"").replace('%', "\"^%\""))
    }
}
