//! One call from Python: its keyword arguments, its threads and its warnings.

use std::sync::atomic::Ordering;

use pyo3::prelude::*;
use ruleout::api::{Call, Reading, Reply, Request, Threads, Warning, machine};
use ruleout::text::{Encoding, Text};
use serde::Serialize;

use crate::failure::{Failure, Outcome, worded};
use crate::source::Source;
use crate::threads;

pub type Settings = Vec<(String, String)>;

/// Made from pairs of a keyword and its value, written as a flag's is.
pub struct Job {
    call: Call,
    /// As they were given, to make the job again from.
    pub settings: Settings,
    threads: Option<u16>,
    pub encoding: Encoding,
}

/// Gathers what the user is to be warned of.
#[derive(Default)]
pub struct Warnings(Vec<Warning>);

impl Warnings {
    pub fn take<A>(&mut self, mut reply: Reply<A>) -> A {
        self.0.append(&mut reply.warnings);
        reply.answer
    }

    pub fn json(&mut self, reply: Reply<impl Serialize>) -> String {
        json(&self.take(reply))
    }

    fn give(self, py: Python) -> PyResult<()> {
        for warning in &self.0 {
            py.import("ruleout._warnings")?.call_method1("warn", (worded(warning),))?;
        }
        Ok(())
    }
}

pub fn json(answer: &impl Serialize) -> String {
    serde_json::to_string(answer).expect("every answer has a JSON form")
}

impl FromPyObject<'_, '_> for Job {
    type Error = PyErr;

    fn extract(settings: Borrowed<PyAny>) -> PyResult<Self> {
        let mut call = Call::default();
        call.memory = machine::memory();
        let settings: Settings = settings.extract()?;
        call.settings.clone_from(&settings);
        let threads = call.take::<Threads>().map_err(Failure::from)?.threads;
        let encoding = call.take::<Reading>().map_err(Failure::from)?.encoding.unwrap_or_default();
        Ok(Self { call, settings, threads, encoding })
    }
}

impl Job {
    pub fn request<R: Request>(&self) -> Outcome<R> {
        Ok(self.call.clone().request()?)
    }

    /// The settings, with this seed in place of any other.
    pub fn seeded(&self, seed: Option<u64>) -> Settings {
        let others = self.settings.iter().filter(|(name, _)| name != "seed").cloned();
        others.chain(seed.map(|seed| ("seed".to_owned(), seed.to_string()))).collect()
    }

    pub fn text(&self, name: &str, source: &Source) -> Outcome<Text> {
        source.read(name, self.encoding)
    }

    pub fn is_stopped(&self) -> bool {
        self.call.stop.load(Ordering::Relaxed)
    }

    /// For the work to call between its steps.
    pub fn go_on(&self) -> Outcome<()> {
        if self.is_stopped() { Err(Failure::bad_value("stopped".to_owned())) } else { Ok(()) }
    }

    /// Runs `work` without the GIL until it ends or Ctrl-C stops it, and then gives its warnings.
    pub fn run<T: Send>(&self, py: Python, work: impl FnOnce(&mut Warnings) -> Outcome<T> + Send) -> PyResult<T> {
        let mut warnings = Warnings::default();
        let count = self.threads.map_or(0, usize::from);
        self.call.stop.store(false, Ordering::Relaxed);
        let outcome = threads::run(py, count, &self.call.stop, || work(&mut warnings))?;
        warnings.give(py)?;
        Ok(outcome?)
    }

    /// Like [`run`](Self::run), for work that would take less time than handing it to another thread.
    pub fn run_here<T: Send>(&self, py: Python, work: impl FnOnce(&mut Warnings) -> Outcome<T> + Send) -> PyResult<T> {
        let mut warnings = Warnings::default();
        let outcome = py.detach(|| work(&mut warnings));
        warnings.give(py)?;
        Ok(outcome?)
    }
}
