//! Where results and warnings go.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use ruleout::Budget;
use serde::Serialize;

use crate::failure::Outcome;
use crate::interrupt;
use crate::output::Output;

pub struct Console {
    pub out: Output,
    pub has_colour: bool,
    /// For a reply: set when it is no longer wanted.
    stop: Option<Arc<AtomicBool>>,
}

impl Console {
    pub fn standard() -> Self {
        let has_colour = anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never;
        Self { out: Output::standard(), has_colour, stop: None }
    }

    /// Keeps up to `most` bytes of results for a reply, and drops warnings.
    pub fn in_memory(most: usize, stop: Arc<AtomicBool>) -> Self {
        Self { out: Output::in_memory(most), has_colour: false, stop: Some(stop) }
    }

    pub fn into_bytes(self) -> Vec<u8> {
        self.out.into_bytes()
    }

    /// `budget`, but ended early by Ctrl-C, or once a reply is no longer wanted. Read any input first, since from
    /// here on Ctrl-C no longer ends the command.
    pub fn bounded(&self, budget: Budget) -> Budget {
        budget.interrupted_by(self.stop.clone().unwrap_or_else(interrupt::flag))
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
        if !self.out.is_in_memory() {
            self.flush()?;
            let _ = io::stderr().write_all(format!("{kind}: {message}\n").as_bytes());
        }
        Ok(())
    }

    pub fn flush(&mut self) -> Outcome {
        Ok(self.out.flush()?)
    }
}
