//! Answers signals on a thread of its own, since the main one may be stuck in a write.

use std::ffi::c_int;
use std::io::{self, IsTerminal};
use std::os::fd::AsFd;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
use signal_hook::iterator::Signals;
use signal_hook::low_level;

use crate::process::group;

/// After SIGTERM, output is blocked once this many looks in a row find it so. That gives a busy reader a second.
const LOOKS: u32 = 20;
const BETWEEN_LOOKS: Duration = Duration::from_millis(50);

/// `status` is that of a second Ctrl-C.
pub fn catch(flag: &Arc<AtomicBool>, status: u8, is_streaming: &'static AtomicBool) -> io::Result<()> {
    // A caught signal cannot be given back, so none is caught until the thread runs.
    let mut signals = Signals::new::<_, c_int>([])?;
    let handle = signals.handle();
    thread::Builder::new().spawn(move || {
        let mut is_stopping = false;
        for signal in signals.forever() {
            match signal {
                SIGINT if is_stopping => group::end_all_then(|| low_level::exit(status.into())),
                SIGINT => {}
                SIGTERM => drop(thread::Builder::new().spawn(|| die_once_blocked(is_streaming))),
                _ => die_of(signal),
            }
            is_stopping = true;
        }
    })?;
    let ignored = ignored();
    for signal in [SIGINT, SIGTERM, SIGHUP, SIGQUIT] {
        if ignored & bit(signal) != 0 {
            continue;
        }
        if matches!(signal, SIGINT | SIGTERM) {
            signal_hook::flag::register(signal, Arc::clone(flag))?;
        }
        handle.add_signal(signal)?;
    }
    Ok(())
}

fn bit(signal: c_int) -> u64 {
    1 << (signal - 1)
}

/// The signals that our parent wants ignored, as `nohup` does, one [`bit`] each.
fn ignored() -> u64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    match mask.and_then(|mask| u64::from_str_radix(mask.trim(), 16).ok()) {
        Some(mask) => mask,
        // Only Linux tells safe code. But `nohup` never leaves standard error on a terminal.
        None if io::stderr().is_terminal() => 0,
        None => bit(SIGHUP),
    }
}

fn die_once_blocked(is_streaming: &AtomicBool) {
    let mut looks = 0;
    while looks < LOOKS {
        thread::sleep(BETWEEN_LOOKS);
        let is_blocked = is_streaming.load(Ordering::Relaxed) || is_full(io::stdout()) || is_full(io::stderr());
        looks = if is_blocked { looks + 1 } else { 0 };
    }
    die_of(SIGTERM);
}

fn is_full(stream: impl AsFd) -> bool {
    poll(&mut [PollFd::new(&stream, PollFlags::OUT)], Some(&Timespec::default())) == Ok(0)
}

/// Our parent sees the same as if the signal had not been caught.
fn die_of(signal: c_int) {
    group::end_all_then(|| drop(low_level::emulate_default_handler(signal)));
}
