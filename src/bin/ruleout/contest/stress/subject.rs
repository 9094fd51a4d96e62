//! The program under stress: how it fails on one input, and how small that input can be.

use std::ffi::OsString;
use std::time::{Duration, Instant};

use ruleout::judge::Contest;
use ruleout::text::Text;

use crate::failure::Outcome;
use crate::process::{self, Ending};
use crate::progress;

/// Shrinking may take this many time limits, or this long if that is longer.
const SHRINKING_LIMITS: u32 = 12;
const SHRINKING_TIME: Duration = Duration::from_secs(60);
/// Each step of shrinking a time-out takes up to the whole limit, and a slow input is of use as it is.
const TIME_OUT_SHRINKING_LIMITS: u32 = 2;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sort {
    WrongAnswer,
    Malformed,
    Crash,
    Runaway,
    TimeOut,
}

impl Sort {
    pub fn name(self) -> &'static str {
        match self {
            Self::WrongAnswer => "wrong answer",
            Self::Malformed => "malformed output",
            Self::Crash => "crash",
            Self::Runaway => "runaway output",
            Self::TimeOut => "time-out",
        }
    }
}

pub struct Flaw {
    pub sort: Sort,
    pub description: String,
}

pub struct Failing {
    pub input: String,
    pub flaw: Flaw,
}

pub struct Subject<'a> {
    pub contest: Contest,
    pub command: &'a [OsString],
    pub timeout: Duration,
}

impl Subject<'_> {
    pub fn try_input(&self, input: &str) -> Outcome<Option<Flaw>> {
        // No right output is much longer than its input, even as UTF-16.
        let run = process::feed(self.command, input.as_bytes(), self.timeout, (1 << 20) + 4 * input.len())?;
        let flaw = |sort: Sort, details: &str| {
            Some(Flaw { sort, description: format!("{}: {}", sort.name(), details.trim_end()) })
        };
        Ok(match run.ending {
            Ending::Stopped => flaw(Sort::Runaway, "far longer than any right answer"),
            Ending::TimedOut => flaw(Sort::TimeOut, &format!("no exit within {} s", self.timeout.as_secs_f64())),
            Ending::Exited(status) if !status.success() => flaw(Sort::Crash, &format!("{status}\n{}", run.last_errors)),
            Ending::Exited(_) => {
                let fault = self.contest.check(&Text::new("failure.in", input), &Text::new("<output>", run.output))?;
                fault.map(|fault| Flaw {
                    sort: if fault.malformed { Sort::Malformed } else { Sort::WrongAnswer },
                    description: fault.to_string(),
                })
            }
        })
    }

    /// A simpler input that fails in the same way, and whether no single step would simplify it further.
    pub fn shrink(&self, Failing { input, mut flaw }: Failing) -> Outcome<(Failing, bool)> {
        let _spinner = progress::spinner("shrinking (Ctrl-C stops here)");
        let allowed = match flaw.sort {
            Sort::TimeOut => TIME_OUT_SHRINKING_LIMITS * self.timeout,
            _ => SHRINKING_TIME.max(SHRINKING_LIMITS * self.timeout),
        };
        let start = Instant::now();
        let mut is_minimal = true;
        let input = self.contest.shrink(&input, |smaller| {
            let tried = if start.elapsed() < allowed { self.try_input(smaller).ok() } else { None };
            is_minimal &= tried.is_some();
            let same = tried?.filter(|found| found.sort == flaw.sort);
            Some(same.map(|found| flaw = found).is_some())
        })?;
        Ok((Failing { input, flaw }, is_minimal))
    }
}
