//! A program run once on a whole input.

use std::collections::VecDeque;
use std::ffi::OsString;
use std::io::{self, Read, Seek, Write};
use std::time::Duration;

use super::program::{Ending, Program};
use crate::failure::{Failure, Outcome};
use crate::interrupt;

const ERROR_BYTES_KEPT: usize = 1000;

pub struct Run {
    /// [`Ending::Stopped`] if the output passed its limit.
    pub ending: Ending,
    pub output: Vec<u8>,
    /// The end of its standard error.
    pub last_errors: String,
}

pub fn feed(command: &[OsString], input: &[u8], timeout: Duration, most_output: usize) -> Outcome<Run> {
    let prepare = || {
        // A file, unlike a pipe, can neither block us nor fail a program that seeks.
        let mut file = tempfile::tempfile()?;
        file.write_all(input).and_then(|()| file.rewind())?;
        Ok((file, io::pipe()?))
    };
    let (file, (errors, errors_end)) =
        prepare().map_err(|error: io::Error| Failure::bad(format_args!("cannot set up a run: {error}")))?;
    let (mut program, _, stdout) = Program::start(command, file.into(), errors_end.into())?;
    program.allow(Some(timeout));
    let mut errors = program.pipe(errors);
    let last_errors = std::thread::spawn(move || {
        let (mut kept, mut chunk) = (VecDeque::new(), [0; 8192]);
        while let Ok(length @ 1..) = errors.read(&mut chunk) {
            kept.extend(&chunk[..length]);
            kept.drain(..kept.len().saturating_sub(ERROR_BYTES_KEPT));
        }
        String::from_utf8_lossy(kept.make_contiguous()).replace(|c: char| c.is_control() && c != '\n', " ")
    });
    let mut output = Vec::new();
    // A failed read leaves the output short, which the checker then reports.
    let _ = stdout.take(most_output as u64).read_to_end(&mut output);
    let ending = if output.len() == most_output { Ending::Stopped } else { program.wait() };
    drop(program);
    interrupt::check()?;
    Ok(Run { ending, output, last_errors: last_errors.join().unwrap_or_default() })
}
