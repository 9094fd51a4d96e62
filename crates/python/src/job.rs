//! One call from Python: its keyword arguments, its threads and its warnings.

use std::num::NonZeroU8;
use std::sync::atomic::Ordering;

use pyo3::prelude::*;
use ruleout::Memory;
use ruleout::api::{Call, Location, Reply, Request, Value, Warning, machine};
use ruleout::text::{Encoding, Text};
use serde::Serialize;

use crate::failure::{Failure, Outcome, worded};
use crate::source::Source;
use crate::threads;

/// Made from pairs of a keyword and its value, written as a flag's is.
pub struct Job {
    call: Call,
    threads: Option<NonZeroU8>,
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
}

pub fn json(answer: &impl Serialize) -> String {
    serde_json::to_string(answer).expect("every answer has a JSON form")
}

impl FromPyObject<'_, '_> for Job {
    type Error = PyErr;

    fn extract(settings: Borrowed<PyAny>) -> PyResult<Self> {
        let mut job = Self { call: Call::default(), threads: None, encoding: Encoding::default() };
        job.call.memory = machine::memory();
        job.call.settings = settings.extract()?;
        job.threads = job.setting("threads")?;
        job.encoding = job.setting("encoding")?.unwrap_or_default();
        Ok(job)
    }
}

impl Job {
    /// Takes a setting that no request is to get.
    pub fn setting<T: Value>(&mut self, name: &'static str) -> Outcome<Option<T>> {
        let given = self.call.settings.extract_if(.., |(given, _)| given == name).next();
        given.map(|(_, text)| T::parse(&text).map_err(|error| error.at(Location::Setting(name)).into())).transpose()
    }

    pub fn request<R: Request>(&self) -> Outcome<R> {
        Ok(self.call.clone().request()?)
    }

    pub fn text(&self, name: &str, source: &Source) -> Outcome<Text> {
        source.read(name, self.encoding)
    }

    pub fn memory(&self) -> Memory {
        self.call.memory.clone()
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
        let count = self.threads.map_or(0, |count| count.get().into());
        self.call.stop.store(false, Ordering::Relaxed);
        let outcome = threads::run(py, count, &self.call.stop, || work(&mut warnings))?;
        for warning in &warnings.0 {
            py.import("ruleout._warnings")?.call_method1("warn", (worded(warning),))?;
        }
        Ok(outcome?)
    }
}
