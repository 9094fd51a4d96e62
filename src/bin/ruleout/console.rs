//! Where input comes from, and where results and warnings go.

use std::ffi::OsString;
use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use ruleout::Memory;
use ruleout::api::files::{Files, Reserved};
use ruleout::api::{Reply, Warning, machine};
use ruleout::text::{Encoding, Text};
use serde::Serialize;

use crate::failure::{Failure, Outcome, as_flag};
use crate::files;

const BUFFER_BYTES: usize = 1 << 18;

pub struct Console {
    pub out: BufWriter<Box<dyn Write>>,
    pub has_colour: bool,
    pub memory: Memory,
    /// Everything that is read through the console is one of its inputs.
    pub files: Files,
    pub encoding: Encoding,
}

impl Console {
    pub fn new(encoding: Encoding) -> Self {
        let has_colour = anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never;
        Self {
            out: BufWriter::with_capacity(BUFFER_BYTES, unbuffered_stdout(has_colour)),
            has_colour,
            memory: machine::memory(),
            files: Files::default(),
            encoding,
        }
    }

    /// Reads a file, or standard input for no path or `-`.
    pub fn read(&self, path: Option<&Path>) -> Outcome<Text> {
        self.read_as(path, self.encoding)
    }

    /// Reads a file that ruleout wrote, which is UTF-8 whatever `--encoding` says of other inputs.
    pub fn read_own(&self, path: &Path) -> Outcome<Text> {
        self.read_as(Some(path), Encoding::default())
    }

    fn read_as(&self, path: Option<&Path>, encoding: Encoding) -> Outcome<Text> {
        files::named(path).inspect(|path| self.files.add_input(path));
        files::read(path, encoding)
    }

    /// Reserves the file that a flag names, if it names one.
    pub fn reserve(&self, path: Option<&Path>) -> Outcome<Option<Reserved>> {
        Ok(path.map(|path| self.files.reserve(path)).transpose()?)
    }

    /// A program's command line names its inputs, such as its script, alone or after `=`.
    pub fn add_inputs_of(&self, command: &[OsString]) {
        for word in command {
            self.files.add_input(word.as_ref());
            if let Some((_, value)) = word.to_str().and_then(|word| word.split_once('=')) {
                self.files.add_input(value.as_ref());
            }
        }
    }

    pub fn json(&mut self, value: &impl Serialize) -> Outcome {
        serde_json::to_writer(&mut self.out, value).map_err(io::Error::from)?;
        Ok(self.out.write_all(b"\n")?)
    }

    /// Prints a reply's warnings, and returns its answer.
    pub fn take<A>(&mut self, reply: Reply<A>) -> Outcome<A> {
        self.warn_of(&reply.warnings)?;
        Ok(reply.answer)
    }

    #[inline]
    pub fn warn_of(&mut self, warnings: &[Warning]) -> Outcome {
        warnings.iter().try_for_each(|warning| self.warn(warning.worded(as_flag)))
    }

    /// Flushes first, so that at a terminal the message stands beside the result that it is about.
    pub fn warn(&mut self, message: impl Display) -> Outcome {
        self.flush()?;
        let _ = io::stderr().write_all(format!("warning: {message}\n").as_bytes());
        Ok(())
    }

    /// Prints an error that does not end the run, whether or not the results before it can be written.
    pub fn report(&mut self, failure: &Failure) {
        if let Err(unwritten) = self.flush() {
            unwritten.report();
        }
        failure.report();
    }

    pub fn flush(&mut self) -> Outcome {
        Ok(self.out.flush()?)
    }
}

/// The standard library would split every block at its last line end.
fn unbuffered_stdout(has_colour: bool) -> Box<dyn Write> {
    if cfg!(windows) && has_colour {
        // Its consoles show escape codes as text until they are told otherwise.
        return Box::new(anstream::AutoStream::always(io::stdout()));
    }
    #[cfg(unix)]
    if let Ok(descriptor) = std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned() {
        return Box::new(std::fs::File::from(descriptor));
    }
    Box::new(io::stdout())
}
