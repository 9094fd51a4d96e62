//! How much memory this machine lets work use. Needs the feature `os`.

use sysinfo::{MemoryRefreshKind, RefreshKind, System};

use crate::Memory;

/// The share of a limit that work may claim. The rest is for code, stacks, the allocator and small things.
const SHARE: f64 = 0.75;

/// The allowance for one run or call. The system is asked only if the work turns out to be large.
pub fn memory() -> Memory {
    Memory::limited_by(allowance)
}

/// In bytes: three quarters of the least of the machine's memory with its swap, the container's limit and the process's
/// own limits, but no more than the process has left.
pub fn allowance() -> u64 {
    let system = System::new_with_specifics(RefreshKind::nothing().with_memory(MemoryRefreshKind::everything()));
    let installed = Some(system.total_memory() + system.total_swap()).filter(|&bytes| bytes > 0);
    let container = system.cgroup_limits().map(|limits| limits.total_memory);
    let container = container.filter(|&limit| limit < system.total_memory());
    installed.into_iter().chain(container).map(share_of).chain(process_limits()).min().unwrap_or(u64::MAX)
}

fn share_of(limit: u64) -> u64 {
    (limit as f64 * SHARE) as u64
}

/// What `ulimit -v` and `ulimit -d` allow. Python may hold most of either before it calls us.
#[cfg(target_os = "linux")]
fn process_limits() -> Vec<u64> {
    use rustix::process::{Resource, getrlimit};

    let pages = std::fs::read_to_string("/proc/self/statm").unwrap_or_default();
    let in_use = |field: usize| {
        let pages: u64 = pages.split(' ').nth(field).and_then(|count| count.parse().ok()).unwrap_or(0);
        pages * rustix::param::page_size() as u64
    };
    let allowed = |(resource, field)| {
        let limit = getrlimit(resource).current?;
        Some(share_of(limit).min(limit.saturating_sub(in_use(field))))
    };
    [(Resource::As, 0), (Resource::Data, 5)].into_iter().filter_map(allowed).collect()
}

#[cfg(not(target_os = "linux"))]
fn process_limits() -> Vec<u64> {
    Vec::new()
}
