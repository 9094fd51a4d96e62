//! A process group. The terminal's signals do not reach it, so we keep a list of what to end before we die.

use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, ChildStdin, ChildStdout, Command, ExitStatus};
use std::sync::{Mutex, MutexGuard, PoisonError};

use rustix::process::{Pid, Signal, kill_process_group};

/// The leader of each running group.
static LEADERS: Mutex<Vec<Pid>> = Mutex::new(Vec::new());

fn leaders() -> MutexGuard<'static, Vec<Pid>> {
    LEADERS.lock().unwrap_or_else(PoisonError::into_inner)
}

pub struct Group(Child);

impl Group {
    pub fn start(mut command: Command) -> io::Result<Self> {
        // Locked first, so that no signal finds a program that is running but not listed.
        let mut leaders = leaders();
        let child = command.process_group(0).spawn()?;
        leaders.push(Pid::from_child(&child));
        Ok(Self(child))
    }

    pub fn take_pipes(&mut self) -> (Option<ChildStdin>, Option<ChildStdout>) {
        (self.0.stdin.take(), self.0.stdout.take())
    }

    /// How the program itself ended, if it has.
    pub fn status(&mut self) -> Option<ExitStatus> {
        self.0.try_wait().ok().flatten()
    }

    /// Errors here only mean that there was nothing left to end.
    pub fn end(mut self) {
        let leader = Pid::from_child(&self.0);
        let _ = kill_process_group(leader, Signal::KILL);
        leaders().retain(|&other| other != leader);
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// While `die` runs, no program can be started, nor blamed for having ended.
pub fn end_all_then(die: impl FnOnce()) {
    let leaders = leaders();
    for &leader in leaders.iter() {
        let _ = kill_process_group(leader, Signal::KILL);
    }
    die();
}
