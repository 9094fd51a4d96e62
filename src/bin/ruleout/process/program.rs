//! A running program, with a clock.

use std::ffi::OsString;
use std::process::{ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::group::Group;
use super::pipe::Pipe;
use crate::failure::{Failure, Outcome};
use crate::interrupt;

/// The watchdog looks often at first, since most programs end at once.
const FIRST_PAUSE: Duration = Duration::from_micros(200);
const LONGEST_PAUSE: Duration = Duration::from_millis(20);

/// How a program came to its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Exited(ExitStatus),
    TimedOut,
    /// By Ctrl-C, or because we had no more use for it.
    Stopped,
}

/// A running program in a [`Group`] of its own.
///
/// We read and write its pipes directly, which is fast but can block. A watchdog thread ends the group when the
/// program exits or its time is up, and that frees any blocked call.
pub struct Program {
    watch: Arc<Mutex<Watch>>,
    watchdog: Option<JoinHandle<Ending>>,
    has_ended: Arc<AtomicBool>,
}

#[derive(Default)]
struct Watch {
    deadline: Option<Instant>,
    stop: bool,
}

impl Program {
    pub fn start(
        command: &[OsString],
        stdin: Stdio,
        stderr: Stdio,
    ) -> Outcome<(Self, Option<Pipe<ChildStdin>>, Pipe<ChildStdout>)> {
        let interrupted = interrupt::flag();
        let mut builder = Command::new(&command[0]);
        builder.args(&command[1..]).stdin(stdin).stdout(Stdio::piped()).stderr(stderr);
        let mut group = Group::start(builder)
            .map_err(|error| Failure::bad(format_args!("cannot run `{}`: {error}", command[0].to_string_lossy())))?;
        let (input, output) = group.take_pipes();
        let output = output.expect("it was piped");

        let watch = Arc::new(Mutex::new(Watch::default()));
        let has_ended = Arc::new(AtomicBool::new(false));
        let watchdog = thread::spawn({
            let watch = Arc::clone(&watch);
            let has_ended = Arc::clone(&has_ended);
            move || {
                let ending = await_ending(&mut group, &watch, &interrupted);
                group.end();
                has_ended.store(true, Ordering::Release);
                ending
            }
        });
        let program = Self { watch, watchdog: Some(watchdog), has_ended };
        let input = input.map(|input| program.pipe(input));
        let output = program.pipe(output);
        Ok((program, input, output))
    }

    pub fn pipe<T>(&self, end: T) -> Pipe<T> {
        Pipe { end, has_ended: Arc::clone(&self.has_ended) }
    }

    /// Gives the program `time` from now, or with `None` stops the clock.
    pub fn allow(&self, time: Option<Duration>) {
        lock(&self.watch).deadline = time.map(|time| Instant::now() + time);
    }

    /// Waits until the program exits or its time is up.
    pub fn wait(&mut self) -> Ending {
        let Some(watchdog) = self.watchdog.take() else { return Ending::Stopped };
        watchdog.thread().unpark();
        watchdog.join().unwrap_or(Ending::Stopped)
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        lock(&self.watch).stop = true;
        self.wait();
    }
}

fn await_ending(group: &mut Group, watch: &Mutex<Watch>, interrupted: &AtomicBool) -> Ending {
    let mut pause = FIRST_PAUSE;
    loop {
        let Watch { deadline, stop } = *lock(watch);
        if let Some(status) = group.status() {
            return Ending::Exited(status);
        }
        if stop || interrupted.load(Ordering::Relaxed) {
            return Ending::Stopped;
        }
        if deadline.is_some_and(|deadline| Instant::now() > deadline) {
            return Ending::TimedOut;
        }
        thread::park_timeout(pause);
        pause = (pause * 5 / 4).min(LONGEST_PAUSE);
    }
}

fn lock(watch: &Mutex<Watch>) -> MutexGuard<'_, Watch> {
    watch.lock().unwrap_or_else(PoisonError::into_inner)
}
