//! Signals, for the commands that have something to hand back or clean up.
//!
//! | signal | effect |
//! | --- | --- |
//! | SIGINT | sets the flag; a second one ends the command |
//! | SIGTERM | sets the flag, and ends the command if its output is blocked |
//! | SIGHUP, SIGQUIT | ends the command |
//!
//! However the command ends, the programs that it started end first.

#[cfg(unix)]
mod unix;

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use ruleout::Budget;

use crate::failure::{Failure, Outcome};

/// The status that a shell gives a command ended by Ctrl-C.
const STATUS: u8 = 130;

static FLAG: OnceLock<Arc<AtomicBool>> = OnceLock::new();
static IS_STREAMING: AtomicBool = AtomicBool::new(false);

/// From the first call on, Ctrl-C sets this flag instead of ending the program. A second Ctrl-C ends it.
pub fn flag() -> Arc<AtomicBool> {
    Arc::clone(FLAG.get_or_init(|| {
        let flag = Arc::default();
        // A signal that cannot be caught keeps its usual effect, which is an acceptable fallback.
        #[cfg(unix)]
        let _ = unix::catch(&flag, STATUS, &IS_STREAMING);
        #[cfg(not(unix))]
        let _ = catch_ctrl_c(&flag);
        flag
    }))
}

#[cfg(not(unix))]
fn catch_ctrl_c(flag: &Arc<AtomicBool>) -> std::io::Result<()> {
    use signal_hook::consts::SIGINT;

    signal_hook::flag::register_conditional_shutdown(SIGINT, STATUS.into(), Arc::clone(flag))?;
    signal_hook::flag::register(SIGINT, Arc::clone(flag)).map(drop)
}

/// Lets Ctrl-C end a search early. Read any input first, since from here on Ctrl-C no longer ends the command.
pub fn watch(budget: &mut Budget) {
    *budget = budget.clone().interrupted_by(flag());
}

/// Fails if Ctrl-C was pressed, so that no budget and no program is blamed for it.
pub fn check() -> Outcome {
    if FLAG.get().is_some_and(|flag| flag.load(Ordering::Relaxed)) { Err(Failure::silent(STATUS)) } else { Ok(()) }
}

/// Runs a write that may never return, such as one to a named pipe. SIGTERM takes it for blocked output.
pub fn streaming<T>(write: impl FnOnce() -> T) -> T {
    IS_STREAMING.store(true, Ordering::Relaxed);
    let result = write();
    IS_STREAMING.store(false, Ordering::Relaxed);
    result
}
