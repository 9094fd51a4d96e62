//! How much memory the work may use, and what happens if that is not enough after all.

use crate::failure::Status;

/// The share of the machine's limit that work may claim. The rest is for code, stacks, the allocator and small things.
const SHARE: f64 = 0.75;

/// In bytes.
pub fn allowance() -> u64 {
    (limits().into_iter().flatten().min().unwrap_or(u64::MAX) as f64 * SHARE) as u64
}

#[cfg(target_os = "linux")]
fn limits() -> [Option<u64>; 4] {
    use rustix::process::{Resource, getrlimit};

    let machine = rustix::system::sysinfo();
    let container = std::fs::read_to_string("/sys/fs/cgroup/memory.max").unwrap_or_default();
    [
        getrlimit(Resource::As).current,
        getrlimit(Resource::Data).current,
        Some((machine.totalram as u64 + machine.totalswap as u64) * u64::from(machine.mem_unit)),
        container.trim().parse().ok(),
    ]
}

#[cfg(not(target_os = "linux"))]
fn limits() -> [Option<u64>; 0] {
    []
}

/// Where memory that nobody claimed runs out, Rust says so and aborts. This gives that the status of a limit.
pub fn exit_instead_of_aborting() {
    let always = std::sync::Arc::new(true.into());
    let _ =
        signal_hook::flag::register_conditional_shutdown(signal_hook::consts::SIGABRT, Status::LIMIT.into(), always);
}
