//! Runs work on threads of its own, so that the caller is free to hear Ctrl-C.

use std::panic::{self, AssertUnwindSafe};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);
const MOST_IDLE_POOLS: usize = 8;

/// Nobody waits for this lock. With no GIL a fork may copy it while it is taken, and then it never comes free.
static IDLE: Mutex<Vec<Pool>> = Mutex::new(Vec::new());

struct Pool {
    threads: ThreadPool,
    /// 0 stands for every core.
    count: usize,
    process: u32,
}

impl Pool {
    fn take(count: usize) -> PyResult<Self> {
        let process = std::process::id();
        if let Ok(mut idle) = IDLE.try_lock() {
            // A fork copies pools without their threads. Using one would hang, and so might dropping it.
            idle.extract_if(.., |pool| pool.process != process).for_each(std::mem::forget);
            if let Some(found) = idle.iter().rposition(|pool| pool.count == count) {
                return Ok(idle.remove(found));
            }
        }
        let threads = ThreadPoolBuilder::new().num_threads(count).build();
        let threads = threads.map_err(|error| PyRuntimeError::new_err(format!("cannot start threads: {error}")))?;
        Ok(Self { threads, count, process })
    }

    fn give_back(self) {
        let Ok(mut idle) = IDLE.try_lock() else { return };
        if idle.len() >= MOST_IDLE_POOLS && idle[0].process == self.process {
            idle.remove(0);
        }
        idle.push(self);
    }
}

/// Waits for `work` without the GIL. If a signal's handler raises, this sets `stop`, lets the work end, and raises that.
pub fn run<T: Send>(py: Python, count: usize, stop: &AtomicBool, work: impl FnOnce() -> T + Send) -> PyResult<T> {
    let pool = Pool::take(count)?;
    let (sender, receiver) = mpsc::channel();
    let threads = &pool.threads;
    let outcome = py.detach(move || {
        threads.in_place_scope(|scope| {
            scope.spawn(move |_| drop(sender.send(panic::catch_unwind(AssertUnwindSafe(work)))));
            loop {
                match receiver.recv_timeout(SIGNAL_INTERVAL) {
                    Ok(Ok(answer)) => return Ok(answer),
                    Ok(Err(_)) | Err(RecvTimeoutError::Disconnected) => {
                        return Err(PyRuntimeError::new_err("the work failed, which is a bug in ruleout"));
                    }
                    Err(RecvTimeoutError::Timeout) => {
                        // Python may have begun to shut down under a daemon thread.
                        let heard = Python::try_attach(|py| py.check_signals()).unwrap_or(Ok(()));
                        heard.inspect_err(|_| stop.store(true, Ordering::Relaxed))?;
                    }
                }
            }
        })
    });
    pool.give_back();
    outcome
}
