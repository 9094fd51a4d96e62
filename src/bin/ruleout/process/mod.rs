//! Runs other people's programs, and leaves nothing of them running.

mod batch;
mod dialogue;
mod pipe;

use std::ffi::OsString;
use std::process::{Child, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

pub use batch::feed;
pub use dialogue::Opponent;
use pipe::Pipe;

use crate::failure::{Failure, Outcome};
use crate::interrupt;

/// How a program came to its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Exited(ExitStatus),
    TimedOut,
    /// By Ctrl-C, or because we had no more use for it.
    Stopped,
}

/// A running program in a process group of its own.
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
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut builder, 0);
        let mut child = builder
            .spawn()
            .map_err(|error| Failure::bad(format_args!("cannot run `{}`: {error}", command[0].to_string_lossy())))?;
        let (input, output) = (child.stdin.take(), child.stdout.take().expect("it was piped"));

        let (watch, has_ended) = (Arc::new(Mutex::new(Watch::default())), Arc::new(AtomicBool::new(false)));
        let (watched, ended) = (Arc::clone(&watch), Arc::clone(&has_ended));
        let watchdog = thread::spawn(move || {
            let mut pause = Duration::from_micros(200);
            let ending = loop {
                let Watch { deadline, stop } = *lock(&watched);
                match child.try_wait() {
                    Ok(Some(status)) => break Ending::Exited(status),
                    _ if stop || interrupted.load(Ordering::Relaxed) => break Ending::Stopped,
                    _ if deadline.is_some_and(|deadline| Instant::now() > deadline) => break Ending::TimedOut,
                    _ => thread::park_timeout(pause),
                }
                pause = (pause * 5 / 4).min(Duration::from_millis(20));
            };
            end_group(&mut child);
            ended.store(true, Ordering::Release);
            ending
        });
        let program = Self { watch, watchdog: Some(watchdog), has_ended };
        let (input, output) = (input.map(|input| program.pipe(input)), program.pipe(output));
        Ok((program, input, output))
    }

    fn pipe<T>(&self, end: T) -> Pipe<T> {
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

fn lock(watch: &Mutex<Watch>) -> MutexGuard<'_, Watch> {
    watch.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Errors here only mean that there was nothing left to end.
fn end_group(child: &mut Child) {
    #[cfg(unix)]
    let _ = rustix::process::kill_process_group(rustix::process::Pid::from_child(child), rustix::process::Signal::KILL);
    let _ = child.kill();
    let _ = child.wait();
}
