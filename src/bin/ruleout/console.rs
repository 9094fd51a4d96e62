//! Where results and warnings go.

use std::fmt::Display;
use std::io::{self, Write};

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use ruleout::Budget;
use serde::Serialize;

use crate::failure::Outcome;

pub struct Console {
    pub out: Output,
    pub has_colour: bool,
    /// Set when the results are no longer wanted.
    stop: Option<Arc<AtomicBool>>,
}

impl Console {
    pub fn standard() -> Self {
        let has_colour = anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never;
        Self {
            out: Output { sink: Some(unbuffered_stdout()), pending: Vec::new(), full: Output::BLOCK },
            has_colour,
            stop: None,
        }
    }

    /// Keeps up to `most` bytes of results for a reply, and drops warnings.
    pub fn in_memory(most: usize, stop: Arc<AtomicBool>) -> Self {
        Self { out: Output { sink: None, pending: Vec::new(), full: most }, has_colour: false, stop: Some(stop) }
    }

    pub fn into_bytes(self) -> Vec<u8> {
        self.out.pending
    }

    pub fn stop_on(&mut self, flag: Arc<AtomicBool>) {
        self.stop = Some(flag);
    }

    /// `budget`, but ended early once its result is no longer wanted.
    pub fn bounded(&self, budget: Budget) -> Budget {
        self.stop.iter().fold(budget, |budget, flag| budget.interrupted_by(Arc::clone(flag)))
    }

    pub fn json(&mut self, value: &impl Serialize) -> Outcome {
        serde_json::to_writer(&mut self.out, value).map_err(io::Error::from)?;
        Ok(self.out.write_all(b"\n")?)
    }

    pub fn warn(&mut self, message: impl Display) -> Outcome {
        self.complain("warning", message)
    }

    /// Flushes first, so that at a terminal the message stands beside the result that it is about.
    pub fn complain(&mut self, kind: &str, message: impl Display) -> Outcome {
        if self.out.sink.is_some() {
            self.flush()?;
            let _ = io::stderr().write_all(format!("{kind}: {message}\n").as_bytes());
        }
        Ok(())
    }

    pub fn flush(&mut self) -> Outcome {
        Ok(self.out.flush()?)
    }
}

/// One decimal, but never rounded to a certainty.
pub fn percent(chance: f64) -> String {
    let is_certain = chance <= 0.0 || chance >= 1.0;
    format!("{:.1}%", if is_certain { 100.0 * chance } else { (100.0 * chance).clamp(0.1, 99.9) })
}

/// Passes on whole blocks only, unlike a `BufWriter`. Aligned writes to a file cost the kernel about half as much.
pub struct Output {
    /// `None` keeps everything, up to `full`.
    sink: Option<Box<dyn Write>>,
    pending: Vec<u8>,
    full: usize,
}

impl Output {
    const BLOCK: usize = 1 << 18;

    #[cold]
    fn pass_on(&mut self, length: usize) -> io::Result<()> {
        let sink = self.sink.as_mut().ok_or_else(|| io::Error::other("it is too large for a reply"))?;
        sink.write_all(self.pending.drain(..length).as_slice())
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    #[inline(always)]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.pending.extend_from_slice(bytes);
        if self.pending.len() < self.full {
            Ok(())
        } else {
            self.pass_on(self.pending.len() / Self::BLOCK * Self::BLOCK)
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.pass_on(self.pending.len())?;
        self.sink.as_mut().map_or(Ok(()), Write::flush)
    }
}

/// The standard library would split every block at its last line end.
fn unbuffered_stdout() -> Box<dyn Write> {
    #[cfg(unix)]
    if let Ok(descriptor) = std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned() {
        return Box::new(std::fs::File::from(descriptor));
    }
    Box::new(io::stdout())
}
