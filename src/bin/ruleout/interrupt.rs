//! Ctrl-C, for the commands that have something to hand back or clean up.

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGINT, SIGTERM};

/// The status that a shell gives a command ended by Ctrl-C.
pub const STATUS: u8 = 130;

/// From the first call on, Ctrl-C sets this flag instead of ending the program. A second Ctrl-C ends it.
pub fn flag() -> Arc<AtomicBool> {
    static FLAG: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| {
        let flag = Arc::default();
        // A signal that cannot be caught keeps its usual effect, which is an acceptable fallback.
        let _ = signal_hook::flag::register_conditional_shutdown(SIGINT, STATUS.into(), Arc::clone(&flag));
        for signal in [SIGINT, SIGTERM] {
            let _ = signal_hook::flag::register(signal, Arc::clone(&flag));
        }
        flag
    });
    Arc::clone(&FLAG)
}
