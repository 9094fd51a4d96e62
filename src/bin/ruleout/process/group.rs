//! Each program runs in a process group of its own, so that its helpers can be ended with it. The terminal's signals
//! then no longer reach it, so we keep a list of what to end before we die.

use std::io;
use std::process::{Child, Command};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// The process id of each running group's leader.
static LEADERS: Mutex<Vec<u32>> = Mutex::new(Vec::new());

fn leaders() -> MutexGuard<'static, Vec<u32>> {
    LEADERS.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(super) fn start(command: &mut Command) -> io::Result<Child> {
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(command, 0);
    // Locked first, so that no signal finds a program that is running but not listed.
    let mut leaders = leaders();
    let child = command.spawn()?;
    leaders.push(child.id());
    Ok(child)
}

/// Errors here only mean that there was nothing left to end.
pub(super) fn end(child: &mut Child) {
    #[cfg(unix)]
    kill(child.id());
    leaders().retain(|&leader| leader != child.id());
    let _ = child.kill();
    let _ = child.wait();
}

/// While `die` runs, no program can be started, nor blamed for having ended.
#[cfg(unix)]
pub fn end_all_then(die: impl FnOnce()) {
    let leaders = leaders();
    for &leader in leaders.iter() {
        kill(leader);
    }
    die();
}

#[cfg(unix)]
fn kill(leader: u32) {
    use rustix::process::{Pid, Signal, kill_process_group};

    if let Some(group) = Pid::from_raw(leader.cast_signed()) {
        let _ = kill_process_group(group, Signal::KILL);
    }
}
