//! Ctrl-C, for the commands that have something to hand back or clean up.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use signal_hook::consts::{SIGINT, SIGTERM};

use crate::failure::{Failure, Outcome};

/// The status that a shell gives a command ended by Ctrl-C.
const STATUS: u8 = 130;

static FLAG: OnceLock<Arc<AtomicBool>> = OnceLock::new();

/// From the first call on, Ctrl-C sets this flag instead of ending the program. A second Ctrl-C ends it.
pub fn flag() -> Arc<AtomicBool> {
    Arc::clone(FLAG.get_or_init(|| {
        let flag = Arc::default();
        // A signal that cannot be caught keeps its usual effect, which is an acceptable fallback.
        let _ = signal_hook::flag::register_conditional_shutdown(SIGINT, STATUS.into(), Arc::clone(&flag));
        for signal in [SIGINT, SIGTERM] {
            let _ = signal_hook::flag::register(signal, Arc::clone(&flag));
        }
        flag
    }))
}

/// Fails if Ctrl-C was pressed, so that no budget and no program is blamed for it.
pub fn check() -> Outcome {
    if FLAG.get().is_some_and(|flag| flag.load(Ordering::Relaxed)) { Err(Failure::silent(STATUS)) } else { Ok(()) }
}
