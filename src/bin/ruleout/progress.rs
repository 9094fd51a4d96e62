//! Progress on standard error, shown at a terminal only.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// For work of unknown length. It clears itself when dropped.
pub fn spinner(message: &'static str) -> ProgressBar {
    styled(ProgressBar::new_spinner(), "{spinner} {elapsed} {wide_msg}").with_message(message)
}

/// Runs work that is usually quick, with a [`spinner`] once it has taken half a second.
pub fn if_slow<T>(message: &'static str, work: impl FnOnce() -> T) -> T {
    const PATIENCE: Duration = Duration::from_millis(500);
    if !io::stderr().is_terminal() {
        return work();
    }
    thread::scope(|scope| {
        let (_working, finished) = mpsc::channel::<()>();
        scope.spawn(move || {
            if finished.recv_timeout(PATIENCE) == Err(RecvTimeoutError::Timeout) {
                let _spinner = spinner(message);
                let _ = finished.recv();
            }
        });
        work()
    })
}

/// For a known number of steps. It clears itself when dropped.
pub fn bar(steps: u64) -> ProgressBar {
    styled(ProgressBar::new(steps), "{wide_bar} {pos}/{len}, {eta} left")
}

pub fn hidden() -> ProgressBar {
    ProgressBar::hidden()
}

fn styled(bar: ProgressBar, template: &str) -> ProgressBar {
    let bar = bar
        .with_style(ProgressStyle::with_template(template).expect("a valid template"))
        .with_finish(ProgressFinish::AndClear);
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(120));
    }
    bar
}
